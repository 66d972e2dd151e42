"""Testing deals that come from elsewhere: from files, or from swapping hands round."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import TRUE, Kind, Node, all_of
from fiftytwo.bridge.dealing.batch import Batch, Columns
from fiftytwo.bridge.dealing.judge import Judge
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Details, Order, Run
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability

if TYPE_CHECKING:
    from fiftytwo.jobs.track import Span

# Which hand each of north, east, south and west gets, in the classic program's order.
EAST_WEST_SWAPS = ((0, 1, 2, 3), (0, 3, 2, 1))
THREE_WAY_SWAPS = (*EAST_WEST_SWAPS, (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1), (0, 2, 1, 3))


class Sifting(Run):
    """Each candidate counts as one deal generated."""

    _faulty = False  # whether the last of them divided by zero

    def _sift(
        self, condition: Node, candidates: Iterable[tuple[int, Columns]], stop: int | None = None
    ) -> Generator[Harvest, None, None]:
        """Each batch of candidates comes with the number before it. None from `stop` is tried."""
        judge = Judge(self, condition)
        stop = stop or self.order.generate
        if self.wanted == 0 or self.generated == stop:
            return
        for before, columns in candidates:
            allowed = columns[..., : stop - before] if stop else columns
            for harvest in judge.sift(allowed, before, self.generated - before):
                self._faulty = bool(harvest.fault)
                yield from self._take(judge.task, harvest, before + harvest.tries)
            if self.wanted == 0 or self.generated == stop:
                return


class FromBoards(Sifting):
    """The boards that meet the condition, as they are. A predeal is one more requirement.

    In a job its rows are the boards read, each with a checksum by which to know the input again.
    """

    def __init__(self, script: Script, order: Order, boards: Iterable[Board]) -> None:
        super().__init__(script, order)
        self._source = iter(boards)
        self._held: list[Board] = []
        self._before = 0  # the boards that came before those held
        self._noted = 0  # the boards that the job has been told of
        self._recalled: list[Board] | None = None

    def harvests(self, span: "Span | None" = None) -> Generator[Harvest, None, None]:
        self._recalled = None
        condition = all_of([self.script._predeal.condition, self.script._condition])
        return self._sift(condition, self._read(), span.stop if span else None)

    def _read(self) -> Iterator[tuple[int, Columns]]:
        while self._board_at(self.generated):
            yield self._before, Batch(board.full_deal for board in self._held)._columns

    def _board_at(self, position: int) -> Board | None:
        """Reads on if need be, always in the same batches."""
        if position == self._before + len(self._held):
            self._before, self._held = position, list(islice(self._source, 256))
        return self._held[position - self._before] if self._held else None

    def setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return self._held[place].dealer, self._held[place].vulnerability

    def boards(self, harvest: Harvest) -> Iterator[Board]:
        if self._recalled is not None:
            return iter(self._recalled)
        return (self._held[at] for at in harvest.match_tries.tolist())

    @property
    def rows(self) -> None:
        return None

    @property
    def position(self) -> int:
        return self.generated - self._faulty

    def described(self) -> dict[str, Any]:
        first = self._board_at(0)
        return {"first deal to filter": str(first.deal) if first else ""}

    def details(self, harvest: Harvest) -> Details:
        from fiftytwo.bridge.formats.json import fields_of

        read = self._held[self._noted - self._before : self.position - self._before]
        self._noted = self.position
        boards = [fields_of(board) for board in self.boards(harvest)]
        return {"read": list(map(_checksum, read)), "boards": boards}

    def recall(self, harvest: Harvest, saved: dict[str, Any], position: int) -> None:
        from fiftytwo.bridge.formats.json import board_of

        checksums = saved.get("read", ())
        for place, checksum in enumerate(checksums, position - len(checksums)):
            if not (board := self._board_at(place)) or _checksum(board) != checksum:
                self._refuse(f"the board at place {place + 1:,} of the input is not the job's")
        super().recall(harvest, saved, position)
        self.generated = self._noted = position
        self._recalled = [board_of(fields, 0) for fields in saved.get("boards", ())]

    def check_ended(self) -> None:
        enough = self.wanted == 0 or self.generated == self.order.generate
        if not enough and self._board_at(self.generated):
            self._refuse("it ended with fewer boards than are given")

    def _refuse(self, reason: str) -> None:
        assert self.order.site.job
        raise self.order.site.job.refusal(reason)


def _checksum(board: Board) -> int:
    setting = f"{board.number} {board.dealer.letter} {board.vulnerability.value}"
    return crc32(f"{setting} {board.deal}".encode())


class Swapping(Sifting):
    """Each shuffle serves several times, with the hands in other seats."""

    def __init__(self, script: Script, order: Order, swaps: Sequence[Sequence[int]]) -> None:
        super().__init__(script, order)
        self._swaps = np.array(swaps).T

    def harvests(self, span: "Span | None" = None) -> Generator[Harvest, None, None]:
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
        return self._sift(self.script._condition, ((self.generated, each) for each in swapped))


def evaluate(columns: Columns, expression: Expression | str) -> NDArray[Any]:
    tree = Script()._value(expression)
    run = Sifting(Script(), Order(outputs=[tree]))
    values = [harvest.values[0] for harvest in run._sift(TRUE, [(0, columns)])]
    joined = np.concatenate([np.zeros(0, np.int32), *values])
    return joined != 0 if _is_test(tree) else joined


def _is_test(tree: Node) -> bool:
    if tree.kind in (Kind.SHAPE, Kind.HOLDING):
        return tree.data[-1].name.partition(" ")[0] in ("shape", "balanced", "hascard")
    return tree.kind in (Kind.LESS, Kind.EQUAL, Kind.NOT, Kind.AND, Kind.OR)
