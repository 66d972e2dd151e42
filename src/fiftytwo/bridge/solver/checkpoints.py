"""Checkpoints of solved boards."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import board_of, fields_of
from fiftytwo.bridge.contract import Contract
from fiftytwo.jobs.checkpoints import CheckpointedStream, Checkpoints, Gap, Step
from fiftytwo.jobs.chunk_files import Json, SavedChunk

COMMAND = "bridge analyse"
TRACK = "tables"

# Raise this when a release picks other par contracts or best lines. Tricks cannot change.
STREAM_VERSION = 1

Solve = Callable[[Iterable[Board]], Generator[Board, None, None]]


def analyse_as_job(
    boards: Iterable[Board], review: bool | Contract, solve: Solve, checkpoints: Checkpoints
) -> Generator[Board, None, None]:
    """The input may be a pipe, so each board is checked against the job's as it comes."""
    boards = iter(boards)
    if (first := next(boards, None)) is None:
        return
    if isinstance(review, Contract):
        play: Json = f"{review.name}-{review.declarer.letter}"
    else:
        play = "each board's own" if review else None
    work = {"first deal": str(first.deal), "contract to review": play}
    checkpoints.claim(COMMAND, work, [TRACK], STREAM_VERSION)
    yield from _each(_GivenBoards(chain([first], boards), solve, checkpoints).run(checkpoints))


def keep_tables(
    boards: Iterable[Board], solve: Solve, checkpoints: Checkpoints
) -> Generator[Board, None, None]:
    """For a job that deals its own boards, which a changed stream may replace with others."""
    return _each(_Tables(iter(boards), solve).run(checkpoints))


def saved_boards(chunk: SavedChunk) -> list[Board]:
    return [board_of(fields, 0) for fields in chunk.body["boards"]]


def _each(chunks: Generator[list[Board], None, None]) -> Generator[Board, None, None]:
    with closing(chunks):
        yield from chain.from_iterable(chunks)


def _question(board: Board) -> object:
    """All that the answers depend on, and the number by which they are known."""
    return board.number, board.deal, board.dealer, board.vulnerability, board.contract, board.play


class _Tables(CheckpointedStream[list[Board]]):
    name, unit = TRACK, "boards"

    def __init__(self, boards: Iterator[Board], solve: Solve) -> None:
        self._boards = boards
        self._put_back: deque[Board] = deque()
        self._solve = solve

    def _rest(self) -> Iterator[Board]:
        while board := self._put_back.popleft() if self._put_back else next(self._boards, None):
            yield board

    def make(self, gap: Gap) -> Generator[tuple[list[Board], Step], None, None]:
        boards = islice(self._rest(), gap.stop and gap.stop - gap.start)
        with closing(self._solve(boards)) as solved:
            for end, board in enumerate(solved, gap.start + 1):
                yield [board], Step(board, end, 2000)

    def pack(self, values: list[Board]) -> Json:
        return {"boards": list(map(fields_of, values))}

    def unpack(self, chunk: SavedChunk) -> list[Board] | None:
        saved = saved_boards(chunk)
        given = list(islice(self._rest(), len(saved)))
        if list(map(_question, given)) != list(map(_question, saved)):
            self._mismatch(chunk.start, given, saved)
            return None
        return [
            replace(board, tricks=answer.tricks, par=answer.par, review=answer.review)
            for board, answer in zip(given, saved, strict=True)
        ]

    def _mismatch(self, start: int, given: list[Board], saved: list[Board]) -> None:
        self._put_back.extendleft(reversed(given))

    def ended(self) -> None:
        deque(self._rest(), maxlen=0)  # lets the dealing come to its own end


class _GivenBoards(_Tables):
    def __init__(self, boards: Iterator[Board], solve: Solve, checkpoints: Checkpoints) -> None:
        super().__init__(boards, solve)
        self.stream = STREAM_VERSION
        self._refusal = checkpoints.refusal

    def _mismatch(self, start: int, given: list[Board], saved: list[Board]) -> None:
        for place, (board, answer) in enumerate(zip(given, saved, strict=False), start + 1):
            if _question(board) != _question(answer):
                raise self._refusal(
                    f"board {board.number}, at place {place:,} of the input, is not the job's"
                )
        raise self._refusal(f"it has more boards than the {start + len(given):,} given")

    def ended(self) -> None:
        if next(self._rest(), None):
            raise self._refusal("it ended with fewer boards than are given")
