from dataclasses import replace

import pytest
from scipy.stats import chisquare, hypergeom

from fiftytwo import FiftyTwoError, Stop, UnfinishedError, bridge
from fiftytwo.bridge import Board, ImpossibleError, PartialDeal, Script, arranging, points
from fiftytwo.bridge.editing import filled, redealt
from tests.bridge.formats.boards import PLAYED, fail_on, read

STAYMAN = Script.example("stayman")
MIX = list(bridge.mix_boards(bridge.mix_cases("fit,nofit,denial", STAYMAN), 3, seed=1))
SOUTH = "AKQ2.K32.Q32.J32"
ONE_HAND = Board(1, PartialDeal([None, None, SOUTH, None]))


def meets(board, case):
    return bool(list(bridge.filter_boards([board], STAYMAN.where(case))))


@pytest.mark.parametrize("board", MIX)
def test_a_board_keeps_its_case_and_the_hands_that_are_liked(board):
    again = redealt(board, STAYMAN, keep="south", seed=1, warn=fail_on)
    assert again.deal.south == board.deal.south and again.deal.north != board.deal.north
    assert meets(again, board.case) and replace(again, deal=board.deal) == board
    assert again == redealt(board, STAYMAN, keep="south", seed=1)
    assert redealt(board, STAYMAN, seed=1).deal not in [each.deal for each in MIX]


@pytest.mark.parametrize("places", [1, 2, 3])
def test_the_condition_turns_with_the_board(places):
    board, said = MIX[0].rotated(places), []
    again = redealt(board, STAYMAN, keep=board.dealer, seed=1, warn=said.append)
    assert meets(again.rotated(-places), board.case) and again.dealer is board.dealer
    assert again.deal[board.dealer] == board.deal[board.dealer]
    assert said == [f"board 1: it has been turned, so the condition's South is its {board.dealer}"]


def test_a_relabelled_dealer_is_no_turn_and_a_bare_condition_stays_in_its_seats():
    board = replace(MIX[0], dealer="north")
    assert meets(redealt(board, STAYMAN, seed=1, warn=fail_on), board.case)
    [board] = arranging.turned(bridge.deal_boards("hcp(south) > 21", 1, seed=1), 1)
    with pytest.warns(UserWarning, match="only in other seats"):
        assert points.hcp(redealt(board, "hcp(south) > 21", seed=1).deal.south) > 21


def test_another_case_brings_its_title():
    script = STAYMAN.where("# Case big: A big hand\nbig = hcp(north) > 15")
    again = redealt(MIX[0], script, case="big", seed=1, warn=fail_on)
    assert (again.case, again.case_title) == ("big", "A big hand")
    assert points.hcp(again.deal.north) > 15


def test_the_old_record_goes_aloud():
    [board], said = bridge.analyse_boards(read(PLAYED), review=True), []
    again = redealt(board, "hcp(west) > 17", seed=1, warn=said.append)
    assert (again.auction, again.contract, again.play, again.review) == ((), None, (), None)
    assert again.tricks == bridge.trick_table(again.deal) and again.tag("West") == "Wanda"
    assert "the auction, contract, play, result, score and review" in said[0]
    assert "kept the commentary" in said[1]


def test_filling_is_as_random_as_the_exact_odds_say():
    lengths = [len(filled(ONE_HAND, seed=seed).deal.north["S"]) for seed in range(150)]
    odds = hypergeom(39, 9, 13)
    expected = [odds.cdf(1), odds.pmf(2), odds.pmf(3), odds.pmf(4), odds.sf(4)]
    seen = [sum(min(max(n, 1), 5) == length for n in lengths) for length in range(1, 6)]
    assert chisquare(seen, [150 * each for each in expected]).pvalue > 0.001


def test_filling_agrees_with_the_play_and_the_condition():
    board, said = replace(ONE_HAND, auction="P P 1NT AP", play="S3 S4 H9 SQ"), []
    whole = filled(board, "hcp(north) == 3", seed=1, warn=said.append)
    assert str(whole.deal.south) == SOUTH and points.hcp(whole.deal.north) == 3
    assert len(whole.deal.east["S"]) == 0 and whole.play == board.play
    assert len(said) == 1 and "kept the auction" in said[0]
    assert filled(whole, "hcp(north) == 30") is whole


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: redealt(MIX[0]), FiftyTwoError, "needs the script that defines"),
        (lambda: redealt(replace(MIX[0], case=__file__)), FiftyTwoError, "needs the script"),
        (lambda: redealt(MIX[0], STAYMAN, keep="NES"), FiftyTwoError, "at most two"),
        (lambda: redealt(MIX[0], STAYMAN, case="fitt"), FiftyTwoError, "did you mean 'fit'"),
        (lambda: redealt(ONE_HAND, keep="north"), FiftyTwoError, "no hand for North"),
        (lambda: filled(ONE_HAND, "hcp(north) > 30"), ImpossibleError, "board 1: "),
        (lambda: filled(ONE_HAND, "predeal north SA"), FiftyTwoError, "predealt twice"),
    ],
)
def test_refusals(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_a_stop_gives_no_half_a_board():
    (stop := Stop()).set()
    with pytest.raises(UnfinishedError):
        filled(ONE_HAND, stop=stop)
