"""How large the cards are and where they lie, for a window of any size."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from fiftytwo.freecell import Position


class _Size(NamedTuple):
    card_width: int
    card_height: int
    pitch: int
    panel_width: int
    least_height: int

    def least_width(self, position: Position) -> int:
        return max(len(position.columns), _USUAL_SLOTS) * self.pitch + 2 + self.panel_width


_SIZES = (
    _Size(15, 9, 18, 30, 54),
    _Size(11, 7, 13, 28, 40),
    _Size(9, 5, 10, 24, 30),
    _Size(7, 3, 9, 24, 0),
    _Size(6, 3, 7, 22, 0),
    _Size(6, 3, 7, 0, 0),
)
LEAST_HEIGHT = 12

_BAR_ROWS = 2  # the message and the keys
_FOUNDATIONS, _USUAL_SLOTS = 4, 8


def least_width(position: Position) -> int:
    return _SIZES[-1].least_width(position)


@dataclass(frozen=True)
class Geometry:
    card_width: int
    card_height: int
    pitch: int
    slots: tuple[Region, ...]  # the cells, then the foundations
    tableau: Region  # the columns, below their numbers
    panel: Region

    @classmethod
    def of(cls, position: Position, width: int, height: int) -> "Geometry":
        size = next(
            s for s in _SIZES if s.least_width(position) <= width and s.least_height <= height
        )
        room = width - size.panel_width
        columns = len(position.columns)
        span = (columns - 1) * size.pitch + size.card_width
        left = (room - span) // 2
        # Without a panel, one more row at the bottom carries its figures.
        bottom = height - _BAR_ROWS - (not size.panel_width)

        slot_height, top = size.card_height, size.card_height + 2 + (height >= 30)
        if max(map(len, position.columns)) > bottom - top:
            slot_height, top = 1, 3  # which leaves 19 rows of 24

        # With more than four cells the top row is wider than the columns, and may pass the panel.
        cells = len(position.cells)
        count = max(cells + _FOUNDATIONS, columns)
        is_wide = count * size.card_width + 4 > room
        row_left, row_span = (left - 1, span + 2) if count == columns else (1, room - 2)
        if is_wide:
            row_span = width - 2
        pitch = min(size.pitch, row_span // count)
        slot_width = min(size.card_width, pitch)
        last = row_left + row_span - slot_width
        xs = [row_left + cell * pitch for cell in range(cells)]
        xs += [last - back * pitch for back in reversed(range(_FOUNDATIONS))]
        panel_top = slot_height + 1 if is_wide else 0
        return cls(
            size.card_width,
            size.card_height,
            size.pitch,
            tuple(Region(x, 1, slot_width, slot_height) for x in xs),
            Region(left, top, span, bottom - top),
            Region(room, panel_top, size.panel_width, bottom - panel_top),
        )

    def column_x(self, index: int) -> int:
        return self.tableau.x + index * self.pitch

    def step(self, cards: int) -> int:
        """How many rows show of each covered card, in a column of so many."""
        fits_spread = 2 * (cards - 1) + self.card_height <= self.tableau.height
        return 2 if self.card_height >= 5 and fits_spread else 1

    def overflow(self, cards: int) -> int:
        """How many cards of a column are out of sight."""
        return max(cards - self.tableau.height, 0)
