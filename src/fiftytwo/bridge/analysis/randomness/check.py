"""Comparing a set of deals with the exact odds.

Each count gets an exact two-sided p-value, and Bonferroni's correction allows for their number.
So a fair set of any size fails no more often than the stated risk.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from math import ceil, erfc, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.randomness.features import (
    FEATURES,
    HONOURS,
    SUITS,
    Array,
    Feature,
    chance,
    distribution,
)
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop

_AT_ONCE = 4096
_NORMAL_FROM = 200  # a standard deviation beyond which the normal curve is as good as exact
_LEAST_RISK = 1e-6  # well clear of the Fourier transform's rounding


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How often something was `seen` in so many hands, suits or deals, and its exact `chance`.

    A fair set has every count from its `low` to its `high`, but for the stated risk. `p_value` is
    the chance of a count as unlikely as this one, before any allowance for the other counts.
    """

    group: str
    name: str
    seen: int
    out_of: int
    chance: float
    low: int
    high: int
    p_value: float

    @property
    def expected(self) -> float:
        return self.chance * self.out_of

    @property
    def is_unusual(self) -> bool:
        return not self.low <= self.seen <= self.high


@dataclass(frozen=True, kw_only=True)
class Randomness:
    """The `verdict` is `fair`, or else `wild`, `flat` or merely `unusual`.

    `repeats` are deals that came again, and `partial` those that lack a hand. Neither is counted.
    """

    deals: int
    repeats: int
    partial: int
    risk: float
    verdict: str
    tallies: tuple[Tally, ...]

    @property
    def is_fair(self) -> bool:
        return self.verdict == "fair"

    @property
    def p_value(self) -> float:
        """The least of the tallies', multiplied by their number."""
        return min(1, len(self.tallies) * min(each.p_value for each in self.tallies))

    def to_json(self) -> dict[str, Any]:
        tallies = [
            asdict(each) | {"expected": each.expected, "unusual": each.is_unusual}
            for each in self.tallies
        ]
        return asdict(self) | {"fair": self.is_fair, "p_value": self.p_value, "tallies": tallies}


@checked
def check_randomness(
    boards: Iterable[Board | Deal | Batch],
    *,
    risk: float = 0.05,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Randomness:
    """Set the shapes, voids, breaks and points of these deals beside their exact odds.

    `risk` is the most often that a fair set may fail. After a `stop`, the deals so far are judged.

    >>> from fiftytwo.bridge import deals
    >>> check_randomness(deals(n=500, seed=1)).verdict
    'fair'
    >>> check_randomness(deals("shape(north, any 4333)", n=500, seed=1)).verdict
    'flat'
    """
    if not _LEAST_RISK <= risk <= 0.5:
        raise FiftyTwoError(f"the risk must be from {_LEAST_RISK:f} to 0.5, not {risk}")
    monitor, counter = Monitor(progress, stop), _Counter()
    for batch in counter.batches([boards] if isinstance(boards, Batch) else boards, monitor):
        counter.add(batch)
        monitor.progress(Progress(counter.deals))
    if not counter.deals:
        if monitor.stopped():
            raise UnfinishedError("stopped before any deal was counted")
        raise FiftyTwoError("there is no deal with all four hands to count")
    tallies = tuple(counter.tally(feature, risk / len(FEATURES)) for feature in FEATURES)
    return Randomness(
        deals=counter.deals,
        repeats=counter.repeats,
        partial=counter.partial,
        risk=risk,
        verdict=_verdict(tallies),
        tallies=tallies,
    )


def _verdict(tallies: tuple[Tally, ...]) -> str:
    leanings = {
        feature.wildness * (1 if each.seen > each.high else -1)
        for feature, each in zip(FEATURES, tallies, strict=True)
        if each.is_unusual
    }
    if not leanings:
        return "fair"
    # Very flat deals can have too few 5-3-3-2 hands too, so the balanced ones decide a conflict.
    if (balanced := tallies[0]).is_unusual:
        return "flat" if balanced.seen > balanced.high else "wild"
    return {1: "wild", -1: "flat"}.get(sum(leanings), "unusual")


class _Counter:
    def __init__(self) -> None:
        self.deals = self.repeats = self.partial = 0
        self._known: set[bytes] = set()
        self._seen = dict.fromkeys(FEATURES, 0)
        self._occasions = dict.fromkeys(FEATURES, 0)
        self._sides = np.zeros((SUITS.size + 1) ** 4, int)  # deals, by North-South's lengths

    def batches(self, items: Iterable[Board | Deal | Batch], monitor: Monitor) -> Iterator[Batch]:
        waiting: list[Deal] = []
        for item in items:
            if isinstance(item, Batch):
                yield item
            elif isinstance(deal := item.deal if isinstance(item, Board) else item, Deal):
                waiting.append(deal)
            else:
                self.partial += 1
            if monitor.stopped():
                break
            if len(waiting) == _AT_ONCE:
                yield Batch(waiting)
                waiting = []
        yield Batch(waiting)

    def add(self, batch: Batch) -> None:
        """A deal counts once, however many tables played it and whichever way it is turned."""
        held = np.ascontiguousarray(batch.holdings)
        is_new = np.zeros(len(held), bool)
        for place, hands in enumerate(np.sort(held.view(np.uint64), axis=1)):
            is_new[place] = (key := hands.tobytes()) not in self._known
            self._known.add(key)
        held = held[is_new]
        self.repeats += len(is_new) - len(held)
        self.deals += len(held)
        honours = np.stack([(held >> bit & 1).sum(2) for bit in (12, 11, 10, 9)], axis=2)
        kinds = {SUITS: np.bitwise_count(held).astype(int), HONOURS: honours.astype(int)}
        np.add.at(self._sides, SUITS.index(kinds[SUITS][:, 0] + kinds[SUITS][:, 2]), 1)
        for feature in FEATURES:
            for side in (0,) if feature.is_of_deal else (0, 1):
                one, two = kinds[feature.pack][:, side], kinds[feature.pack][:, side + 2]
                self._seen[feature] += int(feature.count(one, two).sum())
                if feature.occasions:
                    self._occasions[feature] += int(feature.occasions(one + two).sum())
                else:
                    self._occasions[feature] += len(held) * (1 if feature.is_of_deal else 2)

    def tally(self, feature: Feature, risk: float) -> Tally:
        weights, given_side = distribution(feature)
        overall = weights @ given_side
        if feature.occasions:
            # A break is judged on the suits that were there to break, so given the sides' lengths.
            held = np.flatnonzero(self._sides)
            kinds, alike = np.unique(given_side[held].round(13), axis=0, return_inverse=True)
            times = np.bincount(alike.ravel(), self._sides[held])
        else:
            kinds, times = overall[None], np.array([self.deals])
        seen = self._seen[feature]
        p_value, low, high = _test(kinds, times, seen, risk)
        return Tally(
            group=feature.group,
            name=feature.name,
            seen=seen,
            out_of=self._occasions[feature],
            chance=chance(feature),
            low=low,
            high=high,
            p_value=p_value,
        )


def _test(kinds: Array, times: Array, seen: int, risk: float) -> tuple[float, int, int]:
    """The p-value of a sum of independent counts, and the range of sums that would pass.

    Each of the distributions `kinds` occurs so many `times`.
    """
    values = np.arange(kinds.shape[1])
    means = kinds @ values
    mean = float(times @ means)
    spread = sqrt(max(0, times @ (kinds @ values**2 - means**2)))
    if spread > _NORMAL_FROM:
        reach = -NormalDist().inv_cdf(risk / 2) * spread
        return erfc(abs(seen - mean) / spread / sqrt(2)), ceil(mean - reach), int(mean + reach)
    # The transform wraps round, which does no harm if it is wider than all the likely sums.
    width = 1 << ceil(24 * spread + 64).bit_length()
    spectrum = (np.fft.rfft(kinds, width) ** times[:, None].astype(int)).prod(0)
    sums = max(0, round(mean) - width // 2) + np.arange(width)
    chances = np.maximum(0, np.fft.irfft(spectrum, width)[sums % width])
    ordered = np.sort(chances)
    as_unlikely = np.cumsum(ordered)[np.searchsorted(ordered, chances * (1 + 1e-9), "right") - 1]
    passing = sums[as_unlikely > risk]
    p_value = float(as_unlikely[seen - sums[0]]) if sums[0] <= seen <= sums[-1] else 0.0
    return min(1.0, p_value), int(passing[0]), int(passing[-1])
