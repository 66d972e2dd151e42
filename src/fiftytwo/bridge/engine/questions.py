"""Asking the double-dummy solver only what a query needs to know."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.double_dummy import Cell, questions, windows
from fiftytwo.bridge.conditions.tree import FALSE
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import TrickTable
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.bytecode import Bytecode
from fiftytwo.bridge.engine.columns import columns_of
from fiftytwo.bridge.engine.compiler import Query, compile_query
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.engines import EXACT, Solver, Window
from fiftytwo.bridge.solver.par import par

Answers = dict[Cell, int]
Windows = dict[Cell, Window]  # the cells that something reads, in order, and how closely


@dataclass(frozen=True)
class Questions:
    """What to solve for each deal. It can be sent to another machine."""

    gates: list[tuple[Windows, Bytecode]]  # clauses to try in turn, with the answers they read
    needed: Windows
    asked: list[Cell | str]  # the query's inputs in order; par's is "par", or a vulnerability

    @classmethod
    def of(cls, query: Query) -> "Questions":
        gates = []
        for clause in query.clauses:
            leaves = questions([clause])
            if leaves and all(type(each.data) is Cell for each in leaves) and not clause.is_random:
                bytecode = compile_query(Query([clause], FALSE, [], [], [], []), inputs=leaves)
                gates.append((windows([clause]), bytecode))
        asked = [leaf.data for leaf in questions(query.roots)]
        if all(isinstance(each, Cell) for each in asked):
            return cls(gates, windows(query.roots), asked)
        return cls(gates, {Cell(*cell): EXACT for cell in product(Seat, Strain)}, asked)

    def answer(self, solver: Solver, deal: Deal) -> Answers | None:
        """All the answers, or None as soon as some show that the deal cannot match."""
        known: dict[tuple[Cell, Window], int] = {}

        def solve(wanted: Windows) -> Answers:
            if missing := {
                cell: each for cell, each in wanted.items() if (cell, each) not in known
            }:
                found = solver.tricks(deal, missing, dict(missing.items()))
                known.update(((cell, each), found[cell]) for cell, each in missing.items())
            return {cell: known[cell, each] for cell, each in wanted.items()}

        columns = columns_of([deal])
        for wanted, gate in self.gates:
            inputs = np.array([[tricks] for tricks in solve(wanted).values()], np.int32)
            if not gate.run(_dealing.Deals(columns, inputs), 0, 0, 1).matches:
                return None
        return solve(self.needed)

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
