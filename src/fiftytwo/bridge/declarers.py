"""Numbering boards so that every seat declares in its turn once they fit their numbers.

A board's number fixes its dealer, and its auction fixes how far declarer sits from the dealer. So
only the order is free. Four boards can go to four declarers if those distances add up to a
multiple of four (Hall's theorem on abelian groups), and any seven boards have four that do
(Erdős, Ginzburg and Ziv). Only the last few can therefore be uneven.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations, zip_longest
from typing import NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn

_WINDOW = 7
_MOST_REDEALS = 12


class Bidding(NamedTuple):
    """How to bid a board afresh, and perhaps how to deal another of its kind."""

    bid: Callable[[Board], Board]
    redeal: Callable[[Board], Board] | None

    def others(self, board: Board) -> Iterator[Board]:
        """A few boards to take its place, or none if they cannot be dealt."""
        with suppress(FiftyTwoError):
            for _ in range(_MOST_REDEALS if self.redeal else 0):
                assert self.redeal
                yield (board := self.redeal(board))


def shared_out(
    boards: Iterable[Board], warn: Warn, bidding: Bidding | None = None
) -> Iterator[Board]:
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
    if bidding and not unfinished:
        waiting = next(filter(_is_even, _variants(waiting, bidding)), waiting)
    if number is not None:
        yield from _taken(waiting, len(waiting), number, warn)
    if unfinished:
        raise unfinished


def _variants(boards: list[Board], bidding: Bidding) -> Iterator[list[Board]]:
    """The boards as they are, and then with one or another dealt again."""
    yield boards
    for others in zip_longest(*map(bidding.others, boards)):
        for at, other in enumerate(others):
            if other and other.contract and _distance(other) != _distance(boards[at]):
                yield [*boards[:at], other, *boards[at + 1 :]]


def _is_even(boards: list[Board]) -> bool:
    distances = tuple(map(_distance, boards))
    return _clashes(distances, _best_order(distances, len(boards))) <= max(0, len(boards) - 4)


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
    raise FiftyTwoError(
        f"board {board.number} has no contract, so it has no declarer to move", remedy="bid_boards"
    )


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
