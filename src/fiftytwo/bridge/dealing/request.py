"""What is asked of a source of deals, and what it gives back."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fiftytwo.bridge.bare_boards import Setting, numbered
from fiftytwo.bridge.board import CASE_TITLE, Board
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.engine.bytecode import ChunkResult
from fiftytwo.bridge.engine.compiler import Query, Reports
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.tags import Tag
from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.checkpoints import Gap
from fiftytwo.jobs.executor import Executor

DEFAULT_BUDGET = 200_000_000

# Raise this whenever a seed may give other conditioned deals, so that jobs mark the boundary.
STREAM_VERSION = 3


@dataclass(frozen=True, kw_only=True)
class DealRequest:
    """How much is wanted, and in what form. A limit of None is no limit."""

    n: int | None = None
    generate: int | None = None
    budget: int = DEFAULT_BUDGET  # tries in a row without a match, unless `generate` is set
    keep_deals: bool = True
    reports: Reports = field(default_factory=Reports)

    def __post_init__(self) -> None:
        for name, limit in (("deals", self.n), ("tries", self.generate), ("tries", self.budget)):
            if limit is not None and limit < 1:
                raise FiftyTwoError(f"the number of {name} must be at least 1, not {limit}")


@dataclass(frozen=True)
class Matches:
    """Some more deals of a run, perhaps none, with all that is known of them."""

    result: ChunkResult
    first: int  # the number of the first, from 1
    generated: int  # by the run so far
    cursor: Any = None  # JSON with which the source can go on from here
    cases: Sequence[str] | None = None  # in a mix
    boards: Sequence[Board] | None = None  # if they came as boards

    @property
    def batch(self) -> Batch:
        return Batch._of(self.result.columns)

    def as_boards(
        self, settings: Mapping[str, Setting], titles: Mapping[str, str]
    ) -> Iterator[Iterable[Board]]:
        """In batches. `settings` and `titles` are by case, which is "" outside a mix."""
        if self.boards is not None:
            yield self.boards
        elif self.cases is None:
            yield from numbered(self.batch, self.first, settings[""])
        else:
            dealt = enumerate(zip(self.batch, self.cases, strict=True), self.first)
            tags = {case: (Tag(CASE_TITLE, title),) for case, title in titles.items()}
            yield (
                Board(n, deal, *settings[case].of(n), case=case, tags=tags.get(case, ()))
                for n, (deal, case) in dealt
            )


@dataclass
class Counts:
    """The deals that a run has found, and the random ones that it would have taken."""

    produced: int = 0
    generated: int = 0

    def wanted(self, most: int | None) -> int | None:
        return None if most is None else most - self.produced

    def add(self, result: ChunkResult, generated: int, **known: Any) -> Matches:
        matches = Matches(result, self.produced + 1, generated, **known)
        self.produced, self.generated = self.produced + result.matches, generated
        return matches


class DealSource:
    """A way to get deals. It runs once, and keeps its `counts` up with what it yields."""

    def __init__(self, script: Script, request: DealRequest, executor: Executor) -> None:
        self.script = script
        self.request = request
        self.executor = executor
        self.counts = Counts()
        self.settings = {"": Setting(script.dealer, script.vulnerable)}
        self.titles: dict[str, str] = {}
        self.stream_version = STREAM_VERSION

    def run(self, seed: int, gap: Gap | None = None) -> Generator[Matches, None, None]:
        """Do the work, or the part of it that a job lacks."""
        raise NotImplementedError

    def _next_setting(self, _place: int) -> Any:
        return self.settings[""].of(self.counts.produced + 1)

    def _found(
        self, query: Query, result: ChunkResult, generated: int, **known: Any
    ) -> Iterator[Matches]:
        yield self.counts.add(result, generated, **known)
        query.check(result)
