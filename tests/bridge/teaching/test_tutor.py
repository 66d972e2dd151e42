"""Questions on boards that a system has to bid or explain."""

from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Board, Lesson, PartialDeal, Seat, System
from fiftytwo.bridge.teaching import bidding_questions, lead_questions
from tests.bridge.formats.boards import DEAL, fail_on, plain_boards

BALANCED = PartialDeal([None, None, "KQ32.K32.A32.J32", None])


def test_bare_boards_are_bid_and_every_call_has_its_reason():
    said, system = [], System.load()
    questions = list(bidding_questions(plain_boards(4), seats="NESW", turn="all", warn=said.append))
    assert said == ["boards 1-4: bid in Standard American Yellow Card"] and len(questions) > 16
    for question in questions:
        call = system.bid(replace(question.board, auction=(), contract=None, play=())).auction[
            len(question.calls)
        ]
        assert question.reasons[0]
        assert question.reasons[0][:4] == call.explanation[:4] or call.name == "Pass"


@pytest.mark.parametrize(("system", "answer"), [("sayc", "1♣"), ("weak-notrump", "1NT")])
def test_one_hand_is_enough_for_an_opening_bid(system, answer):
    [question] = bidding_questions([Board(3, BALANCED)], system=system, warn=fail_on)
    assert question.answer == answer


def test_an_auction_that_stops_at_the_pupil_asks_for_that_call():
    board = Board(1, BALANCED, auction="1NT P")
    [question] = bidding_questions([board], system="sayc", warn=fail_on)
    assert question.answer == "3NT" and question.reasons


def test_a_call_that_the_system_would_not_make_gets_no_reason_from_it():
    with pytest.warns(match="no reason is given"):
        [question] = bidding_questions([Board(3, BALANCED, auction="1NT")])
    assert (question.answer, question.reasons) == ("1NT", ())


def test_a_contract_is_never_changed():
    with pytest.warns(match="does not reach the contract"):
        [question] = lead_questions([Board(4, DEAL, contract="2C-W")])
    assert question.calls == () and "2♣" in question.prompt


def test_a_role_follows_its_hand_round_the_table():
    [board] = Lesson.named("stayman").boards(1, seed=1)
    boards = [replace(board.rotated(places), number=places + 1) for places in range(4)]
    questions = list(bidding_questions(boards, roles=["responder"], turn=1, warn=fail_on))
    assert [(each.seat, each.answer) for each in questions] == [(seat, "2♣") for seat in Seat]
    with pytest.raises(FiftyTwoError, match="no overcaller"):
        list(bidding_questions(boards, roles=["overcaller"]))
