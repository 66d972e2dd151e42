"""Putting text and lines on a PDF page, measured from its top left corner."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from fiftytwo.cards.card import strip_invisible

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
BLACK, GREY, RULE = "#111111", "#666666", "#999999"
RED, PALE, WHITE = "#c4161c", "#e9eee9", "#ffffff"

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


@cache
def load_fonts() -> frozenset[int]:
    """Register the fonts, and return the characters that they have.

    They come with matplotlib, which is not imported, and have the suits and most accents.
    """
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont

    package = find_spec("matplotlib")
    assert package and package.origin
    folder = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf"
    regular, bold = (TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, BOLD))
    pdfmetrics.registerFont(regular)
    pdfmetrics.registerFont(bold)
    return frozenset(regular.face.charToGlyph).intersection(bold.face.charToGlyph)


def width_of(text: str, size: float, font: str = REGULAR) -> float:
    from reportlab.pdfbase import pdfmetrics

    return float(pdfmetrics.stringWidth(text, font, size))


def wrapped(text: str, size: float, width: float) -> Iterator[str]:
    line = ""
    for word in re.findall(r"\S{1,40}", text):
        if line and width_of(f"{line} {word}", size) > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


class Pen:
    def __init__(self, stream: IO[bytes], page: tuple[float, float]) -> None:
        from reportlab.pdfgen.canvas import Canvas

        load_fonts()
        # Without a first font of our own, the file would refer to one that it does not carry.
        self.canvas = Canvas(stream, page, initialFontName=REGULAR)  # type: ignore[arg-type]
        self.unprintable = False
        self._top = page[1]

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        font: str = REGULAR,
        colour: str = BLACK,
        align: float = LEFT,
        room: float = 1000,
    ) -> None:
        """One line on the baseline `y`, with red suits red. It narrows, then shrinks, to fit."""
        text = self._printable(text)
        width = width_of(text, size, font)
        fit = room / width if width > room else 1
        narrowing = max(fit, 0.8)
        line = self.canvas.beginText(x - align * width * fit, self._top - y)
        line.setFont(font, size * fit / narrowing)
        line.setHorizScale(100 * narrowing)
        for piece in filter(None, re.split("([♥♦])", text)):
            line.setFillColor(RED if piece in "♥♦" else colour)
            line.textOut(piece)
        self.canvas.drawText(line)

    def ranks(self, x: float, y: float, faces: list[str], size: float, room: float) -> None:
        """A little space between cards and none within a ten. A long suit is narrowed to fit."""
        gap, tuck = 0.09 * size, -0.1 * size
        width = width_of("".join(faces), size) + gap * len(faces) + tuck * faces.count("10")
        line = self.canvas.beginText(x, self._top - y)
        line.setFont(REGULAR, size)
        line.setFillColor(BLACK)
        line.setHorizScale(min(100, 100 * room / width))
        for piece in filter(None, re.split("(1)", "".join(faces))):
            line.setCharSpace(tuck if piece == "1" else gap)
            line.textOut(piece)
        line.setCharSpace(0)
        self.canvas.drawText(line)

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        self.canvas.setStrokeColor(RULE)
        self.canvas.setLineWidth(0.5)
        self.canvas.rect(x, self._top - y - height, width, height)

    def rule(self, x: float, y: float, width: float) -> None:
        self.frame(x, y, width, 0)

    def polygon(self, corners: list[tuple[float, float]], colour: str) -> None:
        path = self.canvas.beginPath()
        for place, (x, y) in enumerate(corners):
            (path.lineTo if place else path.moveTo)(x, self._top - y)
        self.canvas.setFillColor(colour)
        self.canvas.setStrokeColor(colour)  # a hairline, or seams show between neighbours
        self.canvas.setLineWidth(0.1)
        path.close()
        self.canvas.drawPath(path, fill=1)

    def _printable(self, text: str) -> str:
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", strip_invisible(text))
        # Scripts that run from right to left would come out backwards.
        shown = "".join(
            each
            if ord(each) in load_fonts() and unicodedata.bidirectional(each) not in ("R", "AL")
            else "?"
            for each in text
        )
        self.unprintable |= shown != text
        return shown
