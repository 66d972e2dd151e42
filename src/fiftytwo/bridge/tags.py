"""The facts that a file gives about a board beyond its cards, under PBN's names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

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

_PLAYER = re.compile(r"(North|East|South|West)(NA|Type)?")
_BY_SIDE = re.compile(r"(BidSystem|Pair)(NS|EW)")
_NAMING_SEATS = re.compile(
    r"Auction|Play|Declarer|Result|Hidden|Ability|ParContract|OptimumScore|Score(?!Table)\w*"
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
        if self.name.endswith("Table") and self.rows:
            columns = [column.strip("+-").partition("\\")[0] for column in self.value.split(";")]
            rows = tuple(_rotate_row(row, columns, places) for row in self.rows)
            heading = re.sub(
                r"(?<=_)(NS|EW)\b", lambda side: rotate_seat_letters(side[0], places), self.value
            )
            return Tag(self.name, heading, rows)
        return self


def in_order(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    """The order in which PBN is written, so that a board equals itself when it is read back."""
    return tuple(sorted(tags, key=lambda tag: _ORDER.get(tag.name, 0)))


def _rotate_row(row: str, columns: list[str], places: int) -> str:
    names = iter(columns)

    def move(cell: re.Match[str]) -> str:
        names_a_seat = next(names, "") in ("Declarer", "Direction", "Player")
        return rotate_seat_letters(cell[0], places) if names_a_seat else cell[0]

    return re.sub(r'"[^"]*"|\S+', move, row)
