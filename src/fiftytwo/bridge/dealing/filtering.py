"""Testing deals that come from elsewhere: from files, or from swapping hands round."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice

import numpy as np

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.tree import Node, all_of
from fiftytwo.bridge.dealing.request import DealRequest, DealSource, Matches
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.engine.bytecode import ChunkResult
from fiftytwo.bridge.engine.columns import Columns, columns_of
from fiftytwo.bridge.engine.post_filter import PostFilter
from fiftytwo.bridge.script.model import Script, body_of
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.jobs.checkpoints import Gap
from fiftytwo.jobs.executor import Executor

# Which hand each of north, east, south and west gets, in the classic program's order.
_SWAPS = ((0, 1, 2, 3), (0, 3, 2, 1), (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1), (0, 2, 1, 3))


class _Filtering(DealSource):
    """Each candidate counts as one deal generated."""

    def _filtered(
        self, condition: Node, seed: int, batches: Iterable[tuple[int, Columns]], end: int | None
    ) -> Generator[Matches, None, None]:
        """Each batch of candidates comes with the number before it. None from `end` is tried."""
        post = PostFilter(condition, self.request.reports, self.executor, self._next_setting)
        counts, most, end = self.counts, self.request.n, end or self.request.generate
        if counts.produced == most or counts.generated == end:
            return
        for before, columns in batches:
            allowed, done = (
                columns[..., : end - before] if end else columns,
                counts.generated - before,
            )
            for result in post.run(allowed, seed, before, done, counts.wanted(most)):
                boards = self._boards_of(result)
                yield from self._found(post.query, result, before + result.tries, boards=boards)
            if counts.produced == most or counts.generated == end:
                return

    def _boards_of(self, result: ChunkResult) -> list[Board] | None:
        return None


class BoardFilter(_Filtering):
    """The boards that meet the condition, as they are. A predeal is one more requirement."""

    def __init__(
        self, script: Script, request: DealRequest, executor: Executor, boards: Iterable[Board]
    ) -> None:
        super().__init__(script, request, executor)
        self._unread = executor.checking(boards)
        self._held: list[Board] = []
        self._before = 0  # the boards that came before those held

    def run(self, seed: int, gap: Gap | None = None) -> Generator[Matches, None, None]:
        body = body_of(self.script)
        condition = all_of([body.predeal.condition, body.condition])
        return self._filtered(condition, seed, self._read(), gap.stop if gap else None)

    def board_at(self, position: int) -> Board | None:
        """Reads on if need be, always in the same batches."""
        if position == self._before + len(self._held):
            self._before, self._held = position, list(islice(self._unread, 256))
        return self._held[position - self._before] if self._held else None

    def _read(self) -> Iterator[tuple[int, Columns]]:
        while self.board_at(self.counts.generated):
            yield self._before, columns_of(board.full_deal for board in self._held)

    def _next_setting(self, place: int) -> tuple[Seat, Vulnerability]:
        return self._held[place].dealer, self._held[place].vulnerability

    def _boards_of(self, result: ChunkResult) -> list[Board]:
        return [self._held[at] for at in result.match_tries.tolist()]


class Swaps(_Filtering):
    """Each shuffle serves two or six times, with the hands in other seats."""

    def __init__(
        self, script: Script, request: DealRequest, executor: Executor, times: int
    ) -> None:
        super().__init__(script, request, executor)
        self._swaps = np.array(_SWAPS[:times]).T

    def run(self, seed: int, gap: Gap | None = None) -> Generator[Matches, None, None]:
        shuffles = Search(self.script.without_condition(), DealRequest(), self.executor)
        swapped = (
            found.result.columns[self._swaps, :, start : start + 8192]
            .transpose(0, 2, 3, 1)
            .reshape(4, 4, -1)
            for found in shuffles.run(seed)
            for start in range(0, found.result.matches, 8192)
        )
        batches = ((self.counts.generated, each) for each in swapped)
        return self._filtered(body_of(self.script).condition, seed, batches, None)
