"""All that the rest of the package knows of the search is `Solver`.

An engine is a search with its transposition table. Idle ones wait in a pool, and a question goes
to one that was last asked about the same cards if there is one, so a play keeps its table.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock, Semaphore

from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver import _double_dummy as kernel
from fiftytwo.bridge.solver.dds import LIBRARY_VARIABLE, Check, Dds, SolverError
from fiftytwo.bridge.solver.state import CARDS, State
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.jobs.threads import POLL_SECONDS, thread_count

Cell = tuple[Seat, Strain]  # a declarer and a strain
# Tricks below the first number count as that, and above the second as that. (8, 9) asks only
# whether there are nine, which is one search.
Window = tuple[int, int]
EXACT: Window = (0, 13)

MEMORY_VARIABLE = "FIFTYTWO_SOLVER_MB"
_USUAL_MEGABYTES, _MOST_MEGABYTES = 128, 65536


def _no_check() -> None:
    pass


class Solver:
    """Double-dummy answers. Threads may share one, and `stop` ends all their searches at once.

    `check` is called during each search, and may raise to end it.
    """

    def __init__(self, check: Check = _no_check) -> None:
        self._settings = _Settings.from_environment()
        self._outer_check = check
        self._stopped = False

    def check(self) -> None:
        """Raise `SolverError` now, rather than later, if the DDS that is asked for is absent."""
        with self._engine(None):
            pass

    def tricks(
        self, deal: Deal, cells: Iterable[Cell], windows: Mapping[Cell, Window] | None = None
    ) -> dict[Cell, int]:
        """What each declarer takes in each strain. A strain's first declarer costs the most."""
        declarers: defaultdict[Strain, list[Seat]] = defaultdict(list)
        for declarer, strain in sorted(set(cells), key=lambda cell: (cell[0] % 2, cell[0])):
            declarers[strain].append(declarer)
        found: dict[Cell, int] = {}
        for strain, seats in declarers.items():
            state = State.of(deal, strain, seats[0].clockwise())
            defence = state.likely_tricks()
            with self._engine(state) as engine:
                for seat in seats:
                    if (seat - state.leader) % 2 == 0:  # the other side declares now
                        defence = 13 - defence
                    state = state._replace(leader=(seat + 1) % 4)
                    least, most = (windows or {}).get((seat, strain), EXACT)
                    defence = engine.tricks(state, defence, 13 - most, 13 - least, self._check)
                    found[seat, strain] = 13 - defence
        return found

    def value(self, state: State, window: Window = EXACT) -> int:
        """How many of the unfinished tricks the side to play takes."""
        with self._engine(state) as engine:
            return engine.tricks(state, state.likely_tricks(), *window, self._check)

    def cards(
        self, state: State, window: Window = EXACT, guess: int | None = None
    ) -> dict[Card, int]:
        """The same after each legal card."""
        guess = state.likely_tricks() if guess is None else guess
        with self._engine(state) as engine:
            found = engine.cards(state, guess, *window, self._check)
        return {CARDS[card]: tricks for card, tricks in found}

    def stop(self) -> None:
        """End the searches under way. They, and any later ones, raise `SolverError`."""
        self._stopped = True

    def _check(self) -> None:
        self._outer_check()
        if self._stopped:
            raise SolverError("the double-dummy solver was stopped")

    @contextmanager
    def _engine(self, state: State | None) -> Iterator["_Engine"]:
        # More engines than cores, among all solvers, would take memory and gain nothing.
        cores = _pool.cores
        self._check()
        while not cores.acquire(timeout=POLL_SECONDS):
            self._check()
        try:
            engine, start = _pool.take(self._settings, state)
            try:
                yield engine
            except BaseException:
                engine.close()
                raise
            _pool.idle[self._settings].append((engine, start))
        finally:
            cores.release()


@dataclass(frozen=True)
class _Settings:
    dds: str
    megabytes: int
    portable: bool

    @classmethod
    def from_environment(cls) -> "_Settings":
        size = os.environ.get(MEMORY_VARIABLE) or str(_USUAL_MEGABYTES)
        if not (size.isdecimal() and 1 <= int(size) <= _MOST_MEGABYTES):
            raise FiftyTwoError(
                f"{MEMORY_VARIABLE} must be from 1 to {_MOST_MEGABYTES}, not {quoted(size)}"
            )
        portable = bool(os.environ.get("FIFTYTWO_PORTABLE"))
        return cls(os.environ.get(LIBRARY_VARIABLE, ""), int(size), portable)


@cache
def ordering() -> kernel.Ordering:
    return kernel.Ordering(Path(__file__).with_name("ordering.bin").read_bytes())


class _Kernel:
    def __init__(self, settings: _Settings) -> None:
        try:
            self._engine = kernel.Engine(ordering(), settings.megabytes << 20, settings.portable)
        except MemoryError:
            raise SolverError(
                f"the solver cannot have {settings.megabytes} MB; set {MEMORY_VARIABLE} to less"
            ) from None
        self.clear = self._engine.clear

    def tricks(self, state: State, guess: int, least: int, most: int, check: Check) -> int:
        return self._engine.tricks(kernel.Position(*state), guess, least, most, check)

    def cards(
        self, state: State, guess: int, least: int, most: int, check: Check
    ) -> list[tuple[int, int]]:
        return self._engine.cards(kernel.Position(*state), guess, least, most, check)

    def close(self) -> None:
        """Its memory goes with the last reference."""


_Engine = _Kernel | Dds


class _Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        # With each engine, the earliest position of the play that its table is about.
        self.idle: defaultdict[_Settings, list[tuple[_Engine, State | None]]] = defaultdict(list)
        self.cores = Semaphore(thread_count())
        self._lock = Lock()

    def take(self, settings: _Settings, state: State | None) -> tuple[_Engine, State | None]:
        with self._lock:
            idle = self.idle[settings]
            for place, (_, start) in enumerate(idle):
                if state and start and state.follows(start):
                    return idle.pop(place)
                if state and start and start.follows(state):
                    return idle.pop(place)[0], state
            spare = idle.pop()[0] if idle else None
        if spare is None:
            return Dds(settings.dds) if settings.dds else _Kernel(settings), state
        spare.clear()
        return spare, state


_pool = _Pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.forget)  # locks, and DDS's processes, are the parent's
