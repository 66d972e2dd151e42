"""From boards to what is taught with them, with an account of those that will not serve."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from typing import TypeVar

from fiftytwo.bridge.arranging import is_repeat, name_boards
from fiftytwo.bridge.board import Board, as_boards
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.lin.text import placed
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.record import event
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching.question import Role
from fiftytwo.errors import FiftyTwoError, Warn, listed
from fiftytwo.progress import Monitor, Progress, StoppedError

T = TypeVar("T")


class UnsuitableError(Exception):
    """The board cannot serve. It holds the cause, as in `no auction`."""


def ready_to_teach(board: Board) -> Board:
    """The way in for every sheet and lesson, once the system has bid what it can."""
    if not (board.auction or board.strain is not None):
        raise UnsuitableError(
            "passed out" if board.passed_out else "no auction or hand to begin one"
        )
    return board


def seats_of(board: Board, seats: Sequence[Seat], roles: Sequence[Role]) -> Sequence[Seat]:
    """Whoever has one of the `roles` on this board, or with none the `seats`."""
    if not roles:
        return seats
    found, bids = (
        dict[Role, Seat](),
        (at for at, call in enumerate(board.auction) if call.name != "Pass"),
    )
    if (first := next(bids, None)) is not None:
        opener = board.dealer.clockwise(first)
        found |= {Role.OPENER: opener, Role.RESPONDER: opener.partner}
        if (entry := next((at for at in bids if (at - first) % 2), None)) is not None:
            overcaller = board.dealer.clockwise(entry)
            found |= {Role.OVERCALLER: overcaller, Role.ADVANCER: overcaller.partner}
    if board.contract:
        declarer = board.contract.declarer
        found |= {Role.DECLARER: declarer, Role.DUMMY: declarer.partner}
    if found.keys().isdisjoint(roles):
        raise UnsuitableError(f"no {listed(list(roles), 'or')}")
    return list(dict.fromkeys(found[role] for role in roles if role in found))


def from_each(
    boards: Iterable[Board | Deal], make: Callable[[Board], T], warn: Warn, monitor: Monitor
) -> Iterator[T]:
    """What `make` gives for each board that can serve. It is an error if none can."""
    total = len(boards) if isinstance(boards, Sized) else None
    left_out: dict[str, list[int]] = defaultdict(list)
    served, previous = False, None
    with suppress(StoppedError):
        for done, board in enumerate(monitor.checking(as_boards(boards)), 1):
            try:
                if is_repeat(board, previous):
                    raise UnsuitableError("another table's record of the same deal")
                yield make(board)
                served, previous = True, board
            except UnsuitableError as error:
                left_out[str(error)].append(board.number)
            monitor.progress(Progress(done, total))
    causes = [f"{some_boards(numbers)}: {cause}" for cause, numbers in left_out.items()]
    if not (served or monitor.stopped()):
        raise FiftyTwoError(f"there is nothing to ask; {'; '.join(causes) or 'no boards'}")
    for cause in causes:
        warn(f"left out {cause}")


def some_boards(numbers: list[int]) -> str:
    named = name_boards(numbers)
    return named if len(named) < 100 else f"{named[:100].rpartition(',')[0]} and more"


def remarks(board: Board, section: str = "", place: int = 0) -> list[str]:
    """The commentary that follows so many calls of the `Auction` or cards of the `Play`.

    With no section it is all the rest.
    """
    steps = {"Auction": len(board.auction), "Play": len(board.play)}
    return wording.paragraphs_of(
        each
        for each in map(placed, board.commentary)
        if (section, place)
        == ((each.after, each.place) if 0 < each.place <= steps.get(each.after, 0) else ("", 0))
    )


def title_of(board: Board, style: Style, subject: str) -> str:
    return one_line(style.heading).strip() or " · ".join(filter(None, (event(board), subject)))
