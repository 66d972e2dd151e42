"""What the printed hand records share: which boards appear, under what title, with what text."""

import re
from typing import IO

from fiftytwo.bridge.arranging import is_repeat
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.writer import Layout, Style, Writer
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.traveller import TAG as TRAVELLER

UNTITLED = "Hand record"


class RecordWriter(Writer):
    draws = True

    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        self.tells_story = style.layout is Layout.LESSON and style.shows_all
        self._previous: Board | None = None

    def write(self, board: Board) -> None:
        if is_repeat(board, self._previous) and not self.tells_story:
            self.lose(board, "prints each deal once, so not the repeat of {}")
        else:
            self.draw(board)
        self._previous = board
        if board.tag(TRAVELLER) and self.style.shows_all:
            self.lose(board, "does not print the traveller of {}")

    def draw(self, board: Board) -> None:
        raise NotImplementedError

    def hands(self, board: Board) -> dict[Seat, Hand]:
        return {
            seat: hand for seat in Seat if seat in self.style.seats and (hand := board.deal[seat])
        }

    def has_story(self, board: Board) -> bool:
        """Whether there is more to print than the diagram."""
        return self.tells_story and bool(
            wording.outcome(board) or board.auction or board.commentary
        )

    def caption(self, board: Board) -> str:
        return one_line(board.case_title) if self.tells_story else ""

    def title(self, board: Board) -> str:
        return one_line(self.style.heading).strip() or event(board)

    def subtitle(self, board: Board) -> str:
        """The place and date, and whose hands these are."""
        seats = " and ".join(str(seat) for seat in Seat if seat in self.style.seats)
        whose = "" if self.style.shows_all else f"{seats}’s hands"
        return " · ".join(filter(None, (occasion(board, self.style), whose)))


def event(board: Board) -> str:
    return one_line(board.tag("Event")).strip()


def occasion(board: Board, style: Style) -> str:
    """The club, and the date if all of it is known."""
    known = re.fullmatch(r"(\d{4})[.-](\d\d)[.-](\d\d)\b.*", board.tag("Date"))
    date = style.date or ("-".join(known.groups()) if known else "")
    return " · ".join(map(one_line, filter(None, (style.club or board.tag("Site"), date))))
