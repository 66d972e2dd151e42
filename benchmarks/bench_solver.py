"""The FreeCell solver beside fc-solve: whole processes, on one thread unless it says otherwise."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.fc_solve import solve_deals
from benchmarks.measure import FIFTYTWO, Figure, Run, peer, timed
from fiftytwo.freecell import sweep

# fc-solve's quickest, of ten presets and searches that were tried on other deals.
PRESETS = {"bakers": "as", "eight-off": "as", "seahaven": "as", "forecell": "ct"}
HARD_DEALS = (617, 1941, 10692, 29596, 31465, 57148, 563096, 739671)


def run() -> Iterator[Figure]:
    theirs = _fc_solve(32000, "-l", "lg")
    ours, rows = _sweep("1-32000", repeats=5)
    _expect([row["deal"] for row in rows if row["verdict"] != "solved"], [11982])
    _expect(rows[11981]["verdict"], "unsolvable")
    yield _ratio("deals 1-32000, times fc-solve -l lg", theirs, ours, at_least=5)
    both, same_rows = _sweep("1-32000", threads=2, repeats=5)
    _expect(same_rows, rows)
    yield _ratio("deals 1-32000, two threads over one", ours, both, at_least=1.8)
    far, _ = _sweep("1500000001-1500032000", repeats=5)
    their_far = _fc_solve(32000, "-l", "lg", first=1_500_000_001)
    yield _ratio("32000 deals from 1500000001, times fc-solve -l lg", their_far, far, at_least=5)
    yield from variants()

    cramped = _fc_solve(200, "--freecells-num", 2, "-l", "tea-for-two", "-mi", 1_000_000)
    ours, rows = _sweep("1-200", "--cells", 2, repeats=5)
    _expect(Counter(row["verdict"] for row in rows), {"solved": 166, "unsolvable": 34})
    yield _ratio("deals 1-200, 2 cells, times fc-solve -l tea-for-two", cramped, ours, at_least=3)

    ours, rows = _sweep("1-100", "--short")
    length = sum(row["length"] for row in rows) / len(rows)
    yield Figure("--short, mean length on deals 1-100", length, at_most=35.0)
    yield Figure(
        "--short, time a deal over fc-solve -l lg's",
        (ours.seconds / 100) / (theirs.seconds / 32000),
        f"{ours.seconds / 100:.2f} s a deal",
        at_most=1000,
    )
    for number in HARD_DEALS:
        done, [row] = _sweep(f"{number}-{number}", "--short")
        yield Figure(f"--short, deal {number}", row["length"], f"{done.cpu_seconds:.1f} s")


def variants() -> Iterator[Figure]:
    """The searches alone, in processor time. fc-solve gives up early, which is in its favour."""
    deals = range(1001, 2001)
    for variant, preset in PRESETS.items():
        theirs, verdicts = solve_deals(variant, deals, "-l", preset, "-mi", 100_000)
        started = time.process_time()
        totals = sweep(deals[0], deals[-1], variant=variant, threads=1).finish()
        ours = time.process_time() - started
        yield Figure(
            f"{variant}, times fc-solve -l {preset}",
            theirs / ours,
            f"{ours:.2f} s against {theirs:.2f} s; "
            f"{totals.to_json()['unknown']} and {verdicts.count('unknown')} undecided",
            at_least=3,
        )


def _fc_solve(count: int, *options: object, first: int = 1) -> Run:
    program = peer("freecell-solver-range-parallel-solve")
    return timed(program, first, first + count - 1, count, *options, repeats=2)


def _sweep(*arguments: object, threads: int = 1, repeats: int = 1) -> tuple[Run, list[dict]]:
    command = (FIFTYTWO, "freecell", "sweep", *arguments, "--threads", threads, "--format", "jsonl")
    done = timed(*command, repeats=repeats)
    return done, [json.loads(line) for line in done.output.splitlines()]


def _ratio(name: str, slow: Run, fast: Run, at_least: float | None = None) -> Figure:
    detail = f"{fast.seconds:.2f} s against {slow.seconds:.2f} s"
    return Figure(name, slow.seconds / fast.seconds, detail, at_least=at_least)


def _expect(found: object, known: object) -> None:
    if found != known:
        sys.exit(f"wrong verdicts: {str(found)[:200]}, not {str(known)[:200]}")
