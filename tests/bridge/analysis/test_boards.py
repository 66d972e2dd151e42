"""Tables, par and the review of play, from the library and from the commands."""

import json
from dataclasses import replace

import pytest

from fiftytwo.bridge import (
    Board,
    Contract,
    Deal,
    Seat,
    Strain,
    analyse_boards,
    deal_boards,
    review_play,
    trick_table,
)
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.bridge.play import tricks_won, turns
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError
from tests.bridge.analysis.support import ONE_SUIT_EACH, QUICK, endplay


def cards(text):
    return tuple(map(Card.parse, text.split()))


# The defence has two aces to cash. After a club, South throws both losers on dummy's clubs.
PLAYED = Board(
    1,
    Deal.parse("N:74.T8.K842.AQ743 JT832.J62.73.JT2 K.AKQ9754.96.K85 AQ965.3.AQJT5.96"),
    contract=Contract.parse("5H-S"),
    play=cards("9C 3C 2C KC AH 3H 8H 2H"),
)


def test_tables_and_par_match_dds_list(list100):
    entries = list100[4::3]
    solved = analyse_boards(entry.board for entry in entries)
    for entry, board in zip(entries, solved, strict=True):
        assert (board.tricks, board.par.score) == (entry.table, entry.par_score)


def test_tables_and_par_match_a_club_hand_record(run, samples, tmp_path):
    known = list(read_boards(samples / "pbn/hand-record.pbn"))[:8]
    bare = [Board(each.number, each.deal, each.dealer, each.vulnerability) for each in known]
    write_boards(bare, tmp_path / "bare.pbn")
    done = run("bridge", "analyse", "bare.pbn", "-o", "solved.pbn", "-o", "-", "--format", "json")
    solved = read_boards(tmp_path / "solved.pbn")
    for theirs, ours, fields in zip(known, solved, json.loads(done.stdout), strict=True):
        assert ours.tricks == theirs.tricks
        assert fields["par"]["score"] == ours.par.score == theirs.par.score
        assert fields["tricks"] == {
            seat: {
                strain: theirs.tricks[Seat.parse(seat), Strain.parse(strain)]
                for strain in ("NT", "S", "H", "D", "C")
            }
            for seat in "NESW"
        }


def test_turning_a_deal_turns_its_analysis():
    [board] = analyse_boards([PLAYED], review=True)
    [turned] = analyse_boards([PLAYED.rotated(1)], review=True)
    assert turned == board.rotated(1)


def test_a_deal_played_at_several_tables_is_solved_once(monkeypatch):
    asked, tricks = [], Solver.tricks
    monkeypatch.setattr(Solver, "tricks", lambda *given: asked.append(given) or tricks(*given))
    first, second = deal_boards(QUICK, 2, seed=1)
    solved = list(analyse_boards([first, second, first, first]))
    assert len(asked) == 2 * len(Strain)
    assert solved[0] == solved[2] == solved[3] != solved[1]


def test_leads_match_dds_list_and_the_best_line_is_legal_and_takes_the_tricks(list100):
    for entry in list100[10:18]:
        contract = Contract(1, entry.strain, entry.leader.clockwise(-1))
        review = review_play(entry.board, contract)
        assert {card: 13 - tricks for card, tricks in review.leads} == entry.leads
        assert review.tricks == entry.table[contract.declarer, entry.strain]
        line = review.best_line
        assert tricks_won(line, entry.leader, contract) == review.tricks
        hands = [set(hand) for hand in entry.board.deal]
        for place, seat in enumerate(turns(line, entry.leader, entry.strain)[:-1]):
            led = line[place // 4 * 4].suit
            hands[seat].remove(line[place])
            assert line[place].suit is led or all(card.suit is not led for card in hands[seat])
        assert not any(hands)


def costs(board, trace):
    """Each card at which declarer's tricks change, and by how many."""
    steps = zip(board.play, trace, trace[1:], strict=False)
    return [(card, abs(after - before)) for card, before, after in steps if after != before]


def test_costly_cards_match_dds_traces(list100):
    for entry in list100[20:26]:
        contract = Contract(1, entry.strain, entry.leader.clockwise(-1))
        board = replace(entry.board, contract=contract, play=entry.play)
        found = [(each.card, each.cost) for each in review_play(board).mistakes]
        assert found == costs(board, entry.trace)


def test_costly_cards_in_a_real_match_agree_with_endplay(samples):
    peer = endplay()
    count = 0
    for board in read_boards(samples / "lin/club-match.lin"):
        deal = peer.types.Deal(str(board.deal), first=peer.types.Player(board.turns[0]))
        deal.trump = peer.types.Denom.find(str(board.contract.strain))
        trace = peer.dds.analyse_play(deal, [str(card)[::-1] for card in board.play])
        mistakes = review_play(board).mistakes
        assert [(each.card, each.cost) for each in mistakes] == costs(board, list(trace))
        assert all(each.seat is board.holder(each.card) for each in mistakes)
        count += len(mistakes)
    assert count > 10


def test_the_best_line_follows_the_record_while_that_was_best():
    review = review_play(replace(PLAYED, play=cards("AD 2D 7D 6D QD")))
    assert review.best_line[:4] == cards("AD 2D 7D 6D")
    [mistake] = review.mistakes
    assert (mistake.trick, mistake.seat, mistake.better) == (2, Seat.WEST, cards("AS"))


def test_a_revoke_ends_the_review_and_a_lead_out_of_turn_stands():
    review = review_play(replace(PLAYED, play=cards("9C 4S 2C KC")))
    assert review.revoke == Card.parse("4S")
    assert [each.card for each in review.mistakes] == [Card.parse("9C")]
    [mistake] = review_play(replace(PLAYED, play=cards("JC"))).mistakes
    assert mistake.seat is Seat.EAST


def test_the_record_is_not_judged_in_another_contract():
    assert review_play(PLAYED, Contract.parse("4S-W")).mistakes == ()
    assert len(review_play(PLAYED, Contract.parse("6H-S")).mistakes) == 1
    with pytest.raises(FiftyTwoError, match="board 1 has no contract"):
        review_play(Board(1, ONE_SUIT_EACH))


def test_the_review_in_text_json_and_commentary(run, tmp_path):
    write_boards([PLAYED], tmp_path / "in.pbn")
    outputs = ("-o", "-", "-o", "out.json", "-o", "out.pbn", "-o", "out.html", "--layout", "lesson")
    text = run("bridge", "analyse", "in.pbn", "--annotate", *outputs).stdout
    assert "Lead ♠A ♦A: 11 tricks, made" in text
    assert " 1. W  ♣9? ♣3" in text
    assert text.count("West's ♣9 at trick 1 cost 1 trick; best was ♠A ♦A") == 1
    assert "at trick 1 cost 1 trick" in (tmp_path / "out.html").read_text(encoding="utf-8")

    [fields] = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    mistake = {"trick": 1, "seat": "W", "card": "9C", "cost": 1, "better": ["AS", "AD"]}
    assert fields["review"]["mistakes"] == [mistake]
    assert next(read_boards(tmp_path / "out.json")).review == review_play(PLAYED)

    again = run("bridge", "analyse", "out.pbn", "--annotate", "--format", "pbn").stdout
    assert again == (tmp_path / "out.pbn").read_text(encoding="utf-8")
    assert again.count("Double dummy:") == 2


def test_choosing_the_contract_or_leaving_out_the_play(run, tmp_path):
    write_boards([PLAYED], tmp_path / "in.pbn")
    text = run("bridge", "analyse", "in.pbn", "--contract", "4S", "--declarer", "west").stdout
    assert "4♠ by West takes 9 tricks, for -50" in text
    [fields] = json.loads(
        run("bridge", "analyse", "in.pbn", "--contract", "4SX-W", "--json").stdout
    )
    assert fields["review"]["score"] == -100
    text = run("bridge", "analyse", "in.pbn", "--tables-only").stdout
    assert "Par NS +300" in text
    assert "Best line" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--contract", "4S"], "has no declarer"),
        (["--declarer", "west"], "only with --contract"),
        (["--contract", "4S-W", "--format", "pbn"], "unless you add --annotate"),
        ([], "board 2 has no hand for East or South or West"),
    ],
)
def test_bad_input(run, options, message):
    partial = f'[Board "2"]\n[Deal "N:{ONE_SUIT_EACH.north} - - -"]\n'
    assert message in run("bridge", "analyse", "-", *options, input=partial, status=2).stderr


def test_tournament_boards_come_with_their_analysis(run, tmp_path):
    terms = ("--set", "Final:5-6", "--source", "A lottery", "--date", "2099-01-01")
    run("bridge", "boards", "--commit", "--key", "cup.key", *terms)
    dealing = ("bridge", "boards", "--key", "cup.key", "--value", "1 2 3")
    run(*dealing, "--analyse", "-o", "solved.pbn", "-o", "solved.html")
    run(*dealing, "-o", "plain.pbn")
    solved, plain = (list(read_boards(tmp_path / name)) for name in ("solved.pbn", "plain.pbn"))
    assert [replace(board, tricks=None, par=None) for board in solved] == plain
    assert solved[1].tricks == trick_table(plain[1].deal)
    assert (tmp_path / "solved.html").read_text(encoding="utf-8").count("Par ") == 2
