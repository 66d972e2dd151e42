"""Dealing beside Debian's `dealer`: whole processes, in accepted deals a second."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import FIFTYTWO, Figure, Run, peer, timed

WORKLOADS = Path(__file__).with_name("workloads")
TRIES = 1_000_000
REPEATS = 5

# The deals to produce, the condition's exact probability, and the target ratio on one thread.
CASES = {
    "census": (200_000_000, 1, 40),
    "slam": (600_000, 0.00358599, 30),
    "notrump": (30_000_000, 0.0486560, 150),
    "stayman": (8_000_000, 0.00485941, 500),
    "rare": (3_000_000, 1.84817e-6, 500_000),
    "auction": (200_000, 2.75086e-8, 2_000_000),
}
TWO_THREADS = {"census": 72, "slam": 54, "notrump": 54, "stayman": 54}
# Rare conditions that would have hundreds of alternatives if they were multiplied out.
ALTERNATIVES = ("rule-of-twenty", "singleton-kings", "total-trumps")
INTO_NUMPY = """
from fiftytwo.bridge import deal_batches
print(sum(len(batch.holdings) for batch in deal_batches(n=100_000_000, seed=1, threads=1)))
"""


WRITE_BOARDS = """
import sys
from fiftytwo.bridge import deal_boards, formats
formats.write_boards(deal_boards(n=1_000_000, threads=1), sys.stdout.buffer)
"""


def classic(script: Path, **options: bool) -> Run:
    return timed(peer("dealer"), "-g", TRIES, "-p", TRIES, script, repeats=REPEATS, **options)


def ours(script: Path, n: int, threads: int = 1, repeats: int = REPEATS) -> Run:
    options = ("-n", n, "--seed", 1, "--threads", threads, "--json")
    return timed(FIFTYTWO, "bridge", "deal", script, *options, repeats=repeats)


def run() -> Iterator[Figure]:
    yield from _workloads()
    yield from _alternatives()
    with tempfile.TemporaryDirectory() as folder:
        yield from _plain(Path(folder, "script.dlr"))
    small, large = (ours(WORKLOADS / "census.dlr", n, 2, 1).megabytes for n in (10**6, 10**9))
    yield Figure("MB for a billion deals", large, f"{small:.0f} MB for a million", at_most=200)


def _workloads() -> Iterator[Figure]:
    for name, (n, probability, target) in CASES.items():
        script = WORKLOADS / f"{name}.dlr"
        theirs = classic(script).seconds
        one, two = (ours(script, n, threads) for threads in (1, 2))
        rate = TRIES / theirs * probability
        detail = f"{n / one.seconds:,.0f} a second against {rate:,.3g}; {one.megabytes:.0f} MB"
        yield Figure(f"{name}, times dealer", n / one.seconds / rate, detail, at_least=target)
        detail = f"{one.seconds / two.seconds:.2f} times one thread"
        floor = TWO_THREADS.get(name)
        yield Figure("  on two threads", n / two.seconds / rate, detail, at_least=floor)
        if name == "auction":
            boards = timed(
                FIFTYTWO, "bridge", "deal", script, "-n", 16, "--format", "pbn", repeats=REPEATS
            ).seconds
            detail = f"{boards:.2f} s against {theirs:.2f} s"
            yield Figure(
                "  16 boards, over a million of its tries", boards / theirs, detail, at_most=1
            )


def _alternatives() -> Iterator[Figure]:
    for name in ALTERNATIVES:
        options = ("-n", 40, "--seed", 1, "--threads", 1, "--format", "pbn")
        found = timed(FIFTYTWO, "bridge", "deal", WORKLOADS / f"{name}.dlr", *options, repeats=3)
        yield Figure(f"{name}, CPU seconds for 40 boards", found.cpu_seconds, at_most=2)


def _plain(script: Path) -> Iterator[Figure]:
    script.write_text("action average 1\n")
    rate = 100_000_000 / timed(sys.executable, "-c", INTO_NUMPY, repeats=REPEATS).seconds
    ratio = rate * classic(script).seconds / TRIES
    yield Figure("into NumPy batches, times dealer", ratio, f"{rate:,.0f} a second", at_least=30)

    script.write_text("action printpbn\n")
    theirs = classic(script, keep_output=False).seconds
    for name, command in {
        "write_boards": (sys.executable, "-c", WRITE_BOARDS),
        "bridge deal": (FIFTYTWO, "bridge", "deal", "-n", TRIES, "--format", "pbn", "--threads", 1),
        "dealer": (FIFTYTWO, "dealer", "-p", TRIES, "--threads", 1, script),
    }.items():
        seconds = timed(*command, repeats=REPEATS, keep_output=False).seconds
        detail = f"{seconds:.2f} s against {theirs:.2f} s"
        yield Figure(
            f"a million PBN boards by {name}, times dealer", theirs / seconds, detail, at_least=3
        )
