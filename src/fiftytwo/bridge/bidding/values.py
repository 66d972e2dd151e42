"""Partial evaluation: what the auction settles is a number, and the rest is a tree on the hand."""

from functools import lru_cache

from fiftytwo.bridge.conditions.simplify import fold, negation, truth
from fiftytwo.bridge.conditions.tree import FALSE, TRUE, Kind, Node, number

Value = Node | int

_KINDS = {"*": Kind.MULTIPLY, "/": Kind.DIVIDE, "%": Kind.REMAINDER}
_OPPOSITES = {">=": "<", "<=": ">", "!=": "=="}


def tree_of(value: Value) -> Node:
    if isinstance(value, Node):
        return value
    return FALSE if value == 0 else TRUE if value == 1 else number(value)


def _value_of(tree: Node) -> Value:
    return int(tree.data) if tree.kind is Kind.NUMBER else tree


def _split(value: Value) -> tuple[Node | None, int]:
    """A term and the number added to it."""
    if not isinstance(value, Node):
        return None, value
    if value.kind is Kind.ADD and value.operands[1].kind is Kind.NUMBER:
        return value.operands[0], value.operands[1].data
    return value, 0


def _plus(term: Node | None, amount: int) -> Node:
    if term is None:
        return number(amount)
    return fold(Kind.ADD, term, number(amount)) if amount else term


@lru_cache(maxsize=65536)
def combined(left: Value, sign: str, right: Value) -> Value:
    """Numbers are gathered at the right, so that `hcp + 12 >= 25` is the tree `hcp >= 13`."""
    if sign in _KINDS:
        return _value_of(fold(_KINDS[sign], tree_of(left), tree_of(right)))
    if sign in _OPPOSITES:
        return negated(combined(left, _OPPOSITES[sign], right))
    (first, a), (second, b) = _split(left), _split(right)
    if sign in "+-":
        if second is not None and (first is not None or sign == "-"):
            first = fold(Kind.ADD if sign == "+" else Kind.SUBTRACT, _plus(first, 0), second)
        return _value_of(_plus(first or second, a + b if sign == "+" else a - b))
    sides = (_plus(first, 0), _plus(second, b - a)) if first else (number(a - b), _plus(second, 0))
    return _value_of(fold(Kind.EQUAL if sign == "==" else Kind.LESS, *sides, data=sign))


@lru_cache(maxsize=16384)
def negated(value: Value) -> Value:
    return _value_of(negation(tree_of(value)))


@lru_cache(maxsize=65536)
def joined(word: str, *parts: Value) -> Value:
    return _value_of(fold(Kind[word.upper()], *map(tree_of, parts)))


@lru_cache(maxsize=4096)
def chosen(test: Value, yes: Value, no: Value) -> Value:
    test, either, other = truth(tree_of(test)), tree_of(yes), tree_of(no)
    if all(0 <= each.bounds[0] <= each.bounds[1] <= 1 for each in (either, other)):
        ways = fold(Kind.AND, test, either), fold(Kind.AND, negation(test), other)
        return _value_of(fold(Kind.OR, *ways))
    return _value_of(fold(Kind.CHOOSE, test, either, other))
