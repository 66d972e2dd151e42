"""Boxes: sets of deals that limit several things independently.

The things are dimensions: a seat's shape, a side's suit lengths, a seat's holding in one suit, or a
quantity, which adds up tables over holdings. A box maps each dimension that it limits to a bit mask
of allowed values.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

Flags = NDArray[np.bool_]

# Of all hands, how many have each holding in a given suit, and each shape.
HANDS_BY_HOLDING = np.array([comb(39, 13 - length) for length in range(14)])[LENGTHS]
_HOLDINGS_BY_LENGTH = np.bincount(LENGTHS)
HANDS_BY_SHAPE = _HOLDINGS_BY_LENGTH[SHAPE_LENGTHS].prod(axis=1)

# The suit lengths that two partners can have between them, and the ways to have each.
_THREE_SUITS = np.indices((14, 14, 14)).reshape(3, -1).T
_FOUR_SUITS = np.column_stack([_THREE_SUITS, 26 - _THREE_SUITS.sum(axis=1)])
SIDE_LENGTHS = _FOUR_SUITS[(_FOUR_SUITS[:, 3] >= 0) & (_FOUR_SUITS[:, 3] <= 13)]
SIDES_BY_LENGTHS = _HOLDINGS_BY_LENGTH[SIDE_LENGTHS].prod(axis=1)


@dataclass(eq=False)
class Dimension:
    """`weights` are whole numbers in rough proportion to how often each value occurs."""

    weights: Ints
    _shares: dict[int, float] = field(default_factory=dict, init=False)

    @property
    def full(self) -> int:
        return (1 << len(self.weights)) - 1

    def flags(self, mask: int) -> Flags:
        return to_flags(mask, len(self.weights))

    def share(self, mask: int) -> float:
        if mask not in self._shares:
            self._shares[mask] = int(self.weights @ self.flags(mask)) / int(self.weights.sum())
        return self._shares[mask]


@dataclass(eq=False)
class ShapeOf(Dimension):
    seat: Seat


@dataclass(eq=False)
class LengthsOf(Dimension):
    seats: tuple[Seat, Seat]


@dataclass(eq=False)
class HoldingOf(Dimension):
    seat: Seat
    suit: Suit


@dataclass(eq=False)
class Quantity(Dimension):
    """Each table's least value is zero. `name` is worth `base` plus `step` times their sum."""

    tables: dict[tuple[Seat, Suit], Ints]
    name: str
    base: int
    step: int


Box = dict[Dimension, int]


def to_mask(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def to_flags(mask: int, size: int) -> Flags:
    data = np.frombuffer(mask.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(data, count=size, bitorder="little").astype(bool)


def volume(box: Box) -> float:
    """A rough share of all deals. It only guides which boxes are merged."""
    return prod(dimension.share(mask) for dimension, mask in box.items())


def unlimited_seats(boxes: Iterable[Box]) -> tuple[Seat, ...]:
    limited: set[Seat] = set()
    for dimension in (dimension for box in boxes for dimension in box):
        if isinstance(dimension, Quantity):
            limited.update(seat for seat, _ in dimension.tables)
        elif isinstance(dimension, ShapeOf | HoldingOf):
            limited.add(dimension.seat)
        elif isinstance(dimension, LengthsOf):
            limited.update(dimension.seats)
    return tuple(seat for seat in Seat if seat not in limited)


def overlap(first: Box, second: Box) -> Box | None:
    both = dict(first)
    for dimension, mask in second.items():
        both[dimension] = first.get(dimension, mask) & mask
        if not both[dimension]:
            return None
    return both


def hull(first: Box, second: Box) -> Box:
    """The least box that holds both."""
    either = {each: mask | second[each] for each, mask in first.items() if each in second}
    return {each: mask for each, mask in either.items() if mask != each.full}


def _inside(inner: Box, outer: Box) -> bool:
    return all(each in inner and not inner[each] & ~mask for each, mask in outer.items())


def _hull_is_union(first: Box, second: Box) -> bool:
    if _inside(first, second) or _inside(second, first):
        return True
    return first.keys() == second.keys() and sum(first[d] != second[d] for d in first) == 1


def union(boxes: Iterable[Box], most: int) -> tuple[list[Box], bool]:
    """At most `most` boxes that hold all these, and whether they hold nothing more."""
    kept: list[Box] = []
    exact = True
    for box in sorted(boxes, key=volume, reverse=True):
        while True:
            twin = next((at for at, old in enumerate(kept) if _hull_is_union(old, box)), None)
            if twin is None and len(kept) >= most:
                exact = False
                growth = [volume(hull(old, box)) - volume(old) for old in kept]
                twin = growth.index(min(growth))
            if twin is None:
                break
            box = hull(kept.pop(twin), box)
        kept.append(box)
    return kept, exact


def _minus(box: Box, other: Box) -> Iterator[Box]:
    if overlap(box, other) is None:
        yield box
        return
    rest = dict(box)
    for dimension, mask in other.items():
        allowed = rest.get(dimension, dimension.full)
        if allowed & ~mask:
            yield {**rest, dimension: allowed & ~mask}
        rest[dimension] = allowed & mask


def disjoint(boxes: Sequence[Box], most: int) -> list[Box] | None:
    """The same deals in boxes that share none, unless that takes more than `most`."""
    apart: list[Box] = []
    for at, box in enumerate(boxes):
        pieces = [box]
        for earlier in boxes[:at]:
            pieces = [piece for whole in pieces for piece in _minus(whole, earlier)]
            if len(apart) + len(pieces) > most:
                return None
        apart += pieces
    return apart
