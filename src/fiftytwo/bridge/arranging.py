"""Picking, renumbering and turning a stream of boards."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.seats import Seat, Vulnerability, as_seat
from fiftytwo.errors import FiftyTwoError, NotationError, Warn, quoted

__all__ = [
    "fitted",
    "joined",
    "name_boards",
    "picked",
    "renumbered",
    "turned",
    "whole",
    "with_dealer",
    "with_declarer",
    "without_repeats",
]


def read_ranges(text: str) -> list[range]:
    """Board numbers as people list them.

    >>> read_ranges("1-8, 12")
    [range(1, 9), range(12, 13)]
    """
    ranges = []
    for piece in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:[-–]\s*([0-9]{1,18})\s*)?", piece)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise NotationError(f"{quoted(text)} is not a list of boards: write one like 1-8,12")
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return ranges


def spell_range(numbers: range) -> str:
    return f"{numbers[0]}-{numbers[-1]}" if numbers[1:] else str(numbers[0])


@checked
def name_boards(numbers: Iterable[int]) -> str:
    """The numbers in words.

    >>> name_boards([3, 1, 2, 7]), name_boards([5])
    ('boards 1-3, 7', 'board 5')
    """
    ranges: list[range] = []
    for number in sorted(set(numbers)):
        start = ranges.pop().start if ranges and ranges[-1].stop == number else number
        ranges.append(range(start, number + 1))
    return f"board{'s' * (sum(map(len, ranges)) > 1)} {', '.join(map(spell_range, ranges))}"


@checked
def picked(boards: Iterable[Board], ranges: str | Sequence[range | int]) -> Iterator[Board]:
    """The boards with these numbers, in the order they come. Every range must find one.

    `ranges` may be text, as in `1-8,12`.
    """
    listed = read_ranges(ranges) if isinstance(ranges, str) else ranges
    return _picked(boards, [range(n, n + 1) if isinstance(n, int) else n for n in listed])


def _picked(boards: Iterable[Board], ranges: list[range]) -> Iterator[Board]:
    unmet = list(ranges)
    for board in boards:
        if any(board.number in numbers for numbers in ranges):
            unmet = [numbers for numbers in unmet if board.number not in numbers]
            yield board
    if unmet:
        raise FiftyTwoError(f"there is no board {', '.join(map(spell_range, unmet))} to pick")


@checked
def joined(*files: Iterable[Board], warn: Warn = warnings.warn) -> Iterator[Board]:
    """One file's boards after another's. `warn` is told of numbers that several have."""
    owners: dict[int, int] = {}
    twice = set()
    for place, boards in enumerate(files):
        for board in boards:
            if files[1:] and owners.setdefault(board.number, place) != place:
                twice.add(board.number)
            yield board
    if twice:
        warn(f"more than one of the files has {name_boards(twice)[:200]}, so numbers repeat")


def is_repeat(board: Board, previous: Board | None) -> bool:
    """Whether this is the board before over again, as played at another table."""
    return previous is not None and (board.number, board.deal) == (previous.number, previous.deal)


@checked
def without_repeats(boards: Iterable[Board]) -> Iterator[Board]:
    """Drop each board that repeats the one before, as in a record of every table."""
    previous = None
    for board in boards:
        if not is_repeat(board, previous):
            yield board
        previous = board


@checked
def whole(
    boards: Iterable[Board], on_partial: Callable[[FiftyTwoError], object] | None = None
) -> Iterator[Board]:
    """The boards that have all four hands. Another raises, unless `on_partial` is to be told."""
    for board in boards:
        try:
            _ = board.full_deal
        except FiftyTwoError as error:
            if not on_partial:
                raise FiftyTwoError(str(error), remedy="on_partial") from None
            on_partial(error)
        else:
            yield board


@checked
def renumbered(boards: Iterable[Board], first: int = 1) -> Iterator[Board]:
    """Dealer and vulnerability stay as they are, and the tables of one board share a number."""
    number, previous = first - 1, None
    for board in boards:
        number += not is_repeat(board, previous)
        previous = board
        yield replace(board, number=number)


@checked
def with_dealer(board: Board, seat: Seat) -> Board:
    """The board turned so that this seat deals."""
    return board.rotated(seat - board.dealer)


@checked
def with_declarer(board: Board, seat: Seat) -> Board:
    """The board turned so that this seat declares. One that was passed out stays as it is."""
    if board.contract:
        return board.rotated(seat - board.contract.declarer)
    if board.passed_out:
        return board
    raise FiftyTwoError(f"board {board.number} has no contract, so it has no declarer to move")


@checked
def fitted(board: Board) -> Board:
    """The board turned to the dealer, and given the vulnerability, that go with its number.

    Par and scores depend on the vulnerability, so they are dropped if it changes.
    """
    board = with_dealer(board, Seat.dealer_of_board(board.number))
    vulnerability = Vulnerability.of_board(board.number)
    if vulnerability is board.vulnerability:
        return board
    scores = ("Score", "OptimumScore", "ParContract", "Minimax")
    tags = tuple(tag for tag in board.tags if not tag.name.startswith(scores))
    return replace(board, vulnerability=vulnerability, par=None, tags=tags)


@checked
def turned(
    boards: Iterable[Board],
    places: int = 0,
    *,
    dealer: Seat | str | None = None,
    declarer: Seat | str | None = None,
    fit: bool = False,
    warn: Warn = warnings.warn,
) -> Iterator[Board]:
    """Each board moved so many `places` clockwise, or to a `dealer` or `declarer`, or `fitted`."""
    if bool(places) + (dealer is not None) + (declarer is not None) + fit > 1:
        raise FiftyTwoError("boards can be turned in only one way at a time")
    warned = False
    for board in boards:
        moved = fitted(board) if fit else board.rotated(places)
        moved = moved if dealer is None else with_dealer(board, as_seat(dealer))
        moved = moved if declarer is None else with_declarer(board, as_seat(declarer))
        if board.commentary and moved.dealer is not board.dealer and not warned:
            warn(f"commentary still names the old seats, first on board {board.number}")
            warned = True
        yield moved
