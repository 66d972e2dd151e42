"""Where a bid board came from, as far as its auction, case and commentary tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.lessons import Lesson, LessonCase, finding, intended, lessons
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError, quoted

_SEATS = re.compile(r"\b(north|east|south|west|ns|ew)\b")


@dataclass(frozen=True, eq=False)
class Topic:
    """A lesson's case, in the seats of one board."""

    lesson: Lesson
    case: LessonCase
    start: Auction
    condition: Script

    def finding(self, board: Board) -> str | None:
        return finding(self.lesson, board)

    def commentary(self, old: Board, new: Board) -> tuple[Comment, ...]:
        """The old board's, with the new finding in place of the old."""
        was, now = self.finding(old), self.finding(new)
        kept = [
            each._replace(text=each.text.replace(was or "", "").strip()) for each in old.commentary
        ]
        return tuple(each for each in (*kept, Comment(now or "")) if each.text)

    def has_only_own_words(self, board: Board) -> bool:
        text = _words(board).replace(self.lesson.text, "").replace(self.finding(board) or "", "")
        return not text.strip()


def lesson_of(board: Board) -> Lesson | None:
    """Known by its teaching, or by its title together with a case's."""
    text, event = _words(board), board.tag("Event")
    for lesson in lessons():
        has_case = any(case.title == board.case for case in lesson.cases)
        if lesson.text in text or (has_case and event == lesson.title):
            return lesson
    return None


def topic_of(board: Board, lesson: Lesson, case: str | None) -> list[Topic]:
    """One for each auction of the case. A board with no case is placed by its auction."""
    name = (case or board.case).lower()
    cases = [each for each in lesson.cases if name in ("", each.name, each.title.lower())]
    if not cases:
        known = ", ".join(each.name for each in lesson.cases)
        raise FiftyTwoError(f"{quoted(name)} is not among the cases of {lesson.name}: {known}")
    topics = [_placed(board, lesson, each, calls) for each in cases for calls in each.auctions]
    same = [each for each in topics if begins(board.auction, each.start.calls)]
    # The board's own auction comes first, and the others serve if a kept hand has changed.
    return list(dict.fromkeys([*same, *topics])) if name else same or topics


def is_bid_by(system: System, board: Board) -> bool:
    own = system.bid(board, Auction()).auction
    return len(own) == len(board.auction) > 0 and begins(own, board.auction)


def begins(calls: Sequence[Call], start: Sequence[Call]) -> bool:
    return [call.name for call in calls[: len(start)]] == [call.name for call in start]


def _words(board: Board) -> str:
    return " ".join(word for each in board.commentary for word in each.text.split())


def _placed(board: Board, lesson: Lesson, case: LessonCase, calls: str) -> Topic:
    written = intended(lesson, calls)
    places = board.dealer - written.dealer

    def moved(word: re.Match[str]) -> str:
        if len(word[0]) == 2:
            return {"ns": "ew", "ew": "ns"}[word[0]] if places % 2 else word[0]
        return Seat.parse(word[0]).clockwise(places).name.lower()

    condition = Script().where(_SEATS.sub(moved, case.condition)) if case.condition else Script()
    return Topic(lesson, case, Auction(written.calls, board.dealer), condition)
