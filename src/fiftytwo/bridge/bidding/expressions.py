"""Translating a system's conditions, which are in the script language but name no seat."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fiftytwo.bridge.bidding.calls import NOTRUMP, SUITS, suit_of
from fiftytwo.bridge.bidding.facts import FACTS, PLAYERS, SIDES, Fact
from fiftytwo.bridge.bidding.grid import CALLER, SUIT_LENGTHS, count
from fiftytwo.bridge.bidding.patterns import STRAINS
from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.bridge.conditions.simplify import simplify
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.expressions import PRECEDENCE, blaming
from fiftytwo.bridge.script.lexer import SIGNS
from fiftytwo.bridge.script.parser import Syntax, parse
from fiftytwo.bridge.script.scanner import Token, tokens_at
from fiftytwo.cards import Card
from fiftytwo.errors import quoted, suggestion

_COUNTS = {*words.COUNTS, *words.ALTERNATE_SCALES} - {"cccc", "ltc"}
_FIXED = {"otherwise": "1", "never": "0"}
_KEYWORDS = ("and", "or", "not", "any", "shape")
RESERVED = {
    *_COUNTS,
    *_FIXED,
    *_KEYWORDS,
    *FACTS,
    *PLAYERS,
    *SIDES,
    *STRAINS,
    "balanced",
    "hascard",
}


class Code(NamedTuple):
    """Two Python expressions, which `compiler.py` describes. They differ only if `of_hand`."""

    plain: str
    symbolic: str
    is_truth: bool = False  # whether it is always 0 or 1
    of_hand: bool = False
    of_auction: bool = False
    beyond_marks: bool = False  # whether it asks more of the auction than the last calls' marks
    clauses: Sequence["Code"] = ()


def _made(plain: str, symbolic: str, *parts: Code, is_truth: bool = False) -> Code:
    """From two templates with a place for each part."""
    of_hand, text = any(part.of_hand for part in parts), plain.format(*(p.plain for p in parts))
    other = symbolic.format(*(part.symbolic for part in parts)) if of_hand else text
    of_auction, beyond = any(p.of_auction for p in parts), any(p.beyond_marks for p in parts)
    return Code(text, other, is_truth, of_hand, of_auction, beyond)


def _truth(code: Code) -> Code:
    return code if code.is_truth else _binary(code, "!=", Code("0", "0"))


def _binary(left: Code, sign: str, right: Code) -> Code:
    symbolic = f"combined({{}}, {sign!r}, {{}})"
    plain = symbolic if sign in "*/%" else f"({{}} {sign} {{}})"
    return _made(plain, symbolic, left, right, is_truth=sign not in "+-*/%")


def _logical(word: str, given: Sequence[Code]) -> Code:
    # What the auction alone settles is asked first, as that can save making any tree.
    parts = sorted(map(_truth, given), key=lambda part: part.of_hand)
    trees = sum(part.of_hand for part in parts)
    places = ["{}"] * (len(parts) - trees) + [f"joined({word!r}{', {}' * trees})"]
    plain = f" {word} ".join(["{}"] * len(parts))
    return _made(f"({plain})", f"({f' {word} '.join(places)})", *parts, is_truth=True)


def conjunction(parts: Sequence[Code]) -> Code:
    return _logical("and", parts)._replace(clauses=parts) if parts else Code("1", "1", True)


def _classified(place: Place) -> Iterator[Token]:
    tokens, in_shape = tokens_at(place), False
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        kind, text = token.kind, token.text
        if kind == "sign":
            kind = SIGNS[text]
        elif kind == "word" and text in _KEYWORDS:
            kind = text.upper()
        elif kind == "word" and not in_shape:
            kind = "FUNCTION" if following and following.text == "(" else "NAME"
        elif kind in ("word", "card"):
            kind = "PATTERN" if in_shape else "NAME"
        yield Token(kind, text, token.place)
        if kind == "OPEN" and in_shape:
            yield from (token._replace(kind=each) for each in ("SEAT", "COMMA"))
        in_shape = kind == "SHAPE" or (in_shape and kind != "CLOSE")


def _first_token(syntax: Syntax | Token) -> Token:
    return syntax if isinstance(syntax, Token) else _first_token(syntax.children[0])


def _word(argument: Syntax) -> Token:
    if argument.data != "variable":
        raise ScriptError("expected one word here", _first_token(argument).place)
    return _first_token(argument)


def _check_usage(word: Token, usage: Sequence[str], arguments: Sequence[Syntax]) -> None:
    if len(usage) != len(arguments):
        listed = f"({', '.join(usage)})" * bool(usage)
        raise ScriptError(f"write this as {word.text}{listed}", word.place)


@dataclass
class Translator:
    """Has a method for each rule of the grammar that a system may use."""

    suits: Mapping[str, str]  # the code for each letter
    arities: Mapping[str, int]  # how many suits each definition takes
    marks: Collection[str]
    defined: Callable[[str], Code]
    constant: Callable[[Any], str]  # gives a name to an object

    def translate(self, place: Place) -> Code:
        statements = parse(_classified(place))
        if not statements:
            raise ScriptError("a condition must come here; 'otherwise' takes any hand", place)
        if len(statements) > 1:
            raise ScriptError("expected 'and' or 'or' here", _first_token(statements[1]).place)
        return self._read(statements[0].children[-1])

    def _read(self, syntax: Syntax) -> Code:
        code: Code = getattr(self, "_" + syntax.data)(*syntax.children)
        return code

    def _literal(self, digits: Token) -> Code:
        if not digits.text.isdigit() or len(digits.text) > 6:
            raise ScriptError("a number here is whole, and has at most six digits", digits.place)
        return Code(str(int(digits.text)), str(int(digits.text)))

    _decimal = _literal

    def _braces(self, word: Token, _inside: Token) -> Code:
        raise ScriptError("write a shape in round brackets, as in shape(any 4333)", word.place)

    def _brackets(self, _open: Token, inner: Syntax, _close: Token) -> Code:
        return self._read(inner)

    def _minus(self, sign: Token, operand: Syntax) -> Code:
        return _binary(Code("0", "0"), sign.text, self._read(operand))

    def _negation(self, _not: Token, operand: Syntax) -> Code:
        return _made("(not {})", "negated({})", self._read(operand), is_truth=True)

    def _choice(self, *given: Any) -> Code:
        test, yes, no = parts = [self._read(each) for each in given[::2]]
        plain = "({1} if {0} else {2})"
        symbolic = "chosen({}, {}, {})" if test.of_hand else plain
        return _made(plain, symbolic, *parts, is_truth=yes.is_truth and no.is_truth)

    def _chain(self, *parts: Any) -> Code:
        """Cut at the loosest signs, and join the pieces from the left."""
        if len(parts) == 1:
            return self._read(parts[0])
        loosest = min(PRECEDENCE[sign.kind] for sign in parts[1::2])
        cuts = [at for at in range(1, len(parts), 2) if PRECEDENCE[parts[at].kind] == loosest]
        ends = zip([-1, *cuts], [*cuts, len(parts)], strict=True)
        pieces = [self._chain(*parts[start + 1 : end]) for start, end in ends]
        kind = parts[cuts[0]].kind
        if kind in ("AND", "OR"):
            return conjunction(pieces) if kind == "AND" else _logical("or", pieces)
        if kind in ("ORDER", "EQUALITY") and cuts[1:]:
            message = "comparisons do not chain; write two, joined by 'and'"
            raise ScriptError(message, parts[cuts[1]].place)
        if kind in ("ORDER", "EQUALITY") and parts[0].data == "negation":
            message = "'not' binds tightest, so put the comparison after it in brackets"
            raise ScriptError(message, _first_token(parts[0]).place)
        result = pieces[0]
        for at, piece in zip(cuts, pieces[1:], strict=True):
            result = _binary(result, parts[at].text, piece)
        return result

    def _shape(self, *parts: Any) -> Code:
        terms = []
        for term in parts[4:-1]:
            kinds, pattern = [token.kind for token in term.children], term.children[-1]
            functions.check_pattern(pattern.text.lower(), pattern.place)
            terms.append(("MINUS" not in kinds, "ANY" in kinds, pattern.text.lower()))
        return self._leaf(functions.shape(CALLER, terms))

    def _leaf(self, tree: Node) -> Code:
        name = self.constant(tree := simplify([tree])[0])
        return Code(f"h[{name}]", name, tree.bounds == (0, 1), of_hand=True)

    def _in_suit(self, word: Token, trees: Sequence[Node]) -> Code:
        tree = f"{self.constant(trees)}[{self._strain(word)}]"
        return Code(f"h[{tree}]", tree, trees[0].bounds == (0, 1), of_hand=True)

    def _strain(self, word: Token, *, notrump: bool = False) -> str:
        name = word.text
        if name in self.suits:
            return self.suits[name]
        if (strain := STRAINS.get(name)) is None or (strain == NOTRUMP and not notrump):
            own = "; a condition is on the caller's hand, and names no seat" * (name in words.SEATS)
            raise ScriptError(f"expected a suit, not {quoted(name)}{own}", word.place)
        return str(strain)

    def _variable(self, name: Token) -> Code:
        if name.text in self.suits or STRAINS.get(name.text, NOTRUMP) != NOTRUMP:
            return self._in_suit(name, SUIT_LENGTHS)
        if name.text == "balanced":
            return self._leaf(functions.balanced(CALLER))
        if name.text in _FIXED:
            return Code(_FIXED[name.text], _FIXED[name.text], True)
        return self._call(name)

    def _call(self, word: Token, *rest: Any) -> Code:
        name, arguments = word.text, rest[1::2]
        if name in self.arities:
            _check_usage(word, ["suit"] * self.arities[name], arguments)
            code, suits = self.defined(name), [self._strain(_word(each)) for each in arguments]
            listed = "".join(f", {suit}" for suit in suits)
            return code._replace(
                plain=code.plain.format(listed), symbolic=code.symbolic.format(listed)
            )
        if name in FACTS:
            _check_usage(word, FACTS[name].usage.split(), arguments)
            return self._fact(FACTS[name], arguments)
        if name == "hascard":
            _check_usage(word, ["card"], arguments)
            with blaming((card := _word(arguments[0])).place):
                return self._leaf(functions.has_card([CALLER], Card.parse(card.text)))
        if (name := words.SYNONYMS.get(name, name)) in _COUNTS and not arguments:
            return self._leaf(count(name))
        if name in _COUNTS:
            _check_usage(word, ["suit"], arguments)
            return self._in_suit(_word(arguments[0]), [count(name, suit_of(x)) for x in SUITS])
        if name in RESERVED and arguments:
            raise ScriptError(f"a condition is on the caller's hand, so write '{name}'", word.place)
        hint = suggestion(word.text, [*sorted(RESERVED), *self.arities])
        if re.fullmatch("[Mmxyzu]|OM|om", word.text):
            hint = "; a suit's letter must be in the heading or in the call"
        raise ScriptError(f"{quoted(word.text)} is not defined{hint}", word.place)

    def _fact(self, fact: Fact, arguments: Sequence[Syntax]) -> Code:
        given, fields = dict(zip(fact.usage.split(), arguments, strict=True)), {}
        if "value" in given:
            fields["value"] = self._read(given["value"]).symbolic
        if "strain" in given:
            fields["strain"] = self._strain(_word(given["strain"]), notrump=True)
        if "mark" in given:
            if (mark := _word(given["mark"])).text not in self.marks:
                hint = suggestion(mark.text, sorted(self.marks))
                raise ScriptError(f"no call is marked {quoted(mark.text)}{hint}", mark.place)
            fields["mark"] = repr(mark.text)
        known = PLAYERS | SIDES
        if "who" in given and (who := _word(given["who"])).text not in known:
            raise ScriptError(f"expected one of {', '.join(known)}", who.place)
        places = known[who.text if "who" in given else "me"]
        texts = [fact.code.format(who=place, **fields) for place in places]
        text = "({})".format((" or " if fact.is_truth else " + ").join(texts))
        asks, beyond_marks = "s." in fact.code, fact is not FACTS["said"]
        return Code(text, text, fact.is_truth, of_auction=asks, beyond_marks=beyond_marks)
