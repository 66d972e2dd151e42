"""Solving a range of numbered deals, in chunks that can run anywhere and in any order."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.files import StrPath
from fiftytwo.freecell import _search
from fiftytwo.freecell.deals import check_deal_number
from fiftytwo.freecell.kernel import DEFAULT_BUDGET, VERDICTS, Limits, Verdict, decode_moves
from fiftytwo.freecell.moves import USUAL_CELLS, Move, check_cell_count
from fiftytwo.freecell.solver import Stop

if TYPE_CHECKING:
    from fiftytwo.jobs.site import Client, Site

# Raise this whenever a deal may get another verdict, length or solution, so that jobs say so.
STREAM_VERSION = 1

# Deals in a chunk, by the number of cells: some hundredths of a second of work.
_CHUNK_DEALS = (250, 20, 4, 50, 250)
# A few deals take a thousand times as long as most, and the other threads must not wait for them.
_CHUNKS_AHEAD = 64


class DealResult(NamedTuple):
    """One deal of a sweep. `length` is `None` without a win; `moves` is empty unless asked for."""

    deal: int
    verdict: Verdict
    length: int | None
    moves: tuple[Move, ...]


Answers = list[tuple[int, int, int, bytes]]


@dataclass(frozen=True)
class Sweep:
    """The work of solving deals `first` to `last`. It pickles, and so does `solve_chunk`."""

    first: int
    last: int
    cells: int = USUAL_CELLS
    relaxed: bool = False
    moves: bool = False
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        check_deal_number(self.first)
        check_deal_number(self.last)
        check_cell_count(self.cells)
        if self.first > self.last:
            raise FiftyTwoError(f"the range {self.first}-{self.last} runs backwards")

    @property
    def _starts(self) -> range:
        size = 1 if self.limits.shortening else _CHUNK_DEALS[min(self.cells, USUAL_CELLS)]
        return range(self.first, self.last + 1, size)

    @property
    def chunks(self) -> range:
        """The numbers of the chunks, in deal order."""
        return range(len(self._starts))

    def solve_chunk(self, chunk: int, stop: Stop | None = None) -> list[DealResult]:
        return _results(*self._answers(chunk, stop))

    def _answers(self, chunk: int, stop: Stop | None = None) -> tuple[range, Answers]:
        """The kernel's own numbers, which are far quicker to send than results."""
        first = self._starts[chunk]
        deals = range(first, min(first + self._starts.step, self.last + 1))
        answers = _search.solve_deals(
            deals[0],
            deals[-1],
            self.cells,
            bool(self.relaxed),
            bool(self.moves),
            self.limits.settings(self.cells),
            (stop or Stop()).is_set,
        )
        if len(answers) < len(deals):
            raise UnfinishedError("the sweep was stopped")
        return deals, answers

    def check_repeatable(self) -> None:
        if self.limits.time_limit is not None:
            raise FiftyTwoError(
                "a job cannot have a time limit, since its results would not repeat: use --budget"
            )

    def run(
        self, threads: int | None = None, site: "Site | None" = None
    ) -> Generator[list[DealResult], None, None]:
        """Each chunk's results in turn. Closing the generator stops the searches under way."""
        from fiftytwo.jobs.threads import run_in_order

        if site and site.job:
            from fiftytwo.freecell.sweep_job import run_as_job

            self.check_repeatable()
            return run_as_job(self, threads, site, site.job)
        if site and site.cluster:
            answers = site.cluster.run_in_order(self._answers, self.chunks)
            return (_results(*each) for each in answers)
        stop = Stop()
        work = partial(self.solve_chunk, stop=stop)
        return run_in_order(work, self.chunks, threads, ahead=_CHUNKS_AHEAD, cancel=stop.set)


def _results(deals: range, answers: Answers) -> list[DealResult]:
    return [
        DealResult(
            deal,
            VERDICTS[verdict],
            length if VERDICTS[verdict] is Verdict.SOLVED else None,
            decode_moves(moves) if moves else (),
        )
        for deal, (verdict, length, _, moves) in zip(deals, answers, strict=True)
    ]


def sweep(
    first: int,
    last: int,
    *,
    cells: int = USUAL_CELLS,
    relaxed: bool = False,
    moves: bool = False,
    short: bool = False,
    effort: int | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    threads: int | None = None,
    job: StrPath | None = None,
    client: "Client" = None,
) -> Generator[DealResult, None, None]:
    """Solve deals `first` to `last` inclusive, on all cores, and yield the results in deal order.

    The limits are those of `solve`, and apply to each deal. `job` names a folder from which the
    same call goes on where it stopped, and with a Dask `client` its cluster does the work.

    >>> [result.deal for result in sweep(11001, 12000) if result.verdict != "solved"]
    [11982]
    """
    from fiftytwo.jobs.site import open_site

    work = Sweep(first, last, cells, relaxed, moves, Limits(short, effort, budget, time_limit))
    with open_site(job, client) as site, closing(work.run(threads, site)) as chunks:
        for results in chunks:
            yield from results


def job_results(
    job: StrPath, *, warn: Callable[[str], None] = warnings.warn
) -> Iterator[DealResult]:
    """The results that a sweep's job has so far, even while it runs. `warn` is told of gaps."""
    from fiftytwo.freecell.sweep_job import saved_results
    from fiftytwo.jobs.folder import Folder

    return chain.from_iterable(saved_results(Folder(job, warn)))
