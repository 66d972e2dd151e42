"""Projecting a condition on one hand onto the grid of shapes and points.

This is abstract interpretation. In each cell a number is an interval and a truth is three-valued,
so the work grows with the size of the tree and not with its number of alternatives.
"""

from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.simplify import apply
from fiftytwo.bridge.conditions.tree import HIGHEST, LOWEST, Kind, Node, walk
from fiftytwo.bridge.planning.boxes import to_flags, to_mask
from fiftytwo.bridge.planning.cells import Interval, grid
from fiftytwo.bridge.planning.sums import MAX_DEPTH, Scope, SumReader
from fiftytwo.cards import Suit

_TESTS = (Kind.AND, Kind.OR, Kind.WITHIN, Kind.LESS, Kind.EQUAL)
_MAX_INTERVALS = 400  # each takes a fifth of a megabyte


class Truth(NamedTuple):
    """The cells in which a test may pass, and those in which it may fail."""

    passes: int
    fails: int

    def negated(self) -> "Truth":
        return Truth(self.fails, self.passes)


class Projector:
    """Works on simplified trees, each of which looks at one seat only."""

    def __init__(self, sums: SumReader) -> None:
        self._sums = sums
        self._truths: dict[Node, Truth] = {}
        self._intervals: dict[Node, Interval] = {}

    def truth(self, root: Node) -> Truth:
        def is_new(tree: Node) -> bool:
            return not (tree in self._truths or tree in self._intervals or self._scope(tree))

        # Operands come first, so that recursion stays shallow however deep the tree.
        for tree in filter(is_new, walk([root], into=is_new)):
            (self._truth if tree.kind in _TESTS else self._interval)(tree)
        return self._truth(root)

    def _scope(self, tree: Node) -> Scope | None:
        return self._sums.scope(tree) if tree.depth <= MAX_DEPTH else None

    def _truth(self, tree: Node) -> Truth:
        if tree not in self._truths:
            self._truths[tree] = self._find_truth(tree)
        return self._truths[tree]

    def _find_truth(self, tree: Node) -> Truth:
        kind, cells = tree.kind, grid()
        if scope := self._scope(tree):
            flags = self._sums.values(tree, scope.lengths_only) != 0
            if scope.lengths_only or scope.suit is None:
                passes = to_mask(flags[cells.shapes])
                return Truth(passes, cells.full ^ passes)
            return Truth(*(cells.with_holding(scope.suit, each) for each in (flags, ~flags)))
        if kind in (Kind.AND, Kind.OR):
            passing, failing = zip(*map(self._truth, tree.operands), strict=True)
            one, other = (and_, or_) if kind is Kind.AND else (or_, and_)
            return Truth(reduce(one, passing), reduce(other, failing))
        if kind is Kind.WITHIN and tree.data == (0, 0):
            return self._truth(tree.operands[0]).negated()
        if kind is Kind.WITHIN:
            return _between(self._interval(tree.operands[0]), *tree.data)
        if kind in (Kind.LESS, Kind.EQUAL):
            (a, b), (c, d) = map(self._interval, tree.operands)
            low, high = (2 * LOWEST, -1) if kind is Kind.LESS else (0, 0)
            return _between((a - d, b - c), low, high)
        return _between(self._interval(tree), 0, 0).negated()

    def _interval(self, tree: Node) -> Interval:
        if tree not in self._intervals:
            if tree.kind is Kind.NUMBER or len(self._intervals) >= _MAX_INTERVALS:
                return _anything(tree)
            self._intervals[tree] = self._find_interval(tree)
        return self._intervals[tree]

    def _find_interval(self, tree: Node) -> Interval:
        cells = grid()
        if scope := self._scope(tree):
            values = self._sums.values(tree, scope.lengths_only)
            if scope.lengths_only or scope.suit is None:
                return (values[cells.shapes],) * 2
            return cells.interval({scope.suit: values})
        if tree.bounds == (LOWEST, HIGHEST):  # it may wrap round
            return _anything(tree)
        if tree.kind is Kind.HAND:
            return cells.interval(dict.fromkeys(Suit, tree.data[1].values))
        if tree.kind in _TESTS:
            passes, fails = (to_flags(each, len(cells.hands)) for each in self._truth(tree))
            return ~fails * 1, passes * 1
        return self._arithmetic(tree)

    def _arithmetic(self, tree: Node) -> Interval:
        if tree.kind is Kind.CHOOSE:
            test, yes, no = tree.operands
            passes, fails = (to_flags(each, len(grid().hands)) for each in self._truth(test))
            (a, b), (c, d) = self._interval(yes), self._interval(no)
            return (
                np.minimum(np.where(passes, a, c), np.where(fails, c, a)),
                np.maximum(np.where(passes, b, d), np.where(fails, d, b)),
            )
        operands = [self._interval(operand) for operand in tree.operands]
        (a, b), (c, d) = operands[0], operands[-1]
        if tree.kind is Kind.ADD:
            return a + c, b + d
        if tree.kind is Kind.SUBTRACT:
            return a - d, b - c
        if tree.kind is Kind.MULTIPLY:
            corners = np.array([a * c, a * d, b * c, b * d])
            return corners.min(axis=0), corners.max(axis=0)
        known, value = (a == b) & (c == d), apply(tree.kind, [a, c], tree.data)
        return np.where(known, value, tree.bounds[0]), np.where(known, value, tree.bounds[1])


def _anything(tree: Node) -> Interval:
    low, high = (np.broadcast_to(np.int64(bound), len(grid().hands)) for bound in tree.bounds)
    return low, high


def _between(interval: Interval, low: int, high: int) -> Truth:
    least, most = interval
    return Truth(to_mask((most >= low) & (least <= high)), to_mask((least < low) | (most > high)))
