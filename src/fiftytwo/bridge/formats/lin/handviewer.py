"""Links to Bridge Base Online's handviewer, one a line. The whole board is in the link."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.lin.reader import Pair, pairs, read_pairs
from fiftytwo.bridge.formats.lin.writer import SEATS, LinWriter
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError

ADDRESS = "https://www.bridgebase.com/tools/handviewer.html"

# A link that starts its line may have blanks in it, as browsers show them.
_LINK = re.compile(r"""\A\s*(https?://(?:(?!\shttps?://).)*)|(https?://[^\s"<>]+)""", re.IGNORECASE)
_REMARK = re.compile(r"\(([^()]*)\)|\{([^{}]*)\}|([^({]+|.)")


def read(source: InputFile) -> BoardsRead:
    number = 0
    for line, text in source.lines():
        for link in _LINK.finditer(text):
            try:
                given = list(_pairs(source, link[0].strip(), line))
            except NotationError as error:
                yield source.bad(line, error)
                continue
            if not any(pair.key == "md" for pair in given):
                yield source.bad(line, "the link holds no deal; open it, and copy the full link")
                continue
            for found in read_pairs(source, given, number):
                number = found.number if isinstance(found, Board) else number + 1
                yield found


def _pairs(source: InputFile, link: str, line: int) -> Iterator[Pair]:
    fields = (
        field.partition("=") for field in re.split(r"&(?:amp;)?(?=\w+=)", link.partition("?")[2])
    )
    # A plus stays one, since it is far more often "5+ hearts" than a blank.
    given = {key.lower(): unquote(value) for key, _, value in fields}
    if "lin" in given:
        text = re.sub(r"(?i)(?<=\|board)\+", " ", given["lin"])
        yield from (pair._replace(line=line) for pair in pairs(source, [text]))
    elif given.keys() & set("nesw"):
        yield from (Pair(key, value.strip(), line) for key, value in _as_lin(given))


def _as_lin(given: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The form of link that has a field for each hand."""
    letters = [seat.letter.lower() for seat in SEATS]
    dealer = SEATS.index(Seat.parse(given["d"])) + 1 if given.get("d") else 0
    yield "pn", ",".join(given.get(f"{letter}n", "").replace(",", ";") for letter in letters)
    yield "md", f"{dealer}{','.join(given.get(letter, '') for letter in letters)}"
    yield "ah", given.get("b", "")
    yield "sv", given.get("v", "")
    for field, key in (("a", "mb"), ("p", "pc")):
        for explanation, remark, entries in _REMARK.findall(given.get(field, "")):
            yield (
                (key, entries)
                if entries
                else ("an", explanation)
                if explanation
                else ("nt", remark)
            )
    yield "mc", given.get("c", "")


class HandviewerWriter(LinWriter):
    def write(self, board: Board) -> None:
        self.put(f"{ADDRESS}?lin={quote(self.line(board), safe='', errors='replace')}\n")
