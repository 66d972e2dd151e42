"""Strains and contracts."""

import re
from dataclasses import dataclass
from enum import IntEnum

from fiftytwo.arguments import checked
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit
from fiftytwo.errors import NotationError, quoted

_CONTRACT = re.compile(r"([1-7]) ?(NT?|[SHDC♠♥♦♣]) ?(X{0,2})(?:(?: BY |[- ]?)([A-Z]+))?")


class Strain(IntEnum):
    """A trump suit or notrump, in the order of bidding."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3
    NOTRUMP = 4

    @classmethod
    @checked
    def parse(cls, text: str) -> "Strain":
        """Read `N`, `NT`, `notrump` or a suit, in any letter case."""
        if text.strip().upper() in ("N", "NT", "NOTRUMP", "NOTRUMPS"):
            return cls.NOTRUMP
        try:
            return cls[Suit.parse(text).name]
        except NotationError:
            raise NotationError(f"{quoted(text)} is not a strain: use NT, S, H, D or C") from None

    @property
    def trumps(self) -> Suit | None:
        return None if self is Strain.NOTRUMP else Suit[self.name]

    @property
    def symbol(self) -> str:
        return ("♣", "♦", "♥", "♠", "NT")[self]

    def __str__(self) -> str:
        return ("C", "D", "H", "S", "NT")[self]

    def __repr__(self) -> str:
        return f"Strain.{self.name}"


@checked
@dataclass(frozen=True, slots=True, repr=False)
class Contract:
    """A contract and its declarer. `doubled` is 1 for doubled and 2 for redoubled.

    >>> Contract.parse("4sx by west")
    Contract.parse('4SX-W')
    >>> Contract.parse("3N", declarer=Seat.SOUTH).name
    '3NT'
    """

    level: int
    strain: Strain
    declarer: Seat
    doubled: int = 0

    def __post_init__(self) -> None:
        if not (1 <= self.level <= 7 and 0 <= self.doubled <= 2):
            raise NotationError("a contract has a level from 1 to 7 and at most two X's")

    @classmethod
    @checked
    def parse(cls, text: str, declarer: Seat | None = None) -> "Contract":
        """Read `3NT-S` or `4SX by west`. `declarer` serves where the text names none."""
        parts = _CONTRACT.fullmatch(" ".join(text.upper().split()))
        if not parts:
            raise NotationError(f"{quoted(text)} is not a contract: write one like 3NT or 4SX")
        if parts[4]:
            declarer = Seat.parse(parts[4])
        if declarer is None:
            raise NotationError(f"{quoted(text)} has no declarer: write one like 3NT-S")
        return cls(int(parts[1]), Strain.parse(parts[2]), declarer, len(parts[3]))

    @property
    def name(self) -> str:
        """Without the declarer: `4SX`."""
        return f"{self.level}{self.strain}{'X' * self.doubled}"

    def __str__(self) -> str:
        return f"{self.name}-{self.declarer.letter}"

    def __repr__(self) -> str:
        return f"Contract.parse('{self}')"
