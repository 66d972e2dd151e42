"""A report as PDF."""

from typing import IO

from fiftytwo.bridge.formats.printed.pdf_diagram import Box
from fiftytwo.bridge.formats.printed.pdf_pen import (
    BLACK,
    BOLD,
    GREY,
    LEFT,
    PALE,
    REGULAR,
    RIGHT,
    Pen,
    width_of,
    wrapped,
)
from fiftytwo.bridge.formats.writer import Paper
from fiftytwo.bridge.reports.session.outline import Cell, Outline, Section, Table

# In points.
_MARGIN, _TOP, _BOTTOM = 30, 50, 34
_DIAGRAM_WIDTH, _DIAGRAM_HEIGHT, _BESIDE = 200, 140, 12
_HEADING, _NOTE_SIZE, _NOTE_LEADING = 22, 7.5, 10
_LEADING, _LOOSEST, _TIGHTEST = 11.0, 15.0, 8.6


def write_pdf(outline: Outline, stream: IO[bytes], paper: Paper) -> bool:
    """Returns whether there were letters that the font lacks."""
    sheet = _Sheet(outline, stream, paper)
    for section in outline.sections:
        sheet.section(section)
    sheet.end_page()
    canvas = sheet.pen.canvas
    canvas.setTitle(outline.title.encode(errors="replace").decode())
    canvas.setCreator("fiftytwo")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.save()
    return sheet.pen.unprintable


class _Sheet:
    def __init__(self, outline: Outline, stream: IO[bytes], paper: Paper) -> None:
        from reportlab.lib import pagesizes

        page = pagesizes.A4 if paper is Paper.A4 else pagesizes.LETTER
        self.pen, self._outline = Pen(stream, page), outline
        self._width, self._foot = page[0] - 2 * _MARGIN, page[1] - _BOTTOM
        self._y: float = _TOP

    def section(self, section: Section) -> None:
        """It starts a page rather than be parted, unless no page would hold it."""
        notes = [line for note in section.notes for line in wrapped(note, _NOTE_SIZE, self._width)]
        rows = sum(len(table.rows) + 1.7 + 1.2 * bool(table.caption) for table in section.tables)
        heading = _BESIDE if section.board else _HEADING
        fixed, page = heading + _NOTE_LEADING * (len(notes) + 0.5), self._foot - _TOP
        leading = _LEADING
        if section is self._outline.sections[0] and (page - fixed) / max(1, rows) >= _TIGHTEST:
            leading = min(_LOOSEST, (page - fixed) / max(1, rows))
        least = fixed + _DIAGRAM_HEIGHT
        height = max(fixed + rows * leading, least * bool(section.board))
        self._make_room(page if section.new_page else height if height <= page else least)
        self._y += heading
        if not section.board:
            self.pen.text(_MARGIN, self._y - 6, section.heading, 10.5, font=BOLD, room=self._width)
        indent, below, number = 0, self._y, self.pen.canvas.getPageNumber()
        if board := section.board:
            size = _DIAGRAM_HEIGHT / 14.4
            box = Box(self.pen, _MARGIN, self._y, _DIAGRAM_WIDTH, _DIAGRAM_HEIGHT, size)
            box.diagram(board, section.hands, analysis=True, caption="")
            indent, below = _DIAGRAM_WIDTH + _BESIDE, self._y + _DIAGRAM_HEIGHT
        for table in section.tables:
            self._table(table, indent, leading)
        if self.pen.canvas.getPageNumber() == number:
            self._y = max(self._y, below)
        for line in notes:
            self._make_room(_NOTE_LEADING)
            self._y += _NOTE_LEADING
            self.pen.text(_MARGIN, self._y, line, _NOTE_SIZE, colour=GREY, room=self._width)

    def end_page(self) -> None:
        pen, right, subtitle = self.pen, _MARGIN + self._width, self._outline.subtitle
        room = self._width * (0.6 if subtitle else 1)
        pen.text(_MARGIN, _TOP - 8, self._outline.title, 14, font=BOLD, room=room)
        pen.text(right, _TOP - 8, subtitle, 9, align=RIGHT, room=0.38 * self._width)
        page = f"Page {pen.canvas.getPageNumber()}"
        pen.text(right, self._foot + 12, page, 7, colour=GREY, align=RIGHT)
        pen.canvas.showPage()
        self._y = _TOP

    def _make_room(self, height: float) -> bool:
        """Whether that took a new page."""
        if is_full := self._y > _TOP and self._y + height > self._foot + 0.01:
            self.end_page()
        return is_full

    def _table(self, table: Table, indent: float, leading: float) -> None:
        size, room, gap = min(9, 0.76 * leading), self._width - indent, 8
        widths = table.fitted(lambda text: width_of(text, size), room - 4, gap, 50)
        # Columns that still do not fit are all narrowed, and what is to spare goes between them.
        gaps = max(1, len(widths) - 1)
        squeeze = min(1, (room - 4) / (sum(widths) + gap * gaps))
        between = min(4 * gap, (room - 4 - squeeze * sum(widths)) / gaps)
        left = _MARGIN + indent
        right = left + 4 + squeeze * sum(widths) + between * gaps

        def row(cells: list[Cell], colour: str = BLACK) -> None:
            self._y += leading
            x, baseline = left + 2, self._y - 0.25 * leading
            for cell, column, width in zip(cells, table.columns, widths, strict=True):
                align = RIGHT if column.is_figure else LEFT
                text, space = _cut(cell.text, size, width / 0.8), width * squeeze
                if text:
                    self.pen.text(
                        x + align * space,
                        baseline,
                        text,
                        size,
                        align=align,
                        room=space,
                        colour=colour,
                    )
                x += space + between

        def headings() -> None:
            row([Cell(column.heading) for column in table.columns], GREY)
            self.pen.rule(left, self._y, right - left)

        self._make_room(leading * (2 + 1.2 * bool(table.caption)))
        if table.caption:
            self._y += 1.2 * leading
            self.pen.text(left + 2, self._y - 3, table.caption, size, font=BOLD, room=room)
        headings()
        for place, cells in enumerate(table.rows):
            if self._make_room(leading):
                headings()
            if place % 2:
                top, bottom = self._y, self._y + leading
                self.pen.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], PALE)
            row(cells)
        self._y += 0.7 * leading


def _cut(text: str, size: float, room: float) -> str:
    """The pen narrows a text a little, but one that it had to shrink could not be read."""
    width = width_of(text, size, REGULAR)
    return text if width <= room else text[: max(1, int(len(text) * room / width) - 1)] + "…"
