"""Syntax trees of statements to a script."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError, ScriptText
from fiftytwo.bridge.conditions.tree import TRUE, all_of
from fiftytwo.bridge.holding import read_ranks
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.actions import (
    Action,
    Histogram,
    Mean,
    PrintDeal,
    PrintPages,
    PrintText,
    check_cells,
)
from fiftytwo.bridge.script.body import Body
from fiftytwo.bridge.script.calls import Calls, Value
from fiftytwo.bridge.script.expressions import ExpressionReader, whole_number
from fiftytwo.bridge.script.lexer import classify
from fiftytwo.bridge.script.parser import Syntax, parse
from fiftytwo.bridge.script.scanner import Token, bare_text, scan
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import FiftyTwoError

MAX_WORTH = 1_000_000


def read_script(
    base: Body, settings: dict[str, Any], source: ScriptText, path: Path | None
) -> tuple[Body, Remarks]:
    """Read a text that goes on from `base`: it sees its variables, and adds to its condition.

    Its limits, dealer and vulnerability go into `settings`.
    """
    remarks = Remarks()
    tokens = scan(source, path, remarks, includes=base.includes)
    parts = (*base.parts, bare_text(tokens))
    statements = parse(classify(tokens, base.variables, remarks))
    # To the classic program, an empty script is the usual way to ask for any deal.
    if not (statements or base.classic):
        remarks.warn("there is nothing here but blanks and comments", Place(source, 0, 0))
    scales = dict(base.scales)
    # A scale applies to the whole script, wherever it stands.
    for statement in statements:
        if statement.data == "scale":
            name, scale = _read_scale(statement, base.classic, remarks)
            scales[name] = scale
    reader = _StatementReader(replace(base, scales=scales, parts=parts), settings, remarks)
    for statement in statements:
        if statement.data != "scale":
            reader.read(statement)
    return reader.finish(), remarks


@contextmanager
def _blaming(place: Place) -> Iterator[None]:
    try:
        yield
    except FiftyTwoError as error:
        raise ScriptError(str(error), place) from None


def _integer(*tokens: Token) -> int:
    return whole_number(tokens[-1]) * (-1 if len(tokens) == 2 else 1)


def _read_scale(statement: Any, classic: bool, remarks: Remarks) -> tuple[str, tuple[int, ...]]:
    word: Token = statement.children[0]
    values = [_integer(*value.children) for value in statement.children[1:]]
    name = "hcp"
    if word.kind == "ALTCOUNT":
        manual = list(words.ALTERNATE_SCALES)
        shifted = ["hcp", "controls", *manual]
        names = shifted if classic else manual
        if not values or not 0 <= (which := values.pop(0)) < len(names):
            raise ScriptError(f"altcount needs a count's number, 0 to {len(names) - 1}", word.place)
        name = names[which]
        meant = f"pt{which} ({manual[which]})" if which < len(manual) else "nothing"
        remarks.warn(
            f"altcount {which} changes {shifted[which]} in the classic program and in 'fiftytwo "
            f"dealer', which are off by two, but {meant} in the manual and in 'fiftytwo bridge'",
            word.place,
        )
    if len(values) > 13:
        raise ScriptError("a scale has at most 13 values, from the ace down", word.place)
    if any(abs(value) > MAX_WORTH for value in values):
        raise ScriptError(f"a card is worth at most {MAX_WORTH:,}", word.place)
    return name, tuple(values)


class _StatementReader(ExpressionReader):
    """Adds a method for each of the grammar's other rules."""

    def __init__(self, base: Body, settings: dict[str, Any], remarks: Remarks) -> None:
        super().__init__(Calls(base.scales, base.classic, remarks), remarks)
        self.variables.update(base.variables)
        self.places.update(base.places)
        self._body = base
        self._settings = settings
        self._accepts: Value | None = None
        self._action_word: Token | None = None
        self._bare_layout: Token | None = None  # a printoneline that ends the last statement

    def finish(self) -> Body:
        condition = all_of([self._body.condition, self._accepts.tree if self._accepts else TRUE])
        return replace(
            self._body, condition=condition, variables=self.variables, places=self.places
        )

    def read(self, syntax: Syntax) -> None:
        if syntax.data != "condition":
            self._bare_layout = None
        super().read(syntax)

    def _set(self, **changes: Any) -> None:
        self._body = replace(self._body, **changes)

    def _limit(self, word: Token, digits: Token) -> None:
        if earlier := self._settings[word.text]:
            self._remarks.warn(f"the first '{word.text}', of {earlier}, wins", word.place)
        else:
            self._settings[word.text] = whole_number(digits) or None

    def _condition(self, *parts: Any) -> None:
        value: Value = parts[-1]
        if len(parts) == 1 and self._bare_layout:
            self._remarks.warn(
                f"this is the script's condition; to print it, write {self._bare_layout.text}(...)",
                value.place,
            )
        if self._accepts:
            self._remarks.warn(
                f"this condition is discarded, since the last one wins: '{value.place.text}' on "
                f"line {value.place.line}. To require both, join them with 'and'",
                self._accepts.place,
            )
        self._accepts, self._bare_layout = value, None

    def _definition(self, name: Token, _is: Token, value: Value) -> None:
        if name.text in self.variables:
            raise ScriptError(
                f"'{name.text}' is already defined; to compare it, write '=='", name.place
            )
        if self._accepts and self._accepts.place.end == name.place.start:
            self._remarks.warn(
                f"a name starts with a letter, so this is the condition {self._accepts.place.text} "
                f"and then the name '{name.text}'",
                self._accepts.place.through(name.place),
            )
        self.variables[name.text] = value.tree

    def _dealer(self, _word: Token, seat: Token) -> None:
        self._settings["dealer"] = Seat.parse(seat.text)

    def _vulnerable(self, _word: Token, sides: Token) -> None:
        if sides.text not in ("none", "ns", "ew", "all", "both"):
            raise ScriptError("expected none, ns, ew or all", sides.place)
        self._settings["vulnerable"] = Vulnerability.parse(sides.text)

    def _predeal(self, *_: object) -> None:
        pass

    def _predealt_cards(self, seat: Token, *rest: Token) -> None:
        for holding in rest[::2]:
            if not words.HOLDING.fullmatch(holding.text):
                self._remarks.addition(
                    "a classic holding is in capitals, from the ace down, with T for ten",
                    holding.place,
                )
            suit = Suit.parse(holding.text[0])
            with _blaming(holding.place):
                cards = [Card(rank, suit) for rank in read_ranks(holding.text[1:])]
                self._set(predeal=self._body.predeal.with_cards(Seat.parse(seat.text), cards))

    def _predealt_length(self, suit: Token, _open: Token, seat: Token, *rest: Token) -> None:
        place = suit.place.through(rest[2].place)
        self._remarks.addition("the classic program ignores a predealt length", place)
        given = Seat.parse(seat.text), words.SUITS[suit.text], whole_number(rest[2])
        with _blaming(place):
            self._set(predeal=self._body.predeal.with_length(*given))

    def _actions(self, word: Token, *rest: Action | Token) -> None:
        if self._action_word:
            self._remarks.warn(
                f"these actions are discarded, since the list on line {word.place.line} wins. "
                "To keep both, make one list with commas",
                self._action_word.place,
            )
        self._action_word = word
        actions = tuple(item for item in rest if not isinstance(item, Token))
        with _blaming(word.place):
            check_cells(actions)
        if not rest or not isinstance(rest[-1], PrintDeal):
            self._bare_layout = None
        self._set(actions=actions)

    def _layout(self, word: Token, *rest: Any) -> Action:
        if word.text == "evalcontract":
            raise ScriptError(
                "evalcontract has never worked in the classic program, so it has no meaning to "
                "keep; use average with score() and tricks()",
                word.place,
            )
        self._bare_layout = word if word.kind == "LINE_LAYOUT" and not rest else None
        return PrintDeal(word.text, tuple(value.tree for value in rest[1:2]))

    def _pages(self, _word: Token, *rest: Token) -> Action:
        return PrintPages(tuple(sorted({Seat.parse(seat.text) for seat in rest[1::2]})))

    def _text(self, _word: Token, *rest: Value | Token) -> Action:
        return PrintText(
            tuple(
                item.tree
                if isinstance(item, Value)
                else "\n"
                if item.kind == "NEWLINE"
                else item.text
                for item in rest[1::2]
            )
        )

    def _average(self, _word: Token, *rest: Any) -> Action:
        value: Value = rest[-1]
        return Mean(rest[0].text if rest[1:] else None, value.place.text, (value.tree,))

    def _integer(self, *tokens: Token) -> int:
        return _integer(*tokens)

    def _axis(self, value: Value, _comma: Token, low: int, _again: Token, high: int) -> list[Any]:
        return [value.place.text, value.tree, (low, high)]

    def _frequency(self, word: Token, *rest: Any) -> Action:
        axes = zip(*(axis for axis in rest if isinstance(axis, list)), strict=True)
        with _blaming(word.place):
            return Histogram(rest[0].text if rest[0].kind == "STRING" else None, *axes)
