"""Links to Bridge Base Online's handviewer, one a line. The whole board is in the link."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.lin.hands import SEATS
from fiftytwo.bridge.formats.lin.pairs import Pair, pairs
from fiftytwo.bridge.formats.lin.reader import read_pairs
from fiftytwo.bridge.formats.lin.writer import LinWriter
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError
from fiftytwo.files import MAX_TEXT_BYTES

ADDRESS = "https://www.bridgebase.com/tools/handviewer.html"

# A link that starts its line may have blanks in it, as browsers show them.
_LINK = re.compile(
    r"""\A\s*((?:https?://|www\.)(?:(?!\shttps?://).)*)|((?:https?://|www\.)[^\s"<>]+)""",
    re.IGNORECASE,
)
_NARROWEST_MAIL, _WIDEST_MAIL = 60, 100  # in characters
_REMARK = re.compile(r"\(([^()]*)\)|\{([^{}]*)\}|([^({]+|.)")


def read(source: InputFile) -> BoardsRead:
    number = 0
    for line, text in _unwrapped(source):
        for link in _LINK.finditer(text):
            try:
                given = list(_pairs(source, link[0].strip(), line))
            except NotationError as error:
                yield source.bad(line, error)
                continue
            if not any(pair.key == "md" for pair in given):
                yield source.bad(line, f"the link holds no deal{_why_empty(link[0])}")
                continue
            for found in read_pairs(source, given, number):
                number = found.number if isinstance(found, Board) else number + 1
                yield found


def _unwrapped(source: InputFile) -> Iterator[tuple[int, str]]:
    """Mail breaks a long link into lines, which have no blanks but only the link's own signs."""
    start, link, width = 0, "", 0
    for line, text in source.lines():
        piece = text.lstrip("> ").rstrip()
        goes_on = re.fullmatch(r"\S*[%|&=]\S*|\w{1,15}", piece) and not _LINK.search(piece)
        if goes_on and len(piece) <= width >= _NARROWEST_MAIL and len(link) < MAX_TEXT_BYTES:
            link, width = link + piece, width * (len(piece) >= _NARROWEST_MAIL)
        else:
            yield start, link
            start, link, width = (
                line,
                piece,
                len(piece) * (len(piece) <= _WIDEST_MAIL and bool(_LINK.search(piece))),
            )
    yield start, link


def _why_empty(link: str) -> str:
    if re.search(r"(?i)[?&;](?:myhand|linurl|traveller|id|bbo)=", link):
        return (
            ", but only says where on BBO's site it is kept; "
            "open it, export the deal as LIN or as a handviewer link, and use that"
        )
    short = "" if "?" in link else ", being a short link to another"
    return f"{short}; open it, and copy the full link"


def _pairs(source: InputFile, link: str, line: int) -> Iterator[Pair]:
    # A fragment is a plain word; any other # is part of some text.
    query = re.sub(r"#[\w-]*$", "", link.partition("?")[2])
    fields = (field.partition("=") for field in re.split(r"&(?:amp;)?(?=\w+=)", query))
    # A plus stays one, since it is far more often "5+ hearts" than a blank.
    given = {key.lower(): unquote(value) for key, _, value in fields}
    if "lin" in given:
        yield from (pair._replace(line=line) for pair in pairs(source, [given["lin"]]))
    elif given.keys() & set("nesw"):
        yield from (
            Pair(key, value if key == "at" else value.strip(), line)
            for key, value in _as_lin(given)
            if value
        )


def _as_lin(given: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The form of link that has a field for each hand."""
    letters = [seat.letter.lower() for seat in SEATS]
    dealer = SEATS.index(Seat.parse(given.get("d") or "N")) + 1
    yield "pn", ",".join(given.get(f"{letter}n", "").replace(",", ";") for letter in letters)
    yield "md", f"{dealer}{','.join(given.get(letter, '') for letter in letters)}"
    yield "ah", given.get("b", "")
    yield "sv", given.get("v", "")
    yield "nt", given.get("i", "")
    for field, key in (("a", "mb"), ("p", "pc")):
        for explanation, remark, entries in _REMARK.findall(given.get(field, "")):
            if entries:
                yield key, entries
            elif explanation:
                yield "an", explanation
            else:
                yield "at" if remark.startswith("+") else "nt", remark.removeprefix("+")
    yield "mc", given.get("c", "")


class HandviewerWriter(LinWriter):
    def write(self, board: Board) -> None:
        self.put(f"{ADDRESS}?lin={quote(self.line(board), safe='', errors='replace')}\n")
