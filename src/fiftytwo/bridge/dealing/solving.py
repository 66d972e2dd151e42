"""Asking the double-dummy solver only what a task needs to know."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.analysis.dds import Solver
from fiftytwo.bridge.analysis.par import par
from fiftytwo.bridge.conditions.double_dummy import PAR, Cell, questions
from fiftytwo.bridge.conditions.tree import FALSE
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing import _dealing
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.compiler import Task, compile_task
from fiftytwo.bridge.dealing.program import Program
from fiftytwo.bridge.double_dummy import TrickTable
from fiftytwo.bridge.seats import Seat, Vulnerability

Answers = dict[Cell, int]


@dataclass(frozen=True)
class Questions:
    """What to solve for each deal. It can be sent to another machine."""

    gates: list[tuple[list[Cell], Program]]  # clauses to try in turn, with the answers they read
    asked: list[Cell | None]  # the task's inputs in order, with None for par

    @classmethod
    def of(cls, task: Task) -> "Questions":
        gates = []
        for clause in task.clauses:
            leaves = questions([clause])
            if leaves and PAR not in leaves and not clause.is_random:
                program = compile_task(Task([clause], FALSE, [], [], [], []), inputs=leaves)
                gates.append(([leaf.data for leaf in leaves], program))
        return cls(gates, [None if leaf is PAR else leaf.data for leaf in questions(task.roots)])

    def answer(self, solver: Solver, deal: Deal) -> Answers | None:
        """All the answers, or None as soon as some show that the deal cannot match."""
        answers: Answers = {}
        columns = np.ascontiguousarray(Batch([deal])._columns)
        for cells, gate in self.gates:
            _solve(solver, deal, cells, answers)
            inputs = np.array([[answers[cell]] for cell in cells], np.int32)
            if not gate.run(_dealing.Deals(columns, inputs), 0, 0, 1).matches:
                return None
        every = [Cell(*cell) for cell in product(Seat, Strain)]
        _solve(
            solver, deal, every if None in self.asked else list(filter(None, self.asked)), answers
        )
        return answers

    def inputs(
        self, answers: Answers, dealer: Seat, vulnerable: Vulnerability
    ) -> NDArray[np.int32]:
        def par_score() -> int:
            return par(TrickTable.of(lambda *cell: answers[Cell(*cell)]), dealer, vulnerable).score

        return np.array(
            [[answers[cell] if cell else par_score()] for cell in self.asked], np.int32
        ).reshape(-1, 1)


def _solve(solver: Solver, deal: Deal, cells: Sequence[Cell], answers: Answers) -> None:
    if missing := [cell for cell in cells if cell not in answers]:
        answers.update((Cell(*cell), n) for cell, n in solver.tricks(deal, missing).items())
