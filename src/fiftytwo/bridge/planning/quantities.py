"""Making quantities, so that equal ones are one dimension however they are written."""

from math import gcd

import numpy as np

from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints
from fiftytwo.bridge.planning.boxes import (
    HANDS_BY_HOLDING,
    HANDS_BY_SHAPE,
    Flags,
    Quantity,
    to_mask,
)
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

MAX_QUANTITY = 255  # the kernel adds quantities up in bytes
# A finer quantity, such as the Four C's, is rounded to about this size if it is not huge.
_ROUNDED_SIZE, MAX_ROUNDED = 160, 1_000_000

Tables = dict[tuple[Seat, Suit], Ints]


class Quantities:
    def __init__(self) -> None:
        self._made: dict[object, Quantity] = {}

    def of(self, tables: Tables, name: str, base: int = 0, step: int = 1) -> Quantity:
        key = tuple((place, table.astype(np.uint8).tobytes()) for place, table in tables.items())
        if key not in self._made:
            self._made[key] = Quantity(_spread(tables), tables, name, base, step)
        return self._made[key]


def largest(tables: Tables) -> int:
    return sum(int(table.max()) for table in tables.values())


def scale(tables: Tables) -> tuple[Tables, int, int]:
    """Tables that count up from zero, and the base and step that give the same sum from them."""
    sign = 1 if next(t[-1] >= t[0] for t in tables.values()) else -1
    starts = {place: int(t.min() if sign > 0 else t.max()) for place, t in tables.items()}
    step = sign * gcd(*(int(np.gcd.reduce(t - starts[place])) for place, t in tables.items()))
    scaled = {place: (table - starts[place]) // step for place, table in tables.items()}
    return scaled, sum(starts.values()), step


def round_down(tables: Tables, allowed: Flags) -> tuple[Tables, Flags, int]:
    """The tables in a larger unit, each total that can come from an allowed one, and the unit."""
    unit = largest(tables) // _ROUNDED_SIZE + 1
    rounded = {place: table // unit for place, table in tables.items()}
    lost = sum(int((table % unit).max()) for table in tables.values())
    starts = unit * np.arange(1 + largest(rounded))
    return rounded, np.array([allowed[start : start + lost + 1].any() for start in starts]), unit


def length_limit(seat: Seat, shapes: Flags) -> dict[Quantity, int]:
    """A limit on the number of a seat's long cards that these shapes meet, if one is tight."""
    best, limit = int(HANDS_BY_SHAPE.sum()) // 4, {}
    for after in range(1, 8):
        totals = np.maximum(SHAPE_LENGTHS - after, 0).sum(axis=1)
        allowed = np.bincount(totals[shapes], minlength=4 * (13 - after) + 1) > 0
        if (hands := int(HANDS_BY_SHAPE @ allowed[totals])) < best:
            tables = {(seat, suit): np.maximum(LENGTHS - after, 0) for suit in Suit}
            best, limit = hands, {Quantities().of(tables, "long cards"): to_mask(allowed)}
    return limit


def _spread(tables: Tables) -> Ints:
    """How often each total would occur if holdings were independent.

    The convolution is written out, since NumPy's rounds differently on different machines.
    """
    chances = np.ones(1)
    for table in tables.values():
        own = np.bincount(table, HANDS_BY_HOLDING) / int(HANDS_BY_HOLDING.sum())
        before, chances = chances, np.zeros(len(chances) + len(own) - 1)
        for value in np.flatnonzero(own):
            chances[value : value + len(before)] += before * own[value]
    return 1 + (chances * 2.0**60).astype(np.int64)
