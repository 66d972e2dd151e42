"""Where the points went."""

import io
from dataclasses import replace

import pytest
from pytest import approx

from benchmarks.bench_results import club_night
from fiftytwo import FiftyTwoError, Stop
from fiftytwo.bridge import Board, Deal, Position, Role, score_session
from fiftytwo.bridge.formats import read_results
from tests.bridge.formats.boards import written
from tests.bridge.results.sessions import DEAL, SHEET, TRAVELLER, read, scored


def check_accounts(result):
    """Each costly card is solved again, and the tricks dropped explain each result."""
    for board in result.boards:
        for each in board.lines:
            line = each.line.result
            if not line.contract or line.tricks is None:
                continue
            due = board.board.tricks[line.contract.declarer, line.contract.strain]
            swing = sum(-s.tricks if s.role is Role.DECLARER else s.tricks for s in each.slips)
            assert due + swing == line.tricks
            for slip in (slip for slip in each.slips if slip.mistake):
                position = result.position_before(slip)
                values = position.card_tricks()
                best = max(values.values())
                assert best - values[slip.mistake.card] == slip.tricks
                assert set(slip.mistake.better) == {card for card in values if values[card] == best}
                assert (slip.role is Role.LEAD) == (not position.played)
                assert slip.seat is not line.contract.declarer.partner


@pytest.mark.parametrize(("scoring", "average"), [("matchpoints", 50), ("butler", 0), ("par", 0)])
def test_bidding_and_play_add_up_to_the_score(scoring, average):
    result = score_session(read_results(io.BytesIO(club_night(4, 2, 2))), scoring)
    for each in result.ranking:
        assert average + each.bidding + each.play == approx(each.score)
    assert sum(each.tricks_dropped[Role.LEAD] for each in result.ranking) > 0
    check_accounts(result)


def test_the_same_contract_everywhere_leaves_it_all_to_the_play():
    rows = (f"2,{n},{n + 10},2H,N,{n + 5},{DEAL}" for n in (1, 2, 3))
    result = scored("\n".join(["board,ns,ew,contract,by,tricks,deal", *rows]), analyse=True)
    assert [(each.bidding, each.play) for each in result.ranking[:3]] == [(0, 50), (0, 0), (0, -50)]


def test_dummys_cards_are_declarers():
    position = Position.of(Deal.parse(DEAL), "H", "E")
    for _ in range(52):
        position = position.play(position.legal_cards[-1])
    board = Board(2, Deal.parse(DEAL), contract="2H-N", play=position.played)
    board = replace(board, result=position.tricks_won("N"))
    for seat in ("North", "East", "South", "West"):
        board = board.with_tag(seat, f"{seat}ey")
    result = score_session(read_results(io.BytesIO(written([board], "pbn"))))
    players = {each.name: each for each in result.players}
    assert any(slip.mistake.from_dummy for slip in players["Northey"].slips)
    assert players["Southey"].slips == ()
    assert result.played(0, 0).play == position.played
    check_accounts(result)


def test_a_real_match(samples):
    result = score_session(read_results(samples / "lin" / "club-match.lin", warn=len))
    assert sum(len(each.slips) for each in result.players) > 10
    check_accounts(result)


def test_a_line_of_a_traveller_leads_to_its_contract_and_lead():
    result = scored(TRAVELLER.replace("DQ", "SK"), analyse=True)
    board = result.played(0, 0)
    assert (str(board.contract), board.result, *map(str, board.play)) == ("4SX-W", 8, "AC")
    assert result.played(0, 2).play == ()
    assert "as the leader did not hold the card: 1 lead" in result.notes[-1]
    with pytest.raises(FiftyTwoError, match="no line 3"):
        result.played(0, 3)
    with pytest.raises(FiftyTwoError, match="do not give the hands of board 1"):
        scored(SHEET).played(0, 0)


def test_a_stop_leaves_the_ranking_whole():
    session, stop = read(club_night(3, 4, 2).decode()), Stop()
    result = score_session(session, threads=1, stop=stop, progress=lambda _: stop.set())
    whole = score_session(session, analyse=False)
    assert [each.score for each in result.ranking] == [each.score for each in whole.ranking]
    assert "the analysis was stopped" in result.notes[-1]


def test_an_earlier_result_spares_its_boards_from_being_solved_again():
    session, stop, seen = read(club_night(3, 3, 1).decode()), Stop(), []
    part = score_session(session, threads=1, stop=stop, progress=lambda _: stop.set())
    whole = score_session(session, "butler", earlier=part, progress=seen.append)
    assert (whole, seen[-1].total) == (score_session(session, "butler"), 2)
    with pytest.raises(FiftyTwoError, match="another session"):
        score_session(read(SHEET), earlier=whole)
