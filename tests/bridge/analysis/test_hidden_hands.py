"""The best card with hands hidden, the computer player, quick trials and strategies."""

import json
from dataclasses import replace
from threading import Event

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import (
    Board,
    Contract,
    Deal,
    Position,
    Seat,
    Strategy,
    View,
    choose_card,
    compare_contracts,
    deals,
    points,
    rank_cards,
    rank_leads,
    reports,
    score,
    trick_table,
)
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.cards import Card, Suit
from tests.bridge.analysis.support import QUICK

CONTRACT = Contract.parse("4S-S")


def played_board(seed, contract=CONTRACT):
    deal = next(deals(QUICK, seed=seed))
    line = Position.of(deal, contract.strain, contract.declarer.clockwise()).solve().best_line
    return Board(1, deal, contract=contract, play=line)


@pytest.mark.parametrize("after", [17, 22, 27, 32, 40, 49])
def test_each_deal_fits_what_was_seen_and_is_scored_as_if_solved_alone(after):
    board = played_board(after)
    view = View.of(board, after=after)
    found = rank_cards(view, n=12, seed=1)
    assert sorted(card for each in found.standings for card in each.choice.cards) == sorted(
        Position.of(board, after=after).legal_cards
    )
    for at, deal in enumerate(found.sample):
        assert (deal[view.player], deal.north) == (board.deal[view.player], board.deal.north)
        position = Position.of(replace(board, deal=deal, play=view.played), after=after)
        for card, tricks in position.card_tricks().items():
            assert found.tricks(card)[at] == position.tricks_won(view.player) + tricks


def test_a_finesse_is_taken_unless_the_king_is_known_to_drop():
    deal = Deal.parse("N:AQ2.432.5432.432 JT9.765.876.T987 543.AKQ.AKQJ.AKQ K876.JT98.T9.J65")
    play = "JH 2H 5H QH AH 8H 3H 6H KH 9H 4H 7H AD 9D 2D 6D KD TD 3D 7D 3S 6S"
    view = View.of(Board(1, deal, contract="6NT-S", play=play))
    assert (view.turn, view.player) == (Seat.NORTH, Seat.SOUTH)
    found = rank_cards(view, n=200, seed=1)
    onside = [Card.parse("KS") in each.west for each in found.sample]
    assert (found.tricks("QS") >= 12)[onside].all()
    assert 0.35 < sum(onside) / 200 < 0.65
    assert (str(found.best), found.clear) == ("SQ", True)
    assert choose_card(view, seed=1) == Card.parse("QS")
    assert "North's card at trick 6 of 6NT by South" in reports.comparison_text(found)
    # Told where the king is, it no longer expects the finesse to win.
    told = rank_cards(view, "hascard(east, KS) and spades(east) == 1", n=20, seed=1)
    assert str(told.best) == "SA"


def test_the_computer_plays_a_whole_deal_legally():
    board = replace(played_board(1), play=())
    while len(board.play) < 52:
        card = choose_card(View.of(board), QUICK, n=2, seed=len(board.play), threads=1)
        board = replace(board, play=(*board.play, card))
    assert Position.of(board, after=52).tricks_left == 0


def test_the_computer_cannot_see_the_hidden_hands_and_answers_when_stopped():
    board = played_board(2)
    view = View.of(board, after=9)
    other = next(deals(view.script, seed=1))
    assert other != board.deal
    assert View.of(replace(board, deal=other, play=view.played)) == view
    (stop := Event()).set()
    assert choose_card(View.of(board, after=0), stop=stop) in board.deal.west


def test_a_hand_that_shows_out_has_no_more_of_the_suit():
    view = View.parse("3NT-S", "AKQ2.AK2.432.432", "543.543.AKQ.AKQJ", "QH 3H 6S AH")
    assert {len(deal.east[Suit.HEARTS]) for deal in deals(view.script, 50, seed=1)} == {0}
    assert view == View.parse("3NT-S", "AKQ2.K2.432.432", "543.54.AKQ.AKQJ", "QH 3H 6S AH")


@pytest.mark.parametrize(
    ("dummy", "played", "message"),
    [
        (None, "QH 3H 6S", "give dummy's hand"),
        ("543.543.AKQ.AKQJ", "", "not seen until"),
        ("A43.543.AKQ.AKQJ", "QH", "AS more than once"),
        ("543.543.AKQ.AKQJ", "AH", "West's turn.*it is South's"),
        ("543.543.AKQ.AKQJ", "QH 7H 6H", "North does not hold it"),
        ("543.543.AKQ.AKQJ", "QH 3S 6H", "North's 3S in trick 1 shows a revoke"),
        ("543.543.AKQ.AKQJ", "QH 3H 6S AH KH 7H 4H 8H", "East's 8H in trick 2 shows a revoke"),
    ],
)
def test_a_view_that_cannot_be_is_refused(dummy, played, message):
    with pytest.raises(FiftyTwoError, match=message):
        View("3NT-S", "AKQ2.AK2.432.432", dummy, played)


@pytest.mark.parametrize(
    ("contract", "after"), [("6S-S", 0), ("5S-S", 10), ("7S-S", 21), ("1S-S", 44)]
)
def test_a_quick_trial_finds_the_same_chances(contract, after):
    view = View.of(played_board(3, Contract.parse(contract)), after=after)
    full, quick = (rank_cards(view, QUICK, 30, seed=1, quick=each) for each in (False, True))
    chances = [{each.choice: each.chance for each in found.standings} for found in (full, quick)]
    assert chances[0] == chances[1]
    assert {each["imps"] for each in quick.to_json()["standings"]} == {None}
    with pytest.raises(FiftyTwoError, match="quick"):
        quick.tricks(quick.best)
    with pytest.raises(FiftyTwoError, match="ranked by chance, but"):
        rank_leads(view.hand, contract, quick=True, by="imps")


def test_a_strategy_scores_as_the_contract_that_it_reaches():
    plan = "strong ? (hcp(north) > 10 ? 6S : 4S) : hascard(north, AD) ? 5D-N : 2S"
    script = f"strong = hcp(south) > 10 condition {QUICK}"
    found = compare_contracts(["3S", plan], script, 30, seed=1, vulnerable="ns")
    reached = []
    for deal in found.sample:
        if points.hcp(deal.south) > 10:
            reached.append("6S-N" if points.hcp(deal.north) > 10 else "4S-N")
        else:
            reached.append("5D-N" if "AD" in deal.north else "2S-N")
    contracts = list(map(Contract.parse, reached))
    assert len(set(reached)) == 4
    assert found.scores(plan).tolist() == [
        score(each, trick_table(deal)[each.declarer, each.strain], True)
        for each, deal in zip(contracts, found.sample, strict=True)
    ]
    [standing] = [each for each in found.standings if each.choice.strategy]
    assert dict(standing.reached) == {each: contracts.count(each) / 30 for each in contracts}
    assert Strategy.parse(str(standing.choice)) == standing.choice.strategy


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hcp(south) > 15 ? 3NT", "not a strategy"),
        ("? 3NT : 2NT", "not a strategy"),
        ("hcp(south > 15 ? 3NT : 2NT", "brackets"),
        ("hcp(south) > 15 ? 3NT : 9", "not a contract"),
        ("hcp(soth) > 15 ? 3NT : 2NT", "soth"),
        ("tricks(south, notrump) > 8 ? 3NT : 2NT", "hands alone"),
    ],
)
def test_a_bad_strategy_is_refused(text, message):
    with pytest.raises(FiftyTwoError, match=message):
        compare_contracts(["1NT", text], n=1)


def test_compare_writes_the_deals_on_which_the_choice_mattered(run, tmp_path):
    command = ("bridge", "compare", "4S-S", "hcp(south) > 10 ? 6S : 4S", "--where", QUICK)
    command += ("-n", 12, "--seed", 1)
    assert "It reaches 6♠-S on" in run(*command, "-o", "all.pbn").stdout
    run(*command, "-o", "some.pbn", "--differing")
    every, some = (list(read_boards(tmp_path / name)) for name in ("all.pbn", "some.pbn"))
    assert [board.deal for board in every] == list(deals(QUICK, 12, seed=1))
    assert some
    assert [board.number for board in some] == [
        board.number for board in every if points.hcp(board.deal.south) > 10
    ]
    assert "reaches 6S-S" in some[0].commentary[0].text
    assert "exists" in run(*command, "-o", "all.pbn", status=2).stderr


def test_the_card_command_takes_a_board_or_typed_hands(run, tmp_path):
    board = replace(played_board(4), vulnerability="none")
    write_boards([board], tmp_path / "a.pbn")
    view, usual = View.of(board, after=20), ("bridge", "card", "-n", 8, "--seed", 1, "--json")
    from_file = run(*usual, "--from", "a.pbn", "--after", 20, "-o", "b.pbn").stdout
    typed = ("--contract", "4S", "--hand", view.hand, "--dummy", view.dummy)
    assert run(*usual, *typed, "--played", " ".join(map(str, view.played))).stdout == from_file
    assert json.loads(from_file) == rank_cards(view, n=8, seed=1).to_json()
    assert {each.play for each in read_boards(tmp_path / "b.pbn")} == {view.played}
    forced = run("bridge", "card", "--from", "a.pbn", "--after", 51, "-n", 2).stdout
    assert "There is no other card to play." in forced


def test_leads_quick_shows_only_the_chance(run):
    hand = next(deals(QUICK, seed=1)).west
    command = ("bridge", "leads", "--hand", hand, "--contract", "5S", "--where", QUICK, "-n", 5)
    shown = run(*command, "--quick").stdout
    assert "Beats it %" in shown
    assert "IMPs" not in shown


def test_deal_and_odds_take_a_hand(run):
    hand = ("--hand", "south=AKQJ2.T98.765.43")
    boards = json.loads(run("bridge", "deal", *hand, "-n", 3, "--format", "json").stdout)
    assert {board["deal"].split()[2] for board in boards} == {"AKQJ2.T98.765.43"}
    found = json.loads(
        run("bridge", "odds", *hand, "--where", "hascard(north, AH)", "--json").stdout
    )
    assert found["probability"] == pytest.approx(1 / 3)
