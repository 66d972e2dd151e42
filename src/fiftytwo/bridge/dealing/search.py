"""Dealing until there are enough deals, or until a limit on tries is reached."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.compiler import Task, prepare
from fiftytwo.bridge.dealing.judge import Filter, Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Order, Run
from fiftytwo.bridge.dealing.sources import CHUNK_TRIES, seed_for
from fiftytwo.bridge.dealing.stream import SHUFFLED_CHUNKS, Chunk, ClashError, Stream
from fiftytwo.bridge.script.model import Script
from fiftytwo.errors import FiftyTwoError, UnfinishedError

if TYPE_CHECKING:
    from fiftytwo.jobs.track import Span


class Place(NamedTuple):
    """A point in a stream: after the first `used` matches of a chunk."""

    seed: int
    chunk: int = 0
    used: int = 0
    generated: int = 0  # before that chunk


class Search(Run):
    """Deals at random. `where` is a last test in Python, for deals that meet the condition."""

    def __init__(self, script: Script, order: Order, where: Filter | None = None) -> None:
        super().__init__(script, order)
        if where and order.site.job:
            raise FiftyTwoError(
                "a job cannot have a test in Python, since it could not tell if that had changed"
            )
        self.place = Place(self.seed)
        self._generate = order.generate
        self.tries = 0  # those really made, which a plan makes far fewer than `generated`
        self._barren = 0
        # With a dearer test to come, the stream only finds candidates, and a judge reports.
        cheap, dear = cheap_and_dear(script._condition)
        self.solves = self.needs_solver(dear)
        self._judge = Judge(self, dear, where) if where or self.solves else None
        task = prepare(cheap) if self._judge else self.task_for(cheap)
        keep_deals = order.keep_deals or bool(self._judge)
        self.stream = Stream(task, script._predeal, self.seed, keep_deals=keep_deals)

    @property
    def stream_version(self) -> int:
        """Unconditioned deals are fixed for ever, and so they are version 0 in every release."""
        plain = self.script._condition is TRUE and self.script._predeal.condition is TRUE
        return 0 if plain else super().stream_version

    @property
    def cursor(self) -> Any:
        return self.place._asdict()

    def harvests(self, span: "Span | None" = None) -> Generator[Harvest, None, None]:
        order = self.order
        if span:
            # A lost chunk is redone by its number of deals, whatever that takes.
            self._most = span.stop or order.n
            self._generate = None if span.stop else order.generate
            if span.cursor:
                self.place = Place(**span.cursor)
            elif span.boundary:
                # Another seed, since the new stream's first deals may be the old one's.
                seed = seed_for(self.seed, f"stream {self.stream_version} from {span.start}")
                self.place = Place(seed, generated=self.generated)
            if self._generate is not None and self.generated >= self._generate:
                return
        seed, first, used, before = self.place
        limit = None if self._judge else order.n
        try:
            with closing(
                self.stream.chunks(order.threads, limit, order.site, first=first, seed=seed)
            ) as chunks:
                for chunk in chunks:
                    yield from self._use(chunk, used, before)
                    used, before = 0, self.generated
                    if self.wanted == 0 or self.generated == self._generate:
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

    def _use(self, chunk: Chunk, skip: int, before: int) -> Iterator[Harvest]:
        random_deals, harvest, seed = chunk.random_deals, chunk.harvest, chunk.stage.seed
        allowed = random_deals.total
        if self._generate is not None:
            allowed = min(allowed, self._generate - before)
        tries = random_deals.tries_among(allowed)
        limit = None if self._judge or self.wanted is None else skip + self.wanted
        # The chunk was made before we knew how much of it would be needed.
        if tries < harvest.tries or (limit and limit != self.order.n and harvest.matches >= limit):
            harvest = chunk.stage.run(chunk.number, tries, limit)
        self.tries += harvest.tries
        self._barren += harvest.tries

        if not self._judge:
            used = random_deals.through(harvest.tries) if harvest.matches == limit else allowed
            self.place = Place(seed, chunk.number, harvest.matches, before)
            if skip:
                harvest = harvest.without(chunk.stage.run(chunk.number, tries, skip))
            yield from self._take(self.stream.task, harvest, before + used)
            return
        judge = self._judge
        judge.seed = seed
        for judged in judge.sift(harvest.columns, chunk.number * CHUNK_TRIES, skip):
            # A deal that divides by zero is not done with.
            self.place = Place(seed, chunk.number, judged.tries - bool(judged.fault), before)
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
