"""One board's box on a PDF page.

The box is three by three: the hands around the compass, with the board's facts, par, points and
table in the corners.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.double_dummy import DECLARERS, STRAINS, TrickTable
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.pdf_pen import (
    BLACK,
    BOLD,
    CENTRE,
    GREY,
    PALE,
    RED,
    RIGHT,
    WHITE,
    Pen,
)
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

# Steps right and down from the middle.
_TOWARDS = {Seat.NORTH: (0, -1), Seat.EAST: (1, 0), Seat.SOUTH: (0, 1), Seat.WEST: (-1, 0)}


def draw_hand(
    pen: Pen, hand: Hand, x: float, y: float, room: float, size: float, leading: float
) -> None:
    for suit, holding in zip(Suit, hand.holdings, strict=True):
        baseline = y + 0.95 * size + suit * leading
        pen.text(x, baseline, suit.symbol, size)
        faces = [rank.face for rank in holding] or ["–"]
        pen.ranks(x + 1.05 * size, baseline, faces, size, room - 1.05 * size)


@dataclass
class Box:
    """`size` is that of the cards' type, and all else is in proportion."""

    pen: Pen
    x: float
    y: float
    width: float
    height: float
    size: float
    points: bool = True

    def diagram(
        self, board: Board, hands: Mapping[Seat, Hand], *, analysis: bool, caption: str
    ) -> None:
        size, (left, top) = self.size, self._corner(-1, -1)
        self.pen.frame(self.x, self.y, self.width, self.height)
        self._facts(board, left, top, self._column - 0.5 * size)
        self._compass(board, *self._corner(0, 0))
        if self.points:
            self._points(hands, *self._corner(-1, 1))
        for seat, hand in hands.items():
            self._hand(hand, *self._corner(*_TOWARDS[seat]), self._column - 0.2 * size)
        lines = [*filter(None, [caption])]
        if analysis and board.par:
            lines += wording.par_lines(board.par)
        self._remarks(lines, top)
        if analysis and board.tricks:
            self._table(board.tricks, *self._corner(1, 1))

    def one_hand(self, board: Board, seat: Seat, hand: Hand | None) -> None:
        """A pupil's card: the board's facts, and one hand beside them."""
        size = self.size
        left, top, middle = self.x + 0.8 * size, self.y + 1.4 * size, self.x + 0.44 * self.width
        self.pen.frame(self.x, self.y, self.width, self.height)
        self._facts(board, left, top, middle - left - size)
        points = f", {hcp(hand)} HCP" * self.points if hand else ", not given"
        self.pen.text(middle, top + 0.9 * size, f"{seat}{points}", 0.7 * size, colour=GREY)
        if hand:
            room = self.x + self.width - middle - 0.5 * size
            self._hand(hand, middle, top + 1.6 * size, room, 1.3 * size)

    @property
    def _column(self) -> float:
        return (self.width - self.size) / 3

    @property
    def _row(self) -> float:
        return (self.height - 0.8 * self.size) / 3

    def _corner(self, across: int, down: int) -> tuple[float, float]:
        return (
            self.x + 0.55 * self.size + (across + 1) * self._column,
            self.y + 0.4 * self.size + (down + 1) * self._row,
        )

    def _facts(self, board: Board, x: float, y: float, room: float) -> None:
        size = self.size
        self.pen.text(
            x, y + 1.15 * size, f"Board {board.number}", 1.15 * size, font=BOLD, room=room
        )
        lines = (f"Dealer {board.dealer}", wording.VULNERABLE[board.vulnerability])
        for row, line in enumerate(lines):
            self.pen.text(x, y + (2.35 + row) * size, line, 0.78 * size, room=room)

    def _hand(self, hand: Hand, x: float, y: float, room: float, leading: float = 0) -> None:
        leading = leading or min(self._row / 4, 1.2 * self.size)
        draw_hand(self.pen, hand, x, y, room, self.size, leading)

    def _compass(self, board: Board, left: float, top: float) -> None:
        """Vulnerable seats are red, and the dealer is underlined."""
        size = self.size
        half = 1.65 * size
        x, y = left + 1.05 * size + half, top + min(self._row / 2, 2.4 * size)
        for seat, (across, down) in _TOWARDS.items():
            vulnerable = board.vulnerability.includes(seat)
            edge = [
                (x + half * (across + way * down), y + half * (down + way * across))
                for way in (-1, 1)
            ]
            self.pen.polygon([(x, y), *edge], RED if vulnerable else PALE)
        for seat, (across, down) in _TOWARDS.items():
            colour = WHITE if board.vulnerability.includes(seat) else BLACK
            middle, baseline = x + 0.66 * half * across, y + 0.66 * half * down + 0.24 * size
            self.pen.text(
                middle, baseline, seat.letter, 0.68 * size, font=BOLD, colour=colour, align=CENTRE
            )
            if seat is board.dealer:
                ends = (middle - 0.3 * size, middle + 0.3 * size)
                line = [(end, baseline + 0.1 * size) for end in ends]
                line += [(end, baseline + 0.19 * size) for end in reversed(ends)]
                self.pen.polygon(line, colour)

    def _points(self, hands: Mapping[Seat, Hand], left: float, top: float) -> None:
        size = self.size
        x, y = left + 2.1 * size, top + self._row - 1.35 * size
        self.pen.text(x, y - 0.07 * size, "HCP", 0.5 * size, colour=GREY, align=CENTRE)
        for seat, hand in hands.items():
            across, down = _TOWARDS[seat]
            place = x + 1.35 * size * across, y + 0.95 * size * down
            self.pen.text(*place, str(hcp(hand)), 0.76 * size, align=CENTRE)

    def _remarks(self, lines: list[str], top: float) -> None:
        right = self.x + self.width - 0.55 * self.size
        leading = min(0.9 * self.size, (self._row - 0.5 * self.size) / max(len(lines), 1))
        for row, line in enumerate(lines, 1):
            place = right, top + 0.05 * self.size + row * leading
            self.pen.text(
                *place, line, 0.8 * leading, align=RIGHT, room=self._column - 0.5 * self.size
            )

    def _table(self, table: TrickTable, left: float, top: float) -> None:
        size, leading = 0.68 * self.size, 0.8 * self.size
        step = (self._column - 1.4 * self.size) / 5
        columns = [left + 1.2 * self.size + step * place for place in range(1, 6)]
        y = top + self._row - 4.35 * leading
        for x, strain in zip(columns, STRAINS, strict=True):
            self.pen.text(x, y, strain.symbol, size, align=RIGHT)
        for seat in DECLARERS:
            y += leading
            self.pen.text(left + 0.7 * self.size, y, seat.letter, size, align=CENTRE)
            for x, strain in zip(columns, STRAINS, strict=True):
                tricks = table[seat, strain]
                colour = BLACK if tricks > 6 else GREY
                self.pen.text(x, y, str(tricks), size, colour=colour, align=RIGHT, room=0.72 * step)
