"""Testing deals that come from elsewhere: from files, or from swapping hands round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import TRUE, Node, all_of
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.judge import Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Order, Run
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability

# Which hand each of north, east, south and west gets, in the classic program's order.
EAST_WEST_SWAPS = ((0, 1, 2, 3), (0, 3, 2, 1))
THREE_WAY_SWAPS = (*EAST_WEST_SWAPS, (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1), (0, 2, 1, 3))


class Sifting(Run):
    """Each candidate counts as one deal generated."""

    def _sift(self, condition: Node, candidates: Iterable[Columns]) -> Iterator[Harvest]:
        judge = Judge(self, condition)
        generate = self.order.generate
        for columns in candidates:
            allowed = columns[..., : generate - self.generated] if generate else columns
            before = self.generated
            for harvest in judge.sift(allowed):
                yield from self._take(judge.task, harvest, before + harvest.tries)
            if self.wanted == 0 or self.generated == generate:
                return


class FromBoards(Sifting):
    """The boards that meet the condition, as they are. A predeal is one more requirement."""

    def __init__(self, script: Script, order: Order, boards: Iterable[Board]) -> None:
        super().__init__(script, order)
        self._source = iter(boards)
        self._held: list[Board] = []

    def __iter__(self) -> Iterator[Harvest]:
        condition = all_of([self.script._predeal.condition, self.script._condition])
        return self._sift(condition, self._read())

    def _read(self) -> Iterator[Columns]:
        while held := list(islice(self._source, 256)):
            self._held = held
            yield Batch(board.full_deal for board in held)._columns

    def setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return self._held[place].dealer, self._held[place].vulnerability

    def boards(self, harvest: Harvest) -> Iterator[Board]:
        return (self._held[at] for at in harvest.match_tries.tolist())


class Swapping(Sifting):
    """Each shuffle serves several times, with the hands in other seats."""

    def __init__(self, script: Script, order: Order, swaps: Sequence[Sequence[int]]) -> None:
        super().__init__(script, order)
        self._swaps = np.array(swaps).T

    def __iter__(self) -> Iterator[Harvest]:
        shuffles = Search(
            self.script._without_condition(), Order(seed=self.seed, threads=self.order.threads)
        )
        swapped = (
            harvest.columns[self._swaps, :, start : start + 8192]
            .transpose(0, 2, 3, 1)
            .reshape(4, 4, -1)
            for harvest in shuffles
            for start in range(0, harvest.matches, 8192)
        )
        return self._sift(self.script._condition, swapped)


def evaluate(columns: Columns, expression: Expression | str) -> NDArray[np.int32]:
    run = Sifting(Script(), Order(outputs=[Script()._value(expression)]))
    values = [harvest.values[0] for harvest in run._sift(TRUE, [columns])]
    return np.concatenate([np.zeros(0, np.int32), *values])
