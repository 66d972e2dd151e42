"""From boxes that limit cells to boxes that the kernel can sample.

The kernel limits a seat's shape and its points separately, which makes a rectangle of the grid.
Where one rectangle would hold far more than the cells that are wanted, they are cut in two by
points, as in a k-d tree. So is a box that allows only the two ends of a quantity.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from math import fsum, prod

import numpy as np

from fiftytwo.bridge.conditions.tables import SHAPES, Ints
from fiftytwo.bridge.planning.axes import Axis, sloping_axes
from fiftytwo.bridge.planning.boxes import (
    Box,
    Dimension,
    Flags,
    Quantity,
    ShapeOf,
    overlap,
    to_flags,
    to_mask,
    unlimited_seats,
    volume,
)
from fiftytwo.bridge.planning.cells import CellOf, grid
from fiftytwo.bridge.planning.quantities import Quantities

# By the number of seats with no limit: how many times too large the boxes may be before a cut is
# worth the time that it takes to plan one more.
_TOLERATED = (30, 8, 1.5, 1.1, 1.1)
_LEAST_GAIN = 0.3  # of a box of average size
_LOOSE = 1.5  # times too many hands, beyond which a sloping axis is looked for
_MOST_LIMITS = 2
_SECOND_LIMIT = 0.4  # of the hands, the most that a seat's second quantity may leave


class Encloser:
    """Limits one seat's shape and quantities in place of its cell."""

    def __init__(self, shape: ShapeOf, axes: Iterable[Axis], quantities: Quantities) -> None:
        self._shape, self._axes, self._quantities = shape, list(axes), quantities
        self._found: dict[int, tuple[Box, float]] = {}

    @cached_property
    def _sloping(self) -> list[Axis]:
        return list(sloping_axes(self._shape.seat))

    def __call__(self, mask: int) -> tuple[Box, float]:
        """Limits that these cells meet, and how many times their hands the limits allow."""
        if mask not in self._found:
            wanted = to_flags(mask, len(grid().hands))
            box, excess = self._enclose(wanted, self._axes, _SECOND_LIMIT)
            if excess > _LOOSE:
                sloped = self._enclose(wanted, [*self._axes, *self._sloping], 1 / _LOOSE)
                box, excess = sloped if sloped[1] * _LOOSE < excess else (box, excess)
            self._found[mask] = box, excess
        return self._found[mask]

    def _enclose(self, wanted: Flags, axes: Sequence[Axis], second: float) -> tuple[Box, float]:
        cells = grid()
        shapes = np.bincount(cells.shapes[wanted], minlength=len(SHAPES)) > 0
        box: Box = {} if shapes.all() else {self._shape: to_mask(shapes)}
        inside = cells.hands * shapes[cells.shapes]
        totals = [np.bincount(axis.values[wanted], minlength=256) > 0 for axis in axes]
        ranges = [to_flags(_filled(to_mask(each)), 256) for each in totals]
        kept = [own[axis.values] for own, axis in zip(ranges, axes, strict=True)]
        hands = [int(inside @ flags) for flags in kept]
        # Even a loose limit can matter beside the other seats', but a second must earn its place.
        for _ in range(_MOST_LIMITS):
            best = hands.index(min(hands))
            quantity, inside = axes[best].quantity(self._quantities), inside * kept[best]
            if not totals[best][axes[best].values[shapes[cells.shapes]]].all():
                box[quantity] = to_mask(totals[best])
            hands = [int(inside @ flags) for flags in kept]
            if min(hands) >= second * int(inside.sum()):
                break
        return box, int(inside.sum()) / int(cells.hands @ wanted)


def rectangles(boxes: Sequence[Box], enclosers: Mapping[CellOf, Encloser], most: int) -> list[Box]:
    """At most `most` boxes without cells that hold all these."""

    def size(box: Box) -> float:
        excess = prod(enclose(box[cell])[1] for cell, enclose in enclosers.items())
        return excess * prod(
            each.share(_filled(mask) if isinstance(each, Quantity) else mask)
            for each, mask in box.items()
        )

    def lowered(box: Box) -> Box | None:
        plain: Box | None = {each: mask for each, mask in box.items() if each not in enclosers}
        for cell, enclose in enclosers.items():
            plain = None if plain is None else overlap(plain, enclose(box[cell])[0])
        return plain

    halves = cache(_halves)
    pieces = [{cell: cell.full for cell in enclosers} | box for box in boxes]
    while True:
        found = [box for box in map(lowered, pieces) if box is not None]
        total, tolerated = fsum(map(size, pieces)), _TOLERATED[len(unlimited_seats(found))]
        if len(pieces) >= most or total <= tolerated * fsum(map(volume, pieces)):
            return found
        cuts = [
            (at, [box | {each: half} for half in halves(each, mask)])
            for at, box in enumerate(pieces)
            for each, mask in box.items()
        ]
        gains = [size(pieces[at]) - fsum(map(size, two)) for at, two in cuts]
        if max(gains, default=0) <= _LEAST_GAIN * total / len(pieces):
            return found
        at, two = cuts[gains.index(max(gains))]
        pieces[at : at + 1] = two


def _filled(totals: int) -> int:
    """Without its gaps. Tilting draws a quantity towards its range, but cannot skip those."""
    return (1 << totals.bit_length()) - (totals & -totals)


def _halves(dimension: Dimension, mask: int) -> list[int]:
    if isinstance(dimension, CellOf):
        return _halve_cells(dimension, mask)
    if not isinstance(dimension, Quantity):
        return [mask]
    gaps = dimension.weights * dimension.flags(_filled(mask) ^ mask)
    below = mask & (1 << int(gaps.argmax())) - 1
    return [below, mask ^ below] if below else [mask]


def _halve_cells(cell: CellOf, mask: int) -> list[int]:
    """The cells below and above the count of points that leaves the smallest two rectangles."""
    cells = grid()
    hands = np.zeros((cells.points[-1] + 1, len(SHAPES)), np.int64)
    wanted = np.zeros(hands.shape, bool)
    hands[cells.points, cells.shapes] = cells.hands
    wanted[cells.points, cells.shapes] = cell.flags(mask)
    used = np.flatnonzero(wanted.any(axis=1))
    if len(used) < 2:
        return [mask]

    up_to = np.cumsum(hands, axis=0)

    def growing(rows: Ints) -> Ints:
        low, high = np.minimum(rows, rows[0]), np.maximum(rows, rows[0])
        shapes = np.logical_or.accumulate(wanted[rows])
        sizes: Ints = ((up_to[high] - up_to[low] + hands[low]) * shapes).sum(axis=1)
        return sizes[:-1]

    cut = used[np.argmin(growing(used) + growing(used[::-1])[::-1])]
    below = to_mask(cells.points <= cut)
    return [mask & below, mask & ~below]
