"""Post-filtering deals at hand: cheap tests first, then Python, then the solver."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear, questions
from fiftytwo.bridge.conditions.tables import Ints
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.bytecode import Bytecode, ChunkResult
from fiftytwo.bridge.engine.columns import NO_DEALS, Columns, deals_of
from fiftytwo.bridge.engine.compiler import Reports, compile_query, prepare
from fiftytwo.bridge.engine.questions import Questions
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.tables import solve_each
from fiftytwo.jobs.executor import Executor

Filter = Callable[[Deal], object]
Inputs = NDArray[np.int32]
_Candidates = tuple[Ints, int, Inputs | None]  # their places, where they end, the solver's answers

# Against a budget, these take as long as about so many tries.
_TRIES_A_CALL = 200
_TRIES_A_SOLUTION = 100_000
_FILTERED_AT_ONCE = 256


class PostFilter:
    """`setting` gives the dealer and vulnerability, for par, of the candidate at a place."""

    def __init__(
        self,
        condition: Node,
        reports: Reports,
        executor: Executor,
        setting: Callable[[int], tuple[Seat, Vulnerability]],
        where: Filter | None = None,
    ) -> None:
        self._executor = executor
        self._setting = setting
        self._where = where
        self._seed = self._first = 0
        self.effort = 0  # in tries
        self.solves = bool(questions([condition, *reports.trees]))
        cheap, dear = cheap_and_dear(condition)
        self.query = prepare(dear if self.solves else condition, reports)
        if self.solves:
            self._cheap = prepare(cheap)
            self._screen = compile_query(self._cheap)
            self._questions = Questions.of(self.query)
        leaves = questions(self.query.roots)
        self._inputs = len(leaves)
        self._bytecode = compile_query(self.query, inputs=leaves)

    def run(
        self, columns: Columns, seed: int, first: int = 0, skip: int = 0, wanted: int | None = None
    ) -> Iterator[ChunkResult]:
        """Results whose tries count from the start of these deals, until `wanted` match.

        `first` numbers the first deal among all that are filtered. `skip` are already done.
        """
        self._seed, self._first = seed, first
        for places, end, inputs in self._candidates(columns, skip):
            result = self._report(columns, places, end, wanted, inputs)
            yield result
            if wanted is not None and (wanted := wanted - result.matches) <= 0:
                return

    def nothing(self) -> ChunkResult:
        return self._report(NO_DEALS, np.arange(0), 0, None, None)

    def _candidates(self, columns: Columns, skip: int) -> Iterator[_Candidates]:
        count = columns.shape[2]
        step = _FILTERED_AT_ONCE if self._where else max(1, count)
        for start in range(0, count, step):
            end = min(start + step, count)
            places = np.arange(start, end)
            if self._where:
                deals = self._executor.checking(deals_of(columns[..., start:end]))
                places = places[[bool(self._where(deal)) for deal in deals]]
                self.effort += _TRIES_A_CALL * (end - start)
            if self.solves:
                yield from self._solved(columns, places, skip)
            yield places[:0] if self.solves else places[places >= skip], end, None

    def _solved(self, columns: Columns, places: Ints, skip: int) -> Iterator[_Candidates]:
        screened = self._apply(self._screen, columns[..., places], 2 * self._key(places) + 1)
        places = places[screened.match_tries]
        deals = deals_of(screened.columns[..., places >= skip])
        with closing(solve_each(self._questions.answer, deals, self._executor)) as solved:
            for place, answers in zip(places[places >= skip].tolist(), solved, strict=True):
                self.effort += _TRIES_A_SOLUTION
                if answers is None:
                    yield places[:0], place + 1, None
                else:
                    inputs = self._questions.inputs(answers, *self._setting(place))
                    yield np.array([place]), place + 1, inputs
        self._cheap.check(screened)

    def _report(
        self, columns: Columns, places: Ints, end: int, wanted: int | None, inputs: Inputs | None
    ) -> ChunkResult:
        chosen = columns if len(places) == columns.shape[2] else columns[..., places]
        result = self._apply(self._bytecode, chosen, 2 * self._key(places), wanted, inputs)
        ended = result.fault or result.matches == wanted
        tries = int(places[result.tries - 1]) + 1 if ended else end
        return replace(
            result, tries=tries, match_tries=places[result.match_tries].astype(np.uint32)
        )

    def _key(self, places: Ints) -> int:
        """Random numbers depend only on the deal's place, so a job can go on from any deal."""
        return self._first + (int(places[0]) if len(places) else 0)

    def _apply(
        self,
        bytecode: Bytecode,
        columns: Columns,
        key: int,
        limit: int | None = None,
        inputs: Inputs | None = None,
    ) -> ChunkResult:
        count = columns.shape[2]
        if inputs is None:
            inputs = np.zeros((0 if count else self._inputs, count), np.int32)
        deals = _dealing.Deals(np.ascontiguousarray(columns), inputs)
        # Each call draws its own random numbers, from a chunk far from those that deal.
        return bytecode.run(deals, self._seed, 2**64 - 1 - key, count, limit=limit, keep_deals=True)
