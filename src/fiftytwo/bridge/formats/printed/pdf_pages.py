"""A PDF's pages: their size, margins, heading and foot."""

from typing import IO

from fiftytwo.bridge.formats.printed.pdf_pen import BOLD, GREY, RIGHT, Pen, width_of
from fiftytwo.bridge.formats.writer import Paper

# In points. Office printers cannot reach the outer 18 or so.
MARGIN, TOP, _BOTTOM = 24, 46, 32
_SIZES = {Paper.A4: (210 * 72 / 25.4, 297 * 72 / 25.4), Paper.LETTER: (612.0, 792.0)}


class Pages:
    """There is room to draw from `TOP` down to `foot`, and for `width` from the `MARGIN`."""

    def __init__(self, stream: IO[bytes], paper: Paper) -> None:
        size = _SIZES[paper]
        self.pen = Pen(stream, size)
        self.width, self.foot = size[0] - 2 * MARGIN, size[1] - _BOTTOM

    @property
    def number(self) -> int:
        return self.pen.canvas.getPageNumber()

    def end(self, title: str, subtitle: str, footnote: str = "") -> None:
        """Head the page, and turn it."""
        pen, right = self.pen, MARGIN + self.width
        if self.number == 1:
            pen.canvas.setTitle(title.encode(errors="replace").decode())
        # When the two are too long for the line, they shrink alike.
        wide, narrow = width_of(title, 14, BOLD), width_of(subtitle, 9)
        share = min(max(wide / (wide + narrow + 1), 0.2), 0.8) if subtitle else 1
        room = self.width - 12 * bool(subtitle)
        pen.text(MARGIN, TOP - 9, title, 14, font=BOLD, room=share * room)
        pen.text(right, TOP - 9, subtitle, 9, align=RIGHT, room=(1 - share) * room)
        pen.text(MARGIN, self.foot + 11, footnote, 7, colour=GREY)
        pen.text(right, self.foot + 11, f"Page {self.number}", 7, colour=GREY, align=RIGHT)
        pen.canvas.showPage()

    def save(self) -> None:
        canvas = self.pen.canvas
        canvas.setCreator("fiftytwo")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.save()
