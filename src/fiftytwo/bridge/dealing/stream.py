"""The endless, repeatable stream of deals that meet a condition, chunk by chunk.

The first chunks shuffle, so that a few easy boards never wait for a plan. The rest follow a plan
if that pays. Both choices depend on the script alone, so a shorter run starts a longer one.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

from fiftytwo.bridge.conditions.predeal import Predeal
from fiftytwo.bridge.conditions.simplify import fold, simplify
from fiftytwo.bridge.conditions.tree import TRUE, Kind, Node, clauses
from fiftytwo.bridge.dealing import _dealing
from fiftytwo.bridge.dealing.compiler import Task, compile_task, pilot
from fiftytwo.bridge.dealing.program import Harvest, Program
from fiftytwo.bridge.dealing.sources import CHUNK_TRIES, RandomDeals, Source, deals_around
from fiftytwo.jobs.site import HERE, Site
from fiftytwo.jobs.threads import run_in_order

if TYPE_CHECKING:
    from fiftytwo.bridge.planning.plan import Plan

# Raise this whenever a seed may give other conditioned deals, so that jobs mark the boundary.
STREAM_VERSION = 1

SHUFFLED_CHUNKS = 16

# A planned try costs about three shuffles, so a plan must spare more than that.
_PLAN_BELOW = 0.15
_WORST_SHARE = 0.3


class ClashError(Exception):
    """Planning has shown that no deal meets the condition."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A way to make chunks. It holds only arrays, so it can be sent to another machine."""

    source: Source
    program: Program
    seed: int
    keep_deals: bool

    def run(
        self,
        chunk: int,
        tries: int = CHUNK_TRIES,
        limit: int | None = None,
        stop: _dealing.Stop | None = None,
    ) -> Harvest:
        return self.program.run(
            *(self.source.kernel, self.seed, chunk, tries),
            limit=limit,
            keep_deals=self.keep_deals,
            stop=stop,
        )


@dataclass(frozen=True)
class Chunk:
    number: int
    stage: Stage
    harvest: Harvest

    @cached_property
    def random_deals(self) -> RandomDeals:
        return RandomDeals(self.stage.source.share, self.stage.seed, self.number)


class Stream:
    def __init__(self, task: Task, predeal: Predeal, seed: int, *, keep_deals: bool) -> None:
        self.task = task
        self._predeal = predeal
        self._seed = seed
        self._keep_deals = keep_deals

    @cached_property
    def given(self) -> list[Node]:
        """The predeal, as simplified clauses."""
        return clauses(simplify([self._predeal.condition])[0])

    @cached_property
    def _shuffler(self) -> tuple[Source, float]:
        """What deals at random round the predeal, and the number of such deals."""
        if not self._predeal.lengths:
            return Source(self._predeal.holdings), deals_around(self._predeal)
        # Such a plan has one box and no measure, so it keeps every try.
        plan = _make_plan(self.given)
        return Source(tables=plan.tables), plan.mass

    @cached_property
    def shuffled(self) -> Stage:
        return self._stage(self._shuffler[0], self.task)

    @cached_property
    def plan(self) -> "Plan | None":
        """The plan for the later chunks, if one pays."""
        source, deals = self._shuffler
        whole = fold(Kind.AND, *self.task.clauses)
        if whole is TRUE or pilot([whole], source.kernel).mean() > _PLAN_BELOW:
            return None
        plan = _make_plan([*self.given, *self.task.clauses])
        return plan if plan.mass < _WORST_SHARE * deals else None

    @cached_property
    def planned(self) -> Stage:
        return self.stage_for(self.plan) if self.plan else self.shuffled

    def stage_for(self, plan: "Plan") -> Stage:
        source = Source(tables=plan.tables, share=plan.mass / self._shuffler[1])
        tests = [*self.task.clauses, *clauses(plan.first_box)]
        return self._stage(source, replace(self.task, clauses=tests))

    def _stage(self, source: Source, task: Task) -> Stage:
        return Stage(source, compile_task(task, source.kernel), self._seed, self._keep_deals)

    def chunks(
        self,
        threads: int | None,
        limit: int | None,
        site: Site = HERE,
        *,
        first: int = 0,
        seed: int | None = None,
    ) -> Generator[Chunk, None, None]:
        """Every chunk in turn from the `first`. None is asked for more than `limit` matches."""

        def run(stage: Stage, numbers: Iterator[int]) -> Generator[Chunk, None, None]:
            stage = stage if seed is None else replace(stage, seed=seed)
            work = partial(_harvest, stage, limit)
            if site.cluster:
                harvests = site.cluster.run_in_order(work, numbers)
            else:
                stop = _dealing.Stop()
                harvests = run_in_order(partial(work, stop=stop), numbers, threads, cancel=stop.set)
            with closing(harvests):
                yield from (Chunk(number, stage, harvest) for number, harvest in harvests)

        if first < SHUFFLED_CHUNKS:
            yield from run(self.shuffled, iter(range(first, SHUFFLED_CHUNKS)))
        yield from run(self.planned, count(max(first, SHUFFLED_CHUNKS)))


def _harvest(
    stage: Stage, limit: int | None, number: int, stop: _dealing.Stop | None = None
) -> tuple[int, Harvest]:
    return number, stage.run(number, limit=limit, stop=stop)


def _make_plan(tests: list[Node]) -> "Plan":
    from fiftytwo.bridge.planning.plan import make_plan

    if plan := make_plan(tests):
        return plan
    raise ClashError
