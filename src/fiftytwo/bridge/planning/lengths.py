"""Every way to give the four seats suit lengths that their allowed shapes permit.

There are up to 37 million, so they are kept in two halves. Pairs of splits for the majors that
leave every seat the same choices lead to one junction, and each junction lists the pairs of
splits for the minors that can follow.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fiftytwo.bridge.conditions.tables import SHAPE_LENGTHS, Ints, shape_keys
from fiftytwo.bridge.planning.boxes import SIDE_LENGTHS, Flags
from fiftytwo.bridge.planning.suits import SPLIT_NUMBERS, SPLITS, Floats, run_starts, stable_order

NORTH_SOUTH = SPLITS[:, 0] + SPLITS[:, 2]

_TESTS_PER_MINOR = 20
MAX_MINORS = 1_000_000
_SAMPLED = 256


class TooManyWaysError(Exception):
    """The work would pass our limits on time or memory."""


@dataclass(frozen=True)
class Half:
    """Pairs of splits in two suits, in order of junction."""

    first: Ints
    second: Ints
    junctions: Ints

    def weights(self, first: Floats, second: Floats) -> Floats:
        """Each pair's weight, given each split's weight in the two suits."""
        return first[self.first] * second[self.second]


@dataclass(frozen=True)
class Lengths:
    majors: Half
    minors: Half
    junctions: int

    @property
    def splits(self) -> list[Ints]:
        return [self.majors.first, self.majors.second, self.minors.first, self.minors.second]

    def by_junction(self, weights: Sequence[Floats]) -> list[Floats]:
        """The weight of the majors, and of the minors, at each junction."""
        return [
            np.bincount(half.junctions, half.weights(*two), self.junctions).astype(np.float64)
            for half, two in ((self.majors, weights[:2]), (self.minors, weights[2:]))
        ]

    def by_split(self, weights: Sequence[Floats], halves: Sequence[Floats]) -> list[Floats]:
        """For each split of each suit, the weight of the other suits. `halves` are by junction."""
        found = []
        for at, half in enumerate((self.majors, self.minors)):
            rest, (first, second) = halves[1 - at][half.junctions], weights[2 * at : 2 * at + 2]
            found.append(np.bincount(half.first, rest * second[half.second], len(SPLITS)))
            found.append(np.bincount(half.second, rest * first[half.first], len(SPLITS)))
        return [each.astype(np.float64) for each in found]


def join_lengths(
    shapes: Sequence[Flags], side: Flags, splits: Sequence[Flags], pool: Sequence[int], most: int
) -> Lengths:
    """From what is allowed: each seat's shapes, North-South's lengths and each suit's splits.

    It raises `TooManyWaysError` if there would be more than about `most` options for the minors.
    """
    spades, hearts, diamonds = (np.flatnonzero(allowed) for allowed in splits[:3])
    # For each seat and major lengths: a bit for each diamond length that may follow, and above
    # those bits the number of cards in the majors. Seats alike in this have the same choices.
    choices = np.zeros((4, 14, 14), np.int64)
    for seat, allowed in enumerate(shapes):
        s, h, d, _ = SHAPE_LENGTHS[allowed].T
        np.bitwise_or.at(choices[seat], (s, h), 1 << d | (s + h) << 14)
    pool = list(pool)
    choices[pool] = 0x3FFF  # the pool takes whatever is left
    distinct, numbered = np.unique(np.append(choices, 0), return_inverse=True)
    numbers = numbered[:-1].reshape(choices.shape)

    def key_part(table: Ints, lengths: Ints, shift: int) -> Ints:
        """For each pair of splits. It is negative if they leave no choice."""
        shifted = np.where(table, table << shift, -1)
        return shifted[:, lengths[hearts]].take(lengths[spades], axis=0)

    keys = np.zeros((len(spades), len(hearts)), np.int64)
    for seat in range(4):
        keys |= key_part(numbers[seat], SPLITS[:, seat], 9 * seat)
    if not side.all():  # the side is like a fifth seat
        s, h, d, _ = SIDE_LENGTHS[side].T
        side_choices = np.zeros((14, 14), np.int64)
        np.bitwise_or.at(side_choices, (s, h), 1 << d)
        keys |= key_part(side_choices, NORTH_SOUTH, 36)
    possible = keys >= 0
    keys = keys[possible]
    junction_keys = np.sort(keys)
    junction_keys = junction_keys[run_starts(junction_keys)]
    if len(junction_keys) * len(diamonds) > _TESTS_PER_MINOR * most:
        raise TooManyWaysError

    seats = np.arange(4)
    left = distinct[junction_keys[:, None] >> 9 * seats & 511]
    offered = ((left & 0x3FFF) << 14 * seats).sum(axis=1)
    needed = (1 << SPLITS[diamonds] + 14 * seats).sum(axis=1)
    offered_side, needed_side = junction_keys >> 36, 1 << NORTH_SOUTH[diamonds]

    def fits(some: slice) -> Flags:
        found: Flags = offered[some, None] & needed == needed
        return found if side.all() else found & (offered_side[some, None] & needed_side != 0)

    # A sample shows that there are too many before the time is spent.
    stride = len(offered) // _SAMPLED + 1
    if np.count_nonzero(fits(slice(None, None, stride))) * stride > most:
        raise TooManyWaysError
    follows, chosen = np.divmod(np.flatnonzero(fits(slice(None))), len(diamonds))
    minors = diamonds[chosen]
    club_lengths = (13 - (left >> 14)).astype(np.int16)[follows] - SPLITS.astype(np.int16)[minors]
    club_lengths[:, pool] = 0
    club_lengths[:, pool[:1]] = np.maximum(0, 13 - club_lengths.sum(axis=1, keepdims=True))
    clubs = SPLIT_NUMBERS[shape_keys(club_lengths)]
    kept = splits[3][clubs] & (club_lengths.sum(axis=1) == 13)

    live = np.bincount(follows[kept], minlength=len(junction_keys)) > 0
    renumbered = np.cumsum(live) - 1
    junctions = np.searchsorted(junction_keys, keys)
    reached = np.flatnonzero(live[junctions])
    reached = reached[stable_order(junctions[reached])]
    rows, columns = np.divmod(np.flatnonzero(possible)[reached], len(hearts))
    return Lengths(
        Half(spades[rows], hearts[columns], renumbered[junctions[reached]]),
        Half(minors[kept], clubs[kept], renumbered[follows[kept]]),
        int(live.sum()),
    )
