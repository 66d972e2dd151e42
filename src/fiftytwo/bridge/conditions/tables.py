"""Tables over the 8,192 holdings and the 560 shapes, made from the readable definitions."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.hand import Shape
from fiftytwo.bridge.holding import FULL_SUIT, Holding
from fiftytwo.bridge.points import OUR_COUNTS, PointCount, cccc, quality
from fiftytwo.errors import FiftyTwoError

Ints = NDArray[np.int64]

HOLDINGS = np.arange(FULL_SUIT + 1, dtype=np.int64)
LENGTHS = np.bitwise_count(HOLDINGS).astype(np.int64)
SHAPES = tuple(
    Shape(spades, hearts, diamonds, 13 - spades - hearts - diamonds)
    for spades in range(14)
    for hearts in range(14 - spades)
    for diamonds in range(14 - spades - hearts)
)
SHAPE_LENGTHS = np.array(SHAPES, dtype=np.int64)


def shape_keys(lengths: Ints) -> Ints:
    """Where the kernel looks up each row of four suit lengths."""
    return (lengths[..., 0] * 14 + lengths[..., 1]) * 14 + lengths[..., 2]


class Table:
    """A named column of whole numbers, worked out when first needed."""

    def __init__(self, name: str, work_out: Callable[[], Any]) -> None:
        self.name = name
        self._work_out = work_out

    @cached_property
    def values(self) -> Ints:
        values = np.asarray(self._work_out())
        if values.dtype.kind not in "biuf" or not (np.abs(values * 1.0) < 2**31).all():
            raise FiftyTwoError(f"{self.name} must give whole numbers of at most 31 bits")
        if (values % 1).any():
            raise FiftyTwoError(
                f"{self.name} gives {values[values % 1 != 0][0]}, but counts are whole numbers; "
                "count in halves or hundredths instead"
            )
        return values.astype(np.int64)


@lru_cache(maxsize=256)
def holding_table(count: PointCount) -> Table:
    # Our own counts treat the two to the seven alike, so one holding in nine serves for all.
    spots = 0b111111 if count in OUR_COUNTS else 0
    if count in OUR_COUNTS and count not in (quality, cccc):  # which alone look below the ten
        spots = 0b11111111

    def work_out() -> Any:
        stand_ins = HOLDINGS & ~spots | (1 << LENGTHS[HOLDINGS & spots]) - 1
        asked = np.flatnonzero(stand_ins == HOLDINGS)
        worths = np.array([count.of_holding(Holding(bits)) for bits in asked.tolist()])
        return worths[np.searchsorted(asked, stand_ins)]

    return Table(count.name, work_out)


@lru_cache(maxsize=256)
def shape_table(name: str, of_shape: Callable[[Shape], int]) -> Table:
    return Table(name, lambda: [of_shape(shape) for shape in SHAPES])


@lru_cache(maxsize=256)
def scale_table(name: str, scale: tuple[int, ...]) -> Table:
    """A count in which each rank has a fixed worth, listed from the ace down."""
    bits = 12 - np.arange(len(scale))
    return Table(name, lambda: (HOLDINGS[:, None] >> bits & 1) @ np.array(scale, np.int64))
