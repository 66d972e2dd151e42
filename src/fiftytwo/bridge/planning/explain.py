"""A plan's boxes in words."""

from collections.abc import Iterator, Sequence

import numpy as np

from fiftytwo.bridge.conditions.tables import HOLDINGS, SHAPE_LENGTHS, Ints
from fiftytwo.bridge.holding import Holding
from fiftytwo.bridge.planning.boxes import (
    SIDE_LENGTHS,
    Box,
    HoldingOf,
    LengthsOf,
    Quantity,
    ShapeOf,
)
from fiftytwo.cards import Suit


def describe_box(box: Box) -> Iterator[str]:
    """A line for each limit."""
    for dimension, mask in box.items():
        allowed = dimension.flags(mask)
        if isinstance(dimension, ShapeOf):
            detail = _lengths(SHAPE_LENGTHS[allowed])
            yield f"{dimension.seat} has {allowed.sum()} of the 560 shapes{detail}"
        elif isinstance(dimension, LengthsOf):
            side, detail = " and ".join(map(str, dimension.seats)), _lengths(SIDE_LENGTHS[allowed])
            yield f"{side} have {allowed.sum():,} of the {len(allowed):,} joint shapes{detail}"
        elif isinstance(dimension, HoldingOf):
            held = Holding(int(np.bitwise_and.reduce(HOLDINGS[allowed])))
            suit = dimension.suit.name.lower()
            if allowed.sum() << len(held) == len(HOLDINGS):
                yield f"{dimension.seat} has {held} in {suit}"
            else:
                yield f"{dimension.seat} has {allowed.sum():,} of the 8,192 holdings in {suit}"
        elif isinstance(dimension, Quantity):
            totals = (dimension.base + dimension.step * np.flatnonzero(allowed)).tolist()
            words = _ranges(totals, dimension.step, endless=bool(allowed[-1]))
            yield f"{dimension.name} is {words}"


def _lengths(lengths: Ints) -> str:
    limits = [
        f"{suit.name.lower()} {_ranges(used)}"
        for suit in Suit
        if len(used := np.unique(lengths[:, suit]).tolist()) < 10
    ]
    return f" ({'; '.join(limits)})" if limits else ""


def _ranges(values: Sequence[int], step: int = 1, *, endless: bool = False) -> str:
    starts = [value for value in values if value - step not in values]
    ends = [value for value in values if value + step not in values]
    words = [str(a) if a == b else f"{a} to {b}" for a, b in zip(starts, ends, strict=True)]
    if endless:
        words[-1] = f"{starts[-1]} or more"
    return ", ".join(words)
