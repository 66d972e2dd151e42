"""Solving a session's boards, and finding the tricks that were dropped at each table."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from fiftytwo.bridge.analysis.session.record import known_cards
from fiftytwo.bridge.analysis.session.result import Role
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import STRAINS, TrickTable
from fiftytwo.bridge.formats.results.session import Traveller
from fiftytwo.bridge.review import Mistake
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.cardplay import costly_cards
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.par import par
from fiftytwo.bridge.solver.position import Position, Values
from fiftytwo.bridge.solver.tables import EVERY_CELL, Found, solve_each
from fiftytwo.cards import Card
from fiftytwo.jobs.executor import Executor


class Dropped(NamedTuple):
    role: Role
    tricks: int
    mistake: Mistake | None = None


class Solved(NamedTuple):
    """A traveller whose board has its table and par, and what was dropped on each line."""

    traveller: Traveller
    dropped: dict[int, list[Dropped]]


def is_solvable(traveller: Traveller) -> bool:
    return bool(traveller.board and isinstance(traveller.board.deal, Deal))


def solved(
    travellers: Sequence[Traveller], executor: Executor, *, with_play: bool
) -> Generator[Solved, None, None]:
    """Work goes out a strain at a time, as the tables in one strain share most of their search."""

    def work(
        solver: Solver, task: tuple[Traveller, Strain]
    ) -> tuple[Found, dict[int, list[Dropped]]]:
        traveller, strain = task
        assert traveller.board
        deal, values = traveller.board.full_deal, Values(solver)
        found = solver.tricks(deal, [(seat, strain) for seat in Seat])
        known: dict[object, list[Dropped]] = {}
        dropped = {}
        for place, line in enumerate(traveller.lines if with_play else ()):
            contract, tricks = line.result.contract, line.result.tricks
            if contract and contract.strain is strain and not line.result.awarded:
                cards = known_cards(traveller.board, line)
                if (key := (contract.declarer, cards, tricks)) not in known:
                    due = found[contract.declarer, strain]
                    known[key] = list(_dropped(values, deal, contract, cards, due, tricks))
                dropped[place] = known[key]
        return found, dropped

    tasks = ((traveller, strain) for traveller in travellers for strain in STRAINS)
    with closing(solve_each(work, tasks, executor)) as answers:
        for traveller in travellers:
            strains = [next(answers) for _ in STRAINS]
            found = {cell: tricks for part, _ in strains for cell, tricks in part.items()}
            table = TrickTable(tuple(found[cell] for cell in EVERY_CELL))
            board = traveller.board
            assert board
            board = replace(board, tricks=table, par=par(table, board.dealer, board.vulnerability))
            dropped = {place: each for _, part in strains for place, each in part.items()}
            yield Solved(replace(traveller, board=board), dropped)


def _dropped(
    values: Values,
    deal: Deal,
    contract: Contract,
    cards: tuple[Card, ...],
    due: int,
    taken: int | None,
) -> Iterator[Dropped]:
    """`due` is what declarer takes double dummy."""
    declarer = contract.declarer
    if cards:
        leader = next(seat for seat in Seat if cards[0] in deal[seat])
        start = Position.of(deal, contract.strain, leader)
        best = max(values(start).values())  # which is not `due` after a lead out of turn
        due = best if leader % 2 == declarer % 2 else 13 - best
        mistakes, revoke = costly_cards(values, start, cards, declarer)
        for each in mistakes:
            is_declarers = each.player is declarer
            due += -each.cost if is_declarers else each.cost
            defending = Role.LEAD if each.card == cards[0] else Role.DEFENCE
            yield Dropped(Role.DECLARER if is_declarers else defending, each.cost, each)
        if revoke:
            return
    if taken is not None and taken != due:
        yield Dropped(Role.DECLARER if taken < due else Role.DEFENCE, abs(taken - due))
