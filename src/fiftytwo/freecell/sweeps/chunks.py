"""Solving a range of numbered deals, in chunks that can run anywhere and in any order."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import repeat, starmap
from typing import NamedTuple

from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.freecell.rules.deals import check_deal_number, dealt_cells
from fiftytwo.freecell.rules.moves import USUAL_CELLS, Move
from fiftytwo.freecell.rules.variants import FREECELL, Variant
from fiftytwo.freecell.solver import _search
from fiftytwo.freecell.solver.kernel import VERDICTS, Limits, Verdict, decode_moves, encode_layout
from fiftytwo.jobs.executor import Executor
from fiftytwo.progress import Stop

# Raise this whenever a deal may get another verdict, length or solution, so that jobs say so.
STREAM_VERSION = 2

# Deals in a chunk, by the number of cells: some hundredths of a second of work.
_CHUNK_DEALS = (250, 20, 4, 50, 250)
_VARIANT_CHUNK_DEALS = 50
# A few deals take a thousand times as long as most, and the other threads must not wait for them.
_CHUNKS_AHEAD = 64


class DealResult(NamedTuple):
    """One deal of a sweep. `length` is `None` without a win; `moves` is empty unless asked for."""

    deal: int
    verdict: Verdict
    length: int | None
    moves: tuple[Move, ...]


LETTERS = dict(zip(VERDICTS, "sl?", strict=True))
_BY_LETTER = {letter: verdict for verdict, letter in LETTERS.items()}

Answers = list[tuple[int, int, int, bytes]]


@dataclass(frozen=True)
class Results:
    """Some deals' results by columns, which can be added up or saved without making each row."""

    deals: range
    verdicts: str  # a letter for each
    lengths: list[int | None]
    moves: Callable[[], Iterable[tuple[Move, ...]]] | None

    def __iter__(self) -> Iterator[DealResult]:
        moves = self.moves() if self.moves else repeat((), len(self.deals))
        verdicts = map(_BY_LETTER.__getitem__, self.verdicts)
        return map(DealResult._make, zip(self.deals, verdicts, self.lengths, moves, strict=True))


@dataclass(frozen=True)
class SweepRequest:
    """The work of solving deals `first` to `last`. It pickles."""

    first: int
    last: int
    cells: int = USUAL_CELLS
    relaxed: bool = False
    moves: bool = False
    limits: Limits = field(default_factory=Limits)
    variant: Variant = FREECELL

    def __post_init__(self) -> None:
        check_deal_number(self.first)
        check_deal_number(self.last)
        dealt_cells(self.variant, self.cells)
        if self.first > self.last:
            raise FiftyTwoError(f"the range {self.first}-{self.last} runs backwards")

    @property
    def _starts(self) -> range:
        size = _CHUNK_DEALS[min(self.cells, USUAL_CELLS)]
        if self.variant != FREECELL:
            size = min(size, _VARIANT_CHUNK_DEALS)
        return range(self.first, self.last + 1, 1 if self.limits.shortening else size)

    def solved(self, executor: Executor) -> Generator[Results, None, None]:
        """Each chunk's results in turn. Closing the generator stops the searches under way."""
        chunks = range(len(self._starts))
        with closing(executor.map(self._answers, chunks, Stop(), ahead=_CHUNKS_AHEAD)) as answers:
            yield from starmap(self._results, answers)

    def _answers(self, chunk: int, stop: Stop | None = None) -> tuple[range, Answers]:
        """The kernel's own numbers, which are far quicker to send than results."""
        first = self._starts[chunk]
        deals = range(first, min(first + self._starts.step, self.last + 1))
        answers = _search.solve_deals(
            deals[0],
            deals[-1],
            encode_layout(self.variant, self.cells, self.relaxed),
            bool(self.moves),
            self.limits.settings(self.variant, self.cells),
            lambda _: stop and stop.is_set(),
        )
        if len(answers) < len(deals):
            raise UnfinishedError("the sweep was stopped")
        return deals, answers

    def _results(self, deals: range, answers: Answers) -> Results:
        verdicts, lengths, _, wins = zip(*answers, strict=True)
        letters = "".join(map(tuple(_BY_LETTER).__getitem__, verdicts))
        return Results(
            deals,
            letters,
            [
                None if verdict else length
                for verdict, length in zip(verdicts, lengths, strict=True)
            ],
            (lambda: map(decode_moves, wins)) if self.moves else None,
        )
