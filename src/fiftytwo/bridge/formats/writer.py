"""What every format's writer shares: its options, and the account of what it could not hold."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import IO

from fiftytwo.arguments import checked
from fiftytwo.bridge.bare_boards import BareBoards
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.traveller import TAG as TRAVELLER
from fiftytwo.errors import FiftyTwoError, listed


class Paper(StrEnum):
    """The size of a hand record's pages."""

    A4 = "a4"
    LETTER = "letter"


class Layout(StrEnum):
    """How a hand record fills its pages."""

    CLUB = "club"  # 18 boards a page
    LESSON = "lesson"  # large diagrams


@checked
@dataclass(frozen=True, kw_only=True)
class Style:
    """How boards are drawn for people, in the terminal and in hand records.

    With fewer than four `seats`, whatever would give the other hands away is left out too.
    They may be text, such as `south` or `NS`. `symbols` and `colour` concern the terminal alone.
    `heading`, `club` and `date` head the pages, in place of the boards' event, site and date.
    """

    layout: Layout = Layout.CLUB
    paper: Paper = Paper.A4
    seats: tuple[Seat, ...] = tuple(Seat)
    symbols: bool = True
    colour: bool = False
    points: bool = True
    heading: str = ""
    club: str = ""
    date: str = ""

    def __post_init__(self) -> None:
        if not self.seats:
            raise FiftyTwoError("name at least one seat to draw")

    @property
    def shows_all(self) -> bool:
        return len(set(self.seats)) == 4


class Writer:
    """Takes boards one at a time. Nothing is complete until `finish`."""

    takes_bare = False
    draws = False  # for people, and so by the style

    def __init__(self, stream: IO[bytes], style: Style) -> None:
        self.stream = stream
        self.style = style
        self.count = 0
        self.analysis_is_kept = False  # by another file, so that its loss here does not matter
        self._losses: Counter[str] = Counter()
        self._first_loser: dict[str, int] = {}

    def add(self, board: Board) -> None:
        self.write(board)
        if not (self.draws or self.style.shows_all):
            self.lose(board, "hides no hands, as only diagrams do, so it has all the cards of {}")
        self.count += 1

    def add_bare(self, boards: BareBoards) -> None:
        """For a writer that `takes_bare` boards, far sooner than one by one."""
        raise NotImplementedError

    def write(self, board: Board) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass

    def put(self, text: str) -> None:
        self.stream.write(text.encode(errors="replace"))

    def lose(self, board: Board, message: str) -> None:
        """Record something that the file will not say. `{}` stands for the boards concerned."""
        self._losses[message] += 1
        self._first_loser.setdefault(message, board.number)

    def keep_only_cards(self, board: Board, number: int) -> None:
        """Record what is lost in a file that will have this deal as that number and say no more."""
        plain = Board(number, board.deal)
        if board.number != number:
            self.lose(board, "counts its boards from 1, so it cannot hold the number of {}")
        if board.dealer is not plain.dealer:
            self.lose(
                board,
                "cannot hold the dealer of {}: its boards follow the usual cycle, "
                "and can be turned to fit it",
            )
        if board.vulnerability is not plain.vulnerability:
            self.lose(
                board, "cannot hold the vulnerability of {}: its boards follow the usual cycle"
            )
        self.lose_details(board)

    def lose_details(self, board: Board, *, held: Collection[str] = ()) -> None:
        """Record each part of the board's record that is not among those `held`."""
        details = {
            "auction": board.auction or board.tag("Auction"),
            "contract": board.contract,
            "play": board.play or board.tag("Play"),
            "commentary": board.commentary,
            "traveller": board.tag(TRAVELLER),
            "double-dummy analysis": (board.tricks or board.par) and not self.analysis_is_kept,
        }
        if lost := [name for name, there in details.items() if there and name not in held]:
            self.lose(board, f"cannot hold the {listed(lost)} of {{}}")

    def warnings(self) -> Iterator[str]:
        for message, count in self._losses.items():
            more = f" and {count - 1:,} more" if count > 1 else ""
            yield message.replace("{}", f"board {self._first_loser[message]}{more}")
