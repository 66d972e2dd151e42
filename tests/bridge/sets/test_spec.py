"""Specs, and scripts from a form."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from fiftytwo import FiftyTwoError, Stop
from fiftytwo.bridge import (
    Board,
    Lesson,
    PartialDeal,
    Script,
    Seat,
    System,
    arranging,
    bid_boards,
    deals,
    odds,
    points,
)
from fiftytwo.bridge.sets import BoardSpec, case_odds, hands_script


def calls(board, count=None):
    return [call.name for call in board.auction[:count]]


def test_lessons_get_their_shares_and_the_seed_repeats_them():
    spec = BoardSpec(lessons={"stayman": 3, "weak-twos": 1}, cases={"stayman": ["no-major"]})
    entries = list(spec.deal(9, first=5, seed=1))
    assert Counter(name for each in entries for name in each.spec.lessons) == spec.counts(9)
    assert spec.counts(9) == {"stayman": 7, "weak-twos": 2}
    assert [each.board.number for each in entries] == list(range(5, 14))
    assert sum(each.board.case == "No major" for each in entries) == 7
    assert list(spec.deal(9, first=5, seed=1)) == entries


@pytest.mark.parametrize(
    "spec",
    [
        BoardSpec(lessons={"stayman": 1}, cases={"stayman": ["major-fit"]}),
        BoardSpec(auction="1NT-2C"),
        BoardSpec(
            script="dealer south condition hcp(south) == 16 and balanced(south)", system="sayc"
        ),
    ],
)
@pytest.mark.parametrize("keep", [(), (Seat.WEST,)])
def test_a_turned_board_is_dealt_again_the_same_way_round(spec, keep):
    [entry] = spec.deal(1, first=3, seed=1)
    old = arranging.with_dealer(entry.board, "east")
    new = entry.spec.again(old, keep=keep, warn=lambda _: None)
    assert new.deal != old.deal and all(new.deal[seat] == old.deal[seat] for seat in keep)
    assert (new.number, new.dealer, new.case) == (3, Seat.EAST, old.case)
    assert calls(new, 1) == ["1NT"] and 15 <= points.hcp(new.deal.east) <= 17
    assert System.load().call(new.deal.east).name == "1NT"


def test_added_boards_have_the_dealers_of_their_own_numbers():
    for spec in (BoardSpec(), BoardSpec(secure=True)):
        assert [each.board.dealer.letter for each in spec.deal(2, first=3)] == ["S", "W"]


def test_a_stop_keeps_the_boards_so_far():
    stop = Stop()
    dealt = BoardSpec(secure=True).deal(
        50, progress=lambda at: at.done < 3 or stop.set(), stop=stop
    )
    assert len(list(dealt)) == 3


@pytest.mark.parametrize(
    ("text", "lengths"),
    [("4", [4]), ("5+", range(5, 14)), ("-3", range(4)), ("2 – 4", [2, 3, 4]), ("0", [0])],
)
def test_a_range_has_the_odds_of_its_lengths(text, lengths):
    ways = sum(comb(13, n) * comb(39, 13 - n) for n in lengths)
    assert odds(hands_script({"west": {"hearts": text}})).fraction == Fraction(ways, comb(52, 13))


@pytest.mark.parametrize(
    ("shape", "holds"),
    [
        ("balanced", lambda n: n in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])),
        ("semi-balanced", lambda n: n[0] >= 2 and n[3] <= 6),
        ("unbalanced", lambda n: n[0] < 2 or n[1] == 2),
        ("short suit", lambda n: n[0] <= 1),
        ("two-suited", lambda n: n[2] >= 5),
    ],
)
def test_shapes_and_cards(shape, holds):
    script = Script.parse(hands_script({"N": {"shape": shape, "cards": "AS 2H"}}))
    assert script.not_on_bbo == ()
    for deal in deals(script, 200, seed=1):
        assert holds(sorted(len(deal.north[suit]) for suit in "SHDC"))
        assert {"AS", "2H"} <= set(map(str, deal.north))


@pytest.mark.parametrize("text", ["x", "5+7", "14", "4-2", "1 2", "-", "5) or (1"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(FiftyTwoError, match="South's clubs"):
        hands_script({"south": {"clubs": text}})


def test_the_odds_of_a_case_agree_with_bidding_random_deals():
    case, found = next(case_odds(Lesson.named("major-openings")))
    hands = [deal.south for deal in deals(n=3000, seed=3) if points.hcp(deal.south) >= 13]
    boards = [Board(1, PartialDeal((None, None, hand, None)), "S", "none") for hand in hands]
    opened = sum(calls(board, 1) in (["1H"], ["1S"]) for board in bid_boards(boards))
    assert case.title == "Sound opening"
    assert found.probability == pytest.approx(opened / 3000, abs=0.015)
