"""From a condition to boxes that hold every deal that meets it."""

from collections.abc import Sequence
from math import gcd, prod
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.simplify import negation
from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints
from fiftytwo.bridge.conditions.tree import LOWEST, Kind, Node
from fiftytwo.bridge.planning.boxes import (
    HANDS_BY_HOLDING,
    HANDS_BY_SHAPE,
    Box,
    Dimension,
    Flags,
    HoldingOf,
    Quantity,
    ShapeOf,
    overlap,
    to_mask,
    union,
)
from fiftytwo.bridge.planning.sums import Cases, Sum, SumReader
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

MAX_QUANTITY = 255  # the kernel adds quantities up in bytes
# A finer quantity, such as the Four C's, is rounded to about this size if it is not huge.
_ROUNDED_SIZE, _MAX_ROUNDED = 160, 1_000_000

# Deeper parts of a condition are left to be tested, which keeps recursion safe.
_MAX_DEPTH = 60
# After this many comparisons of boxes, each further union is one box.
_MAX_COMPARISONS = 150_000

_Tables = dict[tuple[Seat, Suit], Ints]

_FIRST_OF_LENGTH = (1 << np.arange(14)) - 1


class Cover(NamedTuple):
    """Boxes that hold every deal that is wanted. If `exact`, they hold no other."""

    boxes: list[Box]
    exact: bool = True


_EVERYTHING, _NOTHING, _UNKNOWN = Cover([{}]), Cover([]), Cover([{}], exact=False)


def cover(clauses: Sequence[Node], most: int) -> Cover:
    """At most `most` boxes for the deals that meet all these simplified clauses."""
    return _Coverer(most).all_of(clauses, True)


class _Coverer:
    def __init__(self, most: int) -> None:
        self._most = most
        self._comparisons = 0
        self._sums = SumReader()
        self._covers: dict[tuple[Node, bool], Cover] = {}
        self._shapes = [ShapeOf(HANDS_BY_SHAPE, seat) for seat in Seat]
        self._holdings = [[HoldingOf(HANDS_BY_HOLDING, at, suit) for suit in Suit] for at in Seat]
        self._quantities: dict[object, Quantity] = {}
        self._depth = 0

    def cover(self, tree: Node, wanted: bool) -> Cover:
        """The deals on which the tree's truth is `wanted`."""
        if (tree, wanted) not in self._covers:
            self._depth += 1
            too_deep = max(tree.depth, self._depth) > _MAX_DEPTH
            self._covers[tree, wanted] = _UNKNOWN if too_deep else self._find(tree, wanted)
            self._depth -= 1
        return self._covers[tree, wanted]

    def all_of(self, trees: Sequence[Node], wanted: bool) -> Cover:
        return self._intersect([self.cover(tree, wanted) for tree in trees])

    def _find(self, tree: Node, wanted: bool) -> Cover:
        kind, operands = tree.kind, tree.operands
        if kind is Kind.NUMBER:
            return _EVERYTHING if bool(tree.data) == wanted else _NOTHING
        if scope := self._sums.scope(tree):
            flags = (self._sums.values(tree, scope.lengths_only) != 0) == wanted
            if scope.lengths_only or scope.suit is None:
                return _limit(self._shapes[scope.seat], flags)
            return _limit(self._holdings[scope.seat][scope.suit], flags)
        if kind in (Kind.AND, Kind.OR):
            if (kind is Kind.AND) == wanted:
                return self.all_of(operands, wanted)
            return self._unite([self.cover(operand, wanted) for operand in operands])
        if kind is Kind.WITHIN and tree.data == (0, 0):
            return self.cover(operands[0], not wanted)
        if kind is Kind.CHOOSE:
            test, yes, no = operands
            ways = [(test, yes), (negation(test), no)]
            return self._unite(
                [self._intersect([self.cover(a, True), self.cover(b, wanted)]) for a, b in ways]
            )
        if kind is Kind.WITHIN:
            return self._between(self._sums.cases(operands[0]), tree.data[0], tree.data[1], wanted)
        if kind in (Kind.LESS, Kind.EQUAL):
            low, high = (2 * LOWEST, -1) if kind is Kind.LESS else (0, 0)
            return self._between(self._sums.difference(*operands), low, high, wanted)
        return self._between(self._sums.cases(tree), 0, 0, not wanted)

    def _between(self, cases: Cases, low: int, high: int, wanted: bool) -> Cover:
        found = []
        for guard, value in cases:
            limit = self._sum_between(value, low, high, wanted) if value else _UNKNOWN
            found.append(
                self._intersect([self.cover(guard, True), limit]) if limit.boxes else limit
            )
        return self._unite(found)

    def _sum_between(self, value: Sum, low: int, high: int, wanted: bool) -> Cover:
        def allowed(totals: Ints) -> Flags:
            totals = totals + value.constant
            return np.equal((low <= totals) & (totals <= high), wanted)

        tables = value.tables()
        seats = {seat for seat, _ in tables}
        if not any(np.ptp(table) for table in tables.values()):
            total = np.array(sum(table[0] for table in tables.values()))
            return _EVERYTHING if allowed(total) else _NOTHING
        if len(seats) == 1 and all(map(_by_length_alone, tables.values())):
            by_suit = [
                table[_FIRST_OF_LENGTH][SHAPE_LENGTHS[:, suit]]
                for (_, suit), table in tables.items()
            ]
            return _limit(self._shapes[seats.pop()], allowed(np.sum(by_suit, axis=0)))
        if len(tables) == 1:
            [((seat, suit), table)] = tables.items()
            return _limit(self._holdings[seat][suit], allowed(table))

        # Equal quantities must be one dimension however they are written, so scale each alike.
        sign = 1 if next(t[-1] >= t[0] for t in tables.values()) else -1
        starts = {
            place: int(table.min() if sign > 0 else table.max()) for place, table in tables.items()
        }
        steps = (int(np.gcd.reduce(table - starts[place])) for place, table in tables.items())
        step, base = sign * gcd(*steps), sum(starts.values())
        scaled = {place: (table - starts[place]) // step for place, table in tables.items()}
        most = sum(int(table.max()) for table in scaled.values())
        if most > _MAX_ROUNDED:
            return _UNKNOWN
        flags = allowed(base + step * np.arange(most + 1))
        name = str(Sum().plus(value, sign))
        if rounded := most > MAX_QUANTITY:
            unit = most // _ROUNDED_SIZE + 1
            scaled, flags = _round_down(scaled, flags, unit)
            name, step = f"{name}, rounded suit by suit,", step * unit
        key = tuple((place, table.astype(np.uint8).tobytes()) for place, table in scaled.items())
        if key not in self._quantities:
            bell = _bell(scaled, len(flags) - 1)
            self._quantities[key] = Quantity(bell, scaled, name, sign * base, abs(step))
        return _limit(self._quantities[key], flags)._replace(exact=not rounded)

    def _unite(self, covers: Sequence[Cover]) -> Cover:
        boxes = [box for part in covers for box in part.boxes]
        most = self._most if self._comparisons < _MAX_COMPARISONS else 1
        self._comparisons += len(boxes) * min(len(boxes), most)
        merged, exact = union(boxes, most)
        return Cover(merged, exact and all(part.exact for part in covers))

    def _intersect(self, covers: Sequence[Cover]) -> Cover:
        result = _EVERYTHING
        for part in sorted(covers, key=lambda part: len(part.boxes)):
            both = [overlap(mine, other) for mine in result.boxes for other in part.boxes]
            kept = [box for box in both if box is not None]
            if not kept:
                return _NOTHING
            result = self._unite([Cover(kept, result.exact and part.exact)])
        return result


def _limit(dimension: Dimension, flags: Flags) -> Cover:
    if flags.all():
        return _EVERYTHING
    return Cover([{dimension: to_mask(flags)}]) if flags.any() else _NOTHING


def _round_down(tables: _Tables, allowed: Flags, unit: int) -> tuple[_Tables, Flags]:
    """The tables in a larger unit, and each total that can come from an allowed one."""
    rounded = {place: table // unit for place, table in tables.items()}
    lost = sum(int((table % unit).max()) for table in tables.values())
    starts = unit * np.arange(1 + sum(int(table.max()) for table in rounded.values()))
    return rounded, np.array([allowed[start : start + lost + 1].any() for start in starts])


def _by_length_alone(table: Ints) -> bool:
    return bool((table == table[_FIRST_OF_LENGTH][LENGTHS]).all())


def _bell(tables: _Tables, most: int) -> Ints:
    """A bell curve for a quantity, from arithmetic that gives the same result on every machine."""
    hands = int(HANDS_BY_HOLDING.sum())
    means = [int(table @ HANDS_BY_HOLDING) / hands for table in tables.values()]
    squares = [int(table**2 @ HANDS_BY_HOLDING) / hands for table in tables.values()]
    mean, variance = 0.0, 0.01
    for average, square in zip(means, squares, strict=True):
        mean, variance = mean + average, variance + square - average * average
    falls = (1 + (total - mean) * (total - mean) / variance / 16 for total in range(most + 1))
    return np.array([1 + int(2**50 / prod([fall] * 8)) for fall in falls])
