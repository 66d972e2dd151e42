"""Maxima and minima written with `? :`, and comparisons of them as `and` and `or`.

The greater of two values reaches a limit if either does, and the lesser if both do. That leaves
out the test of which is the greater, which would be one more quantity in every box.
"""

from fiftytwo.bridge.conditions.simplify import fold, negation, within
from fiftytwo.bridge.conditions.tree import HIGHEST, LOWEST, Kind, Node

_MAX_TERMS = 256


class _TooManyTermsError(Exception):
    pass


def without_extremes(test: Node) -> Node | None:
    """A comparison as one of plain sums, or None if it has no maximum or minimum to take apart."""
    if test.kind is Kind.WITHIN:
        value, (low, high) = test.operands[0], test.data
    else:
        value = fold(Kind.SUBTRACT, *test.operands)
        low, high = (LOWEST, -1) if test.kind is Kind.LESS else (0, 0)
    try:
        if not _Expander().split(value):
            return None
        reaches, passes = _Expander().at_least(value, low), _Expander().at_least(value, high + 1)
    except _TooManyTermsError:
        return None
    return fold(Kind.AND, reaches, negation(passes))


class _Expander:
    def __init__(self) -> None:
        self._terms = 0
        self._splits: dict[Node, tuple[bool, Node, Node] | None] = {}

    def at_least(self, value: Node, limit: int) -> Node:
        test = within(value, limit, HIGHEST)
        if test.kind is Kind.NUMBER or not (found := self.split(value)):
            return test
        self._terms += 1
        if self._terms > _MAX_TERMS:
            raise _TooManyTermsError
        greater, *arms = found
        return fold(Kind.OR if greater else Kind.AND, *(self.at_least(arm, limit) for arm in arms))

    def split(self, value: Node) -> tuple[bool, Node, Node] | None:
        """Whether the value is the greater, or else the lesser, of two others; and those."""
        if value not in self._splits:
            wraps = value.bounds == (LOWEST, HIGHEST)
            self._splits[value] = None if wraps or value.is_random else self._split(value)
        return self._splits[value]

    def _split(self, value: Node) -> tuple[bool, Node, Node] | None:
        kind, operands = value.kind, value.operands
        if kind is Kind.CHOOSE:
            test, yes, no = operands
            if test.kind is Kind.WITHIN and test.data == (0, 0):
                test, yes, no = test.operands[0], no, yes
            is_extreme = test.kind is Kind.LESS and {yes, no} == set(test.operands)
            return (yes is test.operands[1], yes, no) if is_extreme else None
        if kind not in (Kind.ADD, Kind.SUBTRACT, Kind.MULTIPLY):
            return None
        for at, operand in enumerate(operands):
            other = operands[1 - at]
            if kind is Kind.MULTIPLY and other.kind is not Kind.NUMBER:
                continue
            if found := self.split(operand):
                falls = other.data < 0 if kind is Kind.MULTIPLY else kind is Kind.SUBTRACT and at
                one, two = (fold(kind, *((other, a) if at else (a, other))) for a in found[1:])
                return found[0] != bool(falls), one, two
        return None
