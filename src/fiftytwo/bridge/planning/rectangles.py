"""From boxes that limit cells to boxes that the kernel can sample.

The kernel limits a seat's shape and its points separately, which makes a rectangle of the grid.
Where one rectangle would hold far more than the cells that are wanted, they are cut in two by
points, as in a k-d tree.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import fsum, prod
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.tables import SHAPES, Ints
from fiftytwo.bridge.planning.boxes import (
    Box,
    Flags,
    Quantity,
    ShapeOf,
    overlap,
    to_mask,
    unlimited_seats,
    volume,
)
from fiftytwo.bridge.planning.cells import CellOf, grid

# By the number of seats with no limit: how many times too large the boxes may be before a cut is
# worth the time that it takes to plan one more.
_TOLERATED = (30, 8, 1.5, 1.1, 1.1)
_LEAST_GAIN = 0.15
_SECOND_LIMIT = 0.4  # of the hands, the most that a seat's second quantity may leave


class Axes(NamedTuple):
    """What can be limited in place of a seat's cell: its shape, and quantities fixed by cell."""

    shape: ShapeOf
    quantities: Mapping[Quantity, Ints]


def rectangles(boxes: Sequence[Box], axes: Mapping[CellOf, Axes], most: int) -> list[Box]:
    """At most `most` boxes without cells that hold all these."""

    @cache
    def enclosed(cell: CellOf, mask: int) -> tuple[Box, float]:
        return _enclose(cell.flags(mask), axes[cell])

    def size(box: Box) -> float:
        return volume(box) * prod(enclosed(cell, box[cell])[1] for cell in axes)

    def lowered(box: Box) -> Box | None:
        plain: Box | None = {each: mask for each, mask in box.items() if each not in axes}
        for cell in axes:
            plain = None if plain is None else overlap(plain, enclosed(cell, box[cell])[0])
        return plain

    halves = cache(_halves)
    pieces = [{cell: cell.full for cell in axes} | box for box in boxes]
    while True:
        found = [box for box in map(lowered, pieces) if box is not None]
        total, tolerated = fsum(map(size, pieces)), _TOLERATED[len(unlimited_seats(found))]
        if len(pieces) >= most or total <= tolerated * fsum(map(volume, pieces)):
            return found
        cuts = [
            (at, [box | {cell: half} for half in halves(cell, box[cell])])
            for at, box in enumerate(pieces)
            for cell in axes
        ]
        gains = [size(pieces[at]) - fsum(map(size, two)) for at, two in cuts]
        if max(gains) < _LEAST_GAIN * total:
            return found
        at, two = cuts[gains.index(max(gains))]
        pieces[at : at + 1] = two


def _enclose(wanted: Flags, axes: Axes) -> tuple[Box, float]:
    """Limits that these cells meet, and how many times their hands the limits allow."""
    cells = grid()
    shapes = np.bincount(cells.shapes[wanted], minlength=len(SHAPES)) > 0
    box: Box = {} if shapes.all() else {axes.shape: to_mask(shapes)}
    inside = shapes[cells.shapes]
    totals = {
        quantity: np.bincount(values[wanted], minlength=len(quantity.weights)) > 0
        for quantity, values in axes.quantities.items()
    }
    # Even a loose limit can matter beside the other seats', but a second one must earn its place.
    needed = 1.0
    while totals:
        left = {each: inside & allowed[axes.quantities[each]] for each, allowed in totals.items()}
        hands = {each: int(cells.hands @ flags) for each, flags in left.items()}
        best = min(hands, key=hands.__getitem__)
        if hands[best] >= needed * int(cells.hands @ inside):
            break
        box[best], inside, needed = to_mask(totals.pop(best)), left[best], _SECOND_LIMIT
    return box, int(cells.hands @ inside) / int(cells.hands @ wanted)


def _halves(cell: CellOf, mask: int) -> list[int]:
    """The cells below and above the count of points that leaves the smallest two rectangles."""
    cells = grid()
    hands = np.zeros((cells.points[-1] + 1, len(SHAPES)), np.int64)
    wanted = np.zeros(hands.shape, bool)
    hands[cells.points, cells.shapes] = cells.hands
    wanted[cells.points, cells.shapes] = cell.flags(mask)
    used = np.flatnonzero(wanted.any(axis=1))
    if len(used) < 2:
        return [mask]

    def growing(rows: Ints) -> Ints:
        shapes = np.logical_or.accumulate(wanted[rows])
        sizes: Ints = (np.cumsum(hands[rows], axis=0) * shapes).sum(axis=1)
        return sizes[:-1]

    cut = used[np.argmin(growing(used) + growing(used[::-1])[::-1])]
    below = to_mask(cells.points <= cut)
    return [mask & below, mask & ~below]
