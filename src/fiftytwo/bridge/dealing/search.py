"""Dealing until there are enough deals, or until a limit on tries is reached."""

from collections.abc import Iterator
from contextlib import closing

from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear
from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.compiler import Task, prepare
from fiftytwo.bridge.dealing.judge import Filter, Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Order, Run
from fiftytwo.bridge.dealing.stream import SHUFFLED_CHUNKS, Chunk, ClashError, Stream
from fiftytwo.bridge.script.model import Script
from fiftytwo.errors import UnfinishedError


class Search(Run):
    """Deals at random. `where` is a last test in Python, for deals that meet the condition."""

    def __init__(self, script: Script, order: Order, where: Filter | None = None) -> None:
        super().__init__(script, order)
        self.tries = 0  # those really made, which a plan makes far fewer than `generated`
        self._barren = 0
        # With a dearer test to come, the stream only finds candidates, and a judge reports.
        cheap, dear = cheap_and_dear(script._condition)
        self.solves = self.needs_solver(dear)
        self._judge = Judge(self, dear, where) if where or self.solves else None
        task = prepare(cheap) if self._judge else self.task_for(cheap)
        keep_deals = order.keep_deals or bool(self._judge)
        self.stream = Stream(task, script._predeal, self.seed, keep_deals=keep_deals)

    def __iter__(self) -> Iterator[Harvest]:
        order = self.order
        try:
            with closing(
                self.stream.chunks(order.threads, None if self._judge else order.n)
            ) as chunks:
                for chunk in chunks:
                    yield from self._use(chunk)
                    if self.wanted == 0 or self.generated == order.generate:
                        break
                    if chunk.number == 2 * SHUFFLED_CHUNKS:
                        self._refuse_if_impossible()
                    if self._spent:
                        raise UnfinishedError(
                            f"gave up at the budget of {order.budget:,} tries in a row without a "
                            f"match; --budget raises it. {self.hardest_clause(chunk)}".rstrip()
                        )
            if chunk.number <= 2 * SHUFFLED_CHUNKS:
                self._refuse_if_impossible()
        except ClashError:
            raise diagnosis.impossible(self.script) from None

    @property
    def _spent(self) -> bool:
        return self.order.generate is None and self._barren >= self.order.budget

    def hardest_clause(self, chunk: Chunk | None = None) -> str:
        stage = chunk.stage if chunk else self.stream.shuffled
        return diagnosis.hardest_clause(self.script, stage.source.kernel)

    def _refuse_if_impossible(self) -> None:
        if not self.produced:
            from fiftytwo.bridge.planning.counting import FULL_EFFORT, Counter

            if Counter(FULL_EFFORT // 8).proves_none(
                [*self.stream.given, *self.stream.task.clauses]
            ):
                raise ClashError

    def _use(self, chunk: Chunk) -> Iterator[Harvest]:
        before, random_deals, harvest = self.generated, chunk.random_deals, chunk.harvest
        allowed = random_deals.total
        if self.order.generate is not None:
            allowed = min(allowed, self.order.generate - before)
        tries = random_deals.tries_among(allowed)
        limit = None if self._judge else self.wanted
        # The chunk was made before we knew how much of it would be needed.
        if tries < harvest.tries or (limit and limit != self.order.n and harvest.matches >= limit):
            harvest = chunk.stage.run(chunk.number, tries, limit)
        self.tries += harvest.tries
        self._barren += harvest.tries

        if not self._judge:
            used = random_deals.through(harvest.tries) if harvest.matches == limit else allowed
            yield from self._take(self.stream.task, harvest, before + used)
            return
        judge = self._judge
        for judged in judge.sift(harvest.columns):
            self.tries += judge.effort
            self._barren += judge.effort
            judge.effort = 0
            used = random_deals.through(int(harvest.match_tries[judged.tries - 1]) + 1)
            yield from self._take(judge.task, judged, before + used)
            if self.wanted == 0 or self._spent:
                return
        if harvest.fault:
            raise diagnosis.division_by_zero(self.stream.task, harvest)
        yield from self._take(judge.task, judge.nothing(), before + allowed)

    def _take(self, task: Task, harvest: Harvest, generated: int) -> Iterator[Harvest]:
        if harvest.matches:
            self._barren = 0
        return super()._take(task, harvest, generated)
