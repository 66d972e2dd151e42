"""Streaming rows into Parquet. PyArrow loads on first use, and only here."""

import io
from collections.abc import Mapping, Sequence
from typing import IO, Any

from fiftytwo.errors import FiftyTwoError

SCHEMA_VERSION = 1

_GROUP_ROWS = 1 << 16


def arrow() -> Any:
    """The module `pyarrow`, with `pyarrow.parquet` loaded."""
    try:
        import pyarrow.parquet  # type: ignore[import-untyped]
    except ImportError:
        raise FiftyTwoError(
            'Parquet needs PyArrow: run `pip install ".[parquet]"` in your clone of fiftytwo'
        ) from None
    return pyarrow


class TableWriter:
    """Row groups have a fixed size, so the file does not depend on how the rows arrive."""

    def __init__(
        self,
        stream: IO[bytes],
        kind: str,
        fields: Mapping[str, Any],
        rows: int = _GROUP_ROWS,
        unique: Sequence[str] = (),
    ) -> None:
        self._arrow = arrow()
        about = {"fiftytwo.rows": kind, "fiftytwo.schema": str(SCHEMA_VERSION)}
        self._schema = self._arrow.schema(fields.items(), about)
        self._stream = stream
        self._sink = _Sink()
        # A dictionary of values that never repeat takes time and memory, and is then thrown away.
        repeating = [name for name in fields if name not in unique] if unique else True
        self._writer = self._arrow.parquet.ParquetWriter(
            self._sink, self._schema, compression="zstd", use_dictionary=repeating
        )
        self._group_rows = rows
        self._held: list[Any] = []
        self._count = 0

    def add(self, columns: Mapping[str, Sequence[Any]]) -> None:
        """Add rows, a column at a time. A column that is left out is null."""
        count = len(next(iter(columns.values())))
        arrays = [
            self._arrow.array(columns[field.name], field.type)
            if field.name in columns
            else self._arrow.nulls(count, field.type)
            for field in self._schema
        ]
        self._held.append(self._arrow.table(arrays, schema=self._schema))
        self._count += count
        while self._count >= self._group_rows:
            self._write_group()

    def finish(self) -> None:
        if self._count:
            self._write_group()
        self._writer.close()
        self._stream.write(self._sink.take())

    def _write_group(self) -> None:
        table = self._arrow.concat_tables(self._held)
        self._writer.write_table(table[: self._group_rows].combine_chunks())
        self._held = [table[self._group_rows :]]
        self._count = len(self._held[0])
        self._stream.write(self._sink.take())


class _Sink(io.RawIOBase):
    """Stands between PyArrow and the file.

    PyArrow asks for the position, which a pipe has not got, and it writes as it is collected,
    when the file of a failed run is gone.
    """

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._position = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        self._position += len(data)
        return len(data)

    def tell(self) -> int:
        return self._position

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)
