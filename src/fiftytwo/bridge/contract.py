"""Strains and contracts."""

import re
from dataclasses import dataclass
from enum import IntEnum

from fiftytwo.arguments import checked
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards.card import Suit, strip_invisible
from fiftytwo.errors import NotationError, quoted

_DOUBLING = {
    **dict.fromkeys(["XX", r"\*\*", "R", "RDBL", "REDOUBLED"], 2),
    **dict.fromkeys(["X", r"\*", "D", "DBL", "DOUBLED"], 1),
}
_DOUBLED = "|".join(sorted(_DOUBLING, key=len, reverse=True))
_CONTRACT = re.compile(
    r"(?P<level>[1-7]) ?(?P<strain>NO[ -]?TRUMPS?|NT?|(?:SPADE|HEART|DIAMOND|CLUB)S?|[SHDC♠♥♦♣])"
    rf" ?(?P<doubled>{_DOUBLED})?(?:(?: BY |[-–/:,]? ?)(?P<seat>NORTH|EAST|SOUTH|WEST|[NESW]))?"
    r"(?P<after>XX?)?"
)
_RESULT = re.compile(r"(?:([+-]|DOWN |MADE \+)|)([0-9]{1,4})(?:[.,]0+)?|=|MADE")
PASSED_OUT = (
    "PASS",
    "P",
    "AP",
    "ALL PASS",
    "ALLPASS",
    "PASSED",
    "PASSED OUT",
    "PASSOUT",
    "PASS OUT",
)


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
        parts = _CONTRACT.fullmatch(" ".join(strip_invisible(text).upper().split()))
        if not parts or (parts["doubled"] and parts["after"]):
            raise NotationError(f"{quoted(text)} is not a contract: write one like 3NT or 4SX")
        if parts["seat"]:
            declarer = Seat.parse(parts["seat"])
        if declarer is None:
            raise NotationError(f"{quoted(text)} has no declarer: write one like 3NT-S")
        strain = Strain.parse("N" if parts["strain"][0] == "N" else parts["strain"])
        doubled = _DOUBLING.get(re.escape(parts["doubled"] or parts["after"] or ""), 0)
        return cls(int(parts["level"]), strain, declarer, doubled)

    @property
    def name(self) -> str:
        """Without the declarer: `4SX`."""
        return f"{self.level}{self.strain}{'X' * self.doubled}"

    def __str__(self) -> str:
        return f"{self.name}-{self.declarer.letter}"

    def __repr__(self) -> str:
        return f"Contract.parse('{self}')"


def split_result(text: str) -> tuple[str, str]:
    """A contract, and the result if one is written after it.

    >>> split_result("4SX-W -2"), split_result("3NT")
    (('4SX-W', '-2'), ('3NT', ''))
    """
    found = re.search(r"(?:=|[-+–−] ?[0-9]{1,2})$", text.strip())
    return (text.strip()[: found.start()].strip(), found[0]) if found else (text.strip(), "")


def read_result(result: str | float, contract: Contract | None) -> int:
    """Declarer's tricks, from their number, or from `=`, `+1` or `-2` against the contract."""
    text = re.sub(r"(?<=[+-]) ", "", re.sub("[–−]", "-", str(result).strip().upper()))
    tricks = -1
    if (found := _RESULT.fullmatch(text)) and found[2] and not found[1]:
        tricks = int(found[2])
    elif found and contract:
        tricks = 6 + contract.level + int(found[2] or 0) * (-1 if text[0] in "-D" else 1)
    if not 0 <= tricks <= 13:
        raise NotationError(
            f"{quoted(str(result))} is not a result: give declarer's tricks, 0 to 13"
        )
    return tricks
