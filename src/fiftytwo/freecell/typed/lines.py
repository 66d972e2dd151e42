"""Sorting the lines of a typed position into cells, foundations and lines of cards."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from fiftytwo.cards import Card, Suit
from fiftytwo.cards.card import SUIT_PATTERN, strip_invisible
from fiftytwo.errors import NotationError, quoted, suggestion
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, COLUMNS
from fiftytwo.freecell.rules.variants import Variant
from fiftytwo.freecell.typed.respelling import abbreviated, piles_of, undrawn

_LONGEST_LINE = 1000
_MOST_LINES = 2000
_FIELD_MARKS = "|;,\t"
_RANK = "(?:10|[0-9TJQKA])"  # fc-solve also takes 1 for an ace and 0 for a ten
_RUN_TOGETHER = (
    re.compile(f"{_RANK}{SUIT_PATTERN}", re.IGNORECASE),
    re.compile(f"{SUIT_PATTERN}{_RANK}", re.IGNORECASE),
)
_GAP = re.compile(r"[-–—−*_.·]+|xx|empty|none", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;|\"'“”‘’\[\]()]+|\[ *\]")
_COMMENT = re.compile(r"(?:#|//).*")
_RULE = re.compile(r"[-=_*~+|\s]*[-=_*~+]{4}[-=_*~+|\s]*|\s*```\w*\s*")
_LABEL = re.compile(
    r"\b(?:(?P<cells>(?:free[ -]?)?cells?|fc|reserves?)|foundations?|founds?|decks?|homes?)\b"
    r"(?: ?(?P<which>[1-8a-i])(?=\s*[:=]))?\"?\s*(?P<colon>[:=])?",
    re.IGNORECASE,
)
_LINE_LABEL = re.compile(
    r"[\s\"]*(?:(?P<word>col(?:umn)?|cascade|pile|stack|tableau|row|[cr](?=\d+\s*:))\.?\s*)?"
    r"(?:(?P<number>\d{1,2})(?:\s*[:.)=]|(?=[\s,;\"]|$))|:)",
    re.IGNORECASE,
)
_FOUNDATION = re.compile(
    rf"({SUIT_PATTERN})[-–:=]?({_RANK})|({_RANK})({SUIT_PATTERN})|({SUIT_PATTERN})[-–:=]", re.I
)


class Entry(NamedTuple):
    """A card, or the mark for a gap, and where it was typed."""

    card: Card | None
    line: int
    indent: int


@dataclass
class CardLine:
    """A column or a row. A blank line has neither entries nor a label."""

    number: int
    entries: list[Entry]
    in_fields: bool  # commas or the like part its entries, so their spacing means nothing
    labelled: bool = False  # even if only by a colon
    word: str = ""  # the first letter of `row`, `column` and so on
    ordinal: int | None = None

    @property
    def cards(self) -> list[Card]:
        return [entry.card for entry in self.entries if entry.card]

    @property
    def is_blank(self) -> bool:
        return not (self.entries or self.labelled)


@dataclass
class TypedLines:
    """All that a text says about a position, before deciding whether its lines are rows."""

    variant: Variant
    lines: list[CardLine] = field(default_factory=list)
    heading: list[int] = field(default_factory=list)  # the indents of the columns' numbers
    cells: list[Entry] | None = None
    cells_line: int = 0
    every_cell_drawn: bool = False
    foundations: dict[Suit, int] = field(default_factory=dict)
    foundations_line: int = 0
    has_fc_solve_foundations: bool = False

    @property
    def is_fc_solve(self) -> bool:
        """A colon proves nothing, as some solvers put one before each row. This much does."""
        return (
            self.has_fc_solve_foundations
            and len(self.lines) == self.variant.columns
            and all(line.labelled and line.ordinal is None for line in self.lines)
        )


def sort_lines(text: str, variant: Variant) -> TypedLines:
    typed = TypedLines(variant)
    remark: NotationError | None = None  # words may stand above or below the cards, not among them
    for number, line in _plain_lines(text, variant):
        has_begun = any(not earlier.is_blank for earlier in typed.lines)
        try:
            card_line = _read_line(typed, line, number)
        except NotationError as error:
            card_line, located = None, NotationError(f"line {number}: {error}", remedy=error.remedy)
            if error.remedy or not _is_prose(line):
                raise located from None
            if has_begun:
                remark = remark or located
        if not has_begun and (not card_line or card_line.labelled):
            typed.lines.clear()  # the blank lines above were not empty columns
        if card_line and not card_line.is_blank and remark:
            raise remark
        if card_line and (not card_line.is_blank or len(typed.lines) < variant.columns):
            typed.lines.append(card_line)
    if any(line.word or line.ordinal is not None for line in typed.lines):
        _join_labels_to_cards(typed)
    return typed


def _plain_lines(text: str, variant: Variant) -> Iterator[tuple[int, str]]:
    """Each with its number, in the usual spelling, and without comments and rules."""
    lines = unicodedata.normalize("NFKC", strip_invisible(text)).splitlines()
    for number, raw in enumerate(undrawn(lines), 1):
        line = _COMMENT.sub("", raw).rstrip(" ")
        if number > _MOST_LINES:
            raise NotationError(f"a position is at most {_MOST_LINES:,} lines")
        if len(line) > _LONGEST_LINE:
            raise NotationError(f"line {number} is too long to be part of a position")
        if (line.strip() or not raw.strip()) and not _RULE.fullmatch(line):
            yield from ((number, pile) for pile in piles_of(abbreviated(line), variant))


def _join_labels_to_cards(typed: TypedLines) -> None:
    """Among labelled lines, one with no label can only belong to a bare label just above it."""
    bare = {line.number: line for line in typed.lines if line.labelled and not line.entries}
    for line in [line for line in typed.lines if line.entries and not line.labelled]:
        if above := bare.get(line.number - 1):
            above.entries, above.in_fields = line.entries, line.in_fields
        elif typed.cells == [] and typed.cells_line == line.number - 1:
            typed.cells = line.entries
        else:
            raise NotationError(
                f"line {line.number} has no label, though others have: give it one, "
                "or join it to the line that it goes on from"
            )
        typed.lines.remove(line)


def _read_line(typed: TypedLines, line: str, number: int) -> CardLine | None:
    """The line's cards, if it is a column or a row. Anything else that it says goes in `typed`."""
    width = typed.variant.columns
    if heading := _heading(width).fullmatch(line):
        typed.heading = [heading.start(i) for i in range(1, width + 1)]
        return None
    for other in (len(COLUMNS), len(ALL_COLUMNS)):
        if _heading(other).fullmatch(line):
            raise NotationError(
                f"this numbers {other} columns, and {typed.variant.title} has {width}",
                remedy="variant",
            )
    if _read_labelled(typed, line, number):
        return None
    if typed.is_fc_solve and not line.lstrip().startswith(":"):
        return None  # anything may follow that format, such as the moves of an export
    return _card_line(line, number)


@cache
def _heading(columns: int) -> re.Pattern[str]:
    numbers = r"\W+".join(rf"(?:[a-z]+ ?)?({number})" for number in ALL_COLUMNS[:columns])
    return re.compile(rf"\W*{numbers}\W*", re.IGNORECASE)


def _is_prose(line: str) -> bool:
    """Whether a line is a title or a remark, and not cards with a slip among them."""
    words = _WORD.findall(line)
    cards = [word for word in words if any(way.fullmatch(word) for way in _RUN_TOGETHER)]
    if line.lower().startswith("sent home:"):  # the line game prints this above its board
        return True
    is_labelled = _LINE_LABEL.match(line) or (re.match(r"\W*[a-z][a-z\d ]*:", line, re.I) and cards)
    label = _LABEL.match(line.strip())
    has_pile = any(one in cards and other in cards for one, other in pairwise(words))
    has_column = cards and re.search(r"column ?\d+ ?:", line, re.IGNORECASE)
    if is_labelled or has_pile or has_column or (label and label["colon"]):
        return False
    return 2 * len(cards) < len(words) and bool(re.search("[a-z]{3}", line, re.IGNORECASE))


def _read_labelled(typed: TypedLines, line: str, number: int) -> bool:
    """Take in the cells, the foundations or both, if that is what the line holds."""
    labels = list(_LABEL.finditer(line))
    if not labels or _WORD.search(line[: labels[0].start()]):
        return False
    ends = [label.start() for label in labels[1:]] + [len(line)]
    for label, end in zip(labels, ends, strict=True):
        rest = line[label.end() : end]
        if label["cells"] and label["which"]:
            typed.cells = [
                *(typed.cells or []),
                *(_cells(rest, number) or [Entry(None, number, 0)]),
            ]
        elif label["cells"]:
            cells = _cells(rest, number)
            if typed.cells and any(entry.card for entry in typed.cells):
                raise NotationError("the cells are given twice")
            typed.cells, typed.cells_line = cells, number
            typed.every_cell_drawn = "[" in line
        else:
            _read_foundations(typed, rest)
            typed.foundations_line = number
            typed.has_fc_solve_foundations = bool(re.search(r"[HCDS]-\w", rest, re.IGNORECASE))
    return True


def _cells(text: str, number: int) -> list[Entry]:
    if text.strip().lower() == "none":
        return []
    if re.fullmatch(r"(?:  \w\w|    )+", text):  # fc-solve leaves a free cell blank
        text = " ".join(text[i : i + 4].strip() or "-" for i in range(0, len(text), 4))
    return _entries(text.strip(' \t,;"'), number)


def _read_foundations(typed: TypedLines, text: str) -> None:
    for word in _WORD.findall(re.sub(r"(?<=\S) ?([:=]) ?(?=\w)", r"\1", text)):
        if _is_gap(word):
            continue
        if not (found := _FOUNDATION.fullmatch(word)):
            raise NotationError(
                f"{quoted(word)} is not a foundation: write its top card, such as 6H or H-6"
            )
        suit = Suit.parse(found[1] or found[4] or found[5])
        rank = (found[2] or found[3] or "0").upper()
        height = int(rank) if rank.isdigit() else "A23456789TJQK".index(rank) + 1
        # Some people list every card that is home.
        typed.foundations[suit] = max(height, typed.foundations.get(suit, 0))


def _card_line(line: str, number: int) -> CardLine:
    in_fields = any(mark in line.strip() for mark in _FIELD_MARKS)
    if not (label := _LINE_LABEL.match(line)):
        return CardLine(number, _entries(line, number), in_fields)
    rest = re.sub(r'^"? *[,;\t]', lambda mark: " " * len(mark[0]), line[label.end() :])
    return CardLine(
        number,
        _entries(" " * label.end() + rest, number),
        in_fields,
        labelled=True,
        word=(label["word"] or "")[:1].lower(),
        ordinal=int(label["number"]) if label["number"] else None,
    )


def _entries(text: str, number: int) -> list[Entry]:
    """The cards and gaps of a line. An empty field, as a spreadsheet saves one, is a gap."""
    entries: list[Entry] = []
    mark = next((mark for mark in _FIELD_MARKS if mark in text), "\n")
    start = 0
    for part in text.split(mark):
        words = list(_WORD.finditer(text, start, start + len(part)))
        if not words and (start or mark != "|"):
            entries.append(Entry(None, number, start))
        for word in words:
            entries += [Entry(card, number, word.start()) for card in _cards(word[0])]
        start += len(part) + 1
    # Empty fields at the end are only padding.
    while entries and not _WORD.search(text, entries[-1].indent):
        entries.pop()
    return entries


def _is_gap(word: str) -> bool:
    return word.startswith("[") or bool(_GAP.fullmatch(word))


def _cards(word: str) -> list[Card | None]:
    if _is_gap(word):
        return [None]
    for way in _RUN_TOGETHER:
        if "".join(spellings := way.findall(word)) == word.rstrip("."):
            return [_card(spelling) for spelling in spellings]
    if word.endswith(":"):
        known = ("Freecells:", "Foundations:")
        raise NotationError(f"{quoted(word)} is not a label{suggestion(word, known)}")
    return [Card.parse(word)]


def _card(spelling: str) -> Card:
    return Card.parse(spelling.replace("10", "T").replace("1", "A").replace("0", "T"))
