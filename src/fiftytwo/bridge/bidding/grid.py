"""What a condition on one hand says about its shape and its high-card points.

Each possible pair of those is a cell, and a set of cells is the bits of one integer. A condition
that looks at honours may hold for only some hands of a cell, so this is three-valued logic: a
condition has the cells where it may hold, and those where it must.
"""

from collections import Counter
from functools import cache, lru_cache, reduce
from math import comb
from operator import and_, or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.bidding.calls import SUITS, suit_of
from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.simplify import apply, fold, simplify
from fiftytwo.bridge.conditions.tables import (
    LENGTHS,
    SHAPE_LENGTHS,
    SHAPES,
    Table,
    holding_table,
    scale_table,
)
from fiftytwo.bridge.conditions.tree import Kind, Node
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.script.vocabulary import ALTERNATE_SCALES, COUNTS
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

Values = NDArray[Any]

# A partner is taken at the word of nineteen hands in twenty: freaks would stretch every range.
_DISREGARDED = 0.05
_NEGLIGIBLE = 1 / 300  # of the likeliest cell's hands


def _cells() -> tuple[Values, Values, Values]:
    """Each cell's shape, points and number of hands, with the likeliest first."""
    suit = np.zeros((14, 11))
    for honours in range(16):
        points = sum(worth for worth in (1, 2, 3, 4) if honours >> worth - 1 & 1)
        for spots in range(10):
            suit[honours.bit_count() + spots, points] += comb(9, spots)
    patterns = [tuple(sorted(shape)) for shape in SHAPES]
    ways = {each: reduce(np.convolve, suit[list(each)]) for each in Counter(patterns)}
    hands = np.array([ways[each] for each in patterns])
    order = np.argsort(-hands, axis=None, kind="stable")[: np.count_nonzero(hands)]
    return *np.divmod(order, hands.shape[1]), hands.ravel()[order]


_SHAPE, _POINTS, _HANDS = _cells()
_LENGTHS = SHAPE_LENGTHS[_SHAPE].T.astype(np.int32)
_WORTH_COUNTING = (-_HANDS).searchsorted(-_HANDS * _NEGLIGIBLE)  # with each as the likeliest
_SHAPE_NUMBERS: dict[tuple[int, ...], int] = {shape: at for at, shape in enumerate(SHAPES)}
_HCP = holding_table(hcp)
EVERY_CELL = (1 << len(_SHAPE)) - 1
CALLER = Seat.NORTH  # whose hand every tree is about, until it is written out for a seat


@cache
def count(name: str, suit: Suit | None = None) -> Node:
    """One of the script language's counts."""
    if name in ALTERNATE_SCALES:
        table = scale_table(name, ALTERNATE_SCALES[name])
        return simplify([functions.looked_up([CALLER], table, suit)])[0]
    return simplify([functions.points([CALLER], COUNTS[name], suit)])[0]


HCP = count("hcp")
SUIT_LENGTHS = simplify(functions.length([CALLER], suit_of(strain)) for strain in SUITS)


def _packed(flags: Values) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _unpacked(cells: int, first: int = len(_SHAPE)) -> Values:
    octets = np.frombuffer(cells.to_bytes(len(_SHAPE) // 8 + 1, "little"), np.uint8)
    return np.unpackbits(octets, count=first, bitorder="little").view(bool)


@lru_cache(maxsize=16384)
def region(condition: Node) -> tuple[int, int]:
    """The cells where a simplified condition may hold, and those where it must."""
    kind, operands = condition.kind, condition.operands
    if kind in (Kind.AND, Kind.OR):
        mays, musts = zip(*map(region, operands), strict=True)
        join = and_ if kind is Kind.AND else or_
        may = reduce(join, mays)
        return may, may if mays == musts else reduce(join, musts)
    if kind is Kind.WITHIN and operands[0].bounds == (0, 1):  # so this is a negation
        may, must = region(operands[0])
        return EVERY_CELL ^ must, EVERY_CELL ^ may
    if kind is Kind.WITHIN:
        value, (start, end) = operands[0], condition.data
    elif kind in (Kind.LESS, Kind.EQUAL):
        value = fold(Kind.SUBTRACT, *operands)
        start, end = (value.bounds[0], -1) if kind is Kind.LESS else (0, 0)
    else:
        value, start, end = condition, 1, 1
    low, high = span(value)
    may = _packed((high >= start) & (low <= end))
    return may, may if low is high else _packed((low >= start) & (high <= end))


@lru_cache(maxsize=512)
def span(value: Node) -> tuple[Values, Values]:
    """The least and the most that a value can be in each cell: one array twice if it is fixed."""
    low, high = _span(value)
    low = low.astype(np.int32)
    return low, low if np.array_equal(low, high) else high.astype(np.int32)


def _span(value: Node) -> tuple[Values, Values]:
    kind, data = value.kind, value.data
    if kind is Kind.LENGTH:
        return _LENGTHS[data[1]], _LENGTHS[data[1]]
    if kind is Kind.SHAPE:
        return data[1].values[_SHAPE], data[1].values[_SHAPE]
    if kind is Kind.HOLDING:
        low, high = _by_length(data[2], 0)[:, _LENGTHS[data[1]]]
        return low, high
    if kind is Kind.HAND:
        # Many counts are high-card points and something for length, which a cell settles.
        plain, beyond = (_by_length(data[1], n)[:, SHAPE_LENGTHS].sum(axis=2) for n in (0, 1))
        plain, beyond = plain[:, _SHAPE], beyond[:, _SHAPE] + _POINTS
        return np.maximum(plain[0], beyond[0]), np.minimum(plain[1], beyond[1])
    if kind in (Kind.AND, Kind.OR, Kind.WITHIN, Kind.LESS, Kind.EQUAL):
        may, must = region(value)
        return _unpacked(must), _unpacked(may)
    spans = [span(each) for each in value.operands]
    if kind is Kind.ADD and value.bounds[1] - value.bounds[0] < 2**31:
        return spans[0][0] + spans[1][0], spans[0][1] + spans[1][1]
    if kind is Kind.SUBTRACT and value.bounds[1] - value.bounds[0] < 2**31:
        return spans[0][0] - spans[1][1], spans[0][1] - spans[1][0]
    if spans and all(low is high for low, high in spans):
        exact = apply(kind, [low.astype(np.int64) for low, _ in spans], data)
        return exact, exact
    return np.full(len(_SHAPE), value.bounds[0]), np.full(len(_SHAPE), value.bounds[1])


@cache
def _by_length(table: Table, less_hcp: int) -> Values:
    values = table.values - less_hcp * _HCP.values
    return np.array([[pick(values[n == LENGTHS]) for n in range(14)] for pick in (np.min, np.max)])


@cache
def _listed(table: Table) -> list[int]:
    return list(table.values.tolist())


class Held(dict[Node, int]):
    """One hand, which gives the value of any length, count or shape."""

    __slots__ = ("_holdings", "_shape")

    def __init__(self, hand: Hand) -> None:
        bits, points = hand.bits, _listed(_HCP)
        s, h, d, c = self._holdings = bits & 8191, bits >> 13 & 8191, bits >> 26 & 8191, bits >> 39
        shape = s.bit_count(), h.bit_count(), d.bit_count(), c.bit_count()
        self._shape = _SHAPE_NUMBERS[shape]
        self.update(zip(SUIT_LENGTHS, shape[::-1], strict=False))
        self[HCP] = points[s] + points[h] + points[d] + points[c]

    def __missing__(self, leaf: Node) -> int:
        if leaf.kind is Kind.NUMBER:
            return int(leaf.data)
        table = _listed(leaf.data[-1])
        if leaf.kind is Kind.HAND:
            value = sum(map(table.__getitem__, self._holdings))
        else:
            value = table[self._shape if leaf.kind is Kind.SHAPE else self._holdings[leaf.data[1]]]
        self[leaf] = value
        return value


Range = tuple[int, int, int]  # the least, the usual and the most


class Picture(dict[Node | int, Range]):
    """The hands that a player may hold, as the others see it. Make one with `picture`.

    It gives any value's 5th, 50th and 95th percentiles.
    """

    __slots__ = ("cells",)

    def __init__(self, cells: int) -> None:
        self.cells = cells

    def __missing__(self, value: Node | int) -> Range:
        if not isinstance(value, Node):
            return value, value, value
        likeliest = (self.cells & -self.cells).bit_length() - 1
        cells = _unpacked(self.cells, _WORTH_COUNTING.item(likeliest)).nonzero()[0]
        if value in _COMMON:
            self.update(zip(_COMMON, _percentiles(_COMMON_CODES, cells, _DISREGARDED), strict=True))
        else:
            low, high = (_ranked(each, cells) for each in span(value))
            self[value] = low[0], (low[1] + high[1]) // 2, high[2]
        return self[value]

    def limits(self, disregarded: float = 0) -> dict[Node, Range]:
        """Of the lengths and points, over all the hands, or all but a share at each end."""
        found = _percentiles(_COMMON_CODES, _unpacked(self.cells).nonzero()[0], disregarded)
        return dict(zip(_COMMON, found, strict=True))


picture = lru_cache(maxsize=16384)(Picture)

# One histogram serves all these values, with a stretch for each.
_COMMON = dict.fromkeys([*SUIT_LENGTHS, HCP, count("total")])
_STRETCH = 64
_COMMON_CODES = np.array(
    [span(value)[0] + _STRETCH * at for at, value in enumerate(_COMMON)]
).T.copy()


def _percentiles(codes: Values, cells: Values, disregarded: float) -> list[Range]:
    """The sums are of whole numbers below 2**53, so they are the same on every machine."""
    columns, hands = codes.shape[1], _HANDS.take(cells)
    so_far = np.bincount(codes.take(cells, 0).ravel(), hands.repeat(columns)).cumsum()
    total = so_far.item(-1) / columns
    shares = (total * disregarded // 1 + 1, total / 2, total - total * disregarded // 1)
    found = so_far.searchsorted([at * total + share for at in range(columns) for share in shares])
    each = iter((found % _STRETCH).tolist())
    return list(zip(each, each, each, strict=True))


def _ranked(values: Values, cells: Values) -> Range:
    order = cells[values[cells].argsort(kind="stable")]
    so_far = _HANDS[order].cumsum()
    shares = so_far[-1] * np.array([_DISREGARDED, 0.5, 1 - _DISREGARDED])
    least, usual, most = values[order[so_far.searchsorted(shares)]].tolist()
    return least, usual, most
