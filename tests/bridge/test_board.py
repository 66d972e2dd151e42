from dataclasses import replace

import pytest
from hypothesis import given, settings

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import (
    Board,
    Call,
    Contract,
    Deal,
    Par,
    Seat,
    Strain,
    Tag,
    Vulnerability,
    arranging,
)
from fiftytwo.bridge.auction import final_contract
from fiftytwo.cards import parse_cards
from tests.bridge.formats.boards import DEAL, PLAYED, full_boards, plain_boards, read


def auction(text):
    return tuple(map(Call.parse, text.split()))


@pytest.mark.parametrize(
    ("calls", "contract"),
    [
        ("1C P 1S P 4S P P P", "4S-S"),
        ("1S 2H 2S 3H 3S P P P", "3S-N"),
        ("P P P 1N P P X XX P P P", "1NTXX-W"),
        ("1H X 2H P P P", "2H-N"),
        ("1H 2H P 3H P P P", "3H-E"),
        ("P P P P", None),
        ("1H P P", None),
    ],
)
def test_the_first_to_name_the_strain_declares(calls, contract):
    assert final_contract(auction(calls), Seat.NORTH) == (contract and Contract.parse(contract))


@pytest.mark.parametrize(
    ("calls", "cause"),
    [
        ("1S 1H", "East's 1H, call 2 of the auction, is not higher than 1S"),
        ("X", "nothing to double"),
        ("1S P X", "nothing to double"),
        ("1S X P X", "nothing to double"),
        ("1S X P XX", "nothing to redouble"),
        ("1S P P P P", "after the final pass"),
    ],
)
def test_an_illegal_call_is_named(calls, cause):
    with pytest.raises(FiftyTwoError, match=cause):
        Board(1, Deal.parse(DEAL), auction=auction(calls))


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("SA S4 S2 SJ C4", "4C is played at North's turn in trick 2"),
        ("SA S4 S2 SJ SA", "AS more than once"),
    ],
)
def test_an_impossible_play_is_named(play, cause):
    with pytest.raises(FiftyTwoError, match=cause):
        Board(1, Deal.parse(DEAL), contract=Contract.parse("4H-W"), play=tuple(parse_cards(play)))


def test_rotation_moves_everything_that_belongs_to_a_seat():
    [board] = read(PLAYED)
    table = Tag("ScoreTable", r"Declarer\1R;Lead;Score_NS\5R", ("W S 420",))
    turned = replace(board, tags=(*board.tags, table)).rotated(1)
    assert turned.deal.north == board.deal.west
    assert (turned.dealer, turned.vulnerability) == (Seat.NORTH, Vulnerability.EW)
    assert str(turned.contract) == "4H-N"
    assert (turned.auction, turned.play, turned.result) == (board.auction, board.play, 11)
    assert turned.turns[0] is Seat.EAST
    assert (turned.tag("North"), turned.tag("Score")) == ("Wanda", "NS 450")
    assert Tag("ScoreTable", r"Declarer\1R;Lead;Score_EW\5R", ("N S 420",)) in turned.tags


@given(full_boards)
@settings(max_examples=25)
def test_rotation_keeps_analysis_with_its_hands_and_can_be_undone(board):
    turned = board.rotated(3)
    assert turned.tricks[Seat.WEST, Strain.SPADES] == board.tricks[Seat.NORTH, Strain.SPADES]
    assert turned.par.score == -board.par.score
    assert turned.contract == final_contract(turned.auction, turned.dealer)
    assert turned.rotated(1) == board


def test_tables_of_one_board_keep_one_number():
    one, two = plain_boards(2, first=11)
    boards = list(arranging.renumbered([one, one, two], 5))
    assert [board.number for board in boards] == [5, 5, 6]
    assert [board.dealer for board in boards] == [one.dealer, one.dealer, two.dealer]
    assert len(list(arranging.without_repeats(boards))) == 2


def test_fitting_drops_the_scores_that_it_makes_untrue():
    board = replace(read(PLAYED)[0], par=Par(-450))
    fitted = arranging.fitted(board)
    assert (fitted.dealer, fitted.vulnerability) == (Seat.SOUTH, Vulnerability.ALL)
    assert fitted.deal.south == board.deal.west
    assert (fitted.par, fitted.tag("Score")) == (None, "")


@pytest.mark.parametrize("text", ["", "8-1", "1-", "one", "1,,2"])
def test_a_bad_list_of_boards_is_refused(text):
    with pytest.raises(FiftyTwoError, match="not a list of boards"):
        arranging.read_ranges(text)
