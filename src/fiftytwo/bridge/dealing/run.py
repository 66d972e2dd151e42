"""One run of a script: its deals in whatever form, and its statistics as it goes."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, dropwhile
from typing import IO, Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board, as_boards
from fiftytwo.bridge.conditions.double_dummy import questions
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import Node, describe
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.checkpoints import checkpointed
from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
from fiftytwo.bridge.dealing.filtering import BoardFilter, Swaps
from fiftytwo.bridge.dealing.mix import Mix
from fiftytwo.bridge.dealing.printing import Printer
from fiftytwo.bridge.dealing.proposals import seed_for, settle_seed
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET, DealRequest, DealSource, Matches
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.statistics import Simulation, Totals
from fiftytwo.bridge.engine.compiler import Reports
from fiftytwo.bridge.engine.post_filter import Filter
from fiftytwo.bridge.script.actions import Histogram, Mean, PrintDeal, Printing, check_cells
from fiftytwo.bridge.script.model import Condition, as_script, body_of, value_of
from fiftytwo.bridge.solver.checkpoints import keep_tables
from fiftytwo.bridge.solver.tables import solved_boards
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.jobs.cluster import Client
from fiftytwo.jobs.executor import Executor, JobLike
from fiftytwo.jobs.folder import recorded
from fiftytwo.progress import OnProgress, Stop

Where = Expression | str | Filter | None
Cases = Mapping[str, tuple[Condition, int]]
Averages = Mapping[str, Expression | str] | None
Frequencies = Mapping[str, tuple[Expression | str, int, int]] | None


class Dealing:
    """Take the deals once, by `batches`, `deals`, `boards`, `printout` or `simulate`.

    `n` overrides the script's limits, and `default_n` serves if neither says how many. The deals
    are random, or a `mix` of cases, or found `among` boards; with `swaps`, each shuffle serves 2
    or 6 times, as in the classic program. `where` is one more condition, or a function that has
    the last word on each deal.

    A `seed` gives the same deals whatever the `threads`. `budget` tries in a row without a match
    raise `UnfinishedError`. `job` names a folder from which the same call goes on where it
    stopped, and with a Dask `client` its cluster does the work. `progress` is called with a
    `Progress`, and once `stop` is set the deals end.

    >>> dealing = Dealing("hcp(north) >= 20  action average hcp(south)", 100, seed=1)
    >>> len(list(dealing.boards())), dealing.result.averages[0].mean < 8
    (100, True)
    """

    @checked
    def __init__(
        self,
        condition: Condition = None,
        n: int | None = None,
        *,
        default_n: int | None = None,
        mix: Cases | None = None,
        among: Iterable[Board | Deal] | None = None,
        swaps: int = 1,
        where: Where = None,
        seed: int | None = None,
        threads: int | None = None,
        budget: int = DEFAULT_BUDGET,
        job: JobLike = None,
        client: Client = None,
        progress: OnProgress | None = None,
        stop: Stop | None = None,
    ) -> None:
        script = as_script(condition)
        if isinstance(where, str | Expression):
            script, where = script.where(where), None
        if swaps not in (1, 2, 6) or (swaps > 1 and job):
            raise FiftyTwoError("a shuffle serves 1, 2 or 6 times, and only once in a job")
        if sum(each is not None for each in (mix, among, where)) + (swaps > 1) > 1:
            raise FiftyTwoError("use only one of a mix, given boards, swaps and a test in Python")
        self._script, self._statistics = script, body_of(script).statistics
        self._asked = script.produce if n is None else n
        generate = script.generate if n is None and mix is None else None
        most = default_n if self._asked is None else self._asked
        self._request = DealRequest(n=most, generate=generate, budget=budget)
        seed = script.seed if seed is None else seed
        self._seed = seed if seed is None else settle_seed(seed)
        self._executor = Executor(threads, job, client, progress, stop)
        self._make: Callable[..., DealSource] = partial(Search, where=where)
        if mix is not None:
            cases = {name: (as_script(case), share) for name, (case, share) in mix.items()}
            self._make = partial(Mix, cases=cases)
        elif among is not None:
            self._make = partial(BoardFilter, boards=as_boards(among))
        elif swaps > 1:
            self._make = partial(Swaps, times=swaps)
        self._filters = among is not None
        self._cases = list(mix or ())
        self._totals = Totals(self._statistics, self._cases)
        self._source: DealSource | None = None

    @property
    def seed(self) -> int:
        """The one given, or the script's, or the job's, or else a fresh one."""
        if self._seed is None:
            self._seed = settle_seed(recorded(self._executor.job, "seed"))
        return self._seed

    @property
    def result(self) -> Simulation:
        """The script's statistics over the deals so far."""
        return self._totals.simulation(self.seed)

    def explain(self) -> str:
        """How the deals will be found, and the share of tries that a trial accepts."""
        request = replace(self._request, reports=Reports(self._statistics))
        source = self._make(self._script, request, Executor())
        if isinstance(source, Mix):
            return "\n".join(
                "\n  ".join([f"Case {name}", *search.explain(seed_for(self.seed, name))])
                for name, search in source.searches.items()
            )
        return "\n".join(source.explain(self.seed) if isinstance(source, Search) else ())

    def batches(self) -> Generator[Batch, None, None]:
        found = self._matches(self._begin())
        return self._executor.batched(
            Batch, ([each.batch] for each in found if each.result.matches)
        )

    def deals(self) -> Generator[Deal, None, None]:
        return self._executor.batched(Deal, (each.batch for each in self._matches(self._begin())))

    @checked
    def boards(self, *, analyse: bool = False) -> Generator[Board, None, None]:
        """Numbered, with the script's dealer and vulnerability. `analyse` adds tables and par."""
        source = self._begin()
        return self._executor.batched(Board, self._boards(source, analyse))

    def _boards(self, source: DealSource, analyse: bool) -> Generator[Iterable[Board], None, None]:
        if analyse:
            self._work_ahead(source, self._solved)
        yield from self._solved(source) if analyse else self._dealt(source, self._matches(source))

    def _dealt(
        self, source: DealSource, found: Generator[Matches, None, None]
    ) -> Generator[Iterable[Board], None, None]:
        with closing(found):
            for matches in found:
                yield from matches.as_boards(source.settings, source.titles)

    def _solved(self, source: DealSource) -> Generator[Iterable[Board], None, None]:
        executor, kept = self._executor, self._executor.checkpoints
        skipped = kept.skipped if kept else 0
        with closing(self._dealt(source, self._found(source, analyse=True))) as batches:
            # The first deals claim the job, which the tables then share.
            boards: Iterable[Board] = chain(next(batches, ()), chain.from_iterable(batches))
            if skipped:
                boards = dropwhile(lambda board: board.number <= skipped, boards)
            solve = partial(solved_boards, executor, False)
            with closing(keep_tables(boards, solve, kept) if kept else solve(boards)) as each:
                for done, board in enumerate(each, skipped + 1):
                    yield [board]
                    executor.report(done, source.request.n)

    @checked
    def printout(
        self,
        *,
        event: str = "",
        pbn: bool = True,
        csv: IO[bytes] | None = None,
        export: IO[bytes] | None = None,
    ) -> Iterator[str]:
        """What the script's actions print, as the classic program would, a piece at a time.

        Averages and frequencies are among it only for a script that was read as `classic`.
        The lines of `csvrpt` and of `export` go to the streams `csv` and `export`, if given.
        """
        body = body_of(self._script)
        actions = (PrintDeal("printall"),) if body.actions is None else body.actions
        printing = [a for a in actions if isinstance(a, Printing) and (pbn or a.name != "printpbn")]
        outputs = [value for action in printing for value in action.values]
        source = self._begin(keep_deals=bool(printing), outputs=outputs)
        printer = Printer(self._script, printing, event, {"csvrpt": csv, "export": export})
        pieces = ([text] for matches in self._matches(source) for text in printer.deals(matches))
        ending = partial(printer.ending, actions if body.classic else printing, self._totals)
        try:
            yield from self._executor.batched(str, pieces)
        except (UnfinishedError, ImpossibleError) as error:
            yield from ending() if body.classic or isinstance(error, UnfinishedError) else ()
            raise
        yield from ending()

    @checked
    def simulate(self, averages: Averages = None, frequencies: Frequencies = None) -> Simulation:
        """Only the statistics: the script's, and then these. See the function `simulate`."""
        script, statistics, request = self._script, self._statistics, self._request
        for label, value in (averages or {}).items():
            statistics.append(Mean(label, label, (value_of(script, value),)))
        for label, (value, low, high) in (frequencies or {}).items():
            tree = value_of(script, value)
            statistics.append(Histogram(label, (describe(tree),), (tree,), ((low, high),)))
        check_cells(statistics)
        if not (request.n or request.generate or self._filters):
            # Solving 100,000 deals would take hours.
            solves = questions([body_of(script).condition, *Reports(statistics).trees])
            self._request = replace(request, n=1000 if solves else 100_000)
        # A job that has its boards can give the statistics alone as well.
        source = self._begin(keep_deals=bool(recorded(self._executor.job, "keeping deals")))
        try:
            with self._executor.opened():
                deque(self._matches(source), maxlen=0)
        except UnfinishedError as error:
            error.so_far = self.result
            raise
        return self.result

    def check_enough(self) -> None:
        """Raise `UnfinishedError`, with the cause, if the run ended short of what was asked."""
        found, asked = self.result, self._asked
        if found.produced >= (asked or 1) or self._executor.cut_short:
            return
        told = (
            f"found {found.produced:,} of the {asked:,} deals asked for"
            if asked
            else "found no deal"
        )
        if isinstance(self._source, Search):
            told += f" within the script's limit of {found.generated:,} tries (generate)"
            raise UnfinishedError(f"{told}\n{self._source.hardest_clause()}".rstrip(), remedy="n")
        raise UnfinishedError(f"{told} among {found.generated:,} boards")

    def _begin(self, *, keep_deals: bool = True, outputs: Sequence[Node] = ()) -> DealSource:
        if self._source:
            raise FiftyTwoError("these deals have been taken; make another Dealing to repeat them")
        reports = Reports(self._statistics, outputs)
        request = replace(self._request, keep_deals=keep_deals, reports=reports)
        self._totals = Totals(self._statistics, self._cases)
        self._source = self._make(self._script, request, self._executor)
        return self._source

    def _work_ahead(
        self, source: DealSource, run: Callable[[DealSource], Generator[Any, None, None]]
    ) -> None:
        """Given boards cannot be read twice, and must all be checked against the job's."""
        executor = self._executor

        def finish() -> None:
            with closing(run(self._make(self._script, source.request, executor))) as rows:
                deque(executor.checking(rows), maxlen=0)

        if executor.checkpoints and not self._filters:
            try:
                executor.checkpoints.work_ahead(finish)
            finally:
                self._totals = Totals(self._statistics, self._cases)

    def _matches(self, source: DealSource) -> Generator[Matches, None, None]:
        self._work_ahead(source, self._found)
        yield from self._found(source)

    def _found(self, source: DealSource, analyse: bool = False) -> Generator[Matches, None, None]:
        executor, seed = self._executor, self.seed
        kept = executor.checkpoints
        with closing(
            checkpointed(source, seed, analyse, kept) if kept else source.run(seed)
        ) as found:
            for matches in found:
                self._totals.add(matches)
                yield matches
                if not analyse:
                    counts, so_far = source.counts, lambda: self.result
                    executor.report(counts.produced, source.request.n, counts.generated, so_far)
                executor.check()
