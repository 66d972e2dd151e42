"""Cutting PBN text into records of tags, rows and commentary, without judging their meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from fiftytwo.bridge.board import Comment
from fiftytwo.bridge.formats.input_file import InputFile
from fiftytwo.bridge.formats.pbn.analysis import PAR_TAGS, TABLE_TAGS
from fiftytwo.bridge.formats.pbn.sections import count_entries
from fiftytwo.bridge.tags import MANDATORY, UNKNOWN
from fiftytwo.errors import quoted
from fiftytwo.files import MAX_TEXT_BYTES

SECTIONS = ("Auction", "Play")

_KNOWN = (*MANDATORY, *SECTIONS, *TABLE_TAGS, *PAR_TAGS, "Note", "Case")
_SPELLINGS = {name.lower(): name for name in _KNOWN}
# Text under these is some program's loose title or statistics, never a table.
_ROWLESS = {*MANDATORY, "Note", "Case", "Generator", "Description"}
_ONCE = {*MANDATORY, *SECTIONS}

_PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\]*)"\]', re.ASCII)
_PIECE = re.compile(
    r"""
      \[\s*(?P<name>[A-Za-z0-9_]+)\s*(?:
          "(?P<value>(?:[^"\\]|\\.)*+)"\s*\]
        | ["“](?P<unescaped>.*?)["”]\s*\])
    | ;(?P<remark>.*)
    | (?P<brace>\{)
    | (?P<text>(?:"[^"]*"|.)(?:"[^"\[]*"|[^\[{;])*+)
    """,
    re.VERBOSE,
)
_BROKEN_TAG = re.compile(rf'\s*(?:\[\s*[\w-]+\s*"|\[\s*(?:{"|".join(_ONCE)})\b|\w+ ".*"\])', re.I)
_LOOSE_TAG = re.compile(r"""\s*\[?\s*([A-Za-z0-9_]+)\s+["'“]?(.*?)["'”]?\s*\]?""")
_OPEN_TAG = re.compile(r'\s*\[\s*\w+\s*(?:"[^"\]]*(?:"\s*)?)?')
_FOREIGN_BOARD = re.compile(r"md(?:\||%7C)[0-4]?S|^(?:n |[NESW]:)\w*\.\w*\.\w*\.")
_TAG_LINE = re.compile(r'\s*\[\w+ +"')
_ENTRIES = re.compile(
    r"(?:\s*(?:all pass|pass|ap|xx?|[1-7](?:nt?|[shdc])|[shdc][2-9tjqka]|=\d+=|\$\d+|[-*+!?]))++",
    re.I,
)


@dataclass(slots=True)
class Entry:
    """A tag as it was read."""

    name: str
    value: str
    line: int
    rows: list[str]
    row_lines: list[int]
    played: int = 0  # the calls or cards in the rows, for a section


@dataclass(slots=True)
class Record:
    entries: list[Entry] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    comments: list[Comment] = field(default_factory=list)
    flaws: list[tuple[int, str, str]] = field(default_factory=list)  # line, cause, outcome
    adjoins: bool = False  # whether no blank line parts it from the one before
    latest: Entry | None = None  # but for notes, which count as part of their section

    def join(self, rest: "Record") -> None:
        if self.entries:
            last = self.place()
            rest.comments = [
                comment if comment.after else Comment(comment.text, *last)
                for comment in rest.comments
            ]
        self.entries += rest.entries
        self.names |= rest.names
        self.comments += rest.comments
        self.flaws += rest.flaws
        self.latest = rest.latest or self.latest

    def place(self) -> tuple[str, int]:
        """Where a comment stands if it comes now."""
        return (self.latest.name, self.latest.played) if self.latest else ("", 0)


def records(source: InputFile) -> Iterator[Record]:
    """A blank line ends a record, unless it is a stray one between tags of the same board."""
    record = Record()
    loose = Record()  # commentary between records, which introduces the next
    for paragraph in _Scanner(source).paragraphs():
        if not paragraph.entries:
            loose.join(paragraph)
            continue
        paragraph.comments[:0] = loose.comments
        paragraph.flaws[:0] = loose.flaws
        loose = Record()
        two_boards = "Deal" in record.names and {"Board", "Deal"} <= paragraph.names
        if paragraph.adjoins and _only_repeats(record, paragraph):
            _drop_repeats(record, paragraph)
            record.join(paragraph)
        elif (record.names & paragraph.names) - {"Note"} or two_boards:
            yield record
            record = paragraph
        elif record.entries:
            record.join(paragraph)
        else:
            record = paragraph
    record.join(loose)
    if record.entries:
        yield record


def _only_repeats(record: Record, rest: Record) -> bool:
    """Whether a tag that came again was a slip within one board, and not the start of the next."""
    had = {entry.name: entry for entry in record.entries}
    again = [
        entry for entry in rest.entries if entry.name in had and entry.name in _ONCE | {"Room"}
    ]
    changed = {
        each.name
        for each in again
        if (each.value, each.rows) != (had[each.name].value, had[each.name].rows)
    }
    two_deals = (
        "Deal" in had and "Deal" in rest.names and ("Board" in had) == ("Board" in rest.names)
    )
    is_board = not record.names.isdisjoint({"Board", "Deal"})
    return (
        is_board
        and not two_deals
        and len(changed) < 2
        and changed.isdisjoint({"Board", "Deal", "Room", "Auction"})
    )


def _drop_repeats(record: Record, rest: Record) -> None:
    had = {entry.name: entry for entry in record.entries if entry.name in _ONCE}
    for entry in [entry for entry in rest.entries if entry.name in had]:
        rest.entries.remove(entry)
        if (first := had[entry.name]).value.strip() in UNKNOWN:
            first.value, first.rows = entry.value, entry.rows
        elif entry.value.strip() not in (*UNKNOWN, first.value.strip()):
            cause = f"{entry.name} is both {quoted(first.value)} and {quoted(entry.value)}"
            record.flaws.append((entry.line, cause, "the first value is taken"))


class _Scanner:
    def __init__(self, source: InputFile) -> None:
        self._source = source
        self._record = Record()
        self._done: list[Record] = []
        self._last: Entry | None = None
        self._blank_since_tag = False
        self._double_spaced = False
        self._warned = False
        self._comment: list[str] | None = None  # the lines so far, within braces
        self._comment_has_tag = False
        self._comment_line = self._comment_size = self._remark_line = 0

    def paragraphs(self) -> Iterator[Record]:
        for number, line in _unwrapped(self._source.lines()):
            if self._comment is not None:
                self._scan(self._continue_comment(line, number), number)
            elif plain := _plain_tag(line):
                self._tag(plain[0], plain[1], number)
            elif not line.strip():
                self._blank_since_tag = True
                self._end_paragraph()
            elif not line.startswith("%"):
                self._scan(line, number)
            if self._done:
                yield from self._done
                self._done.clear()
        if self._comment is not None:
            self._unclosed()
        yield from self._done
        yield self._record

    def _end_paragraph(self) -> None:
        if self._record.entries or self._record.comments or self._record.flaws:
            self._done.append(self._record)
            self._record = Record()

    def _scan(self, line: str, number: int) -> None:
        start = 0
        while piece := _PIECE.match(line, start):
            start = piece.end()
            if piece["name"]:
                value = piece["unescaped"] or re.sub(r'\\([\\"])', r"\1", piece["value"] or "")
                self._tag(_spelt(piece["name"]), value, number)
            elif piece["brace"]:
                self._comment, self._comment_line, self._comment_size = [], number, 0
                self._comment_has_tag = False
                line, start = self._continue_comment(line[start:], number), 0
            elif piece["text"] is None:
                self._remark(piece["remark"], number, whole_line=not piece.start())
            elif piece["text"].strip():
                self._text(piece["text"].rstrip(), number)

    def _tag(self, name: str, value: str, number: int) -> None:
        if name in self._record.names and name in _ONCE:
            self._end_paragraph()  # some files have no blank lines
            self._record.adjoins = True
        record = self._record
        entry = self._last = Entry(name, value, number, [], [])
        self._blank_since_tag = self._double_spaced = False
        record.entries.append(entry)
        record.names.add(name)
        if name != "Note":
            record.latest = entry

    def _text(self, text: str, number: int) -> None:
        last = self._last
        if _BROKEN_TAG.match(text):
            cause = f'{quoted(text.strip())} is not a whole tag: write [Name "value"]'
            if parts := _LOOSE_TAG.fullmatch(text):
                self._tag(_spelt(parts[1]), parts[2], number)
            outcome = "it is read as if it were" if parts else "the tag is left out"
            self._record.flaws.append((number, cause, outcome))
        elif last and last.name not in _ROWLESS and self._is_row(last, text):
            last.rows.append(text)
            last.row_lines.append(number)
            last.played += count_entries([text]) if last.name in SECTIONS else 0
        elif _FOREIGN_BOARD.search(text) and not self._warned:
            self._warned = True
            self._source.warn(number, "boards in another format start here, and are not read")

    def _is_row(self, last: Entry, text: str) -> bool:
        if not self._blank_since_tag:
            return True
        if last.name in SECTIONS:
            return bool(_ENTRIES.fullmatch(text))
        self._double_spaced |= last.name.endswith("Table") and ";" in last.value and not last.rows
        return self._double_spaced

    def _remark(self, text: str, number: int, *, whole_line: bool) -> None:
        comments = self._record.comments
        if whole_line and comments and self._remark_line == number - 1:
            comments[-1] = comments[-1]._replace(text=f"{comments[-1].text}\n{text}")
        else:
            comments.append(Comment(text, *self._record.place()))
        self._remark_line = number if whole_line else 0

    def _continue_comment(self, line: str, number: int) -> str:
        """Take the line into the open comment, and return what follows its closing brace."""
        assert self._comment is not None
        text, closed, rest = line.partition("}")
        self._comment_size += len(line) + 1
        if ("{" in text and self._comment_has_tag) or self._comment_size > MAX_TEXT_BYTES:
            self._unclosed()
            return line
        self._comment.append(text)
        self._comment_has_tag |= bool(_TAG_LINE.match(text))
        if closed:
            if any(line.lstrip().startswith('[Deal "') for line in self._comment):
                self._source.warn(self._comment_line, "a deal within braces is only commentary")
            self._record.comments.append(Comment("\n".join(self._comment), *self._record.place()))
            self._comment = None
        return rest

    def _unclosed(self) -> None:
        """The lines that the comment swallowed may hold tags, and other records."""
        swallowed, self._comment = self._comment or [], None
        outcome = "the comment is taken to end with its line"
        self._record.flaws.append((self._comment_line, "this { is never closed with }", outcome))
        self._record.comments += [Comment(text, *self._record.place()) for text in swallowed[:1]]
        for number, line in enumerate(swallowed[1:], self._comment_line + 1):
            if not line.strip():
                self._end_paragraph()
            elif "{" not in line:
                self._scan(line, number)


def _spelt(name: str) -> str:
    return _SPELLINGS.get(name.lower(), name)


@lru_cache(maxsize=64)  # most lines of a file come again in every record
def _plain_tag(line: str) -> tuple[str, str] | None:
    plain = _PLAIN_TAG.fullmatch(line)
    return (_spelt(plain[1]), plain[2]) if plain else None


def _unwrapped(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A tag may run on over the next lines, up to its closing bracket."""
    for numbered in lines:
        number, line = numbered
        if line[-1:] == "]" or not _OPEN_TAG.fullmatch(line):
            yield numbered
            continue
        held = [numbered]
        for following in lines:
            held.append(following)
            if len(held) > 4 or not following[1].strip() or re.search(r"[\[\]]", following[1]):
                break
        if re.fullmatch(r"[^\[]*\]\s*", held[-1][1]) and held[1:]:
            held = [(number, " ".join(text.strip() for _, text in held))]
        yield from held
