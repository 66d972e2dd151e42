from collections import Counter

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Auction, Basis, Lesson, Position, Seat, System, lessons

CARDPLAY = [lesson.name for lesson in lessons() if lesson._point]


def test_the_library_is_a_whole_course():
    assert len(lessons()) >= 40
    assert len(CARDPLAY) >= 8
    assert all(lesson.text and lesson.cases for lesson in lessons())


def test_the_system_makes_every_call_that_a_lesson_intends():
    system = System.load()
    for lesson in lessons():
        for calls in (calls for case in lesson.cases for calls in case.auctions):
            assert {each.basis for each in system.explain(calls)} == {Basis.SYSTEM}, calls


@pytest.mark.parametrize("name", ["transfers", "negative-doubles", "balancing"])
def test_boards_are_bid_afresh_as_their_case_intends(name):
    lesson, system = Lesson.named(name), System.load()
    cases = {case.title: case for case in lesson.cases}
    boards = list(lesson.boards(2 * len(cases), seed=1))
    assert set(Counter(board.case for board in boards).values()) == {2}
    for board in boards:
        calls = " ".join(call.name for call in system.bid(board, Auction()).auction)
        assert any(calls.startswith(str(Auction.parse(a))) for a in cases[board.case].auctions)


def test_the_dealer_does_not_give_the_case_away():
    for lesson in lessons():
        dealers = {Auction.parse(calls).dealer for case in lesson.cases for calls in case.auctions}
        assert len(dealers) == 1, lesson.name


def test_the_pupil_is_the_one_who_balances():
    assert {board.dealer for board in Lesson.named("balancing").boards(3, seed=1)} == {Seat.WEST}


def test_the_hold_up_decides_the_contract():
    [board] = Lesson.named("hold-up").boards(1, seed=1)
    led = Position.of(board).play(board.play[0])
    at = led.play(min(led.legal_cards, key=lambda card: card.rank))
    at = at.play(max(at.legal_cards, key=lambda card: card.rank))
    *ducks, ace = (tricks for _, tricks in sorted(at.card_tricks().items(), key=by_rank))
    assert at.turn is Seat.SOUTH
    assert ace < board.contract.level + 6 <= max(ducks)


def by_rank(item):
    return item[0].rank


def test_in_defence_the_pupil_is_south_and_only_one_suit_will_do():
    [board] = Lesson.named("leads-against-notrump").boards(1, seed=1)
    at = Position.of(board)
    beating = {
        c.suit for c, tricks in at.card_tricks().items() if tricks > 7 - board.contract.level
    }
    assert (at.turn, beating) == (Seat.SOUTH, {board.play[0].suit})


def test_a_wrong_name_or_case_is_refused():
    with pytest.raises(FiftyTwoError, match="stayman"):
        Lesson.named("staymen")
    with pytest.raises(FiftyTwoError, match="major-fit"):
        Lesson.named("stayman").boards(cases="fit=1")
