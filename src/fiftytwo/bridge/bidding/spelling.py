"""A tree on the caller's hand as the text of a script, for any seat."""

from collections.abc import Mapping

from fiftytwo.bridge.conditions.tree import Kind, Node
from fiftytwo.bridge.script import vocabulary
from fiftytwo.bridge.seats import Seat

_CHOICE, _OR, _AND, _COMPARISON, _SUM, _PRODUCT, _WORD = range(7)  # how tightly each binds
_SIGNS = {
    Kind.OR: ("or", _OR),
    Kind.AND: ("and", _AND),
    Kind.LESS: ("<", _COMPARISON),
    Kind.EQUAL: ("==", _COMPARISON),
    Kind.ADD: ("+", _SUM),
    Kind.SUBTRACT: ("-", _SUM),
    Kind.MULTIPLY: ("*", _PRODUCT),
    Kind.DIVIDE: ("/", _PRODUCT),
    Kind.REMAINDER: ("%", _PRODUCT),
}


class Speller:
    """`definitions` gathers the lines that must come before what has been spelt."""

    def __init__(self, seat: Seat, names: Mapping[Node, str]) -> None:
        self._seat, self._names = seat.name.lower(), names
        self.definitions: dict[str, str] = {}

    def clause(self, tree: Node) -> str:
        """Ready to be joined to others by `and`."""
        return self._within(tree, _AND)

    def _within(self, tree: Node, tightness: int) -> str:
        text, own = self._spell(tree)
        return text if own >= tightness else f"({text})"

    def _spell(self, tree: Node) -> tuple[str, int]:
        kind, operands = tree.kind, tree.operands
        if kind is Kind.WITHIN:
            return self._range(operands[0], *tree.data)
        if kind in (Kind.AND, Kind.OR):
            sign, own = _SIGNS[kind]
            return f" {sign} ".join(self._within(each, _AND) for each in operands), own
        if kind is Kind.CHOOSE:
            text = "{} ? {} : {}".format(*(self._within(each, _OR) for each in operands))
            if tree not in self._names:
                return text, _CHOICE
            self.definitions[name := f"{self._seat}_{self._names[tree]}"] = text
            return name, _WORD
        if operands:
            sign, own = _SIGNS[kind]
            left = self._within(operands[0], own + (own != _SUM))
            return f"{left} {sign} {self._within(operands[1], own + 1)}", own
        return self._leaf(tree), _WORD

    def _range(self, value: Node, low: int, high: int) -> tuple[str, int]:
        if value.kind in (Kind.LESS, Kind.EQUAL):
            left, right = (self._within(each, _SUM) for each in value.operands)
            return f"{left} {'>=' if value.kind is Kind.LESS else '!='} {right}", _COMPARISON
        if value.bounds == (0, 1):
            return f"not {self._within(value, _WORD)}", _COMPARISON
        text = self._within(value, _SUM)
        if low == high:
            return f"{text} == {low}", _COMPARISON
        ends = [f"{text} >= {low}"] * (low > value.bounds[0])
        ends += [f"{text} <= {high}"] * (high < value.bounds[1])
        return " and ".join(ends), _AND if ends[1:] else _COMPARISON

    def _leaf(self, leaf: Node) -> str:
        if leaf.kind is Kind.NUMBER:
            return str(leaf.data) if leaf.data >= 0 else f"(0 - {-leaf.data})"
        if leaf.kind is Kind.LENGTH:
            return f"{leaf.data[1].name.lower()}({self._seat})"
        name, _, detail = leaf.data[-1].name.partition(" ")
        suit = [leaf.data[1].name.lower()] if leaf.kind is Kind.HOLDING else []
        if vocabulary.ADDED.get(name) == "WORD":
            return f"points({', '.join([self._seat, name, *suit])})"
        return f"{name}({', '.join([self._seat, *([detail] if detail else suit)])})"
