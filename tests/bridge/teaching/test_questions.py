import json
import re
from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError, Stop, bridge
from fiftytwo.bridge import Board, Call, Comment, PartialDeal, Seat, points, teaching
from fiftytwo.bridge.teaching import bidding_questions, counting_questions
from fiftytwo.cards import Card
from tests.bridge.formats.boards import DEAL, fail_on, plain_boards, read, written
from tests.bridge.teaching.support import BOARD, course
from tests.support import missing


def test_the_specified_counts_give_the_specifications_answers():
    [west] = counting_questions([BOARD], "shortness", seats="west")
    assert west.answer == "Points with shortness: 20"
    henry = Board(1, PartialDeal([None, None, "KQJ.Q8642.AJT.75", None]))
    [question] = counting_questions([henry], ["protected", "total"])
    assert question.answer == "Protected points: 12; Total points: 14"
    assert [row[1:] for row in question.working[0].rows] == [
        ("king 3 + queen 2 + unprotected jack 0", "5"),
        ("queen 2", "2"),
        ("ace 4 + unprotected jack 0", "4"),
        ("doubleton 1", "1"),
    ]


@pytest.mark.parametrize("count", points.OUR_COUNTS, ids=repr)
def test_the_working_adds_up(count):
    for question in counting_questions(plain_boards(60), count, seats="NESW"):
        [(title, rows)] = question.working
        assert sum(float(row[2]) for row in rows) == pytest.approx(float(title.split()[-1]))
        for _, terms, value in rows:
            if count is points.losers:
                assert len(re.findall("ace|king|queen", terms)) == int(value)
            elif count not in (points.cccc, points.quality, points.ltc, points.stoppers):
                assert sum(map(int, re.findall(r"\d", terms))) == int(value)


def test_a_pupil_hears_only_the_opponents_alerts():
    [question] = bidding_questions([BOARD], seats="west", warn=fail_on)
    assert [call.explanation for call in question.calls] == ["", "", "", "Weak raise"]
    assert (question.answer, question.reasons) == ("4♥", ("Game with the fit",))
    asked = question.to_json()
    assert "Game with" in json.dumps(asked.pop("key")) and "4H" not in json.dumps(asked)


def test_which_calls_are_asked_for():
    def asked(board=BOARD, **how):
        found = bidding_questions([board, replace(board, number=5)], warn=lambda _: None, **how)
        return [(each.board.number, len(each.calls), each.part) for each in found]

    assert asked(seats="west", turn=1) == [(4, 0, 1), (5, 0, 1)]
    assert asked(seats="north", turn="all") == [(4, 1, 1), (5, 1, 1), (4, 5, 2), (5, 5, 2)]
    assert asked(Board(1, DEAL, auction="P P P 1NT AP"), seats="east")[0] == (1, 5, 1)
    poor = Board(3, DEAL, auction=[Call("1S", marks=["$2"]), "P", "2S", "P", "P", "P"])
    assert asked(poor, turn="all")[0] == (3, 4, 1)


def test_a_remark_on_a_call_is_its_reason_even_through_lin():
    board = Board(3, DEAL, auction="P 1D AP", commentary=[Comment("Too weak.", "Auction", 1)])
    [question] = bidding_questions(
        read(written([board], "lin")), turn=1, system="sayc", warn=fail_on
    )
    assert question.reasons == ("Too weak.",)
    board = Board(3, DEAL, auction="7C AP", commentary="In general.")
    [question] = bidding_questions([board], system="sayc", warn=fail_on)
    assert question.reasons == ("In general.",)


def test_boards_that_cannot_serve_are_named():
    boards, said = [*plain_boards(3), BOARD, BOARD, Board(5, DEAL, auction="AP")], []
    assert len(list(teaching.lead_questions(boards, warn=said.append))) == 4
    assert said == [
        "left out board 4: another table's record of the same deal",
        "left out board 5: passed out",
        "boards 1-3: bid in Standard American Yellow Card",
    ]
    with pytest.raises(FiftyTwoError, match="nothing to ask; board 4: no call 3 by South"):
        list(bidding_questions([BOARD], turn=3))
    with pytest.raises(FiftyTwoError, match="a turn is a number"):
        bidding_questions([BOARD], turn=0)


def test_leads_and_play_agree_with_dds():
    try:
        from endplay import dds, types
    except ImportError:
        missing("endplay is not installed")
    boards = [replace(board, contract="3H-E") for board in plain_boards(3)]
    asked = zip(teaching.lead_questions(boards), teaching.play_questions(boards), strict=True)
    for lead, play in asked:
        deal = types.Deal(str(lead.board.deal), types.Player.south, types.Denom.hearts)
        theirs = {str(card).replace("T", "10"): 13 - won for card, won in dds.solve_board(deal)}
        ours = {
            suit[0] + rank: int(outcome.split()[0])
            for cards, outcome in lead.working[0].rows
            for suit in cards.split()
            for rank in re.findall("10|.", suit[1:])
        }
        assert ours == theirs and play.answer.startswith(f"{min(theirs.values())} trick")
        line = [Card.parse(card) for row in play.working[0].rows for card in row[2:]]
        assert not bridge.review_play(replace(play.board, play=line)).mistakes


def test_a_play_follows_the_lead_and_counts_top_tricks():
    [question] = teaching.play_questions([BOARD])
    assert question.shown == (Seat.EAST, Seat.WEST)
    assert question.prompt == "You are West, in 4♥. North leads ♣10."
    assert "Top tricks: 8 (♥ 2, ♦ 2, ♣ 4), of 10 needed." in question.reasons

    [question] = teaching.play_questions([replace(BOARD, play="CT C4 C3 C2")])
    assert [each.title for each in question.working] == ["As recorded", "A best line"]


def test_a_partial_deal_has_its_teachers_answer_alone():
    board = replace(BOARD, deal=PartialDeal([BOARD.deal.north, None, None, None]))
    [question] = teaching.lead_questions([board])
    assert (question.answer, question.working) == ("♣10, the top of a sequence", ())
    with pytest.raises(FiftyTwoError, match="no hand for declarer"):
        list(teaching.play_questions([board]))


def test_a_stop_gives_the_questions_so_far():
    stop = Stop()
    found = teaching.lead_questions(course(9), progress=lambda _: stop.set(), stop=stop)
    assert len(list(found)) == 1
