"""Cutting a system's file into definitions, sections and rules, and building on another file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fiftytwo.bridge.bidding.expressions import RESERVED
from fiftytwo.bridge.bidding.patterns import LETTERS, AuctionPattern, CallPattern, with_others
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError, ScriptText
from fiftytwo.errors import FiftyTwoError, quoted, suggestion
from fiftytwo.files import read_text

BUNDLED = Path(__file__).with_name("systems")
SUFFIX = ".sys"
UNEXPECTED = "unexpected"

_QUOTED = r"[\"“”„]([^\"“”\n]*)[\"“”]"
_COMMENT = re.compile(rf"{_QUOTED}|(?:#|//).*|[\ufeff\u200b-\u200f\x1a]")
_RULE = re.compile(rf"([^:\"\n]+?)\s*:([^\"“”„]*)(?:{_QUOTED}(.*))?", re.DOTALL)
_DEFINITION = re.compile(r"([A-Za-z]\w*)(?:\(([^()]*)\))?\s*=(?!=)(.*)", re.DOTALL | re.ASCII)
_HEADING = re.compile(
    rf"(?:(opening|{UNEXPECTED}|always)|after\s(.*?)|(?=when\b))(?:\s*\bwhen\b(.*?))?\s*:?",
    re.DOTALL,
)
_SETTING = re.compile(rf"(title|extends)\s+(?:{_QUOTED}|(\S+))")
_BEGINS = re.compile(
    rf"(?:title|extends|opening|{UNEXPECTED}|always|after|when)\b|\w+(?:\([^()]*\))?\s*=(?!=)"
    r"|(?:(?:bid|jump|leap|game) +)?[^\s:()\"?]+ ?:"
)


class Definition(NamedTuple):
    name: Place
    suits: tuple[str, ...]
    body: Place


@dataclass(frozen=True, eq=False)
class Rule:
    place: Place  # of the call
    call: CallPattern
    condition: Place
    explanation: str
    marks: frozenset[str]

    @cached_property
    def forbids(self) -> bool:
        """Whether it takes its call away from every later rule."""
        return self.condition.text == "never"


@dataclass(frozen=True, eq=False)
class Section:
    heading: Place
    auctions: list[AuctionPattern] | None  # None for any
    guard: Place | None
    rules: list[Rule] = field(default_factory=list)

    @property
    def key(self) -> str:
        return re.sub(
            r"[\s:]+", "", self.heading.source.text[self.heading.start : self.heading.end]
        )

    @property
    def letters(self) -> set[str]:
        """Those that stand for a suit whichever of the auctions it is."""
        each = [with_others(dict.fromkeys(pattern.letters, 0)) for pattern in self.auctions or ()]
        return set.intersection(*map(set, each)) if each else set()


@dataclass
class Book:
    """A system as it is written."""

    source: ScriptText
    title: str
    definitions: dict[str, Definition] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)

    def built_on(self, base: "Book") -> "Book":
        """New sections come first. In one that the base has too, a call's rules replace its own."""
        theirs = {section.key for section in base.sections}
        sections = [section for section in self.sections if section.key not in theirs]
        for section in base.sections:
            own = [rule for each in self.sections if each.key == section.key for rule in each.rules]
            old, new = {rule.call for rule in section.rules}, {rule.call for rule in own}
            rules = [rule for rule in own if rule.call not in old]
            for rule in section.rules:
                if rule.call not in new:
                    rules.append(rule)
                else:
                    rules += [each for each in own if each.call == rule.call and each not in rules]
            sections.append(replace(section, rules=rules))
        return replace(self, definitions=base.definitions | self.definitions, sections=sections)


def bundled_names() -> list[str]:
    return sorted(file.stem for file in BUNDLED.glob(f"*{SUFFIX}"))


def bundled_text(name: str) -> str:
    if name not in (names := bundled_names()):
        hint = suggestion(name, names) or f"; the systems are {', '.join(names)}"
        raise FiftyTwoError(f"there is no system {quoted(name)}{hint}")
    return BUNDLED.joinpath(name + SUFFIX).read_text(encoding="utf-8")


def is_system(text: str) -> bool:
    """Whether this is a system, as against a script."""
    start = r"^\W*(?:extends\s+[\w\"“]|(?:opening|always|after\s[^=\n]*)\s*(?:#.*)?$)"
    return bool(re.search(start, text, re.MULTILINE))


def read_book(name: str, text: str, folder: Path | None, chain: tuple[Path, ...] = ()) -> Book:
    """Without a `folder`, it can build only on a bundled system."""
    source = ScriptText(name, text.replace("\r\n", "\n").replace("\r", "\n"))
    book, base, section = Book(source, Path(name).stem), None, None
    bare = _COMMENT.sub(lambda it: " " * len(it[0]) if it[1] is None else it[0], source.text)
    for start, end in _statements(bare):
        whole = Place(source, start, end)
        if found := _SETTING.fullmatch(bare, start, end):
            if found[1] == "title":
                book.title = found[2] or found[3] or book.title
            elif base:
                raise ScriptError("a system can extend only one other", whole)
            else:
                base = _base(found[2] or found[3] or "", whole, folder, chain)
        elif found := _DEFINITION.fullmatch(bare, start, end):
            _define(book, found)
        elif found := _HEADING.fullmatch(bare, start, end):
            book.sections.append(section := _section(source, found))
        elif not (found := _RULE.match(bare, start, end)):
            raise ScriptError(
                "expected a heading such as 'after 1NT', a definition, or a rule such as "
                "'2C: hcp >= 8 \"Stayman\"'",
                whole,
            )
        elif section is None:
            raise ScriptError("a rule needs a heading above it, such as 'opening'", whole)
        else:
            section.rules.append(_rule(source, found, end))
    if not (base or book.sections):
        raise ScriptError("there are no rules here", Place(source, 0, 0))
    return book.built_on(base) if base else book


def _statements(bare: str) -> Iterator[tuple[int, int]]:
    """A line goes on from the one before if it is indented further and begins nothing itself."""
    start, end, depth = None, 0, 0
    for line in re.finditer(r"^([^\S\n]*)(\S(?:.*\S)?)", bare, re.MULTILINE):
        indent = len(line[1].expandtabs())
        open_ended = start is not None and _BEGINS.match(bare, start) and bare[end - 1] != '"'
        after_heading = None if start is None else _HEADING.fullmatch(bare, start, end)
        goes_on = indent > depth and open_ended and not _BEGINS.match(line[2])
        if after_heading:
            joins = "and|or" if after_heading[3] else "when"
            goes_on = indent > depth and bool(re.match(rf"({joins})\b|\|", line[2]))
        if not goes_on:
            if start is not None:
                yield start, end
            start, depth = line.start(2), indent
        end = line.end()
    if start is not None:
        yield start, end


def _base(name: str, place: Place, folder: Path | None, chain: tuple[Path, ...]) -> Book:
    try:
        if name in bundled_names() or folder is None or not Path(name).suffix:
            text, file = bundled_text(name), None
        elif (file := (folder / name).resolve()) in chain:
            raise FiftyTwoError("the systems extend each other in a circle")
        else:
            text = read_text(file)
    except (FiftyTwoError, ValueError) as error:
        raise ScriptError(str(error), place) from None
    return read_book(name, text, file and file.parent, (*chain, file) if file else chain)


def _define(book: Book, found: re.Match[str]) -> None:
    name, place = found[1], Place(book.source, *found.span(1))
    letters = tuple(re.findall(r"[^\s,]+", found[2] or ""))
    if name in RESERVED or name in with_others(dict.fromkeys(LETTERS, 0)):
        raise ScriptError(f"'{name}' is a word of the language, so it cannot be a name", place)
    if name in book.definitions:
        raise ScriptError(f"'{name}' is already defined", place)
    if not set(letters) <= set(LETTERS) or len(set(letters)) < len(letters):
        raise ScriptError("name each suit by its own letter, as in fit(x) or both(x, y)", place)
    book.definitions[name] = Definition(place, letters, Place(book.source, *found.span(3)))


def _section(source: ScriptText, found: re.Match[str]) -> Section:
    auctions = None
    if found[1] == "opening":
        auctions = [AuctionPattern(Place(source, found.end(), found.end()))]
    elif found[2] is not None:
        choices = re.compile("[^|]+").finditer(source.text, *found.span(2))
        auctions = [AuctionPattern(Place(source, *each.span())) for each in choices]
    guard = None if found[3] is None else Place(source, *found.span(3))
    return Section(Place(source, *found.span()), auctions, guard)


def _rule(source: ScriptText, found: re.Match[str], end: int) -> Rule:
    if found.end() < end:
        raise ScriptError("this quotation is never closed", Place(source, found.end(), end))
    if found[4] and (stray := re.compile(r"[^\w\s,]").search(found.string, *found.span(4))):
        message = "only marks, such as alert or forcing, can follow the explanation"
        raise ScriptError(message, Place(source, *stray.span()))
    place = Place(source, *found.span(1))
    marks = frozenset(re.findall(r"\w+", found[4] or ""))
    condition = Place(source, *found.span(2))
    return Rule(place, CallPattern.parse(place), condition, found[3] or "", marks)
