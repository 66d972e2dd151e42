"""From a condition to boxes that hold every deal that meets it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.simplify import negation
from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints
from fiftytwo.bridge.conditions.tree import LOWEST, Kind, Node
from fiftytwo.bridge.planning.boxes import (
    HANDS_BY_HOLDING,
    HANDS_BY_SHAPE,
    SIDE_LENGTHS,
    SIDES_BY_LENGTHS,
    Box,
    Dimension,
    Flags,
    HoldingOf,
    LengthsOf,
    ShapeOf,
    overlap,
    to_mask,
    union,
)
from fiftytwo.bridge.planning.extremes import without_extremes
from fiftytwo.bridge.planning.quantities import (
    MAX_QUANTITY,
    MAX_ROUNDED,
    Quantities,
    Tables,
    largest,
    round_down,
    scale,
)
from fiftytwo.bridge.planning.sums import MAX_DEPTH, Cases, Sum, SumReader
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

COMPARISONS = (Kind.WITHIN, Kind.LESS, Kind.EQUAL)

# After this many comparisons of boxes, each further union is one box.
_MAX_COMPARISONS = 150_000

_SIDES = ((Seat.NORTH, Seat.SOUTH), (Seat.EAST, Seat.WEST))
_FIRST_OF_LENGTH = (1 << np.arange(14)) - 1


class Cover(NamedTuple):
    """Boxes that hold every deal that is wanted. If `exact`, they hold no other."""

    boxes: list[Box]
    exact: bool = True


EVERYTHING, NOTHING, _UNKNOWN = Cover([{}]), Cover([]), Cover([{}], exact=False)


def cover(clauses: Sequence[Node], most: int) -> Cover:
    """At most `most` boxes for the deals that meet all these simplified clauses."""
    return Coverer(most).all_of(clauses, True)


class Coverer:
    def __init__(self, most: int) -> None:
        self._most = most
        self._effort = _MAX_COMPARISONS
        self._sums = SumReader()
        self._covers: dict[tuple[Node, bool], Cover] = {}
        self._shapes = [ShapeOf(HANDS_BY_SHAPE, seat) for seat in Seat]
        self._holdings = [[HoldingOf(HANDS_BY_HOLDING, at, suit) for suit in Suit] for at in Seat]
        self._sides = [LengthsOf(SIDES_BY_LENGTHS, seats) for seats in _SIDES]
        self._quantities = Quantities()
        self._depth = 0

    def cover(self, tree: Node, wanted: bool) -> Cover:
        """The deals on which the tree's truth is `wanted`."""
        if (tree, wanted) not in self._covers:
            self._depth += 1
            too_deep = max(tree.depth, self._depth) > MAX_DEPTH
            self._covers[tree, wanted] = _UNKNOWN if too_deep else self._find(tree, wanted)
            self._depth -= 1
        return self._covers[tree, wanted]

    def all_of(self, trees: Sequence[Node], wanted: bool) -> Cover:
        return self._intersect([self.cover(tree, wanted) for tree in trees])

    def _find(self, tree: Node, wanted: bool) -> Cover:
        kind, operands = tree.kind, tree.operands
        if kind is Kind.NUMBER:
            return EVERYTHING if bool(tree.data) == wanted else NOTHING
        if scope := self._sums.scope(tree):
            flags = (self._sums.values(tree, scope.lengths_only) != 0) == wanted
            if scope.lengths_only or scope.suit is None:
                return _limit(self._shapes[scope.seat], flags)
            return _limit(self._holdings[scope.seat][scope.suit], flags)
        if kind in (Kind.AND, Kind.OR):
            if (kind is Kind.AND) == wanted:
                return self.all_of(operands, wanted)
            return self._either([self.cover(operand, wanted) for operand in operands])
        if kind in COMPARISONS and (plain := without_extremes(tree)):
            return self.cover(plain, wanted)
        if kind is Kind.WITHIN and tree.data == (0, 0):
            return self.cover(operands[0], not wanted)
        if kind is Kind.CHOOSE:
            test, yes, no = operands
            ways = [(test, yes), (negation(test), no)]
            return self._either(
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
        return self._either(found)

    def _sum_between(self, value: Sum, low: int, high: int, wanted: bool) -> Cover:
        def allowed(totals: Ints) -> Flags:
            totals = totals + value.constant
            return np.equal((low <= totals) & (totals <= high), wanted)

        tables = value.tables()
        seats = {seat for seat, _ in tables}
        if not any(np.ptp(table) for table in tables.values()):
            total = np.array(sum(table[0] for table in tables.values()))
            return EVERYTHING if allowed(total) else NOTHING
        if len(seats) == 1 and all(map(_by_length_alone, tables.values())):
            by_suit = [
                table[_FIRST_OF_LENGTH][SHAPE_LENGTHS[:, suit]]
                for (_, suit), table in tables.items()
            ]
            return _limit(self._shapes[seats.pop()], allowed(np.sum(by_suit, axis=0)))
        if len(tables) == 1:
            [((seat, suit), table)] = tables.items()
            return _limit(self._holdings[seat][suit], allowed(table))

        if by_side := _by_side(tables):
            side = self._sides[0 if seats & set(_SIDES[0]) else 1]
            ours, theirs = by_side if side is self._sides[0] else by_side[::-1]
            empty = sum(int(table[0]) for table in tables.values())
            return _limit(side, allowed(SIDE_LENGTHS @ ours + (13 - SIDE_LENGTHS) @ theirs + empty))

        scaled, base, step = scale(tables)
        if largest(scaled) > MAX_ROUNDED:
            return _UNKNOWN
        flags = allowed(base + step * np.arange(largest(scaled) + 1))
        sign = 1 if step > 0 else -1
        name = str(Sum().plus(value, sign))
        if rounded := largest(scaled) > MAX_QUANTITY:
            scaled, flags, unit = round_down(scaled, flags)
            name, step = f"{name}, rounded suit by suit,", step * unit
        quantity = self._quantities.of(scaled, name, sign * base, abs(step))
        return _limit(quantity, flags)._replace(exact=not rounded)

    def _either(self, covers: Sequence[Cover]) -> Cover:
        """The cover of some alternatives."""
        return self._unite(covers)

    def _unite(self, covers: Sequence[Cover]) -> Cover:
        boxes = [box for part in covers for box in part.boxes]
        most = self._most if self._effort > 0 else 1
        self._effort -= len(boxes) * min(len(boxes), most)
        merged, exact = union(boxes, most)
        return Cover(merged, exact and all(part.exact for part in covers))

    def _intersect(self, covers: Sequence[Cover]) -> Cover:
        result = EVERYTHING
        for part in sorted(covers, key=lambda part: len(part.boxes)):
            both = [overlap(mine, other) for mine in result.boxes for other in part.boxes]
            kept = [box for box in both if box is not None]
            if not kept:
                return NOTHING
            result = self._unite([Cover(kept, result.exact and part.exact)])
        return result


def _limit(dimension: Dimension, flags: Flags) -> Cover:
    if flags.all():
        return EVERYTHING
    return Cover([{dimension: to_mask(flags)}]) if flags.any() else NOTHING


def _by_length_alone(table: Ints) -> bool:
    return bool((table == table[_FIRST_OF_LENGTH][LENGTHS]).all())


def _by_side(tables: Tables) -> list[Ints] | None:
    """What a card of each suit adds for each side, if it is all the same which partner has it."""
    worth = np.zeros((4, 4), np.int64)
    for place, table in tables.items():
        worth[place] = table[1] - table[0]
        if (table != table[0] + worth[place] * LENGTHS).any():
            return None
    if any((worth[one] != worth[partner]).any() for one, partner in _SIDES):
        return None
    return [worth[one] for one, _ in _SIDES]
