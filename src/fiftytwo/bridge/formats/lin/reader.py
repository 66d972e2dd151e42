"""Reading LIN, a stream of `key|value|` pairs in which nothing need mark where a board ends."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fiftytwo.bridge.auction import Call, is_over
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal_notation import read_hands, read_number
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.lin.writer import SEATS, VULNERABILITIES, comment_of, played_result
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, NotationError, quoted
from fiftytwo.files import MAX_TEXT_BYTES

_KEY = re.compile(r"(?:.*\n)?\s*([A-Za-z]{2})\s*", re.DOTALL)
_LOST_BAR = re.compile(r"\n\s*(?:qx|pn|md)\Z")
_RECORD = ("md", "mb", "an", "pc", "mc", "nt")
_MEANINGFUL = {*_RECORD, "qx", "ah", "sv", "pn", "vg", "rs", "mn", "?"}
_SIDES = {letter: sides for sides, letter in VULNERABILITIES.items()}
_SIDES |= dict.fromkeys("o-", Vulnerability.NONE)
_RESULT = re.compile(r"([1-7][NSHDC])([NESW])(X{0,2})(=|[+-][0-9]{1,2})")


class Pair(NamedTuple):
    key: str  # "?" for a fault in the stream, which the value describes
    value: str
    line: int
    starts_line: bool = False


def read(source: InputFile) -> BoardsRead:
    return read_pairs(source, pairs(source, source.chunks()))


def read_pairs(source: InputFile, stream: Iterable[Pair], number: int = 0) -> BoardsRead:
    match = _Match(number=number)
    held: Board | None = None  # until the next shows whether it was a match's open room
    for group in _groups(stream):
        reading = _Reading(match, group)
        try:
            board = reading.board()
        except FiftyTwoError as error:
            yield from filter(None, [held])
            held = None
            yield source.bad(reading.line, f"board {match.number}: {error}")
            continue
        if held and held.number == board.number and board.tag("Room") and not held.tag("Room"):
            held = held.with_tag("Room", "Open")
        yield from filter(None, [held])
        held = board
    yield from filter(None, [held])


def pairs(source: InputFile, chunks: Iterable[str], line: int = 1) -> Iterator[Pair]:
    key: Pair | None = None
    for text, closed in _fields(source, chunks):
        if key and key.key == "md" and not closed and text.count(",") < 2:
            # Otherwise it would pass for a deal that gives only a hand or two.
            yield Pair("?", "the text is cut off within the deal", line)
        if key:
            # A hand-edited line may lack its last bar, so that the value runs into the next key.
            lost = _LOST_BAR.search(text) if "\n" in text else None
            value, text = (text[: lost.start()], lost[0]) if lost else (text, "")
            if key.key in _MEANINGFUL:
                yield key._replace(value=value.strip())
            line += value.count("\n")
            key = None
        if text:
            line += text.count("\n")
            if found := _KEY.fullmatch(text):
                key = Pair(found[1].lower(), "", line, "\n" in text)
            elif text.strip():
                fault = f"{quoted(text.strip())} is not a key of two letters; is a | astray?"
                yield Pair("?", fault, line - text[len(text.rstrip()) :].count("\n"))


def _fields(source: InputFile, chunks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """The text before each bar, and after the last, with whether a bar ends it."""
    rest, warned = "", False
    for chunk in chunks:
        if not warned and (warned := '\n[Deal "' in rest[-8:] + chunk):
            source.warn(None, "it also has boards in PBN, which are not read")
        *whole, rest = (rest + chunk).split("|")
        yield from ((text, True) for text in whole)
        if len(rest) > MAX_TEXT_BYTES:
            raise FiftyTwoError(f"{source.name} has over {MAX_TEXT_BYTES:,} characters with no |")
    # A note after the last line is no more a key than a title before the first.
    yield rest.partition("\n")[0], False


def _groups(stream: Iterable[Pair]) -> Iterator[list[Pair]]:
    """The pairs of each board, the first board's with the match's header."""
    group: list[Pair] = []
    keys: set[str] = set()
    for pair in stream:
        if (pair.key == "md" and "md" in keys) or (pair.key == "qx" and keys & {"md", "qx"}):
            end = _end_of_board(group)
            yield group[:end]
            group = group[end:]
            keys = {each.key for each in group}
        group.append(pair)
        keys.add(pair.key)
    if keys & {"md", "qx", "mb", "pc"}:
        yield group


def _end_of_board(group: list[Pair]) -> int:
    """Names, captions and headers after a board's last call or card may open the next board."""
    start = max(place for place, pair in enumerate(group) if pair.key in (*_RECORD, "qx")) + 1
    seen = {pair.key for pair in group[:start]}
    for place, pair in enumerate(group[start:], start):
        again = pair.key in seen
        seen.add(pair.key)
        opens = pair.key in ("pn", "mn") and pair.starts_line
        if pair.key == "vg" or (pair.key != "?" and again) or opens:
            return place
    return len(group)


@dataclass
class _Match:
    """What carries over from one board to the next."""

    number: int
    tags: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    first_board: int = 1
    last_deal: tuple[int, dict[str, Pair]] = (-1, {})

    def start(self, header: str) -> None:
        title, stage, _, first, _, home, _, away, *_ = [*header.split(","), *[""] * 8]
        self.tags = {"Event": title, "Stage": stage, "HomeTeam": home, "VisitTeam": away}
        self.names, self.results = [], []
        self.first_board = int(first) if re.fullmatch("[0-9]{1,9}", first) else 1

    def result(self, closed: bool) -> tuple[Contract | None, int | None]:
        """The contract and tricks that the header lists for this board and room."""
        place = 2 * (self.number - self.first_board) + closed
        found = 0 <= place < len(self.results) and _RESULT.fullmatch(self.results[place].upper())
        if not found:
            return None, None
        contract = Contract.parse(found[1] + found[3], Seat.parse(found[2]))
        return contract, 6 + contract.level + int(found[4].replace("=", "0"))


class _Reading:
    """One board's pairs on their way to a board."""

    def __init__(self, match: _Match, group: list[Pair]) -> None:
        self.line = group[0].line
        self._match = match
        self._group = group
        self._named = {pair.key: pair for pair in group}
        self._closed = self._value("qx").lower().startswith("c")
        self._calls: list[Call] = []
        self._cards: list[Card] = []
        self._commentary: list[Comment] = []

    def board(self) -> Board:
        tags = self._header()
        self._read_number()
        self._read_record()
        board = self._dealt()
        self._value("mb")
        board = replace(board, auction=tuple(self._calls))
        listed, result = self._match.result(self._closed)
        contract = board.contract if is_over(self._calls) else listed
        self._value("pc")
        board = replace(board, contract=contract, play=tuple(self._cards))
        if claim := self._value("mc"):
            result = read_number(claim, "a number of tricks")
        elif len(board.play) == 52 or contract != listed:
            result = played_result(board)
        return replace(
            board,
            result=result if contract else None,
            tags=tags,
            commentary=tuple(self._commentary),
        )

    def _value(self, key: str) -> str:
        """The key's last value. An error from now on is on its line."""
        if key not in self._named:
            return ""
        self.line = self._named[key].line
        return self._named[key].value

    def _header(self) -> tuple[Tag, ...]:
        match = self._match
        if "vg" in self._named:
            match.start(self._value("vg"))
        if "rs" in self._named:
            match.results = self._value("rs").split(",")
        names = self._value("pn").split(",") if "pn" in self._named else match.names
        if len(names) > 4 or "vg" in self._named:
            match.names = names
        seated = names[4:] if self._closed and len(names) > 4 else names
        tags = match.tags | dict(zip(map(str, SEATS), seated, strict=False))
        tags["Event"] = self._value("mn") or tags.get("Event", "")
        tags["Room"] = "Closed" if self._closed else "Open" if len(names) > 4 else ""
        return tuple(Tag(name, value.strip()) for name, value in tags.items() if value.strip())

    def _read_number(self) -> None:
        """The caption has the number that players saw; `qx` may only count the boards."""
        caption = self._value("ah")
        found = re.search(r"\bboard\s*#?([0-9]{1,18})|^([0-9]{1,18})$", caption, re.IGNORECASE)
        if caption and not (found and found[0] == caption):
            self._commentary.append(Comment(caption, after=""))
        found = found or re.match(r"[oc]?([0-9]{1,18})", self._value("qx"), re.IGNORECASE)
        self._match.number = int(found[found.lastindex or 0]) if found else self._match.number + 1

    def _read_record(self) -> None:
        calls, cards = self._calls, self._cards
        for key, value, self.line, _ in self._group:  # noqa: B020
            if key == "?":
                raise NotationError(value)
            if key == "mb":
                calls += read_calls(value)
            elif key == "pc":
                cards += read_cards(value)
            elif key == "an" and calls and value:
                said = "; ".join(filter(None, (calls[-1].explanation, value)))
                calls[-1] = replace(calls[-1], explanation=said)
            elif key in ("nt", "an") and value:
                self._commentary.append(comment_of(value, len(calls), len(cards)))

    def _dealt(self) -> Board:
        number, shared = self._match.last_deal
        if not self._value("md") and self._closed and number == self._match.number:
            self._named |= shared
        self._match.last_deal = (
            self._match.number,
            {key: self._named[key] for key in ("md", "sv") if key in self._named},
        )
        text = "".join(self._value("md").split())
        digit, hands = (text[0], text[1:]) if text[:1].isdigit() else ("0", text)
        if not hands:
            raise FiftyTwoError("there is no deal")
        if digit not in "01234":
            raise NotationError(f"the dealer must be 1, 2, 3 or 4, not {digit}")
        if (count := len(hands.rstrip(",").split(","))) > 4:
            raise NotationError(f"a deal has four hands, but {quoted(hands)} has {count}")
        board = Board(self._match.number, read_hands(hands.split(",")[:4], Seat.SOUTH))
        if digit != "0":
            board = replace(board, dealer=SEATS[int(digit) - 1])
        if sides := self._value("sv"):
            if sides.lower() not in _SIDES:
                raise NotationError(f"{quoted(sides)} is not a vulnerability: use o, n, e or b")
            board = replace(board, vulnerability=_SIDES[sides.lower()])
        return board


def read_calls(text: str) -> list[Call]:
    """One call as a rule, but lessons and links run several together."""
    words = re.findall(r"(?:[1-7](?:NT?|[SHDC])|PASS|DBL|RDBL|XX|[PDRX])!?|[^\s?-].*", text.upper())
    return [Call.parse(word) for word in words]


def read_cards(text: str) -> list[Card]:
    return [Card.parse(word) for word in re.findall(r"\S(?:10|\S?)", text)]
