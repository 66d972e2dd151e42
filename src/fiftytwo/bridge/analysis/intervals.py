"""Means with 95% intervals, for a sample of fixed size or for one that is watched as it grows."""

from dataclasses import dataclass
from math import inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

Sample = NDArray[np.float64]
Bounds = tuple[float, float]  # the least and the most that a value could ever be

RISK = 0.05
_Z = 1.959964
_FEW = 30  # below this many values the normal curve cannot be trusted
_STAKES = np.array([0.95, *(0.5**halvings for halvings in range(1, 8))])


@dataclass(frozen=True, slots=True)
class Estimate:
    """The mean of a sample, and a 95% interval for the true mean."""

    mean: float
    low: float
    high: float


def estimate(
    sample: Sample, bounds: Bounds, *, watched: bool = False, claims: int = 2, swing: float = inf
) -> Estimate:
    """`watched` gives a wider interval, which holds however the sample's size was chosen.

    Each end of that interval is one of `claims` that share the 5% risk. The other kind allows
    for values that the sample lacks, out to the bounds or to `swing` from the mean.
    """
    count, mean = len(sample), float(sample.mean())
    least, most = bounds
    if watched or count < _FEW:
        low = _lower_bound(sample, least, claims)
        return Estimate(mean, low, -_lower_bound(-sample, -most, claims))
    if bounds == (0, 1) and np.isin(sample, bounds).all():
        centre, reach = _wilson(mean, count)
        low, high = centre - reach, centre + reach
    else:
        # A game swing on one deal in thirty can outweigh all the overtricks, and a sample may
        # well have none. So each end allows for two more of the worst surprise on its side.
        squares = float(((sample - mean) ** 2).sum())
        below, above = (
            _Z * sqrt((squares + 2 * min(room, swing) ** 2) / (count * (count - 1)))
            for room in (mean - least, most - mean)
        )
        low, high = mean - below, mean + above
    return Estimate(mean, min(max(least, low), mean), max(min(most, high), mean))


def _wilson(share: float, count: int) -> tuple[float, float]:
    weight = count + _Z**2
    reach = _Z * sqrt(count * share * (1 - share) + _Z**2 / 4) / weight
    return (count * share + _Z**2 / 2) / weight, reach


def _lower_bound(sample: Sample, least: float, claims: int) -> float:
    """The highest mean that a gambler has disproved by betting on every value to exceed it.

    If that mean were true the bets would be fair, and by Ville's inequality the chance of ever
    multiplying one's money by k is at most 1/k. So one may look after every deal. The money is
    split among several sizes of stake, since the best is not known beforehand.
    """
    values, counts = np.unique(sample - least, return_counts=True)
    enough = log(len(_STAKES) * claims / RISK)
    disproved, possible = 0.0, float(sample.mean()) - least
    for _ in range(30 if possible > 0 else 0):
        mean = (disproved + possible) / 2
        winnings = np.log1p(np.outer(_STAKES, values / mean - 1)) @ counts
        if np.logaddexp.reduce(winnings) >= enough:
            disproved = mean
        else:
            possible = mean
    return least + disproved
