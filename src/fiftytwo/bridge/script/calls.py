"""The language's functions: checking their arguments, and making their trees."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fiftytwo.bridge.conditions import double_dummy, functions
from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError
from fiftytwo.bridge.conditions.double_dummy import PAR
from fiftytwo.bridge.conditions.tables import scale_table
from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, binary, node
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.scanner import Token
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import NotationError, suggestion


class Value(NamedTuple):
    """An expression, where it stands, and the token of its outermost operator."""

    tree: Node
    place: Place
    form: str = ""


Argument = Value | Token

# How each function is called; a point count's line serves for the rest.
_USAGES = {
    **dict.fromkeys([*words.SUITS, "cccc", "balanced"], "seat"),
    "quality": "seat, suit",
    "hascard": "seat, card",
    "points": "seat[, count[, suit]]",
    "score": "nv or vul, contract, tricks",
    "imps": "difference",
    "rnd": "limit",
    "par": "side[, vulnerability]",
    **dict.fromkeys(["tricks", "dds"], "seat, suit or notrump"),
}


class Calls:
    """Makes calls under a script's own `pointcount` and `altcount` scales."""

    def __init__(
        self, scales: Mapping[str, tuple[int, ...]], classic: bool, remarks: Remarks
    ) -> None:
        self._scales = {**words.ALTERNATE_SCALES, **scales}
        self._classic = classic
        self._remarks = remarks
        self.par: Place | None = None  # the first `par(side)`

    def call(self, function: Token, arguments: Sequence[Argument], place: Place) -> Node:
        name, first = function.text, arguments[0]
        usage = _USAGES.get(name, "seat[, suit]")
        if not usage.partition("[")[0].count(",") < len(arguments) <= usage.count(",") + 1:
            raise ScriptError(f"write this as {name}({usage})", place)
        if name == "rnd":
            return node(Kind.RANDOM, _value(first))
        if name == "imps":
            return self._imps(_value(first), place)
        if name == "score":
            return _score(*arguments)
        if name == "tricks":
            self._remarks.addition("tricks() needs GIB beside the classic program", place)
        if name in ("tricks", "dds"):
            return double_dummy.tricks(self.seat(first), _strain(arguments[1]))
        if name == "par":
            return self._par(place, *arguments)
        if name == "balanced":
            return functions.balanced(self.seat(first))
        seats = self._seats(first)
        if name in words.SUITS:
            return functions.length(seats, words.SUITS[name])
        if name == "hascard":
            return functions.has_card(seats, self._card(arguments[1]))
        if name == "points":
            count = _count(arguments[1]) if arguments[1:] else words.COUNTS["hcp"]
            return functions.points(seats, count, *map(_suit, arguments[2:]))
        suits = map(_suit, arguments[1:])
        if name in self._scales:
            return functions.looked_up(seats, scale_table(name, self._scales[name]), *suits)
        return functions.points(seats, words.COUNTS[name], *suits)

    def seat(self, argument: Argument) -> Seat:
        seats = self._seats(argument)
        if len(seats) > 1:
            raise ScriptError("this needs one seat, not a side", argument.place)
        return seats[0]

    def _seats(self, argument: Argument) -> tuple[Seat, ...]:
        word = _word(argument)
        if word in words.SIDES:
            self._remarks.addition("no classic function takes a side", argument.place)
            return words.SIDES[word]
        if word not in words.SEATS:
            raise expected("a seat (north, east, south, west, ns or ew)", argument)
        return words.SEATS[word]

    def _card(self, argument: Argument) -> Card:
        try:
            card = Card.parse(argument.place.text)
        except NotationError:
            raise expected("a card such as AS or TD", argument) from None
        if str(card) != argument.place.text:
            self._remarks.addition(f"write this card as {card}", argument.place)
        return card

    def _par(self, place: Place, side: Argument, vulnerability: Argument | None = None) -> Node:
        seat = self._seats(side)[0]
        if vulnerability is None:
            score, self.par = PAR, self.par or place
        else:
            score = node(Kind.INPUT, data=vulnerability_of(vulnerability))
        return binary(FALSE, "-", score) if seat % 2 else score

    def _imps(self, difference: Node, place: Place) -> Node:
        if not self._classic:
            return functions.imps(difference)
        self._remarks.warn(
            "as in the classic program, imps() gives one IMP too many for 420 and for 1200 to "
            "1290; 'fiftytwo bridge deal' follows the official scale",
            place,
        )
        return functions.imps(difference, functions.CLASSIC_IMP_LIMITS)


def expected(what: str, argument: Argument, hint: str = "") -> ScriptError:
    return ScriptError(f"expected {what}, not '{argument.place.text}'{hint}", argument.place)


def _word(argument: Argument) -> str:
    return argument.text if isinstance(argument, Token) else ""


def _value(argument: Argument) -> Node:
    if isinstance(argument, Token):
        raise expected("a number", argument)
    return argument.tree


def _suit(argument: Argument) -> Suit:
    if _word(argument) not in words.SUITS:
        raise expected("a suit (spades, hearts, diamonds or clubs)", argument)
    return words.SUITS[_word(argument)]


def _strain(argument: Argument) -> Strain:
    if _word(argument) not in (*words.SUITS, "notrump"):
        raise expected("a suit or notrump", argument)
    return Strain.parse(_word(argument))


def _count(argument: Argument) -> PointCount:
    name = _word(argument)
    if name not in words.COUNTS:
        raise expected(
            f"a count ({', '.join(words.COUNTS)})",
            argument,
            suggestion(argument.place.text, words.COUNTS),
        )
    return words.COUNTS[name]


def _score(vulnerability: Argument, contract: Argument, tricks: Argument) -> Node:
    vulnerable = is_vulnerable(vulnerability)
    return functions.score(contract_of(contract), _value(tricks), vulnerable)


def is_vulnerable(argument: Argument) -> bool:
    if _word(argument) not in ("nv", "vul"):
        raise expected("nv or vul", argument)
    return _word(argument) == "vul"


def vulnerability_of(argument: Argument) -> Vulnerability:
    if _word(argument) not in ("none", "ns", "ew", "all", "both"):
        raise expected("none, ns, ew or all", argument)
    return Vulnerability.parse(_word(argument))


def contract_of(argument: Argument) -> Contract:
    if not (bid := words.ANY_CONTRACT.fullmatch(_word(argument))):
        raise expected("a contract such as x3N or x4S", argument)
    return Contract(int(bid[1]), Strain.parse(bid[2]), Seat.NORTH, len(bid[3]))
