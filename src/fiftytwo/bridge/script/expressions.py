"""Syntax trees of expressions to values, with warnings about the language's traps."""

from collections.abc import Iterator
from typing import Any

from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError
from fiftytwo.bridge.conditions.double_dummy import PAR
from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, binary, node, number
from fiftytwo.bridge.script.calls import Argument, Calls, Value
from fiftytwo.bridge.script.parser import Syntax
from fiftytwo.bridge.script.scanner import Token

MAX_DIGITS = 30
CLASSIC_SHAPE_LIMIT = 31

_PRECEDENCE = {"OR": 1, "AND": 2, "EQUALITY": 3, "ORDER": 4, "PLUS": 5, "MINUS": 5, "TIMES": 6}


def whole_number(digits: Token) -> int:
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

    def read(self, syntax: Syntax) -> Any:
        """Call each rule's method on its parts, from the leaves up and without recursion."""
        stack: list[tuple[str, Iterator[Any], list[Any]]] = [("", iter([syntax]), [])]
        while True:
            rule, unread, parts = stack[-1]
            for child in unread:
                if not isinstance(child, Token):
                    stack.append((child.data, iter(child.children), []))
                    break
                parts.append(child)
            else:
                stack.pop()
                if not stack:
                    return parts[0]
                made = getattr(self, "_" + rule)(*parts)
                if isinstance(made, Node):
                    made = self._value(made, parts[0], parts[-1], "NOT" * (rule == "negation"))
                stack[-1][2].append(made)

    def _value(self, tree: Node, first: Argument, last: Argument, form: str) -> Value:
        place = first.place if first is last else first.place.through(last.place)
        self.places.setdefault(tree, place)
        return Value(tree, place, form)

    def _chain(self, first: Value, *rest: Any) -> Value:
        """Join values by the signs between them: the tightest first, then from the left."""
        values = [first]
        signs: list[Token] = []

        def join_down_to(level: int) -> None:
            while signs and _PRECEDENCE[signs[-1].kind] >= level:
                sign, right, left = signs.pop(), values.pop(), values.pop()
                values.append(self._value(self._join(left, sign, right), left, right, sign.kind))

        for sign, value in zip(rest[::2], rest[1::2], strict=True):
            join_down_to(_PRECEDENCE[sign.kind])
            signs.append(sign)
            values.append(value)
        join_down_to(0)
        return values[0]

    def _literal(self, digits: Token) -> Node:
        value = whole_number(digits)
        if number(value).data != value:
            self._remarks.warn(
                f"numbers have 32 bits, so this is {number(value).data}", digits.place
            )
        return number(value)

    def _variable(self, name: Token) -> Node:
        if name.text in self.variables:
            return self.variables[name.text]
        raise ScriptError(f"'{name.text}' is used before it is defined", name.place)

    def _par(self, _word: Token) -> Node:
        return PAR

    def _brackets(self, _open: Token, inner: Value, _close: Token) -> Node:
        return inner.tree

    def _choice(self, test: Value, _query: Token, yes: Value, _colon: Token, no: Value) -> Node:
        return node(Kind.CHOOSE, test.tree, yes.tree, no.tree)

    def _join(self, left: Value, sign: Token, right: Value) -> Node:
        if sign.kind in ("AND", "OR"):
            return binary(left.tree, sign.kind.lower(), right.tree)
        if sign.kind in ("EQUALITY", "ORDER"):
            return self._comparison(left, sign, right)
        return binary(left.tree, sign.text, right.tree, sign.place.through(right.place))

    def _comparison(self, left: Value, sign: Token, right: Value) -> Node:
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

    def _negation(self, _not: Token, operand: Value) -> Node:
        return node(Kind.NOT, operand.tree)

    def _minus(self, sign: Token, operand: Value) -> Node:
        if not operand.place.text.isdigit() or len(operand.place.text) == 4:
            self._remarks.addition(
                "a classic minus sign needs a number before it: 0 - x", sign.place
            )
        return binary(FALSE, "-", operand.tree)

    def _call(self, function: Token, *rest: Argument) -> Node:
        return self._calls.call(function, rest[1::2], function.place.through(rest[-1].place))

    def _term(self, *tokens: Token) -> tuple[tuple[bool, bool, str], Place]:
        kinds, pattern = [token.kind for token in tokens], tokens[-1].text.lower()
        place = tokens[-1].place
        functions.check_pattern(pattern, place)
        if pattern != tokens[-1].text:
            self._remarks.addition(f"write this shape as {pattern}", place)
        return ("MINUS" not in kinds, "ANY" in kinds, pattern), place

    def _shape(self, word: Token, _open: Token, seat: Token, _comma: Token, *rest: Any) -> Node:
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
