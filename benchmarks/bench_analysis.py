"""Double-dummy analysis beside endplay, on the same deals and cores, with the same answers.

endplay gets its quickest calls for each job, in full batches, and deals that are ready made.
Memory is read from Linux's /proc and added up.
"""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.bench_freaks import FREAKS
from benchmarks.measure import FIFTYTWO, Figure, timed

TABLES, DEALS = 80, 200
SCRIPT = """
condition shape(south, any 4333 + any 4432 + any 5332) and hcp(south) >= 15 and hcp(south) <= 17
  and hcp(north) >= 9 and hcp(north) <= 10
"""
TRICKS = SCRIPT + 'action average "tricks" tricks(south, notrump)'
LEADS = ("leads", "--hand", "QT84.J73.K9652.4", "--auction", "1NT-3NT", "--seed", 1)
COMPARE = ("compare", "3NT-S", "4S-N", "--auction", "1NT-2H-2S-3NT", "--seed", 1)

ENDPLAY = """
import json, sys, time
from endplay.dds import calc_all_tables, solve_all_boards
from endplay.dds.solve import SolveMode
from endplay.types import Deal, Denom, Player
deals = [Deal(board["deal"]) for board in json.load(open(sys.argv[1]))]
started = time.perf_counter()
"""
ENDPLAY_TABLES = """
found = [
    {seat.abbr: {strain.name[0].upper().replace("N", "NT"): table[strain, seat] for strain in Denom}
     for seat in Player}
    for start in range(0, len(deals), 40)
    for table in calc_all_tables(deals[start : start + 40])
]
print(json.dumps([time.perf_counter() - started, found]))
"""
ENDPLAY_TRICKS = """
for deal in deals:
    deal.trump, deal.first = Denom.nt, Player.west
found = [13 - next(iter(cards))[1] for cards in solve_all_boards(deals, SolveMode.OptimalOne)]
print(json.dumps([time.perf_counter() - started, sum(found) / len(found)]))
"""


@dataclass(frozen=True)
class Watched:
    seconds: float  # from the start, or else from Ctrl-C, to the exit
    cores: float
    other_cores: float  # those that other programs kept busy, which spoil a comparison
    megabytes: float  # the sum of every process's peak
    output: str


def run() -> Iterator[Figure]:
    if not Path("/proc/self/task").exists():
        sys.exit("the analysis suite needs Linux")
    with tempfile.TemporaryDirectory() as folder:
        boards, script = Path(folder, "boards.json"), Path(folder, "tricks.dlr")
        script.write_text(TRICKS)
        yield from _tables(boards)
        yield from _tricks(script, boards)
        leads = _ours(*LEADS, "-n", 300)
        yield from _load("leads", leads)
        yield Figure("leads: seconds for 300 deals", leads.seconds)
        one = _ours(*LEADS, "-n", 300, "--threads", 1)
        yield _ratio("leads: two threads over one", leads, one.seconds, at_least=1.8)
        endless = ("-n", 100_000)
        for command in (
            ("analyse", boards, "--threads", 1),
            ("solve", FREAKS[0], "--trumps", "NT", "--leader", "W"),
            ("deal", script, *endless),
            (*LEADS, *endless),
            (*COMPARE, *endless),
        ):
            seconds = _ours(*command, interrupt_after=2).seconds
            yield Figure(f"{command[0]}: seconds to answer Ctrl-C", seconds, at_most=0.2)


def _tables(boards: Path) -> Iterator[Figure]:
    timed(FIFTYTWO, "bridge", "deal", "-n", TABLES, "--seed", 1, "-o", boards)
    ours, theirs = _in_turns(("analyse", boards, "--format", "json"), ENDPLAY_TABLES, boards)
    solving, tables = json.loads(theirs.output)
    if tables != [board["tricks"] for board in json.loads(ours.output)]:
        sys.exit("endplay's tables are not ours")
    yield _ratio(f"{TABLES} tables: times as fast as endplay", ours, theirs.seconds, at_least=1)
    yield _ratio(f"{TABLES} tables: leaving out endplay's start-up", ours, solving)
    yield from _load("tables", ours, theirs)


def _tricks(script: Path, boards: Path) -> Iterator[Figure]:
    order = ("-n", DEALS, "--seed", 1)
    timed(FIFTYTWO, "bridge", "deal", "--where", SCRIPT, *order, "-o", boards, "--force")
    ours, theirs = _in_turns(("deal", script, *order, "--json"), ENDPLAY_TRICKS, boards)
    _, mean = json.loads(theirs.output)
    if abs(mean - json.loads(ours.output)["averages"][0]["mean"]) > 1e-9:
        sys.exit("endplay's mean tricks are not ours")
    name = f"tricks() on {DEALS} deals: times endplay's"
    yield _ratio(f"{name} best batch", ours, theirs.seconds, at_least=1.3)
    # Its dealer reads the very same script, but cannot be given our deals.
    dealer = _watch((sys.executable, "-m", "endplay.dealer", "-p", DEALS, "-s", 1, script))
    yield _ratio(f"{name} dealer", ours, dealer.seconds, at_least=1.3)
    yield from _load("tricks()", ours, theirs)


def _in_turns(arguments: tuple[object, ...], program: str, boards: Path) -> Iterator[Watched]:
    """The fastest of three runs of ours, and then of endplay's."""
    peer = (sys.executable, "-c", ENDPLAY + program, boards)
    pairs = [(_ours(*arguments), _watch(peer)) for _ in range(3)]
    return (min(runs, key=lambda run: run.seconds) for runs in zip(*pairs, strict=True))


def _ratio(name: str, ours: Watched, theirs: float, at_least: float | None = None) -> Figure:
    detail = f"{ours.seconds:.2f} s against {theirs:.2f} s"
    return Figure(name, theirs / ours.seconds, detail, at_least=at_least)


def _load(name: str, ours: Watched, theirs: Watched | None = None) -> Iterator[Figure]:
    cores = f"of {len(os.sched_getaffinity(0))}"
    cores += f"; endplay {theirs.cores:.2f}" if theirs else ""
    cores += f"; other programs {max(run.other_cores for run in (ours, theirs) if run):.2f}"
    yield Figure(f"{name}: cores busy", ours.cores, cores)
    memory = f"endplay {theirs.megabytes:.0f}" if theirs else ""
    yield Figure(f"{name}: megabytes", ours.megabytes, memory, at_most=600)


def _ours(*arguments: object, interrupt_after: float | None = None) -> Watched:
    return _watch((FIFTYTWO, "bridge", *arguments), interrupt_after)


def _watch(command: tuple[object, ...], interrupt_after: float | None = None) -> Watched:
    peaks: dict[int, int] = {}
    expected = 0
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        work, all_work = _processor_seconds(), _machine_seconds()
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        while process.poll() is None:
            _note_peaks(process.pid, peaks)
            if interrupt_after and not expected and time.perf_counter() > started + interrupt_after:
                process.send_signal(signal.SIGINT)
                started, expected = time.perf_counter(), 128 + signal.SIGINT
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        seconds = time.perf_counter() - started
        errors.seek(0)
        if process.returncode != expected or (interrupt_after and not expected):
            sys.exit(f"{command} ended with {process.returncode}:\n{errors.read().decode()}")
        output.seek(0)
        cores = (_processor_seconds() - work) / seconds
        others = max(0, (_machine_seconds() - all_work) / seconds - cores)
        return Watched(seconds, cores, others, sum(peaks.values()) / 1024, output.read().decode())


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _machine_seconds() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def _note_peaks(process: int, kilobytes: dict[int, int]) -> None:
    with suppress(OSError):  # it has just ended
        for line in Path(f"/proc/{process}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                kilobytes[process] = int(line.split()[1])
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in children.read_text().split():
                _note_peaks(int(child), kilobytes)
