"""Averages and frequency tables, added up exactly from chunk to chunk."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan, prod, sqrt

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.script.actions import Mean, Statistic


@dataclass(frozen=True)
class Average:
    """A mean and its standard error. Either is NaN if there were too few deals to tell."""

    label: str
    mean: float
    error: float


@dataclass(frozen=True, eq=False)
class Frequency:
    """How often one value, or each pair of two, occurred.

    Along each axis, `counts` has the values below the range, then each value, then those above.
    """

    label: str
    axes: tuple[str, ...]
    ranges: tuple[tuple[int, int], ...]
    counts: NDArray[np.int64]

    def __getitem__(self, values: int | tuple[int, ...]) -> int:
        """How often this value, or this pair, occurred."""
        wanted = zip(values if isinstance(values, tuple) else [values], self.ranges, strict=True)
        rows = [value - low + 1 if low <= value <= high else None for value, (low, high) in wanted]
        if None in rows:
            raise KeyError(values)
        return int(self.counts[tuple(rows)])

    def _rows(self, axis: int = 0) -> dict[int, str]:
        """The places along an axis that are worth showing, with their names."""
        low, high = self.ranges[axis]
        names = dict(enumerate([f"<{low}", *map(str, range(low, high + 1)), f">{high}"]))
        for end in (0, len(names) - 1):
            if not self.counts.take(end, axis).any():
                del names[end]
        return names


class Totals:
    def __init__(self, actions: Sequence[Statistic]) -> None:
        self._actions = actions
        self._deals = 0
        self._sums = [(0, 0) for action in actions if isinstance(action, Mean)]
        cells = sum(prod(action.sizes) for action in actions if not isinstance(action, Mean))
        self._counts = np.zeros(cells, np.int64)

    def add(self, harvest: Harvest) -> None:
        sums = [
            (total + more, squares + (high << 32) + low)
            for (total, squares), (more, high, low) in zip(
                self._sums, harvest.sums.tolist(), strict=True
            )
        ]
        counts, deals = self._counts + harvest.counts, self._deals + harvest.matches
        # All at once, so that Ctrl-C cannot leave them at odds.
        self._sums, self._counts, self._deals = sums, counts, deals

    def saved(self) -> dict[str, object]:
        """The totals as a job keeps them: each average's sum, and the sum of its squares."""
        return {"produced": self._deals, "sums": self._sums, "counts": self._counts.tolist()}

    def results(self) -> list[Average | Frequency]:
        """One for each action, in order."""
        results: list[Average | Frequency] = []
        sums, start, deals = iter(self._sums), 0, self._deals
        for action in self._actions:
            if isinstance(action, Mean):
                total, squares = next(sums)
                spread = deals * squares - total * total
                error = sqrt(spread / (deals * deals * (deals - 1))) if deals > 1 else nan
                results.append(
                    Average(action.label or action.written, total / deals if deals else nan, error)
                )
            else:
                counts = self._counts[start : start + prod(action.sizes)].reshape(action.sizes)
                start += counts.size
                label = action.label or " against ".join(action.written)
                results.append(Frequency(label, action.written, action.ranges, counts))
        return results
