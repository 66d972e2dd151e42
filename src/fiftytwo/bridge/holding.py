"""The cards that one hand holds in one suit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from fiftytwo.arguments import checked, converted
from fiftytwo.cards import Rank
from fiftytwo.errors import ArgumentError, NotationError, quoted

FULL_SUIT = (1 << 13) - 1

_HIGH_TO_LOW = tuple(reversed(Rank))
_VOID = re.compile(r"\s*(?:[-–—]*|void|none)\s*", re.IGNORECASE)
_SPOT_CARDS = _HIGH_TO_LOW[:4:-1]  # two to nine


@dataclass(frozen=True, slots=True, repr=False)
class Holding:
    """A set of ranks, which iterates from the highest down.

    Bit 0 of `bits` is the two and bit 12 the ace, here, in NumPy batches and in the kernel.

    >>> holding = Holding.parse("k 10 x")
    >>> holding, len(holding), Rank.KING in holding
    (Holding.parse('KT2'), 3, True)
    """

    bits: int = 0

    def __post_init__(self) -> None:
        if type(given := self.bits) is not int:
            bits = self.parse(given).bits if isinstance(given, str) else given
            object.__setattr__(self, "bits", converted(bits, int, "Holding: bits"))
        if not 0 <= self.bits <= FULL_SUIT:
            raise NotationError(f"a holding has 13 bits, so {self.bits} is not one")

    @classmethod
    @checked
    def of(cls, ranks: Iterable[Rank]) -> "Holding":
        bits = 0
        for rank in ranks:
            if bits & _bit(rank):
                raise NotationError(f"{rank} appears twice in one suit")
            bits |= _bit(rank)
        return cls(bits)

    @classmethod
    @checked
    def parse(cls, text: str) -> "Holding":
        """Read ranks in any order. `-` is a void, and each `x` is the lowest free spot card."""
        return cls.of(read_ranks(text))

    def top(self, ranks: int) -> int:
        """How many of the suit's highest `ranks` cards are held: AQ5 has two of the top three."""
        if ranks not in range(14):
            raise ArgumentError(f"a suit's top ranks are 0 to 13 of them, not {ranks!r}")
        return (self.bits >> (13 - int(ranks))).bit_count()

    def __contains__(self, rank: object) -> bool:
        rank = Rank.parse(rank) if isinstance(rank, str) else rank
        return isinstance(rank, Rank) and self.bits >> (rank - 2) & 1 == 1

    def __iter__(self) -> Iterator[Rank]:
        return iter(_ranks(self.bits))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __str__(self) -> str:
        """The ranks as PBN writes them, so a void is empty."""
        return spell_ranks(self.bits)

    def __repr__(self) -> str:
        return f"Holding.parse('{self}')"


def read_ranks(text: str, within: str | None = None) -> list[Rank]:
    """The ranks typed for one suit, repeats included. Errors quote `within` if it is given."""
    if _VOID.fullmatch(text):
        return []
    typed = re.findall(r"10|[^\s,]", text)
    ranks = []
    for spelling in typed:
        try:
            if spelling not in "xX":
                ranks.append(Rank.parse(spelling))
        except NotationError:
            raise NotationError(f"{spelling!r} is not a rank in {quoted(within or text)}") from None
    return ranks + lowest_spots(len(typed) - len(ranks), ranks)


def lowest_spots(count: int, taken: Iterable[Rank]) -> list[Rank]:
    """The cards that `count` x's stand for."""
    free = sorted(set(_SPOT_CARDS).difference(taken))
    if count > len(free):
        raise NotationError("too many x's in one suit: it has only eight spot cards, two to nine")
    return free[:count]


def _bit(rank: Rank) -> int:
    return 1 << (rank - 2)


@cache
def _ranks(bits: int) -> tuple[Rank, ...]:
    return tuple(rank for rank in _HIGH_TO_LOW if bits >> (rank - 2) & 1)


@cache
def spell_ranks(bits: int) -> str:
    return "".join(rank.letter for rank in _ranks(bits))
