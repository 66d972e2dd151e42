"""Syntax trees of statements to a script."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError, ScriptText
from fiftytwo.bridge.conditions.tree import TRUE, Node, all_of, binary, number
from fiftytwo.bridge.holding import read_ranks
from fiftytwo.bridge.script import reporting, vocabulary as words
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
from fiftytwo.bridge.script.calls import Argument, Calls, Value, vulnerability_of
from fiftytwo.bridge.script.expressions import ExpressionReader, blaming, whole_number
from fiftytwo.bridge.script.lexer import classify
from fiftytwo.bridge.script.parser import Syntax, parse
from fiftytwo.bridge.script.scanner import Token, bare_text, scan
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card, Suit

MAX_WORTH = 1_000_000
MAX_BUCKET = 500_000_000

_VERSION_2_FILES = (".dli", ".dls")
# A comment, so that the classic program still reads the script.
_CASE_TITLE = re.compile(
    r"^[ \t]*(?:#|//)[ \t]*[Cc]ase[ \t]+(\w+)[ \t]*:[ \t]*(\S.*)", re.MULTILINE
)


def read_script(
    base: Body, settings: dict[str, Any], source: ScriptText, path: Path | None
) -> tuple[Body, Remarks]:
    """Read a text that goes on from `base`: it sees its variables, and adds to its condition.

    Its limits, seed, title, dealer and vulnerability go into `settings`.
    """
    remarks = Remarks()
    try:
        body = _read(base, settings, source, path, remarks)
    except ScriptError as error:
        if not remarks.unset:
            raise
        message, place = error.args
        unset = ", ".join(remarks.unset)
        raise ScriptError(f"{message}; no text is given for {unset}", place, "parameters") from None
    for name, place in remarks.unset.items():
        remarks.warn(f"no text is given for {name}, so it stands for nothing", place)
    if list(remarks.version2_words) == ["a decimal"] and not base.version2:
        place = remarks.version2_words["a decimal"]
        hundredths = whole_number(Token("DECIMAL", place.text, place), Remarks())
        remarks.warn(f"numbers are whole, so {place.text} stands for {hundredths}", place)
    if body.version2 or remarks.version2_words or (path and path.suffix in _VERSION_2_FILES):
        remarks.warnings += remarks.differences
    return body, remarks


def _read(
    base: Body, settings: dict[str, Any], source: ScriptText, path: Path | None, remarks: Remarks
) -> Body:
    tokens = scan(source, path, remarks, base.parameters, includes=base.includes)
    parts = (*base.parts, bare_text(tokens))
    statements = parse(classify(tokens, base.variables, remarks))
    # To the classic program, an empty script is the usual way to ask for any deal.
    if not (statements or base.classic):
        remarks.warn("there is nothing here but blanks and comments", Place(source, 0, 0))
    # A condition that is added to a script does not change its dialect.
    if remarks.version2_words and not base.parts:
        base = replace(base, version2=True)
    # A scale applies to the whole script, wherever it stands.
    scales = _read_scales([each for each in statements if each.data == "scale"], base, remarks)
    texts = dict.fromkeys([*(token.place.source.text for token in tokens), source.text])
    titles = {name: title.strip() for text in texts for name, title in _CASE_TITLE.findall(text)}
    base = replace(base, scales=scales, parts=parts, titles={**base.titles, **titles})
    reader = _StatementReader(base, settings, remarks)
    for statement in statements:
        if statement.data != "scale":
            reader.read(statement)
    return reader.finish()


def _integer(remarks: Remarks, *tokens: Token) -> int:
    return whole_number(tokens[-1], remarks) * (-1 if len(tokens) == 2 else 1)


def _read_scales(
    statements: list[Syntax], base: Body, remarks: Remarks
) -> dict[str, tuple[int, ...]]:
    listed = [
        (each.children[0], [_integer(remarks, *value.children) for value in each.children[1:]])
        for each in statements
    ]
    manual = list(words.ALTERNATE_SCALES)
    shifted = ["hcp", "controls", *manual]
    # Only the classic numbering goes as far as 10 and 11, so one of those settles all.
    is_high = any(word.kind == "ALTCOUNT" and values[:1] in ([10], [11]) for word, values in listed)
    names = shifted if is_high or (base.classic and not base.version2) else manual
    scales = dict(base.scales)
    for word, values in listed:
        name = "hcp"
        if word.kind == "ALTCOUNT":
            if not values or not 0 <= (which := values.pop(0)) < len(names):
                raise ScriptError(
                    f"altcount needs a count's number, 0 to {len(names) - 1}", word.place
                )
            name = names[which]
            said = f"altcount {which} changes {shifted[which]} in the classic program"
            if is_high:
                reason = (
                    "and here too, since only its numbering, which is off by two, has 10 and 11"
                )
                remarks.warn(f"{said}, {reason}", word.place)
            elif base.version2:
                remarks.addition(f"{said}, not {name}", word.place)
            else:
                remarks.warn(
                    f"{said} and in 'fiftytwo dealer', which are off by two, but pt{which} "
                    f"({manual[which]}) in the manual and in 'fiftytwo bridge'",
                    word.place,
                )
        if len(values) > 13:
            raise ScriptError("a scale has at most 13 values, from the ace down", word.place)
        if any(abs(value) > MAX_WORTH for value in values):
            raise ScriptError(f"a card is worth at most {MAX_WORTH:,}", word.place)
        scales[name] = tuple(values)
    return scales


class _StatementReader(ExpressionReader):
    """Adds a method for each of the grammar's other rules."""

    def __init__(self, base: Body, settings: dict[str, Any], remarks: Remarks) -> None:
        super().__init__(Calls(base.scales, base.classic and not base.version2, remarks), remarks)
        self.variables.update(base.variables)
        self.places.update(base.places)
        self._body = base
        self._settings = settings
        self._accepts: Value | None = None
        self._action_word: Token | None = None
        self._bare_layout: Token | None = None  # a printoneline that ends the last statement

    def finish(self) -> Body:
        if place := self._calls.par:
            self._settle_par(place)
        condition = all_of([self._body.condition, self._accepts.tree if self._accepts else TRUE])
        return replace(
            self._body, condition=condition, variables=self.variables, places=self.places
        )

    def _settle_par(self, place: Place) -> None:
        """Version 2's par does not follow the board's number, so nor may the boards."""
        if self._body.version2:
            self._settings["dealer"] = self._settings["dealer"] or Seat.NORTH
            self._settings["vulnerable"] = self._settings["vulnerable"] or Vulnerability.NONE
        if self._settings["vulnerable"] is not Vulnerability.NONE:
            self._remarks.difference(
                "par follows the board's vulnerability here; in Version 2 nobody is vulnerable "
                "for par unless its command line says so",
                place,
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
            self._settings[word.text] = whole_number(digits, self._remarks) or None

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
        self._settings["vulnerable"] = vulnerability_of(sides)
        if sides.text == "both":
            self._remarks.difference("Version 2 takes 'both' for none; write 'all'", sides.place)

    def _title(self, _word: Token, text: Token) -> None:
        self._settings["title"] = text.text

    def _opener(self, *_: Token) -> None:
        """It matters only to `opc`."""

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
            with blaming(holding.place):
                cards = [Card(rank, suit) for rank in read_ranks(holding.text[1:])]
                self._set(predeal=self._body.predeal.with_cards(Seat.parse(seat.text), cards))

    def _predealt_length(self, suit: Token, _open: Token, seat: Token, *rest: Token) -> None:
        place = suit.place.through(rest[2].place)
        self._remarks.addition("the classic program ignores a predealt length", place)
        given = Seat.parse(seat.text), words.SUITS[suit.text], whole_number(rest[2], self._remarks)
        with blaming(place):
            self._set(predeal=self._body.predeal.with_length(*given))

    def _actions(self, word: Token, *rest: Action | list[Action] | Token) -> None:
        if self._action_word:
            self._remarks.warn(
                f"these actions are discarded, since the list on line {word.place.line} wins. "
                "To keep both, make one list with commas",
                self._action_word.place,
            )
        self._action_word = word
        lists = (each if isinstance(each, list) else [each] for each in rest)
        actions = tuple(item for each in lists for item in each if not isinstance(item, Token))
        with blaming(word.place):
            check_cells(actions)
        if not rest or not isinstance(rest[-1], PrintDeal):
            self._bare_layout = None
        self._set(actions=actions)

    def _layout(self, word: Token, *rest: Any) -> Action:
        if word.text == "evalcontract":
            raise ScriptError(
                "a bare evalcontract has never worked in the classic program; write it as in "
                "Version 2, like evalcontract(NS, x3N, nv)",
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

    def _trix(self, _word: Token, _open: Token, hands: Argument, _close: Token) -> list[Node]:
        return reporting.trix(hands)

    def _listing(self, word: Token, *rest: Any) -> list[Action]:
        return reporting.listing(word.text, rest[1::2], word.place.through(rest[-1].place))

    def _average(self, _word: Token, *rest: Any) -> Action:
        value: Value = rest[-1]
        return Mean(rest[0].text if rest[1:] else None, value.place.text, (value.tree,))

    def _integer(self, *tokens: Token) -> int:
        return _integer(self._remarks, *tokens)

    def _axis(self, value: Value, _comma: Token, low: int, _again: Token, high: int) -> list[Any]:
        return [value.place.text, value.tree, (low, high)]

    def _buckets(self, value: Value, *rest: Any) -> list[Any]:
        low, high, size = rest[1::2]
        if not (-MAX_BUCKET < low <= high < MAX_BUCKET and 0 < size < MAX_BUCKET):
            raise ScriptError(
                "buckets need the lowest value, then the highest, then a size above zero, "
                f"each less than {MAX_BUCKET:,}",
                value.place,
            )
        bucket = binary(binary(value.tree, "-", number(low - size)), "/", number(size))
        return [value.place.text, bucket, (1, (high - low) // size + 1), (low, size)]

    def _frequency(self, word: Token, *rest: Any) -> Action:
        axes = zip(*(axis for axis in rest if isinstance(axis, list)), strict=True)
        with blaming(word.place):
            return Histogram(rest[0].text if rest[0].kind == "STRING" else None, *axes)
