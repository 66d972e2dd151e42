"""Hand records as PDF."""

from typing import IO, NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.pdf_diagram import Box
from fiftytwo.bridge.formats.printed.pdf_pages import MARGIN, TOP, Pages
from fiftytwo.bridge.formats.printed.pdf_pen import BOLD, REGULAR, wrapped
from fiftytwo.bridge.formats.printed.record import UNTITLED, RecordWriter
from fiftytwo.bridge.formats.writer import Layout, Style

_PROSE_SIZE, _PROSE_LEADING = 9.5, 13


class _Grid(NamedTuple):
    across: int
    down: int
    lines: float  # the box's height, in sizes of its type


_CLUB, _LESSON, _ONE_HAND = _Grid(3, 6, 14.4), _Grid(2, 3, 18), _Grid(2, 4, 10)


class PdfWriter(RecordWriter):
    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        self._pages = pages = Pages(stream, style.paper)
        self._pen, self._width, self._foot = pages.pen, pages.width, pages.foot
        lesson = _ONE_HAND if len(set(style.seats)) == 1 else _LESSON
        self._grid = _CLUB if style.layout is Layout.CLUB else lesson
        self._box_height = (self._foot - TOP) / self._grid.down
        self._y: float = TOP
        self._column = 0
        self._on_page: list[Board] = []
        self._title = ""

    def draw(self, board: Board) -> None:
        story = self.has_story(board)
        if self._column == self._grid.across or (story and self._column):
            self._y += self._box_height
            self._column = 0
        # A little shorter, so that three boards with their auctions fit on a page.
        height = self._box_height * (0.92 if story else 1)
        self._make_room(height)
        self._on_page.append(board)
        width = self._width / self._grid.across
        left = MARGIN + self._column * width
        size = self._box_height / self._grid.lines
        box = Box(self._pen, left, self._y, width, height, size, self.style.points)
        if self._grid is _ONE_HAND:
            box.one_hand(board, self.style.seats[0], board.deal[self.style.seats[0]])
        else:
            analysis, caption = self.style.shows_all, self.caption(board)
            box.diagram(board, self.hands(board), analysis=analysis, caption=caption)
        if story:
            self._story(board, left + width + 18, self._y + height)
        else:
            self._column += 1
        self._note_unprintable(board)

    def finish(self) -> None:
        self._end_page()
        self._pages.save()

    def _story(self, board: Board, left: float, below: float) -> None:
        """The auction goes beside the diagram, and the commentary below both."""
        page = self._pages.number
        room = MARGIN + self._width - left
        rows, notes = wording.auction_rows(board)
        if rows:
            self._row(board, left, list(map(str, wording.AUCTION_COLUMNS)), room, BOLD)
            self._pen.rule(left, self._y + 4, room)
            self._y += 3
        for row in rows:
            self._row(board, left, row, room, REGULAR)
        for paragraph in [wording.outcome(board), *notes]:
            self._paragraph(board, left, paragraph, room)
        if self._pages.number == page:
            self._y = max(self._y, below)
        for paragraph in wording.paragraphs(board):
            self._paragraph(board, MARGIN, paragraph, self._width)
        self._y += 16

    def _row(self, board: Board, left: float, cells: list[str], room: float, font: str) -> None:
        self._next_line(board, 16)
        for place, cell in enumerate(cells):
            self._pen.text(left + place * room / 4, self._y, cell, 11, font=font)

    def _paragraph(self, board: Board, left: float, text: str, room: float) -> None:
        self._y += 4
        for line in wrapped(text, _PROSE_SIZE, room):
            self._next_line(board, _PROSE_LEADING)
            self._pen.text(left, self._y, line, _PROSE_SIZE, room=room)

    def _next_line(self, board: Board, leading: float) -> None:
        self._make_room(leading)
        self._on_page = self._on_page or [board]
        self._y += leading

    def _make_room(self, height: float) -> None:
        if self._y + height > self._foot + 0.01:
            self._end_page()
            self._y = TOP

    def _end_page(self) -> None:
        """The heading comes last, when the page's boards are known."""
        boards, self._on_page = self._on_page, []
        events = list(dict.fromkeys(filter(None, map(self.title, boards))))
        self._title = " · ".join([*events[:2], "…"] if events[2:] else events) or self._title
        subtitle = self.subtitle(boards[0]) if boards else ""
        has_tables = self.style.shows_all and any(board.tricks for board in boards)
        key = "Tables give the tricks that each declarer takes with perfect play by all."
        self._pages.end(self._title or UNTITLED, subtitle, key * has_tables)
        if boards:
            self._note_unprintable(boards[0])

    def _note_unprintable(self, board: Board) -> None:
        if self._pen.unprintable:
            self.lose(board, "has ? for letters that it cannot print, by {}; HTML can show them")
            self._pen.unprintable = False
