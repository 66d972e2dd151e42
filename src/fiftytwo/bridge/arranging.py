"""Picking, ordering, renumbering and turning a stream of boards."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.declarers import Bidding, shared_out
from fiftytwo.bridge.double_dummy import rotate_sides
from fiftytwo.bridge.seats import Seat, Vulnerability, as_seat
from fiftytwo.errors import FiftyTwoError, NotationError, Warn, quoted

__all__ = [
    "changed",
    "dropped",
    "fitted",
    "joined",
    "name_boards",
    "picked",
    "renumbered",
    "reordered",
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
    return f"{numbers[0]}-{numbers[-1]}" if numbers[1:] else str(numbers.start)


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
    return (board for board, listed in _marked(boards, _ranges(ranges), "pick") if listed)


@checked
def dropped(boards: Iterable[Board], ranges: str | Sequence[range | int]) -> Iterator[Board]:
    """All but the boards with these numbers. The rest keep theirs."""
    return (board for board, listed in _marked(boards, _ranges(ranges), "drop") if not listed)


@checked
def changed(
    boards: Iterable[Board], ranges: str | Sequence[range | int], change: Callable[[Board], Board]
) -> Iterator[Board]:
    """Every board, with `change` made to those that have these numbers."""
    marked = _marked(boards, _ranges(ranges), "change")
    return (change(board) if listed else board for board, listed in marked)


@checked
def reordered(boards: Iterable[Board], ranges: str | Sequence[range | int]) -> list[Board]:
    """The boards with these numbers in this order, and then the rest. Each keeps its number.

    >>> deal = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
    >>> [each.number for each in reordered([Board(n, deal) for n in range(1, 6)], "4-5,2")]
    [4, 5, 2, 1, 3]
    """
    by_number: dict[int, list[Board]] = {}
    for board in (given := list(boards)):
        by_number.setdefault(board.number, []).append(board)
    known, order = sorted(by_number), dict[int, None]()
    for numbers in _ranges(ranges):
        ends = sorted([numbers.start, numbers.stop])
        near = known[bisect_left(known, ends[0]) : bisect_right(known, ends[1])]
        if not (found := sorted(filter(numbers.__contains__, near), key=numbers.index)):
            raise FiftyTwoError(f"there is no board {spell_range(numbers)} to put in order")
        if twice := [number for number in found if number in order]:
            raise FiftyTwoError(f"the order names {name_boards(twice)} twice")
        order |= dict.fromkeys(found)
    first = [board for number in order for board in by_number[number]]
    return first + [board for board in given if board.number not in order]


def _ranges(ranges: str | Sequence[range | int]) -> list[range]:
    listed = read_ranges(ranges) if isinstance(ranges, str) else ranges
    return [range(n, n + 1) if isinstance(n, int) else n for n in listed]


def _marked(
    boards: Iterable[Board], ranges: list[range], purpose: str
) -> Iterator[tuple[Board, bool]]:
    """Each board, and whether it is listed. Every range must find one."""
    unmet = list(ranges)
    for board in boards:
        if listed := any(board.number in numbers for numbers in ranges):
            unmet = [numbers for numbers in unmet if board.number not in numbers]
        yield board, listed
    if unmet:
        raise FiftyTwoError(f"there is no board {', '.join(map(spell_range, unmet))} to {purpose}")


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
    raise FiftyTwoError(
        f"board {board.number} has no contract, so it has no declarer to move", remedy="bid_boards"
    )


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
    declarer: Seat | str | Sequence[Seat] | None = None,
    fit: bool = False,
    rebid: Callable[[Board], Board] | None = None,
    redeal: Callable[[Board], Board] | None = None,
    warn: Warn = warnings.warn,
) -> Iterator[Board]:
    """Each board moved so many `places` clockwise, or to a `dealer` or `declarer`, or `fitted`.

    Several declarers, such as `NS` or `NESW`, take turns. All four go with `fit` too: the boards
    then change places and numbers, so that each seat declares once in every four fitted boards.

    Fitting may change a board's vulnerability, and so its auction; `rebid` bids it afresh.
    With that, `redeal` may give another board of the same kind, to take the place of one whose
    auction would change, or that leaves the seats' turns uneven.
    """
    seats = _declarers(declarer)
    shared = fit and sorted(seats) == list(Seat)
    if bool(places) + (dealer is not None) + bool(seats) + fit - shared > 1:
        hint = ", except that boards can fit their numbers while all four seats declare in turn"
        raise FiftyTwoError(
            "boards can be turned in only one way at a time" + hint * (fit and bool(seats))
        )
    bidding = Bidding(rebid, redeal) if rebid else None
    told, turn, previous = set[str](), -1, None
    for board in shared_out(boards, warn, bidding) if shared else boards:
        if fit:
            moved = _fitted_and_bid(board, bidding, shared, warn) if bidding else fitted(board)
        elif seats:
            turn += not (board.passed_out or is_repeat(board, previous))
            # The tables of one board must keep the same cards in the same seats.
            if not (len(seats) > 1 and is_repeat(board, previous)):
                places = with_declarer(board, seats[turn % len(seats)]).dealer - board.dealer
            moved, previous = board.rotated(places), board
        else:
            moved = board.rotated(places) if dealer is None else with_dealer(board, as_seat(dealer))
        for doubt in _doubts(board, moved, bidding):
            if doubt not in told:
                told.add(doubt)
                warn(f"{doubt}, first on board {board.number}")
        yield moved


def _fitted_and_bid(board: Board, bidding: Bidding, is_shared: bool, warn: Warn) -> Board:
    """Fitted, with an auction that suits its new vulnerability if one can be had."""
    places = Seat.dealer_of_board(board.number) - board.dealer
    sides = rotate_sides(Vulnerability.of_board(board.number), places)
    if sides is board.vulnerability or not board.auction:
        return fitted(board)
    # It is dealt and bid in its old seats, which are the ones that its condition names.
    moved = fitted(board).rotated(-places)
    again = bidding.bid(moved)
    own, before, now = ([c.name for c in b.auction] for b in (board, bidding.bid(board), again))
    if before == now:
        return fitted(replace(moved, auction=again.auction) if own == now else moved)
    for other in bidding.others(moved):
        if not is_shared or _declarer(other) is _declarer(board):
            return fitted(other)
    if own == before and not (is_shared and _declarer(again) is not _declarer(board)):
        warn(f"board {board.number} is bid differently at its new vulnerability: {' '.join(now)}")
        return fitted(again)
    warn(f"board {board.number} keeps an auction that does not suit its new vulnerability")
    return fitted(moved)


def _declarer(board: Board) -> Seat | None:
    return board.contract.declarer if board.contract else None


def _doubts(board: Board, moved: Board, bidding: Bidding | None) -> Iterator[str]:
    if board.commentary and moved.dealer is not board.dealer and not (bidding and bidding.redeal):
        yield "commentary still names the old seats"
    as_it_was = rotate_sides(board.vulnerability, moved.dealer - board.dealer)
    if (board.auction or board.commentary) and moved.vulnerability is not as_it_was and not bidding:
        yield "the auction or commentary was made for another vulnerability"


def _declarers(declarer: Seat | str | Sequence[Seat] | None) -> Sequence[Seat]:
    if isinstance(declarer, str):
        return Seat.several(declarer) or [Seat.parse(declarer)]
    return () if declarer is None else [declarer] if isinstance(declarer, Seat) else declarer
