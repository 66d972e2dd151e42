"""The double-dummy search beside DDS 2.9, with the same answers.

Both run in this process on one thread, in turn on each deal, and are timed by the processor.
DDS gets its quickest call for each job. No weights were fitted on these deals.
"""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.measure import Figure
from fiftytwo.bridge import Deal, Position, Script, Seat, Strain, auction_script, deals
from fiftytwo.bridge.solver.dds import dds_cards, dds_numbers, library_path
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.position import Values
from fiftytwo.bridge.solver.state import NOTRUMP, NUMBERS, State
from fiftytwo.bridge.solver.tables import EVERY_CELL

SEED = 2027
VOIDS = " and ".join(f"shape({seat.name.lower()}, any 0xxx)" for seat in Seat)


class _Deal(ctypes.Structure):
    _fields_ = (("numbers", ctypes.c_int * 24),)


class _Hands(ctypes.Structure):
    _fields_ = (("holdings", ctypes.c_int * 16),)


class Dds:
    def __init__(self) -> None:
        try:
            self._library = ctypes.CDLL(library_path("libdds.so.0"))
        except OSError:
            sys.exit("libdds0 is not installed; .ci/run lists the Debian packages")
        self._library.SetResources(160, 1)

    def table(self, deal: Deal) -> list[int]:
        found = (ctypes.c_int * 20)()
        holdings = dds_numbers(State.of(deal, Strain.NOTRUMP, Seat.NORTH))[8:]
        self._library.CalcDDtable(_Hands(tuple(holdings)), found)
        return [
            found[4 * State.of(deal, strain, seat).trumps + seat] for seat, strain in EVERY_CELL
        ]

    def solve(self, state: State, target: int, solutions: int) -> list[tuple[int, int]]:
        found = (ctypes.c_int * 54)()
        self._library.SolveBoard(_Deal(tuple(dds_numbers(state))), target, solutions, 1, found, 0)
        return dds_cards(found[1:])

    def cards(self, state: State) -> dict[int, int]:
        return dict(self.solve(state, -1, 3))


@dataclass(frozen=True)
class Work:
    name: str
    items: Iterable[Any]
    ours: Callable[[Solver, Any], object]
    theirs: Callable[[Any], object]
    at_least: float

    def measure(self, solvers: dict[str, Solver]) -> Iterator[Figure]:
        spent = dict.fromkeys(["DDS", *solvers], 0.0)
        items = list(self.items)
        for item in items:
            answers = []
            for name in spent:
                started = time.process_time()
                answers.append(
                    self.ours(solvers[name], item) if name in solvers else self.theirs(item)
                )
                spent[name] += time.process_time() - started
            if any(answer != answers[0] for answer in answers):
                sys.exit(f"{self.name}: the answers differ on {item}")
        each = {name: f"{1000 * seconds / len(items):,.1f} ms" for name, seconds in spent.items()}
        for name in solvers:
            detail = f"{each[name]} against {each['DDS']}, on {len(items)} deals"
            target = None if name else self.at_least
            yield Figure(self.name + name, spent["DDS"] / spent[name], detail, at_least=target)


def table(solver: Solver, deal: Deal) -> list[int]:
    found = solver.tricks(deal, EVERY_CELL)
    return [found[cell] for cell in EVERY_CELL]


def run() -> Iterator[Figure]:
    yield from measure_all(works)


def measure_all(works: Callable[[Dds], Iterable[Work]]) -> Iterator[Figure]:
    solvers = {"": Solver()}
    with patch.dict(os.environ, FIFTYTWO_PORTABLE="1"):
        solvers[", portable"] = Solver()
    for work in works(Dds()):
        yield from work.measure(solvers)


def works(dds: Dds) -> Iterator[Work]:
    random = Random(SEED)

    def cards(solver: Solver, state: State, window: tuple[int, int] = (0, 13)) -> dict[int, int]:
        return {NUMBERS[card]: tricks for card, tricks in solver.cards(state, window).items()}

    def contracts(count: int, seed: int) -> list[Position]:
        return [
            Position.of(deal, Strain(at % 5), Seat(at % 4))
            for at, deal in enumerate(deals(n=count, seed=seed))
        ]

    def states(count: int, seed: int) -> list[State]:
        return [position._state for position in contracts(count, seed)]

    def game(deal: Deal) -> State:
        fit = deal.north.shape.spades + deal.south.shape.spades >= 8
        return State.of(deal, Strain.SPADES if fit else Strain.NOTRUMP, Seat.WEST)

    def beats_game(state: State) -> int:
        return 5 if state.trumps == NOTRUMP else 4

    def played(position: Position) -> list[Position]:
        """Mostly good play, with one card in ten at random."""
        line, values = [], Values(Solver())
        while position.tricks_left:
            line.append(position)
            found = values(position)
            good = [card for card in found if found[card] == max(found.values())]
            position = position.play(random.choice(good if random.random() < 0.9 else list(found)))
        return line

    def every_card(solver: Solver, line: list[Position]) -> list[dict[int, int]]:
        return [{NUMBERS[c]: n for c, n in each.items()} for each in map(Values(solver), line)]

    yield Work("tables", deals(n=150, seed=SEED), table, dds.table, 2.2)
    yield Work(
        "one contract",
        states(400, SEED + 1),
        Solver.value,
        lambda state: dds.solve(state, -1, 1)[0][1],
        1.8,
    )
    yield Work(
        "does game make?",
        map(game, deals("hcp(ns) >= 23 and hcp(ns) <= 27", 500, seed=SEED + 2)),
        lambda solver, state: (
            solver.value(state, (beats_game(state) - 1, beats_game(state))) == beats_game(state)
        ),
        lambda state: bool(dds.solve(state, beats_game(state), 1)),
        1.8,
    )
    yield Work("every lead, mixed contracts", states(250, SEED + 3), cards, dds.cards, 1.6)
    script = Script.parse(auction_script("1NT-3NT", known=[Seat.WEST]))
    dealt = deals(script.predeal(Seat.WEST, "QT84.J73.K9652.4"), 120, seed=SEED)
    leads = [State.of(deal, Strain.NOTRUMP, Seat.WEST) for deal in dealt]
    yield Work("every lead against 1NT-3NT", leads, cards, dds.cards, 1.4)
    yield Work(
        "which beat it, against DDS's exact leads",
        leads,
        lambda solver, state: cards(solver, state, (4, 5)),
        lambda state: {card: min(max(n, 4), 5) for card, n in dds.cards(state).items()},
        12,
    )
    yield Work(
        "every card of a played hand",
        map(played, contracts(100, SEED + 4)),
        every_card,
        lambda line: [dds.cards(position._state) for position in line],
        2,
    )
    yield Work("tables, a void in every hand", deals(VOIDS, 50, seed=SEED), table, dds.table, 1)
