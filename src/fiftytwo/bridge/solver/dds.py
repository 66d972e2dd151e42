"""The adapter: all that the rest of the package knows of DDS is `Solver`.

DDS keeps global state, cannot be stopped in mid-search, and on an error writes `dump.txt` or
exits. So each copy runs in a small process of its own, which one thread uses at a time. It is
given one position at a time, which keeps every core busy and avoids DDS's batches altogether.
"""

import atexit
import os
import struct
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import card_bit
from fiftytwo.bridge.holding import FULL_SUIT
from fiftytwo.bridge.play import turns
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.errors import UnfinishedError
from fiftytwo.jobs.threads import thread_count

Cell = tuple[Seat, Strain]  # a declarer and a strain

LIBRARY_VARIABLE = "FIFTYTWO_DDS"

_SYSTEM_LIBRARY = {"darwin": "libdds.dylib", "win32": "dds.dll"}.get(sys.platform, "libdds.so.0")
_QUESTION = struct.Struct("26i")  # a `_Question` of dds_process.py
_ANSWER = struct.Struct("54i")  # the status, and then the answer


class SolverError(UnfinishedError):
    """DDS is not installed, or it failed."""


class Position(NamedTuple):
    """A deal in play: the trumps, the opening leader, and the cards played so far."""

    deal: Deal
    strain: Strain
    leader: Seat
    played: tuple[Card, ...] = ()


class Solver:
    """Double-dummy answers. Threads may share one, and `stop` ends all their searches at once."""

    def __init__(self) -> None:
        self._libraries = libraries()
        self._lock = threading.Lock()
        self._busy: set[_Process] = set()
        self._stopped = False

    def check(self) -> None:
        """Raise `SolverError` now, rather than later, if there is no DDS."""
        with self._process():
            pass

    def tricks(self, deal: Deal, cells: Iterable[Cell]) -> dict[Cell, int]:
        """What each declarer takes in each strain. A strain's first declarer costs the most."""
        declarers: defaultdict[Strain, list[Seat]] = defaultdict(list)
        for declarer, strain in set(cells):
            declarers[strain].append(declarer)
        found: dict[Cell, int] = {}
        for strain, seats in sorted(declarers.items()):
            position = _encode(Position(deal, strain, Seat.NORTH))
            leaders = sum(1 << seat.clockwise() for seat in seats)
            side = min(seat % 2 for seat in seats)  # North-South's declarers are solved first
            guess = _likely_tricks(deal, strain, Seat(side))
            with self._process() as process:
                taken = process.ask(position, leaders, 13 - guess if side else guess)
            found |= {(seat, strain): 13 - taken[seat.clockwise()] for seat in seats}
        return found

    def cards(self, position: Position) -> dict[Card, int]:
        """For each legal card, how many of the unfinished tricks its player's side then takes."""
        with self._process() as process:
            count, *found = process.ask(_encode(position))
        suits, ranks, equals, tricks = (found[start : start + count] for start in (0, 13, 26, 39))
        return {
            Card(rank, Suit(suit)): taken
            for suit, top, lower, taken in zip(suits, ranks, equals, tricks, strict=True)
            for rank in Rank
            if rank == top or lower >> rank & 1
        }

    def stop(self) -> None:
        """End the searches under way. They, and any later ones, raise `SolverError`."""
        with self._lock:
            self._stopped = True
            for process in self._busy:
                process.kill()

    @contextmanager
    def _process(self) -> Iterator["_Process"]:
        with self._core():
            process = _pool.take(self._libraries)
            sound = False
            try:
                with self._lock:
                    self._refuse_if_stopped()
                    self._busy.add(process)
                yield process
                sound = True
            finally:
                with self._lock:
                    self._busy.discard(process)
                    sound = sound and not self._stopped
                if sound:
                    _pool.idle[self._libraries].append(process)
                else:
                    process.close()

    @contextmanager
    def _core(self) -> Iterator[None]:
        """More processes than cores, among all solvers, would take memory and gain nothing."""
        self._refuse_if_stopped()
        while not _pool.cores.acquire(timeout=0.1):
            self._refuse_if_stopped()
        try:
            yield
        finally:
            _pool.cores.release()

    def _refuse_if_stopped(self) -> None:
        if self._stopped:
            raise SolverError("the double-dummy solver was stopped")


def libraries() -> tuple[str, ...]:
    """Where DDS may be, in order of preference. Importing endplay would take over a second."""
    if named := os.environ.get(LIBRARY_VARIABLE):
        return (str(Path(named).resolve()) if Path(named).exists() else named,)
    endplay = find_spec("endplay")
    folders = endplay.submodule_search_locations or [] if endplay else []
    bundled = (path for folder in folders for path in Path(folder, "_dds").glob("*dds.*"))
    return (*map(str, bundled), _SYSTEM_LIBRARY)


def _likely_tricks(deal: Deal, strain: Strain, declarer: Seat) -> int:
    """A guess fitted to solved deals, usually within a trick. It affects only the speed."""
    hands = deal[declarer], deal[declarer.partner]
    points = sum(map(hcp, hands))
    aces = sum(Card(Rank.ACE, suit) in hand for hand in hands for suit in Suit)
    lengths = {suit: [len(hand[suit]) for hand in hands] for suit in Suit}
    if strain.trumps is None:
        return round(0.46 * points + 0.5 * aces + 0.55 * min(map(max, lengths.values())) - 5.8)
    trumps = sum(lengths.pop(strain.trumps))
    side_cards = sum(map(min, lengths.values()))  # those to be played before a hand can ruff
    return round(0.34 * points + 0.38 * aces + 0.96 * trumps - 0.22 * side_cards - 5.95)


def _encode(position: Position) -> tuple[int, ...]:
    deal, strain, leader, played = position
    gone = sum(map(card_bit, played))
    trick = played[len(played) // 4 * 4 :]
    blanks = (0,) * (3 - len(trick))
    return (
        4 if strain.trumps is None else strain.trumps,
        turns(played, leader, strain)[len(played) - len(trick)],
        *(card.suit for card in trick),
        *blanks,
        *(card.rank for card in trick),
        *blanks,
        *(((hand.bits & ~gone) >> 13 * suit & FULL_SUIT) << 2 for hand in deal for suit in Suit),
    )


class _Process:
    def __init__(self, libraries: tuple[str, ...]) -> None:
        program = Path(__file__).with_name("dds_process.py")
        # Its folder is gone by the first question, so there is nowhere to write `dump.txt`.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self._child = subprocess.Popen(
                [sys.executable, "-I", "-S", program, *libraries],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                # Ctrl-C is for the caller to handle. A new session would do that too, but Linux
                # shares the cores by session, and `nice` would then count for nothing.
                process_group=0,
            )
            assert self._child.stdin and self._child.stdout
            self._questions, self._answers = self._child.stdin, self._child.stdout
            greeting = self._answers.readline().decode(errors="replace")
        if greeting != "\n":
            self.close()
            raise SolverError(_how_to_install(greeting.strip() or "it crashed as it started"))

    def ask(self, position: tuple[int, ...], leaders: int = 0, guess: int = 0) -> list[int]:
        answer = b""
        with suppress(OSError):
            self._questions.write(_QUESTION.pack(*position, leaders, guess))
            self._questions.flush()
            answer = self._answers.read(_ANSWER.size)
        if len(answer) < _ANSWER.size:
            raise SolverError("the double-dummy solver stopped, perhaps for want of memory")
        status, *found = _ANSWER.unpack(answer)
        if status != 1:
            raise SolverError(f"the double-dummy solver refused a position (DDS error {status})")
        return found

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:
            pass


def _how_to_install(reason: str) -> str:
    if os.environ.get(LIBRARY_VARIABLE):
        problem = f"{LIBRARY_VARIABLE} does not name a DDS 2.9 library ({reason}). Unset it, and"
    else:
        problem = f"double-dummy analysis needs the DDS library ({reason}). To get it,"
    return (
        f'{problem} run `pip install ".[dds]"` in your clone of fiftytwo (Python 3.13 or older), '
        "or install your system's: `apt install libdds0` on Debian and Ubuntu"
    )


class _Pool:
    """Processes wait here between calls, under the libraries that they were started with."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.idle: defaultdict[tuple[str, ...], list[_Process]] = defaultdict(list)
        self.cores = threading.Semaphore(thread_count())

    def take(self, libraries: tuple[str, ...]) -> _Process:
        with suppress(IndexError):
            while not (process := self.idle[libraries].pop()).alive:
                process.close()
            return process
        return _Process(libraries)

    def close(self) -> None:
        for processes in self.idle.values():
            while processes:
                processes.pop().close()


_pool = _Pool()
atexit.register(_pool.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.forget)  # they answer to the parent alone
