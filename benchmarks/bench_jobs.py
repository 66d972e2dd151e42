"""A cluster and a job beside plain threads: whole commands, with the cluster already running."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import FIFTYTWO, Figure, timed
from tests.jobs.clusters import LoopbackCluster

FREECELL_DEALS = 2**33 - 1
BRIDGE_DEALS = 10_000_000

SWEPT, SOLVED = 250_000, 300
SWEEP = (FIFTYTWO, "freecell", "sweep", f"1-{SWEPT}", "--format", "jsonl")
TABLES = (FIFTYTWO, "bridge", "deal", "-n", SOLVED, "--seed", 1, "--analyse", "--format", "jsonl")


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _compare("FreeCell", SWEEP, SWEPT, FREECELL_DEALS, folder / "sweep")
        yield from _compare("tables", TABLES, SOLVED, BRIDGE_DEALS, folder / "tables")


def _compare(name: str, command: tuple, rows: int, goal: int, folder: Path) -> Iterator[Figure]:
    folder.mkdir()
    # No cluster runs meanwhile, since even an idle one would slow the threads.
    threads = timed(*command, "--threads", 2)
    with LoopbackCluster(folder) as cluster:
        cluster.client.close()
        workers = timed(*command, "--scheduler", cluster.address)
    kept = timed(*command, "--threads", 2, "--job", folder / "job")
    back = timed(*command, "--job", folder / "job")
    if not threads.output == workers.output == kept.output == back.output:
        sys.exit(f"{name}: the rows differ")

    rate = rows / threads.seconds
    days = f"{goal / rate / 86400:,.1f} days for {goal:,}"
    yield Figure(f"{name}, deals a second on two threads", rate, days)
    for label, other, target in (("two workers", workers, 85), ("two threads, --job", kept, None)):
        yield Figure(
            f"{name}, {label}, % of two threads",
            100 * threads.seconds / other.seconds,
            f"{other.seconds:.1f} s against {threads.seconds:.1f} s; {other.megabytes:.0f} MB",
            at_least=target,
        )
    yield Figure(f"{name}, deals a second read back", rows / back.seconds, "start-up included")
    size = sum(path.stat().st_size for path in (folder / "job").rglob("*.gz")) / rows
    yield Figure(
        f"{name}, bytes a deal in the job", size, f"{size * goal / 1e9:,.1f} GB for {goal:,}"
    )
