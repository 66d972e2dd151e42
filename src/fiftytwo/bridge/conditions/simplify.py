"""Simplifying a tree without changing its value on any deal.

Here a division by zero gives zero. Whether one is reached is a separate tree; see `effects`.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from fiftytwo.bridge.conditions.double_dummy import Cell
from fiftytwo.bridge.conditions.tree import (
    FALSE,
    HIGHEST,
    LOWEST,
    TRUE,
    Kind,
    Node,
    node,
    number,
    walk,
    wrap,
)

# Flattening a long chain link by link would take quadratic time.
_MOST_FLATTENED = 200


def simplify(roots: Iterable[Node]) -> list[Node]:
    roots = list(roots)
    simple: dict[Node, Node] = {}
    for tree in walk(roots):
        simple[tree] = fold(tree.kind, *(simple[each] for each in tree.operands), data=tree.data)
    return [simple[root] for root in roots]


def fold(kind: Kind, *operands: Node, data: Any = None) -> Node:
    """The simplest node for an operation on simplified operands."""
    if kind is Kind.NUMBER:
        return number(data)
    if kind in (Kind.AND, Kind.OR):
        return _join(kind, operands)
    if operands and kind is not Kind.RANDOM and all(_is_number(each) for each in operands):
        return number(apply(kind, [np.int64(each.data) for each in operands], data))
    if kind is Kind.NOT:
        return within(operands[0], 0, 0)
    if kind is Kind.WITHIN:
        return within(operands[0], *data)
    if kind is Kind.CHOOSE and _is_number(test := truth(operands[0])):
        return operands[1] if test.data else operands[2]
    if kind in (Kind.LESS, Kind.EQUAL):
        return _compare(kind, *(reversed(operands) if data == ">" else operands))
    if kind in (Kind.DIVIDE, Kind.REMAINDER):
        data = None
    return _bounded(node(kind, *operands, data=data))


def within(tree: Node, low: int, high: int) -> Node:
    """Whether `low <= tree <= high`."""
    least, most = tree.bounds
    low, high = max(low, least), min(high, most)
    if low > high:
        return FALSE
    if (low, high) == (least, most):
        return TRUE
    if (least, most, low) == (0, 1, 1):
        return tree
    if tree.kind is Kind.WITHIN:  # so this is its negation
        inner, (start, end) = tree.operands[0], tree.data
        if start == inner.bounds[0]:
            return within(inner, end + 1, HIGHEST)
        if end == inner.bounds[1]:
            return within(inner, LOWEST, start - 1)
    return _bounded(node(Kind.WITHIN, tree, data=(low, high)))


def negation(tree: Node) -> Node:
    return within(tree, 0, 0)


def truth(tree: Node) -> Node:
    """1 where the tree is not zero, else 0."""
    return tree if tree.bounds == (0, 1) else negation(negation(tree))


def apply(kind: Kind, values: Sequence[Any], data: Any) -> Any:
    """An operation's value, on NumPy numbers or arrays."""
    a, b = values[0], values[-1]
    match kind:
        case Kind.TABLE:
            return data.values[np.clip(a, 0, len(data.values) - 1)]
        case Kind.WITHIN:
            return ((data[0] <= a) & (a <= data[1])) * 1
        case Kind.ADD:
            return wrap(a + b)
        case Kind.SUBTRACT:
            return wrap(a - b)
        case Kind.MULTIPLY:
            return wrap(a * b)
        case Kind.DIVIDE | Kind.REMAINDER:
            quotient = np.sign(a) * np.sign(b) * (abs(a) // np.maximum(abs(b), 1))
            return wrap(quotient if kind is Kind.DIVIDE else (a - quotient * b) * (b != 0))
        case Kind.LESS:
            return (a > b if data == ">" else a < b) * 1
        case Kind.EQUAL:
            return (a == b) * 1
        case Kind.NOT:
            return (a == 0) * 1
        case Kind.AND:
            return reduce(np.logical_and, values) * 1
        case Kind.OR:
            return reduce(np.logical_or, values) * 1
        case Kind.CHOOSE:
            return np.where(a, values[1], b)
    raise AssertionError(f"{kind} depends on more than its operands")


def _is_number(tree: Node) -> bool:
    return tree.kind is Kind.NUMBER


def _compare(kind: Kind, left: Node, right: Node) -> Node:
    strict = kind is Kind.LESS
    if _is_number(right):
        return within(left, LOWEST if strict else right.data, right.data - strict)
    if _is_number(left):
        return within(right, left.data + strict, HIGHEST if strict else left.data)
    return _bounded(node(kind, left, right, data="<" if strict else None))


def _join(kind: Kind, operands: Sequence[Node]) -> Node:
    decisive, neutral = (FALSE, TRUE) if kind is Kind.AND else (TRUE, FALSE)
    parts: dict[tuple[Node, bool], Node] = {}
    for operand in map(truth, operands):
        flatten = operand.kind is kind and len(operand.operands) < _MOST_FLATTENED
        for part in operand.operands if flatten else [operand]:
            key = (part, False)
            if kind is Kind.AND and part.kind is Kind.WITHIN:
                # Two bounds on one value become one test.
                key = (part.operands[0], True)
                if key in parts:
                    (low, high), (start, end) = parts[key].data, part.data
                    part = within(part.operands[0], max(low, start), min(high, end))
            if part is decisive:
                return decisive
            if part is not neutral:
                parts[key] = part
    if len(parts) < 2:
        return next(iter(parts.values()), neutral)
    return _bounded(node(kind, *parts.values()))


def _bounded(tree: Node) -> Node:
    low, high = _bounds(tree)
    # Bounds past 32 bits mean that the value can wrap round to anything.
    tree.bounds = (low, high) if low >= LOWEST and high <= HIGHEST else (LOWEST, HIGHEST)
    return number(low) if low == high else tree


def _bounds(tree: Node) -> tuple[int, int]:
    ranges = [operand.bounds for operand in tree.operands]
    match tree.kind:
        case Kind.LENGTH:
            return 0, 13
        case Kind.HOLDING | Kind.SHAPE | Kind.HAND | Kind.TABLE:
            values = (tree.data if tree.kind is Kind.TABLE else tree.data[-1]).values
            suits = 4 if tree.kind is Kind.HAND else 1
            return suits * int(values.min()), suits * int(values.max())
        case Kind.INPUT:
            return (0, 13) if isinstance(tree.data, Cell) else (-7600, 7600)
        case Kind.BRANCH:
            return LOWEST, HIGHEST
        case Kind.RANDOM:
            return min(0, ranges[0][0] + 1), max(0, ranges[0][1] - 1)
        case Kind.ADD:
            return ranges[0][0] + ranges[1][0], ranges[0][1] + ranges[1][1]
        case Kind.SUBTRACT:
            return ranges[0][0] - ranges[1][1], ranges[0][1] - ranges[1][0]
        case Kind.MULTIPLY:
            corners = [a * b for a in ranges[0] for b in ranges[1]]
            return min(corners), max(corners)
        case Kind.DIVIDE | Kind.REMAINDER:
            size = max(map(abs, ranges[0]))
            return (0 if ranges[0][0] >= 0 and ranges[1][0] >= 0 else -size), size
        case Kind.CHOOSE:
            return min(ranges[1][0], ranges[2][0]), max(ranges[1][1], ranges[2][1])
    return 0, 1
