"""Averages and frequency tables, added up exactly from chunk to chunk."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan, nan, prod, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiftytwo.arguments import checked
from fiftytwo.bridge.dealing.request import Matches
from fiftytwo.bridge.script.actions import Mean, Statistic
from fiftytwo.errors import FiftyTwoError


@dataclass(frozen=True)
class Average:
    """A mean and its standard error. Either is NaN if there were too few deals to tell."""

    label: str
    mean: float
    error: float

    def to_json(self) -> dict[str, Any]:
        mean, error = (None if isnan(value) else value for value in (self.mean, self.error))
        return {"label": self.label, "mean": mean, "error": error}


@dataclass(frozen=True, eq=False)
class Frequency:
    """How often one value, or each pair of two, occurred.

    Along each axis, `counts` has the values below the range, then each value, then those above.
    If there are `steps`, that many values share a count, which goes by the lowest of them.
    """

    label: str
    axes: tuple[str, ...]
    ranges: tuple[tuple[int, int], ...]
    counts: NDArray[np.int64]
    steps: tuple[int, ...] = ()

    @property
    def values(self) -> list[range]:
        """Along each axis, those that have a count of their own."""
        steps = self.steps or (1, 1)
        return [range(low, high + 1, steps[at]) for at, (low, high) in enumerate(self.ranges)]

    def __getitem__(self, values: int | tuple[int, ...]) -> int:
        """How often this value, or this pair, occurred."""
        wanted = zip(values if isinstance(values, tuple) else [values], self.values, strict=True)
        rows = [axis.index(value) + 1 if value in axis else None for value, axis in wanted]
        if None in rows:
            raise KeyError(values)
        return int(self.counts[tuple(rows)])

    def to_json(self) -> dict[str, Any]:
        values = list(map(list, self.values))
        if len(values) == 2:
            rows, columns = (["low", *each, "high"] for each in values)
            counts = self.counts.tolist()
            return {"label": self.label, "rows": rows, "columns": columns, "counts": counts}
        low, *counts, high = self.counts.tolist()
        return {
            "label": self.label,
            "values": values[0],
            "counts": counts,
            "low": low,
            "high": high,
        }

    @checked
    def rows(self, axis: int = 0) -> dict[int, str]:
        """The places along an axis that are worth showing, with their names."""
        if not 0 <= axis < len(self.ranges):
            raise FiftyTwoError(f"the table has no axis {axis}")
        (low, high), values = self.ranges[axis], self.values[axis]
        spans = (f"{n}..{n + values.step - 1}" if values.step > 1 else str(n) for n in values)
        names = dict(enumerate([f"<{low}", *spans, f">{high}"]))
        for end in (0, len(names) - 1):
            if not self.counts.take(end, axis).any():
                del names[end]
        return names


@dataclass(frozen=True)
class Simulation:
    """Statistics over `produced` deals, which would have taken `generated` random ones to find.

    A mix has no such number, so `generated` is then `produced`, and `cases` counts each case.
    """

    seed: int
    produced: int
    generated: int
    averages: tuple[Average, ...]
    frequencies: tuple[Frequency, ...]
    cases: Mapping[str, int] | None = field(default=None, hash=False)

    def to_json(self) -> dict[str, Any]:
        document = {
            "seed": self.seed,
            "produced": self.produced,
            "generated": self.generated,
            "averages": [each.to_json() for each in self.averages],
            "frequencies": [each.to_json() for each in self.frequencies],
        }
        return document | ({"cases": dict(self.cases), "generated": None} if self.cases else {})


class Totals:
    def __init__(self, actions: Sequence[Statistic], cases: Iterable[str] = ()) -> None:
        self._actions = actions
        self._deals = self._generated = 0
        self._cases = Counter(dict.fromkeys(cases, 0))
        self._sums = [(0, 0) for action in actions if isinstance(action, Mean)]
        cells = sum(prod(action.sizes) for action in actions if not isinstance(action, Mean))
        self._counts = np.zeros(cells, np.int64)

    def add(self, matches: Matches) -> None:
        result, self._generated = matches.result, matches.generated
        self._cases.update(matches.cases)
        sums = [
            (total + more, squares + (high << 32) + low)
            for (total, squares), (more, high, low) in zip(
                self._sums, result.sums.tolist(), strict=True
            )
        ]
        counts, deals = self._counts + result.counts, self._deals + result.matches
        # All at once, so that Ctrl-C cannot leave them at odds.
        self._sums, self._counts, self._deals = sums, counts, deals

    @property
    def deals(self) -> int:
        return self._deals

    def saved(self) -> dict[str, object]:
        """The totals as a job keeps them: each average's sum, and the sum of its squares."""
        return {"produced": self._deals, "sums": self._sums, "counts": self._counts.tolist()}

    def simulation(self, seed: int) -> Simulation:
        results = self.results()
        averages = tuple(each for each in results if isinstance(each, Average))
        tables = tuple(each for each in results if isinstance(each, Frequency))
        cases = dict(self._cases) or None
        return Simulation(seed, self._deals, self._generated, averages, tables, cases)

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
                spans = tuple(
                    (low, low + size * rows - 1)
                    for (low, size), (_, rows) in zip(action.buckets, action.ranges, strict=False)
                )
                steps = tuple(size for _, size in action.buckets)
                results.append(
                    Frequency(label, action.written, spans or action.ranges, counts, steps)
                )
        return results
