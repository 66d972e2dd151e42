"""Solving many deals on all cores: chosen tricks, or whole tables with par."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, product, starmap
from typing import Generic, TypeVar

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import TrickTable
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.cardplay import review_with
from fiftytwo.bridge.solver.engines import Cell, Solver
from fiftytwo.bridge.solver.par import par
from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.executor import Executor
from fiftytwo.jobs.threads import run_in_order, thread_count

Item = TypeVar("Item")
Result = TypeVar("Result")
Found = dict[Cell, int]

EVERY_CELL = tuple(product(Seat, Strain))  # in the order of `TrickTable.counts`

# One search can take a hundred times the usual, and the other cores need work meanwhile.
_AHEAD = 64
_NOTRUMP_FIRST = sorted(Strain, reverse=True)  # it takes longest, so it should not be left to last
_REMEMBERED = 1024
_TABLES_AT_ONCE = 16


def solve_each(
    work: Callable[[Solver, Item], Result],
    items: Iterable[Item],
    executor: Executor,
) -> Generator[Result, None, None]:
    """Yield `work(solver, item)` for each item in turn. Ending early stops the searches.

    If the items end in an error, those before it are still answered. For a cluster, the work
    and the items must pickle.
    """
    threads = min(executor.threads, thread_count())
    failure: FiftyTwoError | None = None

    def until_failure() -> Generator[Item, None, None]:
        nonlocal failure
        try:
            yield from items
        except FiftyTwoError as error:
            failure = error

    if executor.cluster:
        yield from executor.cluster.run_in_order(_Elsewhere(work), until_failure(), executor.check)
    else:
        solver = Solver()
        yield from run_in_order(
            partial(work, solver),
            until_failure(),
            threads,
            ahead=_AHEAD,
            cancel=solver.stop,
            check=executor.check,
        )
    if failure:
        raise failure


@dataclass
class _Elsewhere(Generic[Item, Result]):
    """Work for a cluster, where each worker has a solver of its own."""

    work: Callable[[Solver, Item], Result]

    @cached_property
    def _solver(self) -> Solver:
        return Solver()

    def __call__(self, item: Item) -> Result:
        return self.work(self._solver, item)


def solve_tricks(
    deals: Iterable[Deal], cells: Iterable[Cell], threads: int | None = None
) -> Generator[tuple[int, ...], None, None]:
    """For each deal in turn, the tricks of each (declarer, strain), in the order given.

    Nothing else is solved. The deals may be endless, and are read a little way ahead.
    """
    cells = list(cells)
    if not cells:
        raise FiftyTwoError("name at least one declarer and strain to solve")
    # A strain at a time, so that even one deal is shared among the cores.
    groups = [[cell for cell in cells if cell[1] == strain] for strain in _NOTRUMP_FIRST]
    groups = list(filter(None, groups))
    tasks = ((deal, group) for deal in deals for group in groups)
    with closing(
        solve_each(lambda solver, task: solver.tricks(*task), tasks, Executor(threads))
    ) as answers:
        for strains in zip(*[answers] * len(groups), strict=True):
            found = {cell: tricks for strain in strains for cell, tricks in strain.items()}
            yield tuple(found[cell] for cell in cells)


@checked
def trick_table(deal: Deal, *, threads: int | None = None) -> TrickTable:
    """The tricks that each declarer takes in each strain."""
    [counts] = solve_tricks([deal], EVERY_CELL, threads)
    return TrickTable(counts)


def solved_boards(
    executor: Executor, review: bool | Contract, boards: Iterable[Board]
) -> Generator[Board, None, None]:
    if executor.cluster:
        records = solve_each(partial(_analyse_all, review), _by_deal(boards), executor)
        with closing(records):
            yield from chain.from_iterable(records)
    else:
        tasks = _tasks(boards, review)
        with closing(solve_each(lambda solver, task: task(solver), tasks, executor)) as results:
            yield from starmap(_with_table, filter(None, results))


def _with_table(board: Board, found: Found) -> Board:
    table = TrickTable(tuple(found[cell] for cell in EVERY_CELL))
    return replace(board, tricks=table, par=par(table, board.dealer, board.vulnerability))


def _analyse_all(review: bool | Contract, solver: Solver, boards: list[Board]) -> list[Board]:
    results = (task(solver) for task in _tasks(boards, review))
    return list(starmap(_with_table, filter(None, results)))


def _by_deal(boards: Iterable[Board]) -> Iterator[list[Board]]:
    """The records of one deal at several tables go to a worker together, to share its answer."""
    same: list[Board] = []
    try:
        for board in boards:
            if same and (board.deal != same[0].deal or len(same) == _TABLES_AT_ONCE):
                yield same
                same = []
            same.append(board)
    except FiftyTwoError:
        yield same
        raise
    yield same


def _tasks(
    boards: Iterable[Board], review: bool | Contract
) -> Iterator[Callable[[Solver], tuple[Board, Found] | None]]:
    """For each board, a task a strain that fills in its tricks, and then one that returns it."""

    def fill(deal: Deal, strain: Strain, found: Found, solver: Solver) -> None:
        found.update(solver.tricks(deal, [(seat, strain) for seat in Seat]))

    def finish(board: Board, found: Found, solver: Solver) -> tuple[Board, Found]:
        if contract := board.contract if review is True else review:
            board = replace(board, review=review_with(solver, board, contract))
        return board, found

    # The record of a match has each deal once for every table, and they share one answer.
    recent: dict[Deal, Found] = {}
    for board in boards:
        deal = board.full_deal
        if deal not in recent:
            if len(recent) == _REMEMBERED:
                del recent[next(iter(recent))]
            recent[deal] = {}
            yield from (partial(fill, deal, strain, recent[deal]) for strain in _NOTRUMP_FIRST)
        yield partial(finish, board, recent[deal])
