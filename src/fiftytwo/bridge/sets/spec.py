"""What a teacher asks for, kept beside each board so that another like it can be dealt."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.lessons import Lesson
from fiftytwo.bridge.bidding.system import USUAL, System, system_names
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.dealing.library import deal_boards
from fiftytwo.bridge.dealing.proposals import seed_for, settle_seed
from fiftytwo.bridge.double_dummy import rotate_sides
from fiftytwo.bridge.editing.changes import edited
from fiftytwo.bridge.editing.redealing import redealt
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tournament.secure import random_boards
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn, quoted
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop

_TRIES_FOR_A_DEALER = 64


@checked
@dataclass(frozen=True, kw_only=True)
class BoardSpec:
    """Boards of some `lessons`, of an `auction`, of a `script`, or `secure` ones. It reads no file.

    `lessons` gives each topic's share, and `cases` may name the only cases wanted of a topic.
    A script's boards are bid if a `system` is named. With nothing given, any deal may come.

    >>> spec = BoardSpec(lessons={"stayman": 2, "transfers": 1})
    >>> sorted(name for entry in spec.deal(3) for name in entry.spec.lessons)
    ['stayman', 'stayman', 'transfers']
    """

    lessons: Mapping[str, int] = field(default_factory=dict)
    cases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    auction: str = ""
    script: str = ""
    secure: bool = False
    system: str = ""
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.lessons, self.auction, self.script, self.secure))) > 1:
            raise FiftyTwoError("a spec has lessons, an auction or a script, or else is secure")

    @cached_property
    def condition(self) -> Script:
        """What the deals of an auction or a script meet."""
        if self.lessons:
            raise FiftyTwoError("each case of a lesson has a condition of its own")
        if self.auction:
            return self._bidder.assume(self._start, self._sides).script
        script = Script.parse(self.script, includes=False)
        return script.with_settings(dealer=self.dealer, vulnerable=self.vulnerable)

    @checked
    def deal(
        self,
        n: int,
        *,
        first: int = 1,
        seed: int | None = None,
        progress: OnProgress | None = None,
        stop: Stop | None = None,
    ) -> Iterator["SetEntry"]:
        """`n` boards, numbered from `first`, each with the spec for more of its own kind."""
        monitor = Monitor(progress, stop)
        if n < 1:
            raise FiftyTwoError("ask for at least one board")
        if self.lessons:
            entries = self._of_lessons(n, first, settle_seed(seed), monitor.stop)
        else:
            entries = (SetEntry(board, self) for board in self._boards(n, first, seed, monitor))
        for done, entry in enumerate(entries, 1):
            yield entry
            monitor.progress(Progress(done, n))
            if monitor.stopped():
                return

    @checked
    def again(
        self,
        board: Board,
        *,
        keep: Sequence[Seat] = (),
        warn: Warn = warnings.warn,
        stop: Stop | None = None,
    ) -> Board:
        """The board with new cards for all but the seats to `keep`, and bid if it was before.

        If the board has been turned since it was dealt, so is the new one. A lesson's board that
        keeps a hand keeps its whole auction too.
        """
        if self.lessons and keep:
            return BoardSpec.bid_like(board).again(board, keep=keep, warn=warn, stop=stop)
        if self.lessons:
            return self._lesson_again(board, stop or Stop())
        if self.secure and not keep:
            [new] = random_boards(1, board.number)
            return replace(new, dealer=board.dealer, vulnerability=board.vulnerability)
        spec, start = self, Auction()
        if self.auction:
            start = Auction(self._start.calls, board.dealer)
            spec = replace(self, dealer=board.dealer, vulnerable=board.vulnerability)
        is_bid = bool(self.auction or self.system or board.auction)
        bare = edited(board, auction=(), warn=lambda _: None) if is_bid else board
        new = redealt(bare, spec.condition, keep=keep, case="", warn=warn, stop=stop)
        new = replace(new, case=board.case) if self.auction else new
        return self._bidder.bid(new, start) if is_bid else new

    @classmethod
    @checked
    def bid_like(cls, board: Board) -> "BoardSpec":
        """The spec for deals on which the usual system has this board's auction."""
        if not Auction(board.auction, board.dealer).is_over:
            raise FiftyTwoError(f"board {board.number} has no finished auction to deal to")
        calls = " ".join(call.name for call in board.auction)
        return cls(auction=calls, dealer=board.dealer, vulnerable=board.vulnerability)

    @property
    def _bidder(self) -> System:
        if self.system and self.system not in system_names():
            raise FiftyTwoError(f"no system {quoted(self.system)} comes with the package")
        return System.load(self.system or USUAL)

    @property
    def _start(self) -> Auction:
        return Auction.parse(self.auction, self.dealer)

    @property
    def _sides(self) -> Vulnerability:
        return self.vulnerable or Vulnerability.NONE

    def _boards(self, n: int, first: int, seed: int | None, monitor: Monitor) -> Iterator[Board]:
        if self.secure:
            yield from random_boards(n, first)
            return
        script = replace(self.condition, generate=None)
        bidder = self._bidder if self.auction or self.system else None
        dealt = deal_boards(script, n, seed=seed, stop=monitor.stop)
        for number, each in enumerate(dealt, first):
            board = Board(number, each.deal, script.dealer, script.vulnerable)  # type: ignore[arg-type]
            yield bidder.bid(board, self._start) if bidder else board

    def _of_lessons(self, n: int, first: int, seed: int, stop: Stop) -> Iterator["SetEntry"]:
        if min(self.lessons.values()) < 0 or not any(self.lessons.values()):
            raise FiftyTwoError("at least one lesson needs a share above zero, and none below")
        order = [name for name, count in self.counts(n).items() for _ in range(count)]
        Random(seed).shuffle(order)
        streams = {
            name: self._lesson_boards(name, order.count(name), seed_for(seed, name), stop)
            for name in set(order)
        }
        for number, name in enumerate(order, first):
            if (board := next(streams[name], None)) is None:
                return
            cases = tuple(
                each.name for each in Lesson.named(name).cases if each.title == board.case
            )
            own = replace(self, lessons={name: 1}, cases={name: cases}, dealer=board.dealer)
            yield SetEntry(replace(board, number=number), own)

    @checked
    def counts(self, n: int) -> dict[str, int]:
        """How many of `n` boards each lesson gets, by the method of largest remainders."""
        total = sum(self.lessons.values()) or 1
        counts = {name: n * share // total for name, share in self.lessons.items()}
        nearest = sorted(counts, key=lambda name: -(n * self.lessons[name] % total))
        for name in nearest[: n - sum(counts.values())]:
            counts[name] += 1
        return counts

    def _lesson_boards(self, name: str, n: int, seed: int | None, stop: Stop) -> Iterator[Board]:
        cases = dict.fromkeys(self.cases[name], 1) if name in self.cases else None
        lesson = Lesson.named(name)
        return lesson.boards(n, cases=cases, vulnerable=self._sides, seed=seed, stop=stop)

    def _lesson_again(self, board: Board, stop: Stop) -> Board:
        places = 0 if self.dealer is None else board.dealer - self.dealer
        home = replace(self, vulnerable=rotate_sides(board.vulnerability, -places))
        for new in home._lesson_boards(next(iter(self.lessons)), _TRIES_FOR_A_DEALER, None, stop):
            if self.dealer in (None, new.dealer):  # a case's auctions may start in different seats
                return replace(new.rotated(places), number=board.number)
        raise UnfinishedError(f"stopped before board {board.number} was dealt")


@checked
@dataclass(frozen=True, slots=True)
class SetEntry:
    """A board of a set, with the spec that dealt it, if one did.

    The store gives it a `key`, which stays the same as the board is edited or moved.
    """

    board: Board
    spec: BoardSpec | None = None
    key: int | None = None
