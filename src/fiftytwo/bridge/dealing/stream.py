"""The endless, repeatable stream of deals that meet a condition, chunk by chunk.

It is rejection sampling. The first chunks shuffle, so that a few easy boards never wait for a plan.
The rest follow a plan if that pays. Both choices depend on the script alone, so a shorter run
starts a longer one.
"""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count

from fiftytwo.bridge import planning
from fiftytwo.bridge.conditions.predeal import Predeal
from fiftytwo.bridge.conditions.simplify import fold, simplify
from fiftytwo.bridge.conditions.tree import TRUE, Kind, Node, clauses
from fiftytwo.bridge.dealing.proposals import CHUNK_TRIES, Proposal, RandomDeals, deals_around
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.bytecode import Bytecode, ChunkResult
from fiftytwo.bridge.engine.compiler import Query, compile_query, pilot
from fiftytwo.jobs.executor import Executor

SHUFFLED_CHUNKS = 4  # which take about as long as a plan takes to make

# A planned try costs about three shuffles, so a plan must spare more than that.
_PLAN_BELOW = 0.15
_WORST_SHARE = 0.3


class ClashError(Exception):
    """Planning has shown that no deal meets the condition."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A proposal and the test that accepts from it. It can be sent to another machine."""

    proposal: Proposal
    bytecode: Bytecode
    keep_deals: bool

    def run(
        self,
        seed: int,
        chunk: int,
        tries: int = CHUNK_TRIES,
        limit: int | None = None,
        stop: _dealing.Stop | None = None,
    ) -> ChunkResult:
        kernel, keep = self.proposal.kernel, self.keep_deals
        return self.bytecode.run(
            kernel, seed, chunk, tries, limit=limit, keep_deals=keep, stop=stop
        )


@dataclass(frozen=True)
class Chunk:
    seed: int
    number: int
    stage: Stage
    result: ChunkResult

    @cached_property
    def random_deals(self) -> RandomDeals:
        return RandomDeals(self.stage.proposal.share, self.seed, self.number)


class Stream:
    def __init__(
        self, query: Query, predeal: Predeal, executor: Executor, keep_deals: bool
    ) -> None:
        self.query = query
        self._predeal = predeal
        self._executor = executor
        self._keep_deals = keep_deals

    @cached_property
    def given(self) -> list[Node]:
        """The predeal, as simplified clauses."""
        return clauses(simplify([self._predeal.condition])[0])

    @cached_property
    def _shuffler(self) -> tuple[Proposal, float]:
        """What deals at random round the predeal, and the number of such deals."""
        if not self._predeal.lengths:
            return Proposal(self._predeal.holdings), deals_around(self._predeal)
        # Such a plan has one box and no quantity, so it keeps every try.
        plan = self._make_plan(self.given)
        return Proposal(tables=plan.tables), plan.mass

    @cached_property
    def shuffled(self) -> Stage:
        return self._stage(self._shuffler[0], self.query)

    @cached_property
    def plan(self) -> "planning.Plan | None":
        """The plan for the later chunks, if one pays."""
        proposal, deals = self._shuffler
        whole = fold(Kind.AND, *self.query.clauses)
        if whole is TRUE or pilot([whole], proposal.kernel).mean() > _PLAN_BELOW:
            return None
        plan = self._make_plan([*self.given, *self.query.clauses])
        return plan if plan.mass < _WORST_SHARE * deals else None

    @cached_property
    def planned(self) -> Stage:
        return self.stage_for(self.plan) if self.plan else self.shuffled

    def stage_for(self, plan: "planning.Plan") -> Stage:
        proposal = Proposal(tables=plan.tables, share=plan.mass / self._shuffler[1])
        tests = [*self.query.clauses, *clauses(plan.first_box)]
        return self._stage(proposal, replace(self.query, clauses=tests))

    def _stage(self, proposal: Proposal, query: Query) -> Stage:
        return Stage(proposal, compile_query(query, proposal.kernel), self._keep_deals)

    def chunks(self, seed: int, first: int, limit: int | None) -> Generator[Chunk, None, None]:
        """Every chunk in turn from the `first`. None is asked for more than `limit` matches."""

        def run(stage: Stage, numbers: Iterable[int]) -> Generator[Chunk, None, None]:
            work = partial(_run_chunk, stage, seed, limit)
            with closing(self._executor.map(work, numbers, _dealing.Stop())) as results:
                yield from (Chunk(seed, number, stage, result) for number, result in results)

        if first < SHUFFLED_CHUNKS:
            yield from run(self.shuffled, range(first, SHUFFLED_CHUNKS))
        yield from run(self.planned, count(max(first, SHUFFLED_CHUNKS)))

    def _make_plan(self, tests: list[Node]) -> "planning.Plan":
        if plan := planning.make_plan(tests, self._executor.check):
            return plan
        raise ClashError


def _run_chunk(
    stage: Stage, seed: int, limit: int | None, number: int, stop: _dealing.Stop | None = None
) -> tuple[int, ChunkResult]:
    return number, stage.run(seed, number, limit=limit, stop=stop)
