"""Asking the double-dummy solver only what a query needs to know."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.double_dummy import Cell, questions
from fiftytwo.bridge.conditions.tree import FALSE
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import TrickTable
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.bytecode import Bytecode
from fiftytwo.bridge.engine.columns import columns_of
from fiftytwo.bridge.engine.compiler import Query, compile_query
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.dds import Solver
from fiftytwo.bridge.solver.par import par

Answers = dict[Cell, int]


@dataclass(frozen=True)
class Questions:
    """What to solve for each deal. It can be sent to another machine."""

    gates: list[tuple[list[Cell], Bytecode]]  # clauses to try in turn, with the answers they read
    asked: list[Cell | str]  # the query's inputs in order; par's is "par", or a vulnerability

    @classmethod
    def of(cls, query: Query) -> "Questions":
        gates = []
        for clause in query.clauses:
            leaves = questions([clause])
            if leaves and all(type(each.data) is Cell for each in leaves) and not clause.is_random:
                bytecode = compile_query(Query([clause], FALSE, [], [], [], []), inputs=leaves)
                gates.append(([leaf.data for leaf in leaves], bytecode))
        return cls(gates, [leaf.data for leaf in questions(query.roots)])

    def answer(self, solver: Solver, deal: Deal) -> Answers | None:
        """All the answers, or None as soon as some show that the deal cannot match."""
        answers: Answers = {}
        columns = columns_of([deal])
        for cells, gate in self.gates:
            _solve(solver, deal, cells, answers)
            inputs = np.array([[answers[cell]] for cell in cells], np.int32)
            if not gate.run(_dealing.Deals(columns, inputs), 0, 0, 1).matches:
                return None
        every = [Cell(*cell) for cell in product(Seat, Strain)]
        cells = [each for each in self.asked if isinstance(each, Cell)]
        _solve(solver, deal, cells if cells == self.asked else every, answers)
        return answers

    def inputs(
        self, answers: Answers, dealer: Seat, vulnerable: Vulnerability
    ) -> NDArray[np.int32]:
        def par_score(asked: str) -> int:
            sides = asked if isinstance(asked, Vulnerability) else vulnerable
            return par(TrickTable.of(lambda *cell: answers[Cell(*cell)]), dealer, sides).score

        return np.array(
            [[answers[at] if isinstance(at, Cell) else par_score(at)] for at in self.asked],
            np.int32,
        ).reshape(-1, 1)


def _solve(solver: Solver, deal: Deal, cells: Sequence[Cell], answers: Answers) -> None:
    if missing := [cell for cell in cells if cell not in answers]:
        answers.update((Cell(*cell), n) for cell, n in solver.tricks(deal, missing).items())
