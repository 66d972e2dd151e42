"""A box of a PDF sheet, which is measured before it is known where it will be drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.pdf_diagram import Box, draw_hand
from fiftytwo.bridge.formats.printed.pdf_pen import BOLD, GREY, RIGHT, Pen, width_of, wrapped
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching.question import Working

_LEADING = 1.32


class Mark(NamedTuple):
    """Something that no page break may cut. `draw` takes the cell's left and the mark's top."""

    top: float
    height: float
    draw: Callable[[float, float], None]


class Cell:
    """Each method adds marks from `y` down, and returns the `y` below them."""

    def __init__(self, pen: Pen, width: float) -> None:
        self.width = width
        self.marks: list[Mark] = []
        self._pen = pen

    def line(self, x: float, y: float, text: str, size: float, **how: Any) -> float:
        def draw(left: float, top: float) -> None:
            self._pen.text(left + x, top + size, text, size, **how)

        return self._mark(y, size * _LEADING, draw) if text else y + size * _LEADING

    def paragraph(
        self, x: float, y: float, text: str, room: float, size: float = 9, **how: Any
    ) -> float:
        for line in wrapped(text, size, room * (0.87 if how.get("font") == BOLD else 1)):
            y = self.line(x, y, line, size, room=room, **how)
        return y

    def blank(self, x: float, y: float, label: str, room: float) -> float:
        """A line to write on."""
        start = min(width_of(label, 8.5) + 4, room - 30) if label else 0
        self.line(x, y + 8.5, label, 8.5, colour=GREY, room=room - 34)
        return self._rule(x + start, y + 19, room - start) + 1

    def hand(self, x: float, y: float, label: str, hand: Hand, room: float) -> float:
        y = self.line(x, y, label, 8, colour=GREY) if label else y
        return self._mark(
            y, 58, lambda left, top: draw_hand(self._pen, hand, left + x, top, room, 12, 14.3)
        )

    def diagram(
        self, x: float, y: float, board: Board, hands: Mapping[Seat, Hand], width: float
    ) -> float:
        size = width / 22

        def draw(left: float, top: float) -> None:
            box = Box(self._pen, left + x, top, width, 15 * size, size)
            box.diagram(board, hands, analysis=False, caption="")

        return self._mark(y, 15 * size, draw)

    def auction(self, x: float, y: float, rows: Sequence[Sequence[str]], room: float) -> float:
        if not rows:
            return y
        step = room / 4
        for place, seat in enumerate(wording.AUCTION_COLUMNS):
            self.line(x + place * step, y, str(seat), 8, colour=GREY)
        y = self._rule(x, y + 11.5, room) + 2
        for row in rows:
            y = max(
                self.line(x + place * step, y, call, 10, room=step - 2)
                for place, call in enumerate(row)
            )
        return y + 3

    def table(
        self, x: float, y: float, table: Working, room: float, *, totals: bool = False
    ) -> float:
        """With `totals`, the last column is of numbers, at the right edge."""
        size = 9 if totals else 8.5
        y = self.line(x, y, table.title, size + 0.5, font=BOLD, room=room) + 1
        columns = list(zip(*table.rows, strict=True))
        widths = [max(width_of(text, size) for text in column) + 7 for column in columns]
        if totals:
            widths[0] = max(widths[0], 0.24 * room)
        scale = min(1, room / sum(widths))
        for row in table.rows:
            at, below = x, y
            for place, (text, width) in enumerate(zip(row, widths, strict=True)):
                if totals and place == len(row) - 1:
                    below = self.line(x + room, y, text, size, align=RIGHT)
                else:
                    below = self.line(at, y, text, size, room=(width - 4) * scale)
                at += width * scale
            y = below
        return y

    def _rule(self, x: float, y: float, width: float) -> float:
        return self._mark(y, 0, lambda left, top: self._pen.rule(left + x, top, width))

    def _mark(self, y: float, height: float, draw: Callable[[float, float], None]) -> float:
        self.marks.append(Mark(y, height, draw))
        return y + height
