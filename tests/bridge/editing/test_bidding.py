"""Edits of boards that a system has bid."""

from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.bridge import Auction, Board, Comment, Lesson, PartialDeal, System, points
from fiftytwo.bridge.arranging import turned
from fiftytwo.bridge.editing import edited, filled, redealt
from tests.bridge.formats.boards import DEAL, fail_on, read, written

SYSTEM = System.load()


def calls(board):
    return " ".join(call.name for call in board.auction)


def is_the_systems(board):
    afresh = SYSTEM.bid(Board(1, board.deal, board.dealer, board.vulnerability))
    return (calls(afresh), afresh.play) == (calls(board), board.play)


def test_an_edit_bids_the_board_again():
    board = SYSTEM.bid(Board(4, DEAL))
    for change in ({"swap": "HA HQ"}, {"dealer": "north"}, {"swap": "CA C9 DA D3"}):
        again = edited(board, **change, bid=True, warn=fail_on)
        assert is_the_systems(again) and calls(again) != calls(board)
    assert calls(edited(board, auction="1C P", bid=True, warn=fail_on)).startswith("1C Pass 1D")
    with pytest.raises(FiftyTwoError, match="only one of them"):
        edited(board, contract="4S-N", bid=True)


def test_a_play_that_is_lost_to_new_bidding_is_named():
    board, said = edited(Board(4, DEAL), auction="7NT AP", play="SA S4 S2 SJ"), []
    assert len(edited(board, bid=True, warn=said.append).play) == 1
    assert said == ["board 4: removed what no longer fits: the play"]


@pytest.mark.parametrize("format", ["pbn", "lin"])
@pytest.mark.parametrize("places", [0, 1])
def test_a_lessons_board_is_dealt_again_in_its_case(format, places):
    [board] = Lesson.named("one-over-one").boards(1, cases="up-the-line", seed=1)
    [board] = read(written([board.rotated(places)], format))
    again = redealt(board, keep=[board.dealer], seed=1, warn=fail_on)
    assert again.deal != board.deal and again.deal[board.dealer] == board.deal[board.dealer]
    responder = again.deal[board.dealer.partner]
    assert len(responder["S"]) == len(responder["H"]) == 4
    assert is_the_systems(again) and again.commentary == board.commentary


def test_a_lessons_point_is_proved_again_and_the_teachers_words_stay():
    [board] = Lesson.named("third-hand-high").boards(1, cases="in-spades", seed=1)
    board, said = replace(board, commentary=(*board.commentary, Comment("Mine."))), []
    again = redealt(board, case="in-hearts", seed=1, warn=said.append)
    _, mine, finding = (each.text for each in again.commentary)
    assert (again.case, mine) == ("In hearts", "Mine.") and "of hearts beats" in finding
    assert len(again.deal.north["H"]) >= 5 and "kept the commentary" in said[0]


def test_a_kept_hand_that_cannot_make_the_case_is_refused():
    [board] = Lesson.named("stayman").boards(1, cases="no-major", seed=1)
    with pytest.raises(UnfinishedError, match="kept hands for the case 'Major fit'"):
        redealt(board, case="major-fit", keep="south")


def test_a_board_is_dealt_again_for_its_auction():
    board, said = SYSTEM.bid(Board(4, DEAL)), []
    same = redealt(board, keep="west", seed=1, warn=said.append)
    assert calls(same) == calls(board) and is_the_systems(same) and "same auction" in said[0]
    other = redealt(board, "hcp(west) == 19", auction="1S 2H X", seed=1, warn=fail_on)
    assert calls(other).startswith("1S 2H X") and is_the_systems(other)
    assert points.hcp(other.deal.west) == 19
    assert is_the_systems(redealt(board, "hcp(west) == 19", seed=1, warn=fail_on))


def test_missing_hands_are_dealt_for_an_auction():
    board = Board(3, PartialDeal([None, None, "AKQ2.K32.Q32.J32", None]))
    whole = filled(board, auction="1NT-2C", seed=1, warn=fail_on)
    assert calls(whole).startswith("1NT Pass 2C Pass 2S") and is_the_systems(whole)


def test_fitting_leaves_no_auction_stale_in_silence():
    boards, said = list(Lesson.named("preempts").boards(12, seed=1)), []
    how = {"fit": True, "rebid": lambda board: SYSTEM.bid(board, Auction()), "warn": said.append}
    fitted = list(turned(boards, **how))
    changed = [b.number for a, b in zip(boards, fitted, strict=True) if calls(a) != calls(b)]
    assert changed and all(map(is_the_systems, fitted))
    assert [int(each.split()[1]) for each in said if "bid differently" in each] == changed
