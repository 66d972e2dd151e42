"""Numbering boards so that every seat declares in its turn once they fit their numbers.

A board's number fixes its dealer, and its auction fixes how far declarer sits from the dealer. So
only the order is free. Four boards can go to four declarers if those distances add up to a
multiple of four (Hall's theorem on abelian groups), and any seven boards have four that do
(Erdős, Ginzburg and Ziv). Only the last few can therefore be uneven.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations

from fiftytwo.bridge.board import Board
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn

_WINDOW = 7


def shared_out(boards: Iterable[Board], warn: Warn) -> Iterator[Board]:
    """Numbered on from the first, and in nearly the order given. They are yet to be fitted."""
    waiting: list[Board] = []
    number, unfinished = None, None
    try:
        for board in boards:
            number = board.number if number is None else number
            waiting.append(board)
            if len(waiting) == _WINDOW:
                yield from _taken(waiting, 4, number, warn)
                number += 4
    except UnfinishedError as error:  # the boards found so far are still wanted
        unfinished = error
    if number is not None:
        yield from _taken(waiting, len(waiting), number, warn)
    if unfinished:
        raise unfinished


def _taken(waiting: list[Board], count: int, first: int, warn: Warn) -> list[Board]:
    distances = tuple(map(_distance, waiting))
    order = _best_order(distances, count)
    if _clashes(distances, order) > max(0, count - 4):
        warn(
            f"in boards {first}-{first + count - 1} the seats cannot declare equally often: "
            "no order of them allows it with the dealers that their numbers give"
        )
    taken = [replace(waiting[at], number=number) for number, at in enumerate(order, first)]
    waiting[:] = [board for at, board in enumerate(waiting) if at not in order]
    return taken


def _distance(board: Board) -> int | None:
    if board.contract:
        return (board.contract.declarer - board.dealer) % 4
    if board.passed_out:
        return None
    raise FiftyTwoError(f"board {board.number} has no contract, so it has no declarer to move")


@cache
def _best_order(distances: tuple[int | None, ...], count: int) -> tuple[int, ...]:
    """Of equally good orders, the first leaves the boards most nearly as they were."""
    best: tuple[int, ...] = ()
    least = (count**2, 0)
    for order in permutations(range(len(distances)), count):
        if (clashes := (_clashes(distances, order), _clashes(distances, order[:4]))) < least:
            best, least = order, clashes
        if least == (0, 0):
            break
    return best


def _clashes(distances: tuple[int | None, ...], order: tuple[int, ...]) -> int:
    """The pairs of boards that have the same declarer."""
    steps = (distances[at] for at in order)
    seats = Counter((place + step) % 4 for place, step in enumerate(steps) if step is not None)
    return sum(times * (times - 1) // 2 for times in seats.values())
