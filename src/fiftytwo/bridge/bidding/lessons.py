"""The lesson library: topics whose boards are bid as the lesson intends."""

import re
import tomllib
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.lesson_points import POINTS
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.library import deals
from fiftytwo.bridge.dealing.proposals import seed_for, settle_seed
from fiftytwo.bridge.double_dummy import rotate_sides
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, quoted, suggestion
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop


@dataclass(frozen=True, slots=True)
class LessonCase:
    """One kind of board. It is bid as one of the `auctions` begins, and meets the `condition`."""

    title: str
    auctions: tuple[str, ...]
    condition: str = ""

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower())


@dataclass(frozen=True, slots=True)
class Lesson:
    """A topic in Standard American Yellow Card, or in play or defence.

    >>> stayman = Lesson.named("stayman")
    >>> board = next(stayman.boards(1, cases={"major-fit": 1}, seed=1))
    >>> board.case, board.auction[2].explanation
    ('Major fit', 'Stayman: asks for a four-card major')
    """

    name: str
    title: str
    group: str
    text: str
    cases: tuple[LessonCase, ...]
    _point: str = ""  # what the solver checks
    _pupil: Seat = Seat.SOUTH  # where the pupil sits before the board is turned

    @property
    def is_cardplay(self) -> bool:
        """Whether it is about play or defence, and not bidding."""
        return bool(self._point)

    @classmethod
    @checked
    def named(cls, name: str) -> "Lesson":
        known = {lesson.name: lesson for lesson in lessons()}
        if name.lower() not in known:
            raise FiftyTwoError(f"there is no lesson {quoted(name)}{suggestion(name, known)}")
        return known[name.lower()]

    @checked
    def boards(
        self,
        n: int = 16,
        *,
        cases: Mapping[str, int] | str | None = None,
        vulnerable: Vulnerability = Vulnerability.NONE,
        seed: int | None = None,
        progress: OnProgress | None = None,
        stop: Stop | None = None,
    ) -> Iterator[Board]:
        """The cases in random order, in equal shares or as in `cases="game=2,sign-off"`.

        In play and defence the pupil is South, and the solver has checked that the lesson's point
        decides the contract.
        """
        seed, monitor = settle_seed(seed), Monitor(progress, stop)
        order = self._order(n, _shares(cases) if isinstance(cases, str) else cases, Random(seed))

        def dealt() -> Iterator[Board]:
            with ExitStack() as stack:
                streams: dict[tuple[LessonCase, str], Iterator[Board]] = {}
                for number, kind in enumerate(order, 1):
                    if kind not in streams:
                        stream = self._stream(*kind, vulnerable, seed, monitor.stop)
                        streams[kind] = stack.enter_context(closing(stream))
                    if (board := next(streams[kind], None)) is None:
                        return
                    yield replace(board, number=number)
                    monitor.progress(Progress(number, n))

        return dealt()

    def _order(
        self, n: int, shares: Mapping[str, int] | None, random: Random
    ) -> list[tuple[LessonCase, str]]:
        named = {case.name: case for case in self.cases}
        shares = dict.fromkeys(named, 1) if shares is None else shares
        if stray := next((name for name in shares if name not in named), None):
            raise FiftyTwoError(
                f"{quoted(stray)} is not among this lesson's cases: {', '.join(named)}"
            )
        if n < 1 or min(shares.values(), default=0) < 0 or not any(shares.values()):
            raise FiftyTwoError("a lesson needs at least one board, and a case with a share")
        # Systematic sampling gives each case its share of the boards, to within one.
        total, start, so_far = sum(shares.values()), random.random(), 0
        order: list[tuple[LessonCase, str]] = []
        for name, share in shares.items():
            so_far += share
            count = int(n * so_far / total + start) - len(order)
            order += [(named[name], random.choice(named[name].auctions)) for _ in range(count)]
        return random.sample(order, n)

    def _stream(
        self, case: LessonCase, calls: str, vulnerable: Vulnerability, seed: int, stop: Stop
    ) -> Generator[Board, None, None]:
        system, auction, turn = System.load(), intended(self, calls), Seat.SOUTH - self._pupil
        sides = rotate_sides(vulnerable, turn)
        script = system.assume(auction, sides).script
        script = script.where(case.condition) if case.condition else script
        for deal in deals(script, seed=seed_for(seed, case.name + calls), threads=1, stop=stop):
            board = system.bid(Board(1, deal, auction.dealer, sides, case=case.title), auction)
            if (found := finding(self, board)) is not None:
                notes = filter(None, [self.text, found])
                yield replace(board, commentary=tuple(map(Comment, notes))).rotated(turn)


def intended(lesson: Lesson, calls: str) -> Auction:
    """One of a case's auctions, in the seats in which it is dealt."""
    auction = Auction.parse(calls)
    return auction.finished().declared_by(Seat.SOUTH) if lesson.is_cardplay else auction


def finding(lesson: Lesson, board: Board) -> str | None:
    """What the solver says of the lesson's point, or None if the board does not make it."""
    if not lesson.is_cardplay:
        return ""
    if not (board.contract and board.play and isinstance(board.deal, Deal)):
        return None
    upright = board.rotated(Seat.SOUTH - board.contract.declarer)
    return POINTS[lesson._point](replace(upright, play=board.play[:1])) or None


def _shares(text: str) -> dict[str, int]:
    entries = [
        re.fullmatch(r"\s*([^=]+?)\s*(?:=\s*(\d{1,6})\s*)?", each) for each in text.split(",")
    ]
    if not all(entries):
        raise FiftyTwoError(
            f"write the cases as NAME=SHARE,... with whole shares, not {quoted(text)}"
        )
    return {entry[1]: int(entry[2] or 1) for entry in entries if entry}


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of a course."""
    text = Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8")
    groups = tomllib.loads(text)
    return tuple(_lesson(group, *each) for group in groups for each in groups[group].items())


def _lesson(group: str, name: str, written: dict[str, Any]) -> Lesson:
    cases = []
    for title, text in written["cases"].items():
        auctions, _, condition = " ".join(text.split()).partition(" if ")
        cases.append(LessonCase(title, tuple(auctions.split(" or ")), condition))
    text, pupil = " ".join(written["text"].split()), Seat.parse(written.get("pupil", "south"))
    return Lesson(
        name, written["title"], group, text, tuple(cases), written.get("point", ""), pupil
    )
