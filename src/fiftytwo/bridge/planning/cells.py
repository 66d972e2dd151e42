"""The grid of cells: each cell holds the hands of one shape and one count of high-card points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from operator import or_

import numpy as np

from fiftytwo.bridge import points
from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints, holding_table
from fiftytwo.bridge.planning.boxes import Dimension, Flags, to_mask
from fiftytwo.bridge.planning.suits import Floats
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

Interval = tuple[Ints, Ints]  # the least and the greatest value in each cell

_IN_SUIT, _IN_HAND = 11, 41  # the counts of points, from zero
_CLASSES = (_IN_SUIT, 14)  # of holdings, by points and length


@dataclass(eq=False)
class CellOf(Dimension):
    """A seat's cell, given that it is one of the `region`."""

    seat: Seat
    region: int

    @property
    def full(self) -> int:
        return self.region


class Grid:
    """Only the cells that some hand has. A set of them is a bit mask."""

    def __init__(self) -> None:
        self._classes = holding_table(points.hcp).values * 14 + LENGTHS
        self._holdings = np.bincount(self._classes, minlength=_IN_SUIT * 14).reshape(_CLASSES)
        hands = self._hands(list(Suit))
        self.points, self.shapes = np.nonzero(hands)
        self.hands = hands[self.points, self.shapes]
        self.full = (1 << len(self.hands)) - 1

    def _hands(self, suits: Sequence[Suit]) -> Ints:
        """The ways to fill these suits, by their points and the hand's shape."""
        ways = np.zeros((_IN_HAND, len(SHAPE_LENGTHS)), np.int64)
        ways[0] = 1
        for suit in suits:
            before, ways = ways, np.zeros_like(ways)
            for held, own in enumerate(self._holdings[:, SHAPE_LENGTHS[:, suit]]):
                ways[held:] += before[: _IN_HAND - held] * own
        return ways

    @cached_property
    def _cells_by_class(self) -> list[list[int]]:
        found = []
        for suit in Suit:
            others = self._hands([other for other in Suit if other is not suit]) > 0
            lengths = SHAPE_LENGTHS[self.shapes, suit]
            by_length = [to_mask(lengths == length) for length in range(14)]
            # A negative row wraps round to more points than three suits have.
            by_points = (others[self.points - held, self.shapes] for held in range(_IN_SUIT))
            found.append([a & b for a in map(to_mask, by_points) for b in by_length])
        return found

    def with_holding(self, suit: Suit, holdings: Flags) -> int:
        """The cells in which some hand has one of these holdings."""
        classes = np.flatnonzero(np.bincount(self._classes[holdings])).tolist()
        return reduce(or_, (self._cells_by_class[suit][each] for each in classes), 0)

    def interval(self, tables: dict[Suit, Ints]) -> Interval:
        """The range in each cell of a sum of tables over holdings."""
        least, most = np.zeros((2, 4, _IN_SUIT * 14))
        least[:], most[:] = np.inf, np.inf
        for suit in Suit:
            values = tables.get(suit, 0 * LENGTHS) * 1.0
            np.minimum.at(least[suit], self._classes, values)
            np.minimum.at(most[suit], self._classes, -values)
        return _least_sums(least.tobytes()), -_least_sums(most.tobytes())


@cache
def grid() -> Grid:
    return Grid()


@lru_cache(maxsize=64)
def _least_sums(data: bytes) -> Ints:
    """Min-plus convolution, over the points, of each suit's least value for each class."""
    sums: Floats = np.zeros((1, len(SHAPE_LENGTHS)))
    for suit, least in enumerate(np.frombuffer(data).reshape(4, *_CLASSES)):
        before, sums = sums, np.full((len(sums) + _IN_SUIT - 1, len(SHAPE_LENGTHS)), np.inf)
        for held, own in enumerate(least[:, SHAPE_LENGTHS[:, suit]]):
            reached = sums[held : held + len(before)]
            np.minimum(reached, before + own, out=reached)
    return sums[grid().points, grid().shapes].astype(np.int64)
