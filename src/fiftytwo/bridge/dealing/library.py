"""The short calls with which a program deals. `Dealing` describes the arguments that they share.

A `condition` is a `Script`, an `Expression`, text in the script language, or None for any deal.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.request import DEFAULT_BUDGET
from fiftytwo.bridge.dealing.run import Averages, Cases, Dealing, Frequencies, Where
from fiftytwo.bridge.dealing.statistics import Simulation
from fiftytwo.bridge.script.model import Condition, as_script, changed
from fiftytwo.jobs.cluster import Client
from fiftytwo.jobs.executor import JobLike
from fiftytwo.progress import OnProgress, Stop


def _dealing(condition: Condition, **arguments: Any) -> Dealing:
    """For a call that gives only deals, and so should not pay for the script's statistics."""
    arguments.pop("analyse", None)
    return Dealing(changed(as_script(condition), actions=None), **arguments)


@checked
def deal_batches(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Batch]:
    """`n` deals in batches. Without `n` the script's limits apply, and without those, none.

    >>> sum(len(batch) for batch in deal_batches("hcp(north) >= 20", 5000, seed=1))
    5000
    """
    return _dealing(**locals()).batches()


@checked
def deals(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Deal]:
    """The deals of `deal_batches`, one at a time."""
    return _dealing(**locals()).deals()


@checked
def deal_boards(
    condition: Condition = None,
    n: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
    analyse: bool = False,
) -> Iterator[Board]:
    """The same deals as numbered boards, with the script's dealer and vulnerability.

    `analyse` adds each board's double-dummy table and par.
    """
    return _dealing(**locals()).boards(analyse=analyse)


@checked
def mix_boards(
    cases: Cases,
    n: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    budget: int = DEFAULT_BUDGET,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
    analyse: bool = False,
) -> Iterator[Board]:
    """Boards of several cases, each a name for a condition and its share, in shuffled order.

    >>> cases = {"weak": ("hcp(south) < 6", 1), "strong": ("hcp(south) > 21", 2)}
    >>> sorted(board.case for board in mix_boards(cases, 3))
    ['strong', 'strong', 'weak']
    """
    arguments = dict(locals())
    return _dealing(None, mix=arguments.pop("cases"), **arguments).boards(analyse=analyse)


@checked
def filter_boards(
    boards: Iterable[Board | Deal],
    condition: Condition,
    *,
    seed: int | None = None,
    threads: int | None = None,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Board]:
    """The boards whose deals meet the condition."""
    arguments = dict(locals())
    script = replace(as_script(arguments.pop("condition")), produce=None, generate=None)
    return _dealing(script, among=arguments.pop("boards"), **arguments).boards()


@checked
def simulate(
    condition: Condition = None,
    n: int | None = None,
    *,
    averages: Averages = None,
    frequencies: Frequencies = None,
    seed: int | None = None,
    threads: int | None = None,
    where: Where = None,
    budget: int = DEFAULT_BUDGET,
    job: JobLike = None,
    client: Client = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Simulation:
    """The script's statistics and then these, over `n` deals, by default 100,000.

    The default is 1,000 if the deals must be solved. Both kinds are by label, and a frequency
    gives the lowest and highest value that get their own count.

    >>> found = simulate("spades(north) == 7", averages={"partner": "spades(south)"}, seed=1)
    >>> round(found.averages[0].mean, 1)
    2.0
    """
    arguments = dict(locals())
    del arguments["averages"], arguments["frequencies"]
    return Dealing(**arguments).simulate(averages, frequencies)
