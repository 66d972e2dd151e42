"""Timing whole processes, and reporting a figure against its target."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FIFTYTWO = str(Path(sys.executable).with_name("fiftytwo"))


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float = 0


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        verdict = ""
        if self.at_least is not None:
            verdict = f">= {self.at_least:,} {'met' if self.value >= self.at_least else 'MISSED'}"
        if self.at_most is not None:
            verdict = f"<= {self.at_most:,} {'met' if self.value <= self.at_most else 'MISSED'}"
        return f"{self.name:<52} {self.value:>13,.2f}  {verdict:<20} {self.detail}"


def peer(name: str) -> str:
    """The path of another program. Debian keeps games off root's PATH."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or sys.exit(f"{name} is not installed; .ci/run lists the Debian packages")


def timed(*command: object, repeats: int = 1, keep_output: bool = True) -> Run:
    """The fastest of some runs of a command, from start to exit, with its peak memory."""
    runs = [_run_once([str(word) for word in command], keep_output) for _ in range(repeats)]
    return min(runs, key=lambda run: run.seconds)


def _run_once(command: list[str], keep_output: bool) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output if keep_output else subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()}")
        output.seek(0)
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(seconds, kilobytes / 1024, output.read().decode(), cpu_seconds)
