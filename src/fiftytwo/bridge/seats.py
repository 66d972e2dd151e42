"""The seats at the table, and who is vulnerable."""

from enum import IntEnum, StrEnum

from fiftytwo.arguments import checked, converted
from fiftytwo.errors import NotationError, quoted


class Seat(IntEnum):
    """A seat, numbered clockwise from North."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    @checked
    def parse(cls, text: str) -> "Seat":
        """Read `N` or `north`, in any letter case."""
        if (seat := _SPELLINGS.get(text.strip().upper())) is None:
            raise NotationError(f"{quoted(text)} is not a seat: use north, east, south or west")
        return seat

    @classmethod
    @checked
    def several(cls, text: str) -> tuple["Seat", ...]:
        """Read `south`, `NS` or `north, west`."""
        words = text.replace(",", " ").split()
        return tuple(
            cls.parse(each)
            for word in words
            for each in ([word] if word.strip("NESWnesw") else word)
        )

    _words = several

    @classmethod
    def dealer_of_board(cls, number: int) -> "Seat":
        return _SEATS[(_whole(number) - 1) % 4]

    @property
    def letter(self) -> str:
        return "NESW"[self]

    @property
    def partner(self) -> "Seat":
        return self.clockwise(2)

    def clockwise(self, places: int = 1) -> "Seat":
        """The seat that many places to the left."""
        return _SEATS[(self + _whole(places)) % 4]

    def __str__(self) -> str:
        return self.name.title()

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


_SEATS = tuple(Seat)
_SPELLINGS = {spelling: seat for seat in Seat for spelling in (seat.name, seat.letter)}


def as_seat(seat: Seat | str) -> Seat:
    return seat if isinstance(seat, Seat) else Seat(converted(seat, Seat, "the seat"))


def _whole(number: int) -> int:
    return number if type(number) is int else converted(number, int, "the number")


class Vulnerability(StrEnum):
    """Which sides are vulnerable, spelt as in PBN."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    @classmethod
    @checked
    def parse(cls, text: str) -> "Vulnerability":
        """Read `None`, `Love`, `-`, `NS`, `EW`, `All` or `Both`, in any letter case."""
        spelling = text.strip().upper().replace("-", "").replace("/", "")
        name = {"": "NONE", "LOVE": "NONE", "BOTH": "ALL"}.get(spelling, spelling)
        if name not in cls.__members__:
            raise NotationError(f"{quoted(text)} is not a vulnerability: use none, ns, ew or all")
        return cls[name]

    @classmethod
    def of_board(cls, number: int) -> "Vulnerability":
        """The standard cycle of 16 boards, which slips one place every four."""
        rounds, place = divmod(_whole(number) - 1, 4)
        return (cls.NONE, cls.NS, cls.EW, cls.ALL)[(rounds + place) % 4]

    @checked
    def includes(self, seat: Seat) -> bool:
        side = Vulnerability.EW if seat % 2 else Vulnerability.NS
        return self in (side, Vulnerability.ALL)

    def __repr__(self) -> str:
        return f"Vulnerability.{self.name}"
