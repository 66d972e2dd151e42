"""Alternatives that each ask for some holdings, as one box that counts such holdings.

"A singleton king somewhere" is four boxes, and the same of every seat is 256. But it is also one
quantity a seat, the number of its singleton kings, which must be at least 1.
"""

from collections.abc import Sequence
from functools import reduce
from math import fsum

import numpy as np

from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS
from fiftytwo.bridge.planning.boxes import Box, HoldingOf, ShapeOf, hull, to_mask, volume
from fiftytwo.bridge.planning.cells import CellOf, grid
from fiftytwo.bridge.planning.quantities import Quantities

_COMMON = 0.5  # a holding this likely is not worth counting
_MOST_GROWTH = 4


def by_counting(boxes: Sequence[Box], quantities: Quantities) -> Box | None:
    """One box that holds all these, if counting their rarest holdings keeps it small."""
    merged = reduce(hull, boxes)
    asked = [_rare_holdings(box, merged) for box in boxes]
    needed = min(map(len, asked))
    if not needed:
        return None
    counted: dict[HoldingOf, int] = {}
    volumes, long_enough = [], []
    for box, holdings in zip(boxes, asked, strict=True):
        own, lengths_share = volume(box), 1.0
        for holding in holdings[:needed]:
            lengths = _lengths(box, holding)
            mask = box[holding] & lengths
            counted[holding] = counted.get(holding, 0) | mask
            # The box's volume already allows for the lengths.
            own *= holding.share(mask) / holding.share(lengths) / holding.share(box[holding])
            lengths_share *= holding.share(lengths)
        volumes.append(own)
        long_enough.append(lengths_share)

    places = sorted(counted, key=lambda holding: (holding.seat, holding.suit))
    seats = " and ".join(dict.fromkeys(str(place.seat) for place in places))
    count = quantities.of(
        {(place.seat, place.suit): place.flags(counted[place]) * 1 for place in places},
        f"the number of the holdings asked of {seats}",
    )
    enough = count.full >> needed << needed
    chance = min(1, count.share(enough) / min(1, fsum(long_enough)))
    if not enough or volume(merged) * chance > _MOST_GROWTH * fsum(volumes):
        return None
    return merged | {count: enough & merged.get(count, enough)}


def _rare_holdings(box: Box, kept: Box) -> list[HoldingOf]:
    """Rarest first, and only those that the hull would lose."""
    lost = (each for each in box if isinstance(each, HoldingOf) and each not in kept)
    rare = (each for each in lost if each.share(box[each]) < _COMMON)
    return sorted(rare, key=lambda each: each.share(box[each]))


def _lengths(box: Box, holding: HoldingOf) -> int:
    """The holdings whose lengths the box's shapes allow."""
    for dimension, mask in box.items():
        if isinstance(dimension, ShapeOf | CellOf) and dimension.seat is holding.seat:
            flags = dimension.flags(mask)
            shapes = grid().shapes[flags] if isinstance(dimension, CellOf) else flags
            allowed = np.bincount(SHAPE_LENGTHS[shapes, holding.suit], minlength=14) > 0
            return to_mask(allowed[LENGTHS])
    return holding.full
