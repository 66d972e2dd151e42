"""A cluster and a job beside plain threads: whole commands, with the cluster already running."""

import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.measure import FIFTYTWO, Figure, Run, timed
from fiftytwo import freecell
from fiftytwo.jobs import Job
from fiftytwo.jobs.chunk_files import encode, write_chunk
from fiftytwo.jobs.folder import Folder
from tests.jobs.clusters import LoopbackCluster

FREECELL_DEALS = 2**33 - 1
BRIDGE_DEALS = 10_000_000

SWEPT, SOLVED = 250_000, 150
SWEEP = (FIFTYTWO, "freecell", "sweep", f"1-{SWEPT}", "--format", "jsonl")
TABLES = (FIFTYTWO, "bridge", "deal", "-n", SOLVED, "--seed", 1, "--analyse", "--format", "jsonl")


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _compare("FreeCell", SWEEP, SWEPT, FREECELL_DEALS, folder / "sweep")
        yield from _compare("tables", TABLES, SOLVED, BRIDGE_DEALS, folder / "tables")
        yield from _resuming(folder / "long")


def _resuming(folder: Path) -> Iterator[Figure]:
    """A sweep of every deal that is far along. Its finished rows are copies of one real chunk."""
    with closing(freecell.sweep(1, FREECELL_DEALS, job=folder)) as results:
        deque(islice(results, 2000), maxlen=0)
    job = Folder(folder)
    real = next(job.finished("results"))
    for path in job.paths("results"):
        path.unlink()
    times = 160_000 // real.end
    text, size = encode({key: rows * times for key, rows in real.body.items()}), times * real.end
    for start in range(0, 200 * size, size):
        chunk = replace(real, start=start, end=start + size, text=text)
        write_chunk(job.chunks, job.manifest.id, "results", chunk)

    for work_first, name in ((True, "going on at once"), (False, "adding up the totals first")):
        stop, started = freecell.Stop(), time.process_time()
        freecell.sweep(
            *(1, FREECELL_DEALS),
            job=Job(folder, work_first=work_first),
            progress=lambda at, stop=stop: at.read_back or stop.set(),
            stop=stop,
        ).finish()
        seconds = time.process_time() - started
        yield Figure(f"seconds to resume, {name}", seconds, f"after {200 * size:,} deals")


def _compare(name: str, command: tuple, rows: int, goal: int, folder: Path) -> Iterator[Figure]:
    # In turns, taking the best of each. Even an idle cluster would slow the threads, so none runs.
    local, remote = [], []
    for turn in ("first", "second", "third"):
        (folder / turn).mkdir(parents=True)
        local.append(timed(*command, "--threads", 2))
        with LoopbackCluster(folder / turn) as cluster:
            cluster.client.close()
            remote.append(timed(*command, "--scheduler", cluster.address))
    threads = min(local, key=lambda run: run.seconds)
    kept = timed(*command, "--threads", 2, "--job", folder / "job")
    back = timed(*command, "--job", folder / "job")
    if len({run.output for run in (*local, *remote, kept, back)}) > 1:
        sys.exit(f"{name}: the rows differ")

    rate = rows / threads.seconds
    days = f"{goal / rate / 86400:,.1f} days for {goal:,}"
    yield Figure(f"{name}, deals a second on two threads", rate, days)
    for label, runs, target in (("two workers", remote, 85), ("two threads, --job", [kept], None)):
        yield Figure(
            f"{name}, {label}, % of two threads",
            100 * threads.seconds / min(run.seconds for run in runs),
            f"{_times(runs)} against {_times(local)}",
            at_least=target,
        )
    yield Figure(f"{name}, deals a second read back", rows / back.seconds, "start-up included")
    size = sum(path.stat().st_size for path in (folder / "job").rglob("*.gz")) / rows
    yield Figure(
        f"{name}, bytes a deal in the job", size, f"{size * goal / 1e9:,.1f} GB for {goal:,}"
    )


def _times(runs: list[Run]) -> str:
    return ", ".join(f"{run.seconds:.1f}" for run in runs) + " s"
