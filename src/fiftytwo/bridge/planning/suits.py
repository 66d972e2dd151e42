"""The ways in which one suit can lie round the table.

Ranks that no limit tells apart are spot cards, and only their number in each hand matters. The
rest are honours, and are placed one by one. With 4-3-2-1 points that makes 56,320 lies of a
suit, in place of 4**13. Likewise, seats that have no limit form a pool, whose first seat holds
all their cards until the end. With one seat limited, 160 lies are left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import product
from math import factorial
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.tables import HOLDINGS, LENGTHS, SHAPE_LENGTHS, Ints, shape_keys
from fiftytwo.bridge.holding import FULL_SUIT
from fiftytwo.bridge.planning.boxes import Box, HoldingOf, Quantity, to_mask, unlimited_seats
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

Floats = NDArray[np.float64]

# A split is the four seats' lengths in one suit. Splits are numbered as shapes are.
SPLITS = SHAPE_LENGTHS
SPLIT_NUMBERS = np.zeros(14**3, np.int64)
SPLIT_NUMBERS[shape_keys(SPLITS)] = np.arange(len(SPLITS))

_WITH_RANK = [to_mask(HOLDINGS >> rank & 1 == 1) for rank in range(13)]


def run_starts(numbers: Ints) -> Ints:
    """Where each run of equal numbers starts."""
    return np.flatnonzero(np.append(len(numbers) > 0, numbers[1:] != numbers[:-1]))


def stable_order(numbers: Ints) -> Ints:
    """For numbers from zero up. Narrowed to 16 bits, they get NumPy's radix sort."""
    return np.argsort(numbers.astype(np.min_scalar_type(numbers.max(initial=0))), kind="stable")


@dataclass(frozen=True)
class Ranks:
    """A suit's honours, each with the one seat that may hold it or None if any may."""

    honours: tuple[tuple[int, Seat | None], ...]
    pool: tuple[Seat, ...]

    @property
    def spots(self) -> int:
        return FULL_SUIT - sum(1 << rank for rank, _ in self.honours)

    @property
    def lowest_spots(self) -> Ints:
        """The holdings of no spot card, of the lowest, of the two lowest, and so on."""
        return np.cumsum([0] + [1 << rank for rank in range(13) if self.spots >> rank & 1])

    @property
    def stand_ins(self) -> Ints:
        """For each holding, the one with the same honours and the lowest spot cards."""
        stand_ins: Ints = HOLDINGS & ~self.spots | self.lowest_spots[LENGTHS[HOLDINGS & self.spots]]
        return stand_ins


@dataclass(frozen=True)
class Lies:
    """A row for each lie of a suit, in order of split, with a column for each seat."""

    holdings: NDArray[np.uint16]  # with the lowest spot cards standing in for any
    splits: Ints
    ways: Floats  # to deal the spot cards


@lru_cache(maxsize=4)
def lies(ranks: Ranks) -> Lies:
    honours: NDArray[Any] = np.zeros((1, 4), np.uint16)
    holders = [seat for seat in Seat if seat not in ranks.pool[1:]]
    for rank, owner in ranks.honours:
        placed = np.eye(4, dtype=np.uint16)[holders if owner is None else [owner]] << rank
        honours = (honours[:, None] | placed).reshape(-1, 4)
    count = ranks.spots.bit_count()
    threes = [three for three in product(range(count + 1), repeat=3) if sum(three) <= count]
    spots = np.array([(*three, count - sum(three)) for three in threes])
    spots = spots[~spots[:, ranks.pool[1:]].any(axis=1)]
    ways = factorial(count) // np.array([factorial(n) for n in range(14)])[spots].prod(axis=1)

    holdings = (honours[:, None] | ranks.lowest_spots.astype(np.uint16)[spots]).reshape(-1, 4)
    splits = SPLIT_NUMBERS[shape_keys(LENGTHS[honours])[:, None] + shape_keys(spots)].ravel()
    order = stable_order(splits)
    return Lies(holdings[order], splits[order], np.tile(ways * 1.0, len(honours))[order])


def sharings(pool: Sequence[Seat]) -> int:
    """The ways to share a pool's cards among its seats."""
    return factorial(13 * len(pool)) // int(factorial(13) ** len(pool))


def choose_ranks(boxes: Sequence[Box], suit: Suit, most_honours: int) -> Ranks:
    """The honours that these boxes need, but only the highest of those that any seat may hold."""
    owners = [_owners(box, suit) for box in boxes]
    fixed = {
        rank: seat
        for rank, seat in owners[0].items()
        if all(each.get(rank) is seat for each in owners)
    }
    kinds = [_kinds_of_rank(table.tobytes()) for box in boxes for table in _tables(box, suit)]
    alike: dict[tuple[int, ...], list[int]] = {}
    for rank in range(13):
        if rank not in fixed:
            alike.setdefault(tuple(kind[rank] for kind in kinds), []).append(rank)
    spots = max(alike.values(), key=len, default=[])
    pool = unlimited_seats(boxes)
    most_honours += (0, 0, 2, 13, 13)[len(pool)]  # fewer holders make fewer lies
    free = [rank for rank in range(13) if rank not in spots and rank not in fixed][-most_honours:]
    return Ranks(tuple((rank, fixed.get(rank)) for rank in sorted([*fixed, *free])), pool)


def coarsen(box: Box, ranks: Sequence[Ranks]) -> Box:
    """A small box that holds this one and does not tell spot cards apart."""
    coarse: Box = {}
    stand_ins = [suit.stand_ins for suit in ranks]
    for dimension, mask in box.items():
        if isinstance(dimension, HoldingOf):
            same = stand_ins[dimension.suit]
            mask = to_mask(np.isin(same, same[dimension.flags(mask)]))
        elif isinstance(dimension, Quantity) and any(
            (table != table[stand_ins[suit]]).any() for (_, suit), table in dimension.tables.items()
        ):
            dimension, mask = _at_least(dimension, mask, stand_ins)
        coarse[dimension] = mask
    return coarse


def _at_least(quantity: Quantity, mask: int, stand_ins: Sequence[Ints]) -> tuple[Quantity, int]:
    """The quantity with the worst spot cards, and its totals that better ones could allow."""
    tables, lost = {}, 0
    for (seat, suit), table in quantity.tables.items():
        least = table.copy()
        np.minimum.at(least, stand_ins[suit], table)
        tables[seat, suit] = least[stand_ins[suit]]
        lost += int((table - tables[seat, suit]).max())
    return replace(quantity, tables=tables), reduce(or_, (mask >> n for n in range(lost + 1)))


def _owners(box: Box, suit: Suit) -> dict[int, Seat]:
    return {
        rank: dimension.seat
        for dimension, mask in box.items()
        if isinstance(dimension, HoldingOf) and dimension.suit is suit
        for rank in range(13)
        if not mask & ~_WITH_RANK[rank]
    }


def _tables(box: Box, suit: Suit) -> list[NDArray[np.uint8]]:
    tables = []
    for dimension, mask in box.items():
        if isinstance(dimension, HoldingOf) and dimension.suit is suit:
            tables.append(dimension.flags(mask).astype(np.uint8))
        elif isinstance(dimension, Quantity):
            tables += [t.astype(np.uint8) for (_, at), t in dimension.tables.items() if at is suit]
    return tables


@lru_cache(maxsize=256)
def _kinds_of_rank(data: bytes) -> list[int]:
    """For each rank, the lowest that it can change places with and leave the table as it was."""
    table = np.frombuffer(data, np.uint8)

    def alike(low: int, high: int) -> bool:
        differ = (HOLDINGS >> low ^ HOLDINGS >> high) & 1
        return bool((table == table[HOLDINGS ^ differ * (1 << low | 1 << high)]).all())

    kinds: list[int] = []
    for rank in range(13):
        kinds.append(next((low for low in dict.fromkeys(kinds) if alike(low, rank)), rank))
    return kinds
