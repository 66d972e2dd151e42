"""Exponential tilting of each suit's lies, towards the totals that a box allows.

Each unit of a quantity multiplies a deal's weight by 2 ** (tilt / 16), for a whole number `tilt`.
Rejection sampling undoes the tilt, so any tilts are fair; good ones only waste fewer tries.

Weights use only operations that IEEE 754 defines exactly, in a fixed order, so that every machine
builds the same tables and deals the same deals.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Any

import numpy as np

from fiftytwo.bridge.conditions.tables import Ints
from fiftytwo.bridge.planning.space import Space, SuitSpace, part
from fiftytwo.bridge.planning.suits import Floats

_SIXTEENTHS = np.cumprod([1.0] + [sqrt(sqrt(sqrt(sqrt(2))))] * 15)
_MOST_TILTED = 16 * 400  # beyond which a weight could leave the range of floating point
_MOVES = np.array([0, *(sign * size for size in range(1, 65) for sign in (1, -1))])
_MOST_ROUNDS = _MOST_SWEEPS = 12


def _power(sixteenths: Any) -> Floats:
    powers: Floats = np.ldexp(_SIXTEENTHS[sixteenths & 15], sixteenths >> 4)
    return powers


def _exponents(suit: SuitSpace, tilts: Sequence[int]) -> Ints:
    terms = (tilt * part(suit.scores, at) for at, tilt in enumerate(tilts))
    return sum(terms, np.zeros(len(suit.scores), np.int64))


def _top(space: Space, quantity: int) -> int:
    return sum(int(part(suit.scores, quantity).max()) for suit in space.suits)


def _in_range(space: Space, tilts: Sequence[int]) -> bool:
    totals = (np.flatnonzero(allowed) for allowed in space.allowed)
    least = sum(int((tilt * own).min()) for tilt, own in zip(tilts, totals, strict=True))
    most = sum(int(abs(_exponents(suit, tilts)).max()) for suit in space.suits)
    alone = (abs(tilt) * _top(space, at) for at, tilt in enumerate(tilts))
    return max(most, abs(least), *alone) <= _MOST_TILTED


class Tilting:
    """A space's weights under some tilts."""

    def __init__(self, space: Space, tilts: Sequence[int]) -> None:
        self.tilts = list(tilts)
        self.groups: list[Floats] = []
        for suit in space.suits:
            exponents = _exponents(suit, tilts)
            self.groups.append(suit.group_ways * _power(exponents)[suit.group_scores])
        self.splits = list(map(SuitSpace.by_split, space.suits, self.groups))

        # The allowed deals of least weight are always kept, and heavier ones less often.
        self.chances = np.zeros((len(tilts), 256))
        least = 0
        for chances, tilt, allowed in zip(self.chances, tilts, space.allowed, strict=True):
            exponents = tilt * np.flatnonzero(allowed)
            chances[allowed] = _power(exponents.min() - exponents)
            least += int(exponents.min())
        self.unit = float(_power(-least))  # a weight times this is a mass
        self.halves = space.lengths.by_junction(self.splits)
        self.mass = _dot(*self.halves) * self.unit


def total_weight(space: Space, splits: Sequence[Floats]) -> float:
    return _dot(*space.lengths.by_junction(splits))


def _dot(first: Floats, second: Floats) -> float:
    return float(np.cumsum(first * second)[-1])  # which adds in a fixed order


def best_tilting(space: Space) -> Tilting:
    """Tilts that give a small mass.

    The true mass is slow to find, since it joins the suits' lengths. So each round minimises a
    mean-field approximation, in which the suits' scores are independent, and then checks the gain.
    """
    best = Tilting(space, [0] * len(space.allowed))
    for _ in range(_MOST_ROUNDS if space.allowed else 0):
        tilts = _descend(space, best.tilts, _score_chances(space, best))
        step = [new - old for old, new in zip(best.tilts, tilts, strict=True)]
        if not (found := _line_search(space, best, step)):
            break
        best, before = found, best
        if best.mass > 0.9 * before.mass:
            break
    return best


def _line_search(space: Space, start: Tilting, step: list[int]) -> Tilting | None:
    """A better tilting in the direction of the step, which is most often too short."""

    def moved(times: float, than: Tilting) -> Tilting | None:
        tilts = [tilt + int(move * times) for tilt, move in zip(start.tilts, step, strict=True)]
        if tilts == than.tilts or not _in_range(space, tilts):
            return None
        trial = Tilting(space, tilts)
        return trial if trial.mass < than.mass else None

    if not (best := moved(1, start)):
        return moved(1 / 2, start) or moved(1 / 4, start)
    times = 2
    while further := moved(times, best):
        best, times = further, 2 * times
    return best


def _score_chances(space: Space, tilting: Tilting) -> list[Floats]:
    """How often each suit has each of its scores under a tilting."""
    found = []
    others = space.lengths.by_split(tilting.splits, tilting.halves)
    for suit, groups, rest in zip(space.suits, tilting.groups, others, strict=True):
        weights = np.bincount(suit.group_scores, groups * rest[suit.group_splits])
        found.append(weights / fsum(weights.tolist()))
    return found


def _descend(space: Space, start: Sequence[int], chances: list[Floats]) -> list[int]:
    """Coordinate descent on the mass that independent suits with these chances would have."""
    tilts = list(start)
    added = [[part(suit.scores, at) for suit in space.suits] for at in range(len(tilts))]
    tops = [_top(space, at) for at in range(len(tilts))]
    for _ in range(_MOST_SWEEPS):
        before = list(tilts)
        for at, allowed in enumerate(map(np.flatnonzero, space.allowed)):
            moves = _MOVES[abs(tilts[at] + _MOVES) * tops[at] <= _MOST_TILTED]
            least = np.minimum(*((tilts[at] + moves) * total for total in allowed[[0, -1]]))
            powers = _power(np.arange(tops[at] + 1)[:, None] * moves)
            means = []
            for values, own in zip(added[at], chances, strict=True):
                by_value = np.bincount(values, own)
                means.append((by_value[:, None] * powers[: len(by_value)]).cumsum(axis=0)[-1])
            growth = means[0] * means[1] * means[2] * means[3] * _power(least[0] - least)
            if 0 < growth[best := int(growth.argmin())] < 0.995:
                tilts[at] += int(moves[best])
                for values, own, mean in zip(added[at], chances, means, strict=True):
                    own *= powers[values, best] / mean[best]
        if tilts == before:
            break
    return tilts
