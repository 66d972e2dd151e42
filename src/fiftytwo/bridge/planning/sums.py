"""Reading a numeric expression as a sum of tables, case by case."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge.conditions.simplify import apply, fold, negation, within
from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints, Table
from fiftytwo.bridge.conditions.tree import (
    FALSE,
    HIGHEST,
    LOWEST,
    TRUE,
    Kind,
    Node,
    describe,
    node,
    walk,
)
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

MAX_CASES = 64
MAX_DEPTH = 60  # deeper trees are not read, which keeps recursion safe


class Scope(NamedTuple):
    """What a tree depends on: one seat's holding in a suit, or its shape if `suit` is None."""

    seat: Seat
    suit: Suit | None
    lengths_only: bool


@dataclass(frozen=True)
class Sum:
    """A constant, plus multiples of leaves that look up holdings."""

    constant: int = 0
    terms: dict[Node, int] = field(default_factory=dict)

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        terms = dict(self.terms)
        for leaf, multiple in other.terms.items():
            terms[leaf] = terms.get(leaf, 0) + times * multiple
        kept = {leaf: multiple for leaf, multiple in terms.items() if multiple}
        return Sum(self.constant + times * other.constant, kept)

    def tables(self) -> dict[tuple[Seat, Suit], Ints]:
        tables: dict[tuple[Seat, Suit], Ints] = {}
        for leaf, multiple in self.terms.items():
            values = LENGTHS if leaf.kind is Kind.LENGTH else leaf.data[-1].values
            for suit in Suit if leaf.kind is Kind.HAND else [leaf.data[1]]:
                place = (leaf.data[0], suit)
                tables[place] = tables.get(place, 0) + multiple * values
        return dict(sorted(tables.items()))

    def varies(self) -> bool:
        return any(np.ptp(table) for table in self.tables().values())

    def __str__(self) -> str:
        words = [
            f"{'-' if times < 0 else '+'} {f'{abs(times)} * ' * (abs(times) > 1)}{describe(leaf)}"
            for leaf, times in self.terms.items()
        ]
        return " ".join(words).removeprefix("+ ")


# Exactly one case's guard holds on any deal. A value of None is one that we cannot follow.
Cases = list[tuple[Node, Sum | None]]
_UNKNOWN: Cases = [(TRUE, None)]


class SumReader:
    """Works on simplified trees that are shallow enough for recursion."""

    def __init__(self) -> None:
        self._scopes: dict[Node, Scope | None] = {}
        self._values: dict[tuple[Node, bool], Ints] = {}
        self._cases: dict[Node, Cases] = {}

    def scope(self, tree: Node) -> Scope | None:
        if tree not in self._scopes:
            self._scopes[tree] = self._find_scope(tree)
        return self._scopes[tree]

    def _find_scope(self, tree: Node) -> Scope | None:
        if tree.kind in (Kind.LENGTH, Kind.HOLDING):
            return Scope(tree.data[0], tree.data[1], tree.kind is Kind.LENGTH)
        if tree.kind is Kind.SHAPE:
            return Scope(tree.data[0], None, True)
        found = {self.scope(each) for each in tree.operands if each.kind is not Kind.NUMBER}
        scopes = [scope for scope in found if scope]
        if tree.is_random or None in found or len({scope.seat for scope in scopes}) != 1:
            return None
        lengths_only = all(scope.lengths_only for scope in scopes)
        if len({scope.suit for scope in scopes}) == 1:
            return scopes[0]._replace(lengths_only=lengths_only)
        return Scope(scopes[0].seat, None, True) if lengths_only else None

    def values(self, tree: Node, by_shape: bool) -> Ints:
        """A tree's value for each shape, or for each holding, of its scope."""
        if (tree, by_shape) not in self._values:
            if tree.kind is Kind.NUMBER:
                values = np.array(tree.data, np.int64)
            elif tree.kind is Kind.LENGTH:
                values = SHAPE_LENGTHS[:, tree.data[1]] if by_shape else LENGTHS
            elif not tree.operands:
                values = tree.data[-1].values
            else:
                operands = [self.values(operand, by_shape) for operand in tree.operands]
                values = apply(tree.kind, operands, tree.data)
            if len(self._values) > 1000:  # a long script could fill memory with these
                self._values.clear()
            self._values[tree, by_shape] = values
        return self._values[tree, by_shape]

    def cases(self, tree: Node) -> Cases:
        if tree not in self._cases:
            found = [case for case in self._find_cases(tree) if case[0] is not FALSE]
            self._cases[tree] = found if len(found) <= MAX_CASES else _UNKNOWN
        return self._cases[tree]

    def plain(self, tree: Node) -> Sum | None:
        """The tree as one sum, if it has no cases."""
        adds = (Kind.ADD, Kind.SUBTRACT, Kind.MULTIPLY)
        for term in walk([tree], into=lambda part: part.kind in adds):
            scope = self.scope(term)
            if term.operands and term.kind not in adds and not (scope and scope.suit is not None):
                return None  # without working out cases that nobody wants
        cases = self.cases(tree)
        return cases[0][1] if len(cases) == 1 else None

    def difference(self, left: Node, right: Node) -> Cases:
        return _combine(self.cases(left), self.cases(right), -1)

    def _find_cases(self, tree: Node) -> Cases:
        kind, scope = tree.kind, self.scope(tree)
        if kind is Kind.NUMBER:
            return [(TRUE, Sum(tree.data))]
        if kind in (Kind.LENGTH, Kind.HOLDING, Kind.HAND):
            return [(TRUE, Sum(0, {tree: 1}))]
        if tree.bounds == (LOWEST, HIGHEST) or kind is Kind.RANDOM:  # a sum must not wrap round
            return _UNKNOWN
        if kind in (Kind.ADD, Kind.SUBTRACT):
            left, right = map(self.cases, tree.operands)
            return _combine(left, right, 1 if kind is Kind.ADD else -1)
        if scope and scope.suit is not None:
            table = Table(
                f"[{describe(tree, 2)}]".replace(" ", ""), partial(self.values, tree, False)
            )
            leaf = node(Kind.HOLDING, data=(scope.seat, scope.suit, table))
            return [(TRUE, Sum(0, {leaf: 1}))]
        if scope:
            values = np.unique(self.values(tree, True)).tolist()
            return [(within(tree, value, value), Sum(value)) for value in values]
        if kind is Kind.CHOOSE:
            test, yes, no = tree.operands
            return _guarded(test, self.cases(yes)) + _guarded(negation(test), self.cases(no))
        if kind in (Kind.WITHIN, Kind.LESS, Kind.EQUAL, Kind.AND, Kind.OR):
            return [(tree, Sum(1)), (negation(tree), Sum(0))]
        if kind is Kind.MULTIPLY:
            return self._product(*sorted(tree.operands, key=_spread))
        return self._by_value(tree)

    def _product(self, narrow: Node, wide: Node) -> Cases:
        if _spread(narrow) > MAX_CASES:
            return _UNKNOWN
        return [
            (
                fold(Kind.AND, within(narrow, times, times), guard),
                value and Sum().plus(value, times),
            )
            for times in range(narrow.bounds[0], narrow.bounds[1] + 1)
            for guard, value in self.cases(wide)
        ]

    def _by_value(self, tree: Node) -> Cases:
        """Any other operation, by trying each value of its operands."""
        if prod(map(_spread, tree.operands)) > 2 * MAX_CASES:
            return _UNKNOWN
        guards: defaultdict[int, list[Node]] = defaultdict(list)
        bounds = [operand.bounds for operand in tree.operands]
        for values in product(*(range(low, high + 1) for low, high in bounds)):
            result = int(apply(tree.kind, list(np.array(values)), tree.data))
            guards[result].append(fold(Kind.AND, *map(within, tree.operands, values, values)))
        return [(fold(Kind.OR, *ways), Sum(result)) for result, ways in guards.items()]


def _spread(tree: Node) -> int:
    return tree.bounds[1] - tree.bounds[0] + 1


def _guarded(test: Node, cases: Cases) -> Cases:
    return [(fold(Kind.AND, test, guard), value) for guard, value in cases]


def _combine(left: Cases, right: Cases, sign: int) -> Cases:
    """Each case of one with each of the other. Cases with equal sums become one."""
    if len(left) * len(right) > 8 * MAX_CASES:
        return _UNKNOWN
    merged: dict[object, tuple[list[Node], Sum | None]] = {}
    for (guard, first), (other_guard, second) in product(left, right):
        value = first and second and first.plus(second, sign)
        key = value and (value.constant, frozenset(value.terms.items()))
        merged.setdefault(key, ([], value))[0].append(fold(Kind.AND, guard, other_guard))
    return [(fold(Kind.OR, *guards), value) for guards, value in merged.values()]
