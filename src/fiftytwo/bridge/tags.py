"""The facts that a file gives about a board beyond its cards, under PBN's names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from fiftytwo.arguments import checked
from fiftytwo.bridge.double_dummy import rotate_seat_letters
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError, quoted

UNKNOWN = ("", "?", "-")
# The tags of every PBN record, in the standard's order.
MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)

_ORDER = {name: place for place, name in enumerate(MANDATORY, -len(MANDATORY))}
_ORDER |= dict.fromkeys(("Auction", "Play", "Note"), 1)
_SPELLINGS = {name.lower(): name for name in _ORDER}

_CELL = re.compile(r'"(?:[^"\\]|\\.)*"|\S+')
_PLAYER = re.compile(r"(North|East|South|West)(NA|Type)?")
_BY_SIDE = re.compile(r"(BidSystem|Pair)(NS|EW)")
_NAMING_SEATS = re.compile(
    r"Auction|Play|Declarer|Leader|Result|Ability|ParContract|OptimumScore|Score(?!Table)\w*"
)


@checked
@dataclass(frozen=True, slots=True)
class Tag:
    """A name and a value, such as `Event` or `North`. A table also has lines of text as rows."""

    name: str
    value: str
    rows: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (self.name.isascii() and self.name.replace("_", "a").isalnum()):
            raise NotationError(f"{quoted(self.name)} cannot name a tag: use letters and digits")
        # A DATE beside a Date would read back as the start of another board.
        object.__setattr__(self, "name", _SPELLINGS.get(self.name.lower(), self.name))

    @checked
    def rotated(self, places: int) -> "Tag":
        """The tag once the players have moved clockwise."""
        if player := _PLAYER.fullmatch(self.name):
            seat = Seat.parse(player[1]).clockwise(places)
            return Tag(f"{seat}{player[2] or ''}", self.value, self.rows)
        if side := _BY_SIDE.fullmatch(self.name):
            return Tag(side[1] + rotate_seat_letters(side[2], places), self.value, self.rows)
        if _NAMING_SEATS.fullmatch(self.name):
            return Tag(self.name, rotate_seat_letters(self.value, places), self.rows)
        if self.name == "Hidden":
            seats = sorted(
                Seat.parse(each).clockwise(places)
                for each in re.findall("[NESW]", self.value.upper())
            )
            return Tag(self.name, "".join(seat.letter for seat in seats), self.rows)
        if self.name.endswith("Table") and self.rows:
            names = cycle(columns_of(self))
            rows = tuple(_rotate_row(row, names, places) for row in self.rows)
            heading = re.sub(
                r"(?<=_)(NS|EW)\b", lambda side: rotate_seat_letters(side[0], places), self.value
            )
            return Tag(self.name, heading, rows)
        return self


def in_order(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    """The order in which PBN is written, so that a board equals itself when it is read back."""
    return tuple(sorted(tags, key=lambda tag: _ORDER.get(tag.name, 0)))


def columns_of(table: Tag) -> list[str]:
    """Their names, without the marks for sorting and width."""
    return [
        name.strip("+- ").partition("\\")[0]
        for name in re.split(r"[;\s]+", table.value.strip("; "))
    ]


def cells_of(table: Tag) -> list[dict[str, str]]:
    """Each row by column, in lower case, without what is unknown. A row need not be a line."""
    names = [name.lower() for name in columns_of(table)]
    rows = [_CELL.findall(row) for row in table.rows]
    cells = [cell for row in rows for cell in row]
    if len(cells) % len(names) == 0:
        rows = [cells[start : start + len(names)] for start in range(0, len(cells), len(names))]
    texts = (
        [re.sub(r'\\(["\\])', r"\1", cell[1:-1]) if cell[0] == '"' else cell for cell in row]
        for row in rows
    )
    return [
        {name: cell for name, cell in zip(names, row, strict=False) if cell not in UNKNOWN}
        for row in texts
    ]


def row_starts(table: Tag) -> list[int]:
    """For each row of `cells_of`, the place of the line of text on which it starts."""
    places = [place for place, row in enumerate(table.rows) for _ in _CELL.findall(row)]
    width = len(columns_of(table))
    return list(range(len(table.rows))) if len(places) % width else places[::width]


def table_tag(name: str, rows: Sequence[Mapping[str, object]]) -> Tag:
    """The reverse of `cells_of`, with a column for whatever any row knows."""
    columns = [column for column in rows[0] if any(row[column] not in (None, "") for row in rows)]

    def spelt(cell: object) -> str:
        text = "-" if cell in (None, "") else " ".join(str(cell).split())
        return text if re.fullmatch(r"[\w.^+-]+", text) else '"' + re.sub(r'["\\]', "'", text) + '"'

    return Tag(
        name,
        ";".join(columns),
        tuple(" ".join(spelt(row[column]) for column in columns) for row in rows),
    )


def _rotate_row(row: str, names: Iterator[str], places: int) -> str:
    def move(cell: re.Match[str]) -> str:
        names_a_seat = next(names, "") in ("Declarer", "Direction", "Player")
        return rotate_seat_letters(cell[0], places) if names_a_seat else cell[0]

    return _CELL.sub(move, row)
