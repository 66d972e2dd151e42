"""Leaning the odds of each suit's layouts towards the totals that a box allows.

Each unit of a measure multiplies a deal's weight by a ratio, 2 ** (lean / 16) for a whole number
`lean`. Keeping a try with the right chance cancels that, so any leans are fair; good ones only
waste fewer tries.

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


class Leaning:
    """A space's weights under some leans."""

    def __init__(self, space: Space, leans: Sequence[int]) -> None:
        self.groups: list[Floats] = []
        for suit in space.suits:
            tilts = (lean * part(suit.scores, at) for at, lean in enumerate(leans))
            tilt = sum(tilts, np.zeros(len(suit.scores), np.int64))
            self.groups.append(suit.group_ways * _power(tilt)[suit.group_scores])
        self.splits = list(map(SuitSpace.by_split, space.suits, self.groups))

        # The allowed deals of least weight are always kept, and heavier ones less often.
        self.chances = np.zeros((len(leans), 256))
        least = 0
        for chances, lean, allowed in zip(self.chances, leans, space.allowed, strict=True):
            tilt = lean * np.flatnonzero(allowed)
            chances[allowed] = _power(tilt.min() - tilt)
            least += int(tilt.min())
        self.unit = float(_power(-least))  # a weight times this is a mass


def total_weight(space: Space, splits: Sequence[Floats]) -> float:
    majors, minors = space.lengths.by_junction(splits)
    return fsum((majors * minors).tolist())


def best_leaning(space: Space) -> Leaning:
    """Descend to a small mass, one measure at a time and in ever smaller steps."""
    measures = range(len(space.allowed))
    tops = [sum(int(part(suit.scores, at).max()) for suit in space.suits) for at in measures]

    @cache
    def mass(leans: tuple[int, ...]) -> float:
        if sum(abs(lean) * top for lean, top in zip(leans, tops, strict=True)) > 16 * 400:
            return inf  # a weight could leave the range of floating point
        leaning = Leaning(space, leans)
        return total_weight(space, leaning.splits) * leaning.unit

    best = (0,) * len(measures)
    for step in (8, 4, 2, 1):
        before = None
        while best != before:
            before = best
            for at in measures:
                moves = ((*best[:at], best[at] + move, *best[at + 1 :]) for move in (step, -step))
                best = next((trial for trial in moves if mass(trial) < 0.99 * mass(best)), best)
    return Leaning(space, best)
