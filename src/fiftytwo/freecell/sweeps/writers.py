"""The solver's answers as JSON Lines, CSV and Parquet."""

import json
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import (
    File,
    check_outputs,
    is_path,
    open_outputs,
)
from fiftytwo.freecell.rules.deals import deal
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.notation import write_notation
from fiftytwo.freecell.rules.variants import FREECELL, Variant
from fiftytwo.freecell.sweeps.chunks import DealResult
from fiftytwo.jobs.parquet import TableWriter, arrow
from fiftytwo.progress import batches_of

_PARQUET_ROWS = 1 << 20
_PARQUET_SOLUTIONS = 1 << 13


class ResultFormat(StrEnum):
    """A way to write a sweep's results."""

    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"


class _RowShape(NamedTuple):
    """Whether rows have moves, and the game whose notation CSV gives them in."""

    moves: bool
    cells: int | None
    relaxed: bool
    variant: Variant


@checked
def write_results(
    results: Iterable[DealResult],
    *files: File,
    format: str | None = None,
    moves: bool = False,
    cells: int | None = None,
    relaxed: bool = False,
    variant: Variant = FREECELL,
    force: bool = False,
) -> int:
    """Write a sweep's results to every file in one pass, and return how many there were.

    A path's extension picks its format: `.jsonl`, `.csv` or `.parquet`. `format` serves streams
    and other extensions. With `moves`, give the sweep's `cells`, `relaxed` and `variant` too.
    """
    formats, count = [_format_of(file, format) for file in files], 0
    check_outputs(files, force=force)
    with open_outputs(files, force=force) as streams:
        shape = _RowShape(moves, cells, relaxed, variant)
        writers = [
            _WRITERS[each](stream, shape) for each, stream in zip(formats, streams, strict=True)
        ]
        for batch in map(iter, batches_of(results)):
            while some := list(islice(batch, 1000)):
                count += len(some)
                for writer in writers:
                    writer.write(some)
                    writer.stream.flush()
        for writer in writers:
            writer.finish()
    return count


def _format_of(file: File, format: str | None) -> ResultFormat:
    if format and format.lower() not in tuple(ResultFormat):
        raise FiftyTwoError(f"{quoted(format)} is not a format: use {', '.join(ResultFormat)}")
    extension = Path(file).suffix.lower().removeprefix(".") if is_path(file) else format or "jsonl"
    if not (name := extension if extension in tuple(ResultFormat) else format):
        raise FiftyTwoError(
            f"cannot tell the format of {file}: end it in .jsonl, .csv or .parquet", remedy="format"
        )
    return ResultFormat(name.lower())


class _Writer:
    def __init__(self, stream: IO[bytes], shape: _RowShape) -> None:
        self.stream = stream
        self._shape = shape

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
        rest = f', "moves": [{", ".join(map(_json_move, moves))}]' if self._shape.moves else ""
        shown = "null" if length is None else length
        return f'{{"deal": {number}, "verdict": "{verdict}", "length": {shown}{rest}}}\n'


@cache
def _json_move(move: Move) -> str:
    return json.dumps(move.to_json())


class _Csv(_Writer):
    _headed = False

    def write(self, results: list[DealResult]) -> None:
        heading = "" if self._headed else f"deal,verdict,length{',moves' * self._shape.moves}\n"
        self._headed = True
        self.stream.write((heading + "".join([self._line(*result) for result in results])).encode())

    def finish(self) -> None:
        self.write([])

    def _line(self, number: int, verdict: str, length: int | None, moves: Sequence[Move]) -> str:
        rest = ""
        if self._shape.moves:
            _, cells, relaxed, variant = self._shape
            start = deal(number, cells, relaxed=relaxed, variant=variant)
            rest = "," + " ".join(write_notation(start, moves).split())
        return f"{number},{verdict},{'' if length is None else length}{rest}\n"


class _Parquet(_Writer):
    def __init__(self, stream: IO[bytes], shape: _RowShape) -> None:
        super().__init__(stream, shape)
        kinds = arrow()
        fields = {"deal": kinds.int64(), "verdict": kinds.string(), "length": kinds.int16()}
        if shape.moves:
            move = dict.fromkeys(("card", "from", "to"), kinds.string()) | {"auto": kinds.bool_()}
            fields["moves"] = kinds.list_(kinds.struct(move))
        rows = _PARQUET_SOLUTIONS if shape.moves else _PARQUET_ROWS
        self._table = TableWriter(stream, "freecell", fields, rows)
        self._held: list[DealResult] = []
        self._record = cache(Move.to_json)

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
            if self._shape.moves:
                columns["moves"] = tuple(list(map(self._record, moves)) for moves in wins)
            self._table.add(columns)
            self._held = []


_WRITERS: dict[ResultFormat, type[_Writer]] = {
    ResultFormat.JSONL: _JsonLines,
    ResultFormat.CSV: _Csv,
    ResultFormat.PARQUET: _Parquet,
}
