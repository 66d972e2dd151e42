"""Exponential tilting of each suit's lies, towards the totals that a box allows.

Each unit of a quantity multiplies a deal's weight by 2 ** (tilt / 16), for a whole number `tilt`.
Rejection sampling undoes the tilt, so any tilts are fair; good ones only waste fewer tries.

Weights use only operations that IEEE 754 defines exactly, in a fixed order, so that every machine
builds the same tables and deals the same deals.
"""

from collections.abc import Sequence
from functools import cache
from math import fsum, inf, sqrt
from typing import Any

import numpy as np

from fiftytwo.bridge.planning.space import Space, SuitSpace, part
from fiftytwo.bridge.planning.suits import Floats

_SIXTEENTHS = np.cumprod([1.0] + [sqrt(sqrt(sqrt(sqrt(2))))] * 15)


def _power(sixteenths: Any) -> Floats:
    powers: Floats = np.ldexp(_SIXTEENTHS[sixteenths & 15], sixteenths >> 4)
    return powers


class Tilting:
    """A space's weights under some tilts."""

    def __init__(self, space: Space, tilts: Sequence[int]) -> None:
        self.groups: list[Floats] = []
        for suit in space.suits:
            terms = (tilt * part(suit.scores, at) for at, tilt in enumerate(tilts))
            exponents = sum(terms, np.zeros(len(suit.scores), np.int64))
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


def total_weight(space: Space, splits: Sequence[Floats]) -> float:
    majors, minors = space.lengths.by_junction(splits)
    return fsum((majors * minors).tolist())


def best_tilting(space: Space) -> Tilting:
    """Coordinate descent to a small mass: one quantity at a time and in ever smaller steps."""
    quantities = range(len(space.allowed))
    tops = [sum(int(part(suit.scores, at).max()) for suit in space.suits) for at in quantities]

    @cache
    def mass(tilts: tuple[int, ...]) -> float:
        if sum(abs(tilt) * top for tilt, top in zip(tilts, tops, strict=True)) > 16 * 400:
            return inf  # a weight could leave the range of floating point
        tilting = Tilting(space, tilts)
        return total_weight(space, tilting.splits) * tilting.unit

    best = (0,) * len(quantities)
    for step in (8, 4, 2, 1):
        before = None
        while best != before:
            before = best
            for at in quantities:
                moves = ((*best[:at], best[at] + move, *best[at + 1 :]) for move in (step, -step))
                best = next((trial for trial in moves if mass(trial) < 0.99 * mass(best)), best)
    return Tilting(space, best)
