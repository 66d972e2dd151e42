from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo import FiftyTwoError, bridge
from fiftytwo.bridge import Board, Comment, PartialDeal, Seat, Tag
from fiftytwo.bridge.editing import edited
from fiftytwo.cards import Card
from tests.bridge.formats.boards import DEAL, PLAYED, fail_on, played_boards, read, written

[BOARD] = read(PLAYED)


@pytest.fixture(scope="module")
def analysed():
    """As it comes back from PBN, where the analysis is among the tags too."""
    [board] = read(written(bridge.analyse_boards([BOARD], annotate=True), "pbn"))
    return board


def edit(board=BOARD, **changes):
    said = []
    board = edited(board, **changes, warn=said.append)
    assert read(written([board], "json")) == [board]
    return board, "\n".join(said)


def test_no_change_changes_nothing(analysed):
    same = {"dealer": "W", "vulnerability": "ns", "lead": "SA", "auction": "1H 1S 2H 3S 4H AP"}
    assert edited(analysed, warn=fail_on) == edited(analysed, **same, warn=fail_on) == analysed


def test_a_swap_leaves_nothing_stale_in_the_file(analysed):
    board, said = edit(analysed, swap="HA,H9")
    assert "HA" in board.deal.south and "H9" in board.deal.west
    [back] = read(written([board], "pbn"))
    [fresh] = bridge.analyse_boards([Board(7, board.deal, board.dealer, board.vulnerability)])
    assert (back.tricks, back.par) == (fresh.tricks, fresh.par) != (analysed.tricks, analysed.par)
    assert back.play == BOARD.play[:8] and back.result is None and not back.tag("Score")
    assert [comment.text for comment in back.commentary] == ["Lead the \\SA."]
    assert "the result, score, review of the play and play after card 8" in said
    assert "kept the auction, play and commentary" in said


def test_a_swap_that_makes_a_card_a_revoke_cuts_the_play():
    board = Board(1, DEAL, contract="4H-W", play="SA S4 S2 SJ SQ S9 S5 H2")
    assert edit(board, swap="S3 D2")[0].play == board.play[:7]


def test_a_new_vulnerability_gets_a_new_par(analysed):
    board, said = edit(analysed, vulnerability="ew")
    assert board.tricks == analysed.tricks and board.result == 11
    assert read(written([board], "pbn"))[0].par.score < analysed.par.score
    assert "kept the auction" in said and "score" in said


def test_a_new_dealer_takes_the_auction_with_it():
    traveller = Tag("ScoreTable", "PairId_NS;Score_NS", ("1 50",))
    board, said = edit(replace(BOARD, tags=(*BOARD.tags, traveller)), dealer="north")
    assert board == read(written([board], "pbn"))[0] and board.deal == BOARD.deal
    assert (board.auction, board.contract, board.play, board.results) == ((), None, (), ())
    assert "the auction, contract, play, result, score and traveller" in said


def test_an_auction_keeps_what_still_holds():
    board, said = edit(auction="1H 1S 2H 4S {A  sacrifice} 5H! AP")
    assert [call.explanation for call in board.auction[2:4]] == ["Four trumps", "A sacrifice"]
    assert (board.contract.name, board.play, board.result) == ("5H", BOARD.play, 11)
    assert board.auction[2].alerted and board.auction[4].alerted and "the score" in said
    board, said = edit(auction="1H 1S 2H 4S AP")
    assert (str(board.contract), board.play, board.result) == ("4S-N", (), None)
    assert "the play, result and score" in said
    assert edit(auction="")[0].contract is None


def test_a_contract_a_lead_and_text():
    board, said = edit(contract="3NT-E", lead="S5", text="New.", title="Too high")
    assert (board.auction, board.play) == ((), (Card.parse("S5"),))
    assert (board.commentary, board.case_title) == ((Comment("New."),), "Too high")
    assert "the auction" in said and "commentary" not in said
    assert "play after the lead" in edit(lead="CT")[1]
    assert edit(board, text="", title="", play="")[0].commentary == ()


def test_an_irregular_auction_and_a_pass_out_go_too():
    [board] = read(PLAYED.replace("1H 1S", "1H ^I 1C"), warn=lambda _: None)
    for changes in ({"dealer": "N"}, {"auction": "1D AP"}, {"swap": "S2 S3"}):
        assert b"^I" not in written([edit(board, **changes)[0]], "pbn")
    [board] = read(written([Board(1, DEAL, auction="AP")], "pbn"))
    assert not edit(board, auction="1S")[0].passed_out


def test_a_card_of_an_unknown_hand_can_be_swapped_in():
    board = Board(1, PartialDeal([None, None, BOARD.deal.south, None]))
    assert str(edit(board, swap="SK SA")[0].deal[Seat.SOUTH]) == "A7652.Q9.Q94.653"
    with pytest.raises(FiftyTwoError, match="no known hand has either"):
        edited(board, swap="SA HA")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"swap": "SA SQ"}, "board 7: AS and QS cannot be swapped: North has both"),
        ({"swap": "SA"}, "in twos"),
        ({"auction": "1H 1C"}, "North's 1C, call 2 of the auction, is not higher than 1H"),
        ({"auction": "1H {five 1S"}, "braces"),
        ({"auction": "{five} 1H"}, "follows no single call"),
        ({"auction": "1H 8S"}, "'8S' is not a call"),
        ({"auction": "1H-4H"}, "no telling whose"),
        ({"auction": "1H AP", "contract": "4H-W"}, "ends in 1H-W, not 4H-W"),
        ({"lead": "SK"}, "North is on lead at trick 1, and does not hold KS"),
        ({"play": "SA H3"}, "must follow to spades"),
        ({"auction": "1H", "lead": "SA"}, "nobody is on lead"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(FiftyTwoError, match=message):
        edited(BOARD, **changes)


@settings(max_examples=60)
@given(played_boards, st.integers(0, 12), st.integers(0, 12))
def test_whatever_play_survives_a_swap_is_legal_to_the_solver(board, one, other):
    board, _ = edit(board, swap=[list(board.deal.north)[one], list(board.deal.east)[other]])
    if board.play:
        bridge.Position.of(board, after=len(board.play))
