"""A sheet as PDF: boxes in rows, each row kept on one page if it can be."""

from collections.abc import Sequence
from typing import IO

from fiftytwo.bridge.formats.printed.pdf_pages import MARGIN, TOP, Pages
from fiftytwo.bridge.formats.printed.pdf_pen import BOLD, GREY, RIGHT
from fiftytwo.bridge.teaching.pdf_cell import Cell
from fiftytwo.bridge.teaching.sheet import Entry, Sheet

_PAD = 9
_HAND, _DIAGRAM, _TABLE = 108, 226, 132  # the widths of columns, in points


def write(sheet: Sheet, stream: IO[bytes]) -> list[str]:
    """It returns what it could not print."""
    flow = _Flow(sheet, Pages(stream, sheet.style.paper))
    pen, width = flow.pages.pen, flow.pages.width
    for place, (instructions, entries) in enumerate(sheet.sections()):
        if place:
            flow.turn_page()
        top = Cell(pen, width)
        y = top.paragraph(0, 0, instructions, width if sheet.is_key else width - 190, size=9.5)
        if not sheet.is_key:
            top.blank(width - 170, -5, "Name", 170)
        flow.put([top], max(y, 16) + 8, framed=False)
        across = 1 if entries[0].board else 2
        for start in range(0, len(entries), across):
            cells = [Cell(pen, width / across) for _ in entries[start : start + across]]
            flow.put(cells, max(map(_lay_out, cells, entries[start : start + across])) + _PAD)
    flow.turn_page()
    flow.pages.save()
    return ["has ? for letters that it cannot print; HTML can show them"] * pen.unprintable


class _Flow:
    def __init__(self, sheet: Sheet, pages: Pages) -> None:
        self.pages = pages
        self._heading = sheet.title, sheet.subtitle
        self._y: float = TOP
        self._is_bare = True  # whether the page has no question yet

    def turn_page(self) -> None:
        self.pages.end(*self._heading)
        self._y, self._is_bare = TOP, True

    def put(self, cells: Sequence[Cell], height: float, *, framed: bool = True) -> None:
        """A row that is taller than a page runs on from one mark to the next."""
        foot = self.pages.foot
        if self._y + height > foot and not self._is_bare:
            self.turn_page()
        lefts = [MARGIN + place * cell.width for place, cell in enumerate(cells)]
        marks = [(mark, x) for cell, x in zip(cells, lefts, strict=True) for mark in cell.marks]
        origin = self._y

        def frame(bottom: float) -> None:
            for x in lefts if framed else ():
                self.pages.pen.frame(x, self._y, cells[0].width, min(bottom, foot) - self._y)

        for mark, x in sorted(marks, key=lambda each: each[0].top):
            if origin + mark.top + mark.height > foot - 3:
                frame(foot)
                self.turn_page()
                origin = TOP + 3 - mark.top
            mark.draw(x, origin + mark.top)
        frame(origin + height)
        self._y, self._is_bare = origin + height, not framed


def _lay_out(cell: Cell, entry: Entry) -> float:
    """Fill the cell, and give its height."""
    room = cell.width - 2 * _PAD
    cell.line(_PAD, 5, f"{entry.number}.", 12, font=BOLD)
    cell.line(_PAD + room, 7, entry.facts, 8.5, colour=GREY, align=RIGHT, room=room - 36)
    if entry.board:
        return _with_whole_deal(cell, entry, 25)
    left = right = 23.0
    for label, hand in entry.hands:
        left = cell.hand(_PAD, left, label, hand, _HAND - 6) + 3
    beside = _PAD + _HAND, room - _HAND
    if entry.hands and not (entry.auction or entry.prompt):
        for label in entry.blanks:
            right = cell.blank(beside[0], right, label, beside[1])
        return max(left, right)
    right = cell.auction(beside[0], right, entry.auction, beside[1])
    y = max(left, right)
    for table in entry.working:
        y = cell.table(_PAD, y, table, room, totals=True) + 3
    y = _words(cell, entry, _PAD, y, room)
    for paragraph in entry.reasons:
        y = cell.paragraph(_PAD, y + 2, paragraph, room)
    for label in entry.blanks:
        y = cell.blank(_PAD, y, label, room)
    return y


def _with_whole_deal(cell: Cell, entry: Entry, top: float) -> float:
    """The diagram, then the auction and the answer, then the tables; and the reasons below."""
    assert entry.board
    left = cell.diagram(_PAD, top, entry.board, entry.whole_hands, _DIAGRAM)
    x = _DIAGRAM + 2 * _PAD + 2
    room = cell.width - _PAD - x
    tall = [table for table in entry.working if len(table.rows[0]) > 3]
    right = top - 3
    for table in tall:
        right = cell.table(x + room - _TABLE, right, table, _TABLE) + 4
    room -= (_TABLE + _PAD) * bool(tall)
    y = cell.auction(x, top - 2, entry.auction, min(room, 200))
    y = _words(cell, entry, x, y, room)
    for table in entry.working:
        y = y if table in tall else cell.table(x, y + 4, table, room)
    y = max(left, y)
    for paragraph in entry.reasons:
        wide = cell.width - 2 * _PAD - (_TABLE + _PAD) * (right > y)
        y = cell.paragraph(_PAD, y + 4, paragraph, wide)
    return max(y, right)


def _words(cell: Cell, entry: Entry, x: float, y: float, room: float) -> float:
    for note in entry.notes:
        y = cell.paragraph(x, y, note, room, size=7.5, colour=GREY)
    if entry.prompt:
        y = cell.paragraph(x, y + 2, entry.prompt, room)
    if entry.answer:
        y = cell.paragraph(x, y + 4, entry.answer, room, size=10.5, font=BOLD)
    return y
