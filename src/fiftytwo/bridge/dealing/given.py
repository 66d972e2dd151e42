"""Running a task on deals that we already have."""

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import _dealing
from fiftytwo.bridge.dealing.batch import Columns
from fiftytwo.bridge.dealing.compiler import Task, compile_task, prepare
from fiftytwo.bridge.dealing.diagnosis import division_by_zero
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.sources import fresh_seed
from fiftytwo.bridge.script.model import Script


class Judge:
    """Tests deals and reports on the matches. Each call draws its own random numbers."""

    def __init__(self, task: Task, seed: int) -> None:
        self.task = task
        self._program = compile_task(task)
        self._seed = seed
        self._calls = 0

    def run(self, columns: Columns, limit: int | None = None) -> Harvest:
        count = columns.shape[2]
        deals = _dealing.Deals(np.ascontiguousarray(columns), np.empty((0, count), np.int32))
        self._calls += 1
        # Chunks are numbered from the top, away from those that dealt these deals.
        chunk = 2**64 - self._calls
        return self._program.run(deals, self._seed, chunk, count, limit=limit, keep_deals=True)


def evaluate(columns: Columns, expression: Expression | str) -> NDArray[np.int32]:
    task = prepare(TRUE, outputs=[Script()._value(expression)])
    harvest = Judge(task, fresh_seed()).run(columns)
    if harvest.fault:
        raise division_by_zero(task, harvest)
    values: NDArray[np.int32] = harvest.values[0]
    return values
