"""Proving shortest wins in FreeCell: whole processes, on one thread."""

import json
import sys
from collections.abc import Iterator
from statistics import mean

from benchmarks.measure import FIFTYTWO, Figure, Run, timed

# Paul and Helmert's optima of 2016.
PUBLISHED = {1: 82, 2: 73, 3: 70, 4: 79, 5: 85, 6: 75, 7: 76, 8: 74, 9: 81, 10: 80, 2867: 88}


def run() -> Iterator[Figure]:
    for number, published in PUBLISHED.items():
        done = _shortest(number, "--whole-runs")
        moves = json.loads(done.output)["total_moves"]
        detail = f"{done.cpu_seconds:.1f} s"
        yield Figure(f"--whole-runs, moves of deal {number}", moves, detail, at_most=published)

    runs = {number: _shortest(number) for number in range(1, 101)}
    seconds = {number: done.cpu_seconds for number, done in runs.items()}
    worst = max(seconds, key=seconds.__getitem__)
    yield Figure("deals 1-100, mean seconds", mean(seconds.values()), at_most=5)
    yield Figure("deals 1-100, most seconds", seconds[worst], f"deal {worst}")
    yield Figure("deals 1-100, most MB", max(r.megabytes for r in runs.values()), at_most=2048)


def _shortest(number: int, *options: str) -> Run:
    done = timed(FIFTYTWO, "freecell", "solve", number, "--shortest", "--json", *options)
    return done if json.loads(done.output)["proven"] else sys.exit(f"deal {number} is not proven")
