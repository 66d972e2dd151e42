"""Testing and reporting on deals at hand: cheap tests first, then Python, then the solver."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear, questions
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing import _dealing
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.compiler import compile_task, prepare
from fiftytwo.bridge.dealing.diagnosis import division_by_zero
from fiftytwo.bridge.dealing.program import Harvest, Program
from fiftytwo.bridge.dealing.run import Run

Filter = Callable[[Deal], object]
Inputs = NDArray[np.int32]

# Against a budget, these take as long as about so many tries.
_TRIES_A_CALL = 200
_TRIES_A_SOLUTION = 100_000
_FILTERED_AT_ONCE = 256


class Judge:
    """Serves one run, whose count of deals must keep up with the harvests that it is given."""

    def __init__(self, run: Run, condition: Node, where: Filter | None = None) -> None:
        self._run = run
        self._where = where
        self.seed = run.seed
        self._first = 0
        self.effort = 0  # in tries
        self._solves = run.needs_solver(condition)
        cheap, dear = cheap_and_dear(condition)
        self.task = run.task_for(dear if self._solves else condition)
        if self._solves:
            from fiftytwo.bridge.dealing.solving import Questions

            self._cheap = prepare(cheap)
            self._screen = compile_task(self._cheap)
            self._questions = Questions.of(self.task)
        leaves = questions(self.task.roots)
        self._inputs = len(leaves)
        self._program = compile_task(self.task, inputs=leaves)

    def sift(self, columns: Columns, first: int, skip: int = 0) -> Iterator[Harvest]:
        """Harvests whose tries count from the start of these deals, until the run has enough.

        `first` numbers the first deal among all that the run judges. `skip` are already done.
        """
        count, self._first = columns.shape[2], first
        step = _FILTERED_AT_ONCE if self._where else max(1, count)
        for start in range(0, count, step):
            end = min(start + step, count)
            places = np.arange(start, end)
            if self._where:
                batch = Batch._of(columns[..., start:end])
                places = places[[bool(self._where(deal)) for deal in batch]]
                self.effort += _TRIES_A_CALL * len(batch)
            if self._solves:
                yield from self._solve(columns, places, skip)
                places = places[:0]
            places = places[places >= skip] if skip else places
            if self._run.wanted != 0:
                yield self._report(columns, places, end)
            if self._run.wanted == 0:
                return

    def nothing(self) -> Harvest:
        return self._report(Batch()._columns, np.arange(0), 0)

    def _solve(self, columns: Columns, places: NDArray[np.int64], skip: int) -> Iterator[Harvest]:
        from fiftytwo.bridge.analysis.tables import solve_each

        screened = self._apply(self._screen, columns[..., places], 2 * self._key(places) + 1)
        places, order = places[screened.match_tries], self._run.order
        candidates = Batch._of(screened.columns[..., places >= skip])
        solved = solve_each(self._questions.answer, candidates, order.threads, order.site)
        with closing(solved):
            for place, answers in zip(places[places >= skip].tolist(), solved, strict=True):
                self.effort += _TRIES_A_SOLUTION
                if answers is None:
                    yield replace(self.nothing(), tries=place + 1)
                    continue
                inputs = self._questions.inputs(answers, *self._run.setting(place))
                yield self._report(columns, np.array([place]), place + 1, inputs)
                if self._run.wanted == 0:
                    return
        if screened.fault:
            raise division_by_zero(self._cheap, screened)

    def _report(
        self, columns: Columns, places: NDArray[np.int64], end: int, inputs: Inputs | None = None
    ) -> Harvest:
        chosen = columns if len(places) == columns.shape[2] else columns[..., places]
        harvest = self._apply(
            self._program, chosen, 2 * self._key(places), self._run.wanted, inputs
        )
        ended = harvest.fault or harvest.matches == self._run.wanted
        tries = int(places[harvest.tries - 1]) + 1 if ended else end
        return replace(
            harvest, tries=tries, match_tries=places[harvest.match_tries].astype(np.uint32)
        )

    def _key(self, places: NDArray[np.int64]) -> int:
        """Random numbers depend only on the deal's place, so a job can go on from any deal."""
        return self._first + (int(places[0]) if len(places) else 0)

    def _apply(
        self,
        program: Program,
        columns: Columns,
        key: int,
        limit: int | None = None,
        inputs: Inputs | None = None,
    ) -> Harvest:
        count = columns.shape[2]
        if inputs is None:
            inputs = np.zeros((0 if count else self._inputs, count), np.int32)
        deals = _dealing.Deals(np.ascontiguousarray(columns), inputs)
        # Each call draws its own random numbers, from a chunk far from those that deal.
        return program.run(deals, self.seed, 2**64 - 1 - key, count, limit=limit, keep_deals=True)
