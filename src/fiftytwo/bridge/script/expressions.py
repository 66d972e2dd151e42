"""Syntax trees of expressions to values, with warnings about the language's traps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError, ScriptText
from fiftytwo.bridge.conditions.double_dummy import PAR
from fiftytwo.bridge.conditions.simplify import simplify
from fiftytwo.bridge.conditions.tables import holding_table
from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, binary, node, number, walk
from fiftytwo.bridge.points import ltc
from fiftytwo.bridge.script import braces
from fiftytwo.bridge.script.calls import Argument, Calls, Value
from fiftytwo.bridge.script.lexer import classify
from fiftytwo.bridge.script.parser import Syntax, parse
from fiftytwo.bridge.script.scanner import Token, scan
from fiftytwo.errors import FiftyTwoError, quoted

MAX_DIGITS = 30
CLASSIC_SHAPE_LIMIT = 31
_MOST_CHECKED = 6  # levels of a tree, so that checking each comparison stays cheap

PRECEDENCE = {"OR": 1, "AND": 2, "EQUALITY": 3, "ORDER": 4, "PLUS": 5, "MINUS": 5, "TIMES": 6}
_FORMS = {"negation": "NOT", "choice": "QUERY", "decimal": "DECIMAL"}


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    try:
        yield
    except FiftyTwoError as error:
        raise ScriptError(error.args[0], place) from None


def whole_number(digits: Token, remarks: Remarks) -> int:
    """A decimal stands for its hundredths."""
    if len(digits.text) > MAX_DIGITS:
        raise ScriptError(f"a number has at most {MAX_DIGITS} digits", digits.place)
    if digits.kind == "NUMBER":
        return int(digits.text)
    units, _, fraction = digits.text.partition(".")
    if len(fraction.rstrip("0")) > 2:
        raise ScriptError("a decimal counts hundredths, so it has at most two places", digits.place)
    value = int(units + fraction.ljust(2, "0")[:2])
    if (theirs := int(float(digits.text) * 100)) != value:
        remarks.difference(f"this is {value}, though Version 2 cuts it to {theirs}", digits.place)
    return value


def _is_sum(tree: Node) -> bool:
    return tree.kind is Kind.ADD


def _is_ltc(tree: Node) -> bool:
    counted = tree.kind in (Kind.HAND, Kind.HOLDING) and tree.data[-1] is holding_table(ltc)
    return counted or _is_sum(tree)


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
                    made = self._value(made, parts[0], parts[-1], _FORMS.get(rule, ""))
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
            while signs and PRECEDENCE[signs[-1].kind] >= level:
                sign, right, left = signs.pop(), values.pop(), values.pop()
                form = sign.text if sign.kind == "TIMES" else sign.kind
                values.append(self._value(self._join(left, sign, right), left, right, form))

        for sign, value in zip(rest[::2], rest[1::2], strict=True):
            join_down_to(PRECEDENCE[sign.kind])
            signs.append(sign)
            values.append(value)
        join_down_to(0)
        return values[0]

    def _literal(self, digits: Token) -> Node:
        value = whole_number(digits, self._remarks)
        if number(value).data != value:
            self._remarks.warn(
                f"numbers have 32 bits, so this is {number(value).data}", digits.place
            )
        return number(value)

    _decimal = _literal

    def _variable(self, name: Token) -> Node:
        if name.text in self.variables:
            return self.variables[name.text]
        raise ScriptError(f"'{name.text}' is used before it is defined", name.place)

    def _par(self, _word: Token) -> Node:
        return PAR

    def _brackets(self, _open: Token, inner: Value, _close: Token) -> Node:
        return inner.tree

    def _choice(self, test: Value, _query: Token, yes: Value, _colon: Token, no: Value) -> Node:
        if no.form == "QUERY":
            self._remarks.difference(
                "this chain means a ? b : (c ? d : e), as in the classic program, but Version 2 "
                "reads (a ? b : c) ? d : e. Add brackets to say which",
                test.place.through(no.place),
            )
        return node(Kind.CHOOSE, test.tree, yes.tree, no.tree)

    def _join(self, left: Value, sign: Token, right: Value) -> Node:
        if sign.kind in ("AND", "OR"):
            return binary(left.tree, sign.kind.lower(), right.tree)
        if sign.kind in ("EQUALITY", "ORDER"):
            return self._comparison(left, sign, right)
        if left.form == "*" and sign.text in "/%":
            self._remarks.difference(
                f"this means (a * b) {sign.text} c, as in the classic program, but Version 2 may "
                f"read a * (b {sign.text} c). Add brackets to say which",
                left.place.through(right.place),
            )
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
        if self._remarks.version2_words:
            self._check_hundredths(left, right, whole)
            self._check_hundredths(right, left, whole)
        return binary(left.tree, sign.text, right.tree)

    def _check_hundredths(self, count: Value, limit: Value, place: Place) -> None:
        """Catch a count in whole numbers that is compared with hundredths, or the reverse."""
        if limit.tree.kind is not Kind.NUMBER or count.tree.depth > _MOST_CHECKED:
            return
        value, written = limit.tree.data, limit.place.text
        if limit.form == "DECIMAL":
            low, high = simplify([count.tree])[0].bounds
            if low < high < value and high < 100:
                message = (
                    f"numbers are whole, so {written} stands for {value}, which "
                    f"'{count.place.text}' never reaches. Multiply that by 100"
                )
                if len(self._remarks.version2_words) == 1:
                    raise ScriptError(message, limit.place)
                self._remarks.warn(message, place)
        elif 0 < value < 25 and all(map(_is_ltc, walk([count.tree], into=_is_sum))):
            self._remarks.warn(f"ltc counts in hundredths; you may mean {value}.0", place)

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

    def _braces(self, _word: Token, inside: Token) -> Node:
        with blaming(inside.place):
            return braces.read_braces(
                inside.text, self._of_lengths, lambda said: self._remarks.warn(said, inside.place)
            )

    def _of_lengths(self, text: str) -> Node:
        """The condition of a term between braces."""
        reader = ExpressionReader(self._calls, remarks := Remarks())
        reader.variables = braces.LENGTHS
        tokens = scan(ScriptText("shape", text), None, remarks, {}, includes=False)
        statements = parse(classify(tokens, braces.LENGTHS, remarks))
        if [statement.data for statement in statements] != ["condition"]:
            raise FiftyTwoError(f"{quoted(text)} is not a condition such as s>h,d+c==5")
        tree: Node = reader.read(statements[0].children[-1]).tree
        if remarks.warnings:
            raise FiftyTwoError(remarks.warnings[0].message)
        return tree
