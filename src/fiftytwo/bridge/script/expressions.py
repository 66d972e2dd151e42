"""Syntax trees of expressions to values, with warnings about the language's traps."""

from typing import Any

from lark import Token, Tree

from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.double_dummy import PAR
from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, binary, node, number
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.calls import Argument, Calls, Value
from fiftytwo.bridge.script.diagnostics import Place, Remarks, ScriptError
from fiftytwo.bridge.script.scanner import Piece

MAX_DIGITS = 30
CLASSIC_SHAPE_LIMIT = 31


def whole_number(digits: Piece) -> int:
    if len(digits.text) > MAX_DIGITS:
        raise ScriptError(f"a number has at most {MAX_DIGITS} digits", digits.place)
    return int(digits.text)


class ExpressionReader:
    """Has a method for each rule of the grammar that can stand within an expression."""

    def __init__(self, calls: Calls, remarks: Remarks) -> None:
        self.variables: dict[str, Node] = {}
        self.places: dict[Node, Place] = {}
        self._calls = calls
        self._remarks = remarks
        self._shapes = 0

    def read(self, syntax: Tree[Token]) -> Any:
        """Call each rule's method on its parts, from the leaves up and without recursion."""
        done: list[Any] = []
        stack: list[tuple[Tree[Token] | Token, bool]] = [(syntax, False)]
        while stack:
            item, ready = stack.pop()
            if isinstance(item, Token):
                done.append(item.value)
            elif not ready:
                stack.append((item, True))
                stack.extend((child, False) for child in reversed(item.children))
            else:
                parts = done[-len(item.children) :]
                made = getattr(self, f"_{item.data}")(*parts)
                if isinstance(made, Node):
                    form = parts[-2].kind if item.data in ("comparison", "negation") else ""
                    made = Value(made, parts[0].place.through(parts[-1].place), form)
                    self.places.setdefault(made.tree, made.place)
                done[-len(parts) :] = [made]
        return done[0]

    def _literal(self, digits: Piece) -> Node:
        value = whole_number(digits)
        if number(value).data != value:
            self._remarks.warn(
                f"numbers have 32 bits, so this is {number(value).data}", digits.place
            )
        return number(value)

    def _variable(self, name: Piece) -> Node:
        if name.text in self.variables:
            return self.variables[name.text]
        raise ScriptError(f"'{name.text}' is used before it is defined", name.place)

    def _par(self, _word: Piece) -> Node:
        return PAR

    def _brackets(self, _open: Piece, inner: Value, _close: Piece) -> Node:
        return inner.tree

    def _choice(self, test: Value, _query: Piece, yes: Value, _colon: Piece, no: Value) -> Node:
        return node(Kind.CHOOSE, test.tree, yes.tree, no.tree)

    def _logic(self, left: Value, sign: Piece, right: Value) -> Node:
        return binary(left.tree, sign.kind.lower(), right.tree)

    def _arithmetic(self, left: Value, sign: Piece, right: Value) -> Node:
        return binary(left.tree, sign.text, right.tree, sign.place.through(right.place))

    def _comparison(self, left: Value, sign: Piece, right: Value) -> Node:
        whole = left.place.through(right.place)
        if left.form == sign.kind:
            self._remarks.warn(
                f"comparisons do not chain: this compares the 0 or 1 of '{left.place.text}' with "
                f"{right.place.text}. Write two comparisons joined by 'and'",
                whole,
            )
        elif left.form == "NOT":
            inside = whole.text[1:] if whole.text.startswith("!") else whole.text[3:]
            self._remarks.warn(
                f"'not' binds tightest, so this compares the 0 or 1 of '{left.place.text}' with "
                f"{right.place.text}. You may mean 'not ({inside.strip()})'",
                whole,
            )
        return binary(left.tree, sign.text, right.tree)

    def _negation(self, _not: Piece, operand: Value) -> Node:
        return node(Kind.NOT, operand.tree)

    def _minus(self, sign: Piece, operand: Value) -> Node:
        if not operand.place.text.isdigit() or len(operand.place.text) == 4:
            self._remarks.addition(
                "a classic minus sign needs a number before it: 0 - x", sign.place
            )
        return binary(FALSE, "-", operand.tree)

    def _call(self, function: Piece, *rest: Argument) -> Node:
        return self._calls.call(function, rest[1::2], function.place.through(rest[-1].place))

    def _term(self, *pieces: Piece) -> tuple[tuple[bool, bool, str], Place]:
        kinds, pattern = [piece.kind for piece in pieces], pieces[-1].text.lower()
        place = pieces[-1].place
        if not words.PATTERN.fullmatch(pattern):
            raise ScriptError("a shape is four digits or x's, such as 4432 or 5xxx", place)
        cards = sum(int(digit) for digit in pattern if digit != "x")
        if cards > 13 or (cards < 13 and "x" not in pattern):
            raise ScriptError(f"this shape has {cards} cards, not 13", place)
        if pattern != pieces[-1].text:
            self._remarks.addition(f"write this shape as {pattern}", place)
        return ("MINUS" not in kinds, "ANY" in kinds, pattern), place

    def _shape(self, word: Piece, _open: Piece, seat: Piece, _comma: Piece, *rest: Any) -> Node:
        terms, places = zip(*rest[:-1], strict=True)
        exact = [at for at, (adds, any_order, _) in enumerate(terms) if adds and not any_order]
        if terms[0][1] and exact and not any(any_order for _, any_order, _ in terms[1:]):
            pattern = terms[exact[0]][2]
            self._remarks.warn(
                f"'any' reaches only the next pattern, so {pattern} means spades, hearts, "
                f"diamonds, clubs in that order. You may mean 'any {pattern}'",
                places[exact[0]],
            )
        if not any(adds for adds, _, _ in terms):
            self._remarks.warn(
                "this only removes shapes, so none is left; start with xxxx", places[0]
            )
        self._shapes += 1
        if self._shapes == CLASSIC_SHAPE_LIMIT + 1:
            self._remarks.addition(
                f"a classic script can call shape() only {CLASSIC_SHAPE_LIMIT} times", word.place
            )
        return functions.shape(self._calls.seat(seat), terms)
