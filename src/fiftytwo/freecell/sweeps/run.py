"""A sweep under way, and its totals."""

import re
import time
from collections import Counter, deque
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.freecell.rules.variants import FREECELL, Variant
from fiftytwo.freecell.solver.kernel import DEFAULT_BUDGET, Limits, Verdict
from fiftytwo.freecell.sweeps.checkpoints import checkpointed
from fiftytwo.freecell.sweeps.chunks import LETTERS, DealResult, Results, SweepRequest
from fiftytwo.jobs.checkpoints import Checkpoints
from fiftytwo.jobs.cluster import Client
from fiftytwo.jobs.executor import Executor, JobLike
from fiftytwo.progress import Batched, OnProgress, Stop, batches_of

_NAMED_DEALS = 40  # of each verdict, in the totals


class SweepTotals:
    """The count of each verdict, and the first deals that were not won. It prints as a table."""

    def __init__(self) -> None:
        self.deals = 0
        self.verdicts: Counter[Verdict] = Counter()
        self._named: dict[Verdict, list[int]] = {Verdict.UNSOLVABLE: [], Verdict.UNKNOWN: []}
        self._moves = 0
        self._started = time.monotonic()

    def _add(self, results: Results) -> None:
        self.deals += len(results.deals)
        self._moves += sum(filter(None, results.lengths))
        for verdict, letter in LETTERS.items():
            if count := results.verdicts.count(letter):
                self.verdicts[verdict] += count
            if count and (named := self._named.get(verdict)) is not None:
                found = islice(
                    re.finditer(re.escape(letter), results.verdicts), _NAMED_DEALS - len(named)
                )
                named += (results.deals[match.start()] for match in found)

    def to_json(self) -> dict[str, Any]:
        solved = self.verdicts[Verdict.SOLVED]
        counts = {verdict.value: self.verdicts[verdict] for verdict in Verdict}
        return {
            "deals": self.deals,
            **counts,
            "mean_length": self._moves / solved if solved else None,
        }

    def __str__(self) -> str:
        details = {
            verdict: " ".join(map(str, deals)) + " ..." * (self.verdicts[verdict] > len(deals))
            for verdict, deals in self._named.items()
        }
        mean = self.to_json()["mean_length"]
        details[Verdict.SOLVED] = "" if mean is None else f"mean length {mean:.2f}"
        lines = [f"{counted(self.deals, 'deal')} in {time.monotonic() - self._started:.1f} s"]
        width = len(f"{self.deals:,}")
        for verdict in Verdict:
            lines.append(f"  {verdict:<10}  {self.verdicts[verdict]:>{width},}  {details[verdict]}")
        return "\n".join(line.rstrip() for line in lines)


class Sweep(Batched[DealResult]):
    """What `sweep` returns: a generator of results, with the `totals` of those so far."""

    def __init__(self, _request: SweepRequest, _executor: Executor) -> None:
        self.totals = totals = SweepTotals()

        def chunks() -> Generator[Results, None, None]:
            kept, deals = _executor.checkpoints, _request.last - _request.first + 1
            if kept:
                kept.work_ahead(lambda: _save_rest(_request, _executor, kept))
            found = checkpointed(_request, _executor, kept) if kept else _request.solved(_executor)
            with closing(found):
                for results in found:
                    totals._add(results)
                    yield results
                    _executor.report(totals.deals, deals, so_far=lambda: totals)

        super().__init__(DealResult, _executor.running(chunks()), _executor)

    def finish(self) -> SweepTotals:
        """Solve the deals that are left, for the totals alone."""
        deque(batches_of(self), maxlen=0)
        return self.totals


def _save_rest(request: SweepRequest, executor: Executor, kept: Checkpoints) -> None:
    with closing(checkpointed(request, executor, kept)) as found:
        for results in executor.checking(found):
            executor.report(results.deals.stop - request.first, request.last - request.first + 1)


@checked
def sweep(
    first: int,
    last: int,
    *,
    cells: int | None = None,
    relaxed: bool = False,
    variant: Variant = FREECELL,
    moves: bool = False,
    short: bool = False,
    effort: int | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    threads: int | None = None,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Sweep:
    """Solve deals `first` to `last` inclusive, on all cores, and yield the results in deal order.

    The rules are those of `deal`. The limits are those of `solve`, and apply to each deal. `job`
    names a folder from which the same call goes on where it stopped, and with a Dask `client` its
    cluster does the work.

    >>> [result.deal for result in sweep(11001, 12000) if result.verdict != "solved"]
    [11982]
    """
    if job is not None and time_limit is not None:
        raise FiftyTwoError(
            "a job cannot have a time limit, since its results would not repeat; give it a budget"
        )
    limits, executor = (
        Limits(short, effort, budget, time_limit),
        Executor(threads, job, client, progress, stop),
    )
    cells = variant.cells if cells is None else cells
    return Sweep(SweepRequest(first, last, cells, relaxed, moves, limits, variant), executor)
