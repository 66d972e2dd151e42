"""DDS in place of our own search, for those who ask for it with `FIFTYTWO_DDS`.

DDS keeps global state, cannot be stopped in mid-search, and on an error writes `dump.txt` or
exits. So each copy runs in a small process of its own.
"""

import subprocess
import sys
import warnings
import weakref
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from fiftytwo.bridge.solver.state import State
from fiftytwo.errors import UnfinishedError
from fiftytwo.jobs.threads import POLL_SECONDS

LIBRARY_VARIABLE = "FIFTYTWO_DDS"
_TESTED = "2.9."
_BEST_CARD, _EVERY_CARD = 1, 3
# Ctrl-C is for the caller to handle.
_APART: dict[str, Any] = {"process_group": 0}
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NO_WINDOW}

Check = Callable[[], None]


class SolverError(UnfinishedError):
    """The double-dummy solver was stopped, or the DDS that was asked for is absent or failed."""


def library_path(name: str) -> str:
    """`endplay` means the copy in that package's wheel. Importing it would take over a second."""
    if name == "endplay" and (spec := find_spec(name)) and spec.origin:
        name = str(next(Path(spec.origin).parent.glob("_dds/*dds.*"), name))
    return str(Path(name).resolve()) if Path(name).exists() else name


class Dds:
    """It answers as the kernel's engine does, but always finds the exact tricks."""

    def __init__(self, name: str) -> None:
        program = Path(__file__).with_name("dds_process.py")
        self._lines: SimpleQueue[str] = SimpleQueue()
        # Its folder is gone by the first question, so there is nowhere to write `dump.txt`.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self._child = subprocess.Popen(
                [sys.executable, "-I", "-S", program, library_path(name)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                text=True,
                **_APART,
            )
            weakref.finalize(self, self._child.kill)
            Thread(target=_listen, args=(self._child, self._lines), daemon=True).start()
            version = self._lines.get().strip() or "failed: it crashed as it started"
        if version.startswith("failed"):
            raise SolverError(
                f"{LIBRARY_VARIABLE} does not name a DDS library ({version.partition(' ')[2]}). "
                'Unset it to use the built-in solver, or run `pip install ".[dds]"` in your clone '
                "of fiftytwo and set it to `endplay`"
            )
        if not version.startswith(_TESTED):
            warnings.warn(f"{name} is DDS {version}, and only DDS 2.9 is tested", stacklevel=1)

    def tricks(self, state: State, _guess: int, least: int, most: int, check: Check) -> int:
        return min(max(self._solve(state, _BEST_CARD, check)[0][1], least), most)

    def cards(
        self, state: State, _guess: int, least: int, most: int, check: Check
    ) -> list[tuple[int, int]]:
        found = self._solve(state, _EVERY_CARD, check)
        return [(card, min(max(tricks, least), most)) for card, tricks in found]

    def clear(self) -> None:
        """DDS sees for itself when the deal is another."""

    def _solve(self, state: State, solutions: int, check: Check) -> list[tuple[int, int]]:
        assert self._child.stdin
        with suppress(OSError, ValueError):  # it has ended, as the empty answer will show
            self._child.stdin.write(" ".join(map(str, [solutions, *dds_numbers(state)])) + "\n")
            self._child.stdin.flush()
        line = None
        while line is None:
            check()
            with suppress(Empty):
                line = self._lines.get(timeout=POLL_SECONDS)
        if not line:
            raise SolverError("DDS stopped, perhaps for want of memory")
        status, *found = map(int, line.split())
        if status != 1:
            raise SolverError(f"DDS refused a position (DDS error {status})")
        return dds_cards(found)

    def close(self) -> None:
        self._child.kill()


def dds_numbers(state: State) -> list[int]:
    """The fields of DDS's `deal`."""
    gone, blanks = sum(1 << card for card in state.table), [0] * (3 - len(state.table))
    return [
        *(state.trumps, state.leader),
        *(*(card // 13 for card in state.table), *blanks),
        *(*(card % 13 + 2 for card in state.table), *blanks),
        *(((hand & ~gone) >> at & 8191) << 2 for hand in state.hands for at in (0, 13, 26, 39)),
    ]


def dds_cards(found: list[int]) -> list[tuple[int, int]]:
    """From the fields of its `futureTricks`: a count, and then suits, ranks, equals and tricks."""
    return [
        (13 * suit + rank - 2, tricks)
        for suit, top, equals, tricks in (found[1 + i :: 13] for i in range(found[0]))
        for rank in range(2, 15)
        if rank == top or equals >> rank & 1
    ]


def _listen(child: "subprocess.Popen[str]", lines: SimpleQueue[str]) -> None:
    with suppress(OSError), child:
        for line in child.stdout or ():
            lines.put(line)
    lines.put("")
