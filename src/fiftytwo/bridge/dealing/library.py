"""The short calls with which a program deals.

Each takes a `condition`: a `Script`, an `Expression`, text in the script language, or None for
any deal. The same `seed` gives the same deals, whatever the number of `threads`. `where` is one
more condition, or a Python function that has the last word on each deal. If `budget` tries in a
row find nothing, they raise `UnfinishedError`. `job` names a folder from which the same call goes
on where it stopped, and with a Dask `client` its cluster does the work.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.double_dummy import questions
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import describe
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.judge import Filter
from fiftytwo.bridge.dealing.mix import Mix
from fiftytwo.bridge.dealing.run import DEFAULT_BUDGET, Order, Run
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.sifting import FromBoards
from fiftytwo.bridge.dealing.statistics import Average, Frequency
from fiftytwo.bridge.script.actions import Mean, Statistic, Tally, check_cells
from fiftytwo.bridge.script.model import Condition, Script, as_script
from fiftytwo.files import StrPath
from fiftytwo.jobs.site import Client, open_site

if TYPE_CHECKING:
    from fiftytwo.bridge.dealing.probability import Odds

T = TypeVar("T")
Where = Filter | Expression | str | None


def default_sample(script: Script, statistics: Iterable[Statistic]) -> int:
    """How many deals statistics get when nobody says. Solving 100,000 would take hours."""
    counted = (value for action in statistics for value in action.values)
    return 1000 if questions([script._condition, *counted]) else 100_000


def _script_and_filter(condition: Condition, where: Where) -> tuple[Script, Filter | None]:
    script = as_script(condition)
    return (script.where(where), None) if isinstance(where, str | Expression) else (script, where)


def _order(script: Script, n: int | None, **rest: object) -> Order:
    """`n` overrides the script's own limits."""
    limits = {"n": script.produce, "generate": script.generate} if n is None else {"n": n}
    return Order(**limits, **rest)  # type: ignore[arg-type]


def _carry_out(
    make: Callable[[Order], Run],
    order: Order,
    read: Callable[[Run], Iterator[T]],
    job: StrPath | None,
    client: Client,
) -> Iterator[T]:
    """Bad arguments are refused at once, but a job is held only while it is being read."""
    run = make(order)

    def elsewhere() -> Iterator[T]:
        with open_site(job, client) as site:
            yield from read(make(replace(order, site=site)))

    return read(run) if job is None and client is None else elsewhere()


def _batches(run: Run) -> Iterator[Batch]:
    return (Batch._of(harvest.columns) for harvest in run if harvest.matches)


def deal_batches(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: StrPath | None = None,
    client: Client = None,
) -> Iterator[Batch]:
    """`n` deals in batches. Without `n` the script's limits apply, and without those, none.

    >>> sum(len(batch) for batch in deal_batches("hcp(north) >= 20", 5000, seed=1))
    5000
    """
    script, where = _script_and_filter(condition, where)
    order = _order(script, n, seed=seed, threads=threads, budget=budget)
    return _carry_out(partial(Search, script, where=where), order, _batches, job, client)


def deals(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: StrPath | None = None,
    client: Client = None,
) -> Iterator[Deal]:
    """The deals of `deal_batches`, one at a time."""
    batches = deal_batches(
        condition, n, seed=seed, threads=threads, where=where, budget=budget, job=job, client=client
    )
    return (deal for batch in batches for deal in batch)


def deal_boards(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: StrPath | None = None,
    client: Client = None,
    analyse: bool = False,
) -> Iterator[Board]:
    """The same deals as numbered boards, with the script's dealer and vulnerability.

    `analyse` adds each board's double-dummy table and par.
    """
    script, where = _script_and_filter(condition, where)
    order = _order(script, n, seed=seed, threads=threads, budget=budget, analyse=bool(analyse))
    return _carry_out(partial(Search, script, where=where), order, Run.all_boards, job, client)


def mix_boards(
    cases: Mapping[str, tuple[Condition, int]],
    n: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    job: StrPath | None = None,
    client: Client = None,
    analyse: bool = False,
) -> Iterator[Board]:
    """Boards of several cases, each a name for a condition and its share, in shuffled order.

    >>> cases = {"weak": ("hcp(south) < 6", 1), "strong": ("hcp(south) > 21", 2)}
    >>> sorted(board.case for board in mix_boards(cases, 3))
    ['strong', 'strong', 'weak']
    """
    scripts = {name: (as_script(case), share) for name, (case, share) in cases.items()}
    order = Order(n=n, seed=seed, threads=threads, budget=budget, analyse=bool(analyse))
    return _carry_out(partial(Mix, Script(), cases=scripts), order, Run.all_boards, job, client)


def filter_boards(
    boards: Iterable[Board],
    condition: Condition,
    *,
    seed: int | None = None,
    job: StrPath | None = None,
    client: Client = None,
) -> Iterator[Board]:
    """The boards whose deals meet the condition."""
    make = partial(FromBoards, as_script(condition), boards=boards)
    return _carry_out(make, Order(seed=seed), Run.all_boards, job, client)


@dataclass(frozen=True)
class Simulation:
    """Statistics over `produced` deals, which would have taken `generated` random ones to find.

    A mix has no such number, and `generated` is then `produced`.
    """

    seed: int
    produced: int
    generated: int
    averages: tuple[Average, ...]
    frequencies: tuple[Frequency, ...]

    @classmethod
    def _of(cls, run: Run) -> "Simulation":
        results = run.totals.results()
        return cls(
            *(run.seed, run.produced, run.generated),
            averages=tuple(each for each in results if isinstance(each, Average)),
            frequencies=tuple(each for each in results if isinstance(each, Frequency)),
        )


def simulate(
    condition: Condition = None,
    n: int | None = None,
    *,
    averages: Mapping[str, Expression | str] | None = None,
    frequencies: Mapping[str, tuple[Expression | str, int, int]] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: StrPath | None = None,
    client: Client = None,
) -> Simulation:
    """The script's statistics and then these, over `n` deals, by default 100,000.

    The default is 1,000 if the deals must be solved. Both kinds are by label, and a frequency
    gives the lowest and highest value that get their own count.

    >>> found = simulate("spades(north) == 7", averages={"partner": "spades(south)"}, seed=1)
    >>> round(found.averages[0].mean, 1)
    2.0
    """
    script, where = _script_and_filter(condition, where)
    statistics: list[Statistic] = [*script._statistics]
    for label, value in (averages or {}).items():
        statistics.append(Mean(label, label, (script._value(value),)))
    for label, (value, low, high) in (frequencies or {}).items():
        tree = script._value(value)
        statistics.append(Tally(label, (describe(tree),), (tree,), ((low, high),)))
    check_cells(statistics)
    if n is None and not (script.produce or script.generate):
        n = default_sample(script, statistics)
    rest = {"keep_deals": False, "statistics": statistics}
    with open_site(job, client) as site:
        order = _order(script, n, seed=seed, threads=threads, budget=budget, site=site, **rest)
        search = Search(script, order, where)
        for _ in search:
            pass
    return Simulation._of(search)


def odds(
    condition: Condition,
    given: Condition = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> "Odds":
    """The probability of a condition, given any predeal and perhaps another condition.

    `seed` and `threads` matter only if the answer has to be estimated.

    >>> odds("hascard(north, AS)", given="hascard(north, KS)").fraction
    Fraction(4, 17)
    """
    from fiftytwo.bridge.dealing.probability import find_odds

    script = as_script(condition)
    known = script._without_condition()
    if given is not None:
        known = known._and(given) if isinstance(given, Script) else known.where(given, name="given")
    return find_odds(script, known, seed, threads)
