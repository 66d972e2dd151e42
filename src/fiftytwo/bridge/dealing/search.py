"""Dealing until there are enough deals, or until a limit on tries is reached."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import NamedTuple

from fiftytwo.bridge import planning
from fiftytwo.bridge.conditions.double_dummy import cheap_and_dear, questions
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.proposals import CHUNK_TRIES, seed_for
from fiftytwo.bridge.dealing.request import DealRequest, DealSource, Matches
from fiftytwo.bridge.dealing.stream import SHUFFLED_CHUNKS, Chunk, ClashError, Stream
from fiftytwo.bridge.engine.compiler import prepare
from fiftytwo.bridge.engine.post_filter import Filter, PostFilter
from fiftytwo.bridge.script.model import Script, body_of
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.jobs.checkpoints import Gap
from fiftytwo.jobs.executor import Executor

_BEFORE_COUNTING = 32  # chunks without a match, after which we try to prove that there is none


class Cursor(NamedTuple):
    """A point in a stream: after the first `used` matches of a chunk."""

    seed: int
    chunk: int = 0
    used: int = 0
    generated: int = 0  # before that chunk


class Search(DealSource):
    """Deals at random. `where` is a last test in Python, for deals that meet the condition."""

    def __init__(
        self, script: Script, request: DealRequest, executor: Executor, where: Filter | None = None
    ) -> None:
        super().__init__(script, request, executor)
        if where and executor.job:
            raise FiftyTwoError(
                "a job cannot have a test in Python, since it could not tell if that had changed"
            )
        self._body = body = body_of(script)
        if body.condition is TRUE and body.predeal.condition is TRUE:
            self.stream_version = 0  # unconditioned deals are the same in every release
        self.tries = 0  # those really made, which a plan makes far fewer than `generated`
        self._barren = 0
        cheap, dear = cheap_and_dear(body.condition)
        self.solves = bool(questions([dear, *request.reports.trees]))
        self._filter = None
        if where or self.solves:  # then the stream only finds candidates
            self._filter = PostFilter(dear, request.reports, executor, self._next_setting, where)
        query = prepare(cheap, None if self._filter else request.reports)
        self.stream = Stream(
            query, body.predeal, executor, request.keep_deals or bool(self._filter)
        )

    def run(self, seed: int, gap: Gap | None = None) -> Generator[Matches, None, None]:
        request, counts = self.request, self.counts
        # A lost chunk is redone by its number of deals, whatever that takes.
        most, generate = (gap.stop, None) if gap and gap.stop else (request.n, request.generate)
        if generate is not None and counts.generated >= generate:
            return
        seed, first, used, before = self.start(seed, gap)
        try:
            limit = None if self._filter else request.n
            with closing(self.stream.chunks(seed, first, limit)) as chunks:
                for chunk in chunks:
                    cursor = Cursor(seed, chunk.number, used, before)
                    for matches in self._use(chunk, cursor, counts.wanted(most), generate):
                        self._barren *= not matches.result.matches
                        yield matches
                    used, before = 0, counts.generated
                    if counts.produced == most or counts.generated == generate:
                        break
                    if chunk.number == _BEFORE_COUNTING:
                        self._refuse_if_impossible()
                    if self._spent:
                        raise UnfinishedError(
                            f"gave up at the budget of {request.budget:,} tries in a row without "
                            f"a match\n{self.hardest_clause(chunk)}".rstrip(),
                            remedy="budget",
                        )
            if chunk.number <= _BEFORE_COUNTING:
                self._refuse_if_impossible()
        except ClashError:
            raise diagnosis.impossible(self._body) from None

    def start(self, seed: int, gap: Gap | None) -> Cursor:
        if gap and gap.cursor:
            return Cursor(**gap.cursor)
        if gap and gap.boundary:
            # Another seed, since the new stream's first deals may be the old one's.
            seed = seed_for(seed, f"stream {self.stream_version} from {gap.start}")
            return Cursor(seed, generated=self.counts.generated)
        return Cursor(seed)

    def hardest_clause(self, chunk: Chunk | None = None) -> str:
        stage = chunk.stage if chunk else self.stream.shuffled
        return diagnosis.hardest_clause(self._body, stage.proposal.kernel)

    def explain(self, seed: int) -> Iterator[str]:
        """The plan, and its rate of acceptance on a trial chunk."""
        try:
            plan, stage = self.stream.plan, self.stream.planned
        except ClashError:
            raise diagnosis.impossible(self._body) from None
        if plan:
            shuffles, worth = SHUFFLED_CHUNKS * CHUNK_TRIES, 1 / stage.proposal.share
            yield f"Plan: after {shuffles:,} shuffles, deal only hands in which"
            for at, box in enumerate(plan.boxes):
                yield from ["or in which"] * (at > 0)
                yield from (f"  {line}" for line in planning.describe_box(box))
            yield f"and test the condition. A try is worth {worth:,.1f} shuffles."
        else:
            yield "Plan: shuffle and test, since nothing that can be planned for would save time."
        if self.solves:
            yield "Deals that pass every other test are then solved double dummy."
        trial = stage.run(seed, SHUFFLED_CHUNKS)
        yield (
            f"Acceptance rate: {trial.matches / trial.tries:.3%} "
            f"({trial.matches:,} of {trial.tries:,} trial tries)"
        )

    @property
    def _spent(self) -> bool:
        return self.request.generate is None and self._barren >= self.request.budget

    def _refuse_if_impossible(self) -> None:
        if self.counts.produced:
            return
        counter = planning.ExactCounter(planning.FULL_EFFORT // 8, self.executor.check)
        if counter.proves_none([*self.stream.given, *self.stream.query.clauses]):
            raise ClashError

    def _use(
        self, chunk: Chunk, at: Cursor, wanted: int | None, generate: int | None
    ) -> Iterator[Matches]:
        random_deals, result, before = chunk.random_deals, chunk.result, at.generated
        allowed = random_deals.total
        if generate is not None:
            allowed = min(allowed, generate - before)
        tries = random_deals.tries_among(allowed)
        limit = None if self._filter or wanted is None else at.used + wanted
        # The chunk was made before we knew how much of it would be needed.
        if tries < result.tries or (limit and limit != self.request.n and result.matches >= limit):
            result = chunk.stage.run(at.seed, at.chunk, tries, limit)
        self._spend(result.tries)

        if not (post := self._filter):
            used = random_deals.through(result.tries) if result.matches == limit else allowed
            cursor = at._replace(used=result.matches)._asdict()
            if at.used:
                result = result.without(chunk.stage.run(at.seed, at.chunk, tries, at.used))
            yield from self._found(self.stream.query, result, before + used, cursor=cursor)
            return
        enough, cursor = wanted and self.counts.produced + wanted, at._asdict()
        for passed in post.run(result.columns, at.seed, at.chunk * CHUNK_TRIES, at.used, wanted):
            # A deal that divides by zero is not done with.
            cursor = at._replace(used=passed.tries - bool(passed.fault))._asdict()
            self._spend(post.effort)
            post.effort = 0
            used = random_deals.through(int(result.match_tries[passed.tries - 1]) + 1)
            yield from self._found(post.query, passed, before + used, cursor=cursor)
            if self.counts.produced == enough or self._spent:
                return
        self.stream.query.check(result)
        yield from self._found(post.query, post.nothing(), before + allowed, cursor=cursor)

    def _spend(self, tries: int) -> None:
        self.tries += tries
        self._barren += tries
