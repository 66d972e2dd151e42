"""Double-dummy results as boards and files carry them: the table of tricks, and par."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from fiftytwo.arguments import checked, converted
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import NotationError

# The order in which tables are printed.
DECLARERS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
STRAINS = tuple(reversed(Strain))

_SEATS_OR_SIDE = re.compile(r"(?<![A-Za-z0-9])(?:NS|EW|[NESW])(?![A-Za-z0-9])")


@checked
@dataclass(frozen=True, slots=True)
class TrickTable:
    """The tricks that each declarer takes in each strain: `table[seat, strain]`.

    `counts` runs from North clockwise, and within a seat from clubs up to notrump.
    """

    counts: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.counts) != 20 or not all(0 <= count <= 13 for count in self.counts):
            raise NotationError("a double-dummy table has 20 numbers, each from 0 to 13")

    @classmethod
    @checked
    def of(cls, tricks: Callable[[Seat, Strain], int]) -> "TrickTable":
        return cls(tuple(tricks(seat, strain) for seat in Seat for strain in Strain))

    def __getitem__(self, declarer_and_strain: tuple[Seat | str, Strain | str]) -> int:
        declarer, strain = cell = cast(tuple[Seat, Strain], declarer_and_strain)
        if type(declarer) is not Seat or type(strain) is not Strain:
            declarer, strain = converted(cell, tuple[Seat, Strain], "a table's index")
        return self.counts[5 * declarer + strain]

    @checked
    def rotated(self, places: int) -> "TrickTable":
        return TrickTable.of(lambda seat, strain: self[seat.clockwise(-places), strain])


def has_fillers(table: TrickTable, longest_suit: int, suspect: bool = False) -> bool:
    """Whether it gives 0 or 1 for contracts that merely fail, as some programs do.

    The two sides' tricks in a strain total about 13. Only freak deals fall far short.
    """
    counts = table.counts
    totals = [max(counts[at::10]) + max(counts[at + 5 :: 10]) for at in range(5)]
    if any(1 < count < 7 for count in counts):
        return any(max(counts[strain::5]) <= 1 for strain in range(4))
    too_few = 2 if longest_suit >= 9 else 10
    return min(counts) <= 1 and (suspect or min(totals[:4]) <= too_few)


@checked
@dataclass(frozen=True, slots=True)
class Par:
    """The score for North-South after perfect bidding and play, and the contracts that give it.

    Contracts are spelt as in PBN: `NS 4SX-3`, `S 1N=`, `EW 3N+1`.

    >>> print(Par(-430, ("EW 3N+1",)).rotated(1))
    NS +430: NS 3N+1
    """

    score: int
    contracts: tuple[str, ...] = ()

    @checked
    def rotated(self, places: int) -> "Par":
        contracts = tuple(rotate_seat_letters(text, places) for text in self.contracts)
        return Par(-self.score if places % 2 else self.score, contracts)

    def __str__(self) -> str:
        score = f"NS {self.score:+}" if self.score else "0"
        return f"{score}: {', '.join(self.contracts)}" if self.contracts else score


def rotate_seat_letters(text: str, places: int) -> str:
    """Move each `N`, `E`, `S`, `W`, `NS` and `EW` that stands alone clockwise."""

    def move(found: re.Match[str]) -> str:
        if len(found[0]) == 2:
            return rotate_sides(Vulnerability(found[0]), places)
        return Seat.parse(found[0]).clockwise(places).letter

    return _SEATS_OR_SIDE.sub(move, text)


def rotate_sides(sides: Vulnerability, places: int) -> Vulnerability:
    swapped = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
    return swapped.get(sides, sides) if places % 2 else sides
