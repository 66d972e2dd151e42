"""Solving many deals on all cores: chosen tricks, or whole tables with par."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeVar

from fiftytwo.bridge.analysis.cardplay import review_with
from fiftytwo.bridge.analysis.dds import Cell, Solver
from fiftytwo.bridge.analysis.par import par
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import TrickTable
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.threads import run_in_order, thread_count

Item = TypeVar("Item")
Result = TypeVar("Result")
Found = dict[Cell, int]

EVERY_CELL = tuple(product(Seat, Strain))  # in the order of `TrickTable.counts`

# One search can take a hundred times the usual, and the other cores need work meanwhile.
_AHEAD = 64
_REMEMBERED = 1024


def solve_each(
    work: Callable[[Solver, Item], Result], items: Iterable[Item], threads: int | None = None
) -> Generator[Result, None, None]:
    """Yield `work(solver, item)` for each item in turn. Ending early stops the searches.

    If the items end in an error, those before it are still answered.
    """
    solver = Solver()
    threads = min(thread_count(threads), thread_count())
    failure: FiftyTwoError | None = None

    def until_failure() -> Generator[Item, None, None]:
        nonlocal failure
        try:
            yield from items
        except FiftyTwoError as error:
            failure = error

    yield from run_in_order(
        partial(work, solver), until_failure(), threads, ahead=_AHEAD, cancel=solver.stop
    )
    if failure:
        raise failure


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
    groups = [[cell for cell in cells if cell[1] == strain] for strain in Strain]
    groups = list(filter(None, groups))
    tasks = ((deal, group) for deal in deals for group in groups)
    with closing(solve_each(lambda solver, task: solver.tricks(*task), tasks, threads)) as answers:
        for strains in zip(*[answers] * len(groups), strict=True):
            found = {cell: tricks for strain in strains for cell, tricks in strain.items()}
            yield tuple(found[cell] for cell in cells)


def trick_table(deal: Deal, *, threads: int | None = None) -> TrickTable:
    """The tricks that each declarer takes in each strain."""
    [counts] = solve_tricks([deal], EVERY_CELL, threads)
    return TrickTable(counts)


def analyse_boards(
    boards: Iterable[Board], *, review: bool | Contract = False, threads: int | None = None
) -> Generator[Board, None, None]:
    """The boards in turn, with `tricks` and `par` worked out afresh.

    `review` also reviews the play: in each board's own contract if True, or in the one given.
    """
    tasks = _tasks(boards, review)
    with closing(solve_each(lambda solver, task: task(solver), tasks, threads)) as results:
        for board, found in filter(None, results):
            table = TrickTable(tuple(found[cell] for cell in EVERY_CELL))
            yield replace(board, tricks=table, par=par(table, board.dealer, board.vulnerability))


def analyse_chunk(boards: Sequence[Board]) -> list[Board]:
    """A few boards on one core, for a job that shares out the work itself."""
    return list(analyse_boards(boards, threads=1))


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
            yield from (partial(fill, deal, strain, recent[deal]) for strain in Strain)
        yield partial(finish, board, recent[deal])
