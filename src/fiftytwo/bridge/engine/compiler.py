"""Deciding the order in which bytecode tests its clauses, and what it then reports."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.bridge.conditions.effects import first_fault, separate_draws, simplify_with_faults
from fiftytwo.bridge.conditions.simplify import fold, within
from fiftytwo.bridge.conditions.tree import (
    FALSE,
    HIGHEST,
    LOWEST,
    Kind,
    Node,
    clauses,
    number,
    walk,
)
from fiftytwo.bridge.engine.assembler import Assembler, Op
from fiftytwo.bridge.engine.bytecode import Bytecode, ChunkResult, DealSupply
from fiftytwo.bridge.engine.columns import to_pbn
from fiftytwo.bridge.script.actions import Histogram, Mean, Statistic
from fiftytwo.errors import FiftyTwoError

PILOT_TRIES = 4096

# Rough processor cycles a deal.
_COSTS = {Kind.HOLDING: 2, Kind.TABLE: 2, Kind.HAND: 6, Kind.SHAPE: 4, Kind.RANDOM: 10}
_COSTS |= {Kind.DIVIDE: 20, Kind.REMAINDER: 20}
_COST_OF_KEEPING = 30
_MOST_PILOTED = 500


@dataclass(frozen=True)
class Query:
    """Simplified trees for what is tested on each deal, and what is reported on each match."""

    clauses: list[Node]  # a deal that divides by zero passes these, so that `fault` sees it
    fault: Node
    divisions: list[Hashable]
    means: list[Node]
    cells: list[tuple[Node, int]]  # for each frequency table, a deal's cell and how many there are
    outputs: list[Node]

    @property
    def roots(self) -> list[Node]:
        cells = (cell for cell, _ in self.cells)
        return [*self.clauses, self.fault, *self.means, *cells, *self.outputs]

    def check(self, result: ChunkResult) -> None:
        """Raise if the run ended at a division by zero."""
        if result.fault:
            message = f"division by zero on the deal {to_pbn(result.faulty_deal)[0]}"
            where = self.divisions[result.fault - 1]
            raise (
                ScriptError(message, where) if isinstance(where, Place) else FiftyTwoError(message)
            )


class Reports(NamedTuple):
    """What is wanted of each match: statistics over them all, and values for each one."""

    statistics: Sequence[Statistic] = ()
    outputs: Sequence[Node] = ()

    @property
    def trees(self) -> list[Node]:
        return [*(value for action in self.statistics for value in action.values), *self.outputs]


def prepare(condition: Node, reports: Reports | None = None) -> Query:
    reports = reports or Reports()
    simple, faults, divisions = simplify_with_faults(separate_draws([condition, *reports.trees]))
    values = iter(simple[1:])
    means, cells = [], []
    for action in reports.statistics:
        own = list(islice(values, len(action.values)))
        if isinstance(action, Mean):
            means += own
        else:
            cells.append((_cell(action, own), prod(action.sizes)))
    passes = fold(Kind.OR, simple[0], faults[0])
    return Query(clauses(passes), first_fault(faults), divisions, means, cells, list(values))


def _cell(histogram: Histogram, values: Sequence[Node]) -> Node:
    cell = FALSE
    for value, (low, high), size in zip(values, histogram.ranges, histogram.sizes, strict=True):
        row = fold(Kind.SUBTRACT, value, number(low - 1))
        row = fold(Kind.CHOOSE, within(value, LOWEST, low - 1), FALSE, row)
        row = fold(Kind.CHOOSE, within(value, high + 1, HIGHEST), number(size - 1), row)
        cell = (
            row if cell is FALSE else fold(Kind.ADD, fold(Kind.MULTIPLY, cell, number(size)), row)
        )
    return cell


def pilot(tests: Sequence[Node], source: DealSupply, tries: int = PILOT_TRIES) -> NDArray[np.bool_]:
    """Which tests pass on which of some deals. The seed is fixed, so the answer is too."""
    assembler = Assembler()
    assembler.add(Op.ACCEPT, [assembler.value(FALSE)])
    for row, test in enumerate(tests):
        assembler.add(Op.OUTPUT, [assembler.value(test)], row)
    passed: NDArray[np.bool_] = assembler.finish().run(source, 0, 2**63, tries).values != 0
    return passed


def compile_query(
    query: Query, source: DealSupply | None = None, inputs: Iterable[Node] = ()
) -> Bytecode:
    """Bytecode for the query. Given a source, it is ordered to suit that source's deals."""
    assembler = Assembler(inputs)
    if query.clauses:
        for stage in _stages(query, source) if source else [query.clauses]:
            assembler.keep(assembler.value(fold(Kind.AND, *stage)))
    assembler.add(Op.ACCEPT, [assembler.value(query.fault)])
    for row, value in enumerate(query.means):
        assembler.add(Op.SUM, [assembler.value(value)], row)
    start = 0
    for cell, size in query.cells:
        assembler.add(Op.COUNT, [assembler.value(cell)], start, size)
        start += size
    for row, value in enumerate(query.outputs):
        assembler.add(Op.OUTPUT, [assembler.value(value)], row)
    return assembler.finish()


def _stages(query: Query, source: DealSupply) -> list[list[Node]]:
    """Cheap and selective clauses first, with the survivors closed up wherever that pays."""
    tests = query.clauses
    if not 1 < len(tests) <= _MOST_PILOTED:
        return [tests]
    passed = pilot(tests, source)
    trees = walk(tests)
    costs: dict[Node, float] = {}
    for tree in trees:
        own = _COSTS.get(tree.kind, 0.5) + sum(costs[each] for each in tree.operands)
        costs[tree] = min(own, 2 * len(trees))  # a shared subtree is worked out only once
    rejected = (~passed).sum(axis=1)
    order = sorted(range(len(tests)), key=lambda at: costs[tests[at]] / (rejected[at] + 0.1))

    stages: list[list[Node]] = [[]]
    to_come = sum(costs[test] for test in tests)
    alive = np.ones(passed.shape[1], bool)
    before = int(alive.sum())
    for at in order:
        stages[-1].append(tests[at])
        to_come -= costs[tests[at]]
        alive &= passed[at]
        left = int(alive.sum())
        if at != order[-1] and (before - left) * to_come > 2 * before + left * _COST_OF_KEEPING:
            stages.append([])
            before = left
    return stages
