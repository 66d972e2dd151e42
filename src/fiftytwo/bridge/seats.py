"""The seats at the table, and who is vulnerable."""

from enum import IntEnum, StrEnum

from fiftytwo.errors import NotationError, quoted


class Seat(IntEnum):
    """A seat, numbered clockwise from North."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    def parse(cls, text: str) -> "Seat":
        """Read `N` or `north`, in any letter case."""
        spelling = text.strip().upper()
        for seat in cls:
            if spelling in (seat.name, seat.letter):
                return seat
        raise NotationError(f"{quoted(text)} is not a seat: use north, east, south or west")

    @classmethod
    def dealer_of_board(cls, number: int) -> "Seat":
        return cls((number - 1) % 4)

    @property
    def letter(self) -> str:
        return "NESW"[self]

    @property
    def partner(self) -> "Seat":
        return self.clockwise(2)

    def clockwise(self, places: int = 1) -> "Seat":
        """The seat that many places to the left."""
        return Seat((self + places) % 4)

    def __str__(self) -> str:
        return self.name.title()

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


class Vulnerability(StrEnum):
    """Which sides are vulnerable, spelt as in PBN."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    @classmethod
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
        rounds, place = divmod(number - 1, 4)
        return (cls.NONE, cls.NS, cls.EW, cls.ALL)[(rounds + place) % 4]

    def includes(self, seat: Seat) -> bool:
        side = Vulnerability.EW if seat % 2 else Vulnerability.NS
        return self in (side, Vulnerability.ALL)

    def __repr__(self) -> str:
        return f"Vulnerability.{self.name}"
