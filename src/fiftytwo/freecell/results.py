"""The solver's answers as JSON Lines, CSV and Parquet."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import StrPath, atomic_write, check_writable
from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.moves import USUAL_CELLS, Move
from fiftytwo.freecell.notation import write_notation
from fiftytwo.freecell.sweeps import DealResult

_PARQUET_ROWS = 1 << 20
_PARQUET_SOLUTIONS = 1 << 13


class ResultFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"


class Columns(NamedTuple):
    """Whether rows have moves, and the game whose notation CSV gives them in."""

    moves: bool
    cells: int
    relaxed: bool


Targets = list[tuple[StrPath | IO[bytes], ResultFormat]]


def write_results(
    results: Iterable[DealResult],
    *files: StrPath | IO[bytes],
    format: str | None = None,
    moves: bool = False,
    cells: int = USUAL_CELLS,
    relaxed: bool = False,
    force: bool = False,
) -> int:
    """Write a sweep's results to every file in one pass, and return how many there were.

    A path's extension picks its format: `.jsonl`, `.csv` or `.parquet`. `format` serves streams
    and other extensions. With `moves`, give the sweep's `cells` and `relaxed` too.
    """
    targets, rest, count = plan_targets(files, format, force=force), iter(results), 0
    with writing(targets, Columns(moves, cells, relaxed), force=force) as write:
        while some := list(islice(rest, 1000)):
            write(some)
            count += len(some)
    return count


def plan_targets(
    files: Sequence[StrPath | IO[bytes]], format: str | None, *, force: bool
) -> Targets:
    """Settle each file's format, and refuse what could not be written."""
    if format and format.lower() not in tuple(ResultFormat):
        raise FiftyTwoError(f"{quoted(format)} is not a format: use {', '.join(ResultFormat)}")
    asked = ResultFormat(format.lower()) if format else None
    targets: Targets = []
    seen: set[object] = set()
    for file in files:
        chosen = asked or ResultFormat.JSONL
        if isinstance(file, str | os.PathLike):
            extension = Path(file).suffix.lower().removeprefix(".")
            if extension in tuple(ResultFormat):
                chosen = ResultFormat(extension)
            elif not asked:
                raise FiftyTwoError(
                    f"cannot tell the format of {file}: end it in .jsonl, .csv or .parquet, "
                    "or use --format"
                )
            check_writable(file, force=force)
        place = Path(file).resolve() if isinstance(file, str | os.PathLike) else file
        if place in seen:
            raise FiftyTwoError("the same output is named twice")
        seen.add(place)
        if chosen is ResultFormat.PARQUET:
            from fiftytwo.jobs.parquet import arrow

            arrow()
        targets.append((file, chosen))
    return targets


@contextmanager
def writing(
    targets: Targets, columns: Columns, *, force: bool
) -> Iterator[Callable[[list[DealResult]], None]]:
    """Gives a function that adds results. Files appear whole as the block ends, or not at all."""
    with ExitStack() as stack:
        writers = [
            _WRITERS[format](
                stack.enter_context(atomic_write(file, force=force))
                if isinstance(file, str | os.PathLike)
                else file,
                columns,
            )
            for file, format in targets
        ]

        def write(results: list[DealResult]) -> None:
            for writer in writers:
                writer.write(results)
                writer.stream.flush()

        yield write
        # A full disk shows here, before any file has taken its place.
        for writer in writers:
            writer.finish()
            writer.stream.flush()


def move_record(move: Move) -> dict[str, str | bool]:
    return {"card": str(move.card), "from": move.source, "to": move.target, "auto": move.auto}


class _Writer:
    def __init__(self, stream: IO[bytes], columns: Columns) -> None:
        self.stream = stream
        self._columns = columns

    def write(self, results: list[DealResult]) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass


# Lines are put together from parts, as the json and csv modules would hold up a second thread.
# Nothing in them needs quoting.


class _JsonLines(_Writer):
    def write(self, results: list[DealResult]) -> None:
        self.stream.write("".join([self._line(*result) for result in results]).encode())

    def _line(self, number: int, verdict: str, length: int | None, moves: Sequence[Move]) -> str:
        rest = f', "moves": [{", ".join(map(_json_move, moves))}]' if self._columns.moves else ""
        shown = "null" if length is None else length
        return f'{{"deal": {number}, "verdict": "{verdict}", "length": {shown}{rest}}}\n'


@cache
def _json_move(move: Move) -> str:
    return json.dumps(move_record(move))


class _Csv(_Writer):
    _headed = False

    def write(self, results: list[DealResult]) -> None:
        heading = "" if self._headed else f"deal,verdict,length{',moves' * self._columns.moves}\n"
        self._headed = True
        self.stream.write((heading + "".join([self._line(*result) for result in results])).encode())

    def finish(self) -> None:
        self.write([])

    def _line(self, number: int, verdict: str, length: int | None, moves: Sequence[Move]) -> str:
        rest = ""
        if self._columns.moves:
            start = deal(number, self._columns.cells, relaxed=self._columns.relaxed)
            rest = "," + " ".join(write_notation(start, moves).split())
        return f"{number},{verdict},{'' if length is None else length}{rest}\n"


class _Parquet(_Writer):
    def __init__(self, stream: IO[bytes], columns: Columns) -> None:
        from fiftytwo.jobs.parquet import TableWriter, arrow

        super().__init__(stream, columns)
        kinds = arrow()
        fields = {"deal": kinds.int64(), "verdict": kinds.string(), "length": kinds.int16()}
        if columns.moves:
            move = dict.fromkeys(("card", "from", "to"), kinds.string()) | {"auto": kinds.bool_()}
            fields["moves"] = kinds.list_(kinds.struct(move))
        rows = _PARQUET_SOLUTIONS if columns.moves else _PARQUET_ROWS
        self._table = TableWriter(stream, "freecell", fields, rows)
        self._held: list[DealResult] = []
        self._record = cache(move_record)

    def write(self, results: list[DealResult]) -> None:
        self._held += results
        if len(self._held) >= 2000:
            self._pass_on()

    def finish(self) -> None:
        self._pass_on()
        self._table.finish()

    def _pass_on(self) -> None:
        if self._held:
            deals, verdicts, lengths, wins = zip(*self._held, strict=True)
            columns = {"deal": deals, "verdict": verdicts, "length": lengths}
            if self._columns.moves:
                columns["moves"] = tuple(list(map(self._record, moves)) for moves in wins)
            self._table.add(columns)
            self._held = []


_WRITERS: dict[ResultFormat, type[_Writer]] = {
    ResultFormat.JSONL: _JsonLines,
    ResultFormat.CSV: _Csv,
    ResultFormat.PARQUET: _Parquet,
}
