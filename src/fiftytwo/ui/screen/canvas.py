"""A grid of styled characters that remembers what a click on each would mean."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from fiftytwo.cards import Card


class Spot(NamedTuple):
    """A place on the table, and the card drawn there."""

    place: str
    card: Card | None = None


@dataclass
class Row:
    characters: list[str]
    styles: list[Style]

    def strip(self) -> Strip:
        segments, start = [], 0
        for _, same in groupby(self.styles, id):
            end = start + len(list(same))
            segments.append(Segment("".join(self.characters[start:end]), self.styles[start]))
            start = end
        return Strip(segments, len(self.characters))

    def __str__(self) -> str:
        return "".join(self.characters)


class Canvas:
    """Each character must be one cell wide. What falls outside is dropped."""

    def __init__(self, width: int, height: int, style: Style) -> None:
        self.width, self.height = width, height
        self.rows = [Row([" "] * width, [style] * width) for _ in range(height)]
        self.zones: list[tuple[Region, Spot | str]] = []
        self.overflow = 0  # how far the picture can scroll

    def put(self, x: int, y: int, text: str, style: Style) -> int:
        """Write text, and give the column after it."""
        start = max(x, 0)
        seen = text[start - x : max(self.width - x, 0)]
        if 0 <= y < self.height:
            self.rows[y].characters[start : start + len(seen)] = seen
            self.rows[y].styles[start : start + len(seen)] = [style] * len(seen)
        return x + len(text)

    def fill(self, region: Region, style: Style) -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width, style)

    def claim(self, region: Region, meaning: Spot | str) -> None:
        """Make a click in a region mean a spot, or a key. The last claim wins."""
        self.zones.append((region, meaning))

    def at(self, point: Offset) -> tuple[Region, Spot | str | None]:
        claims = (zone for zone in reversed(self.zones) if zone[0].contains_point(point))
        return next(claims, (Region(), None))

    def __str__(self) -> str:
        return "\n".join(map(str, self.rows))
