"""The SQLite file of saved games: opening it, and leaving alone one that we cannot trust."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from fiftytwo.errors import FiftyTwoError

SCHEMA_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"52FC")
_SMALLEST_DATABASE = 512
_LOCK_SECONDS = 0.25  # a write takes under a millisecond, and a key must not wait long

# A game is one row, so each save is one statement: it happens whole or not at all.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deal INTEGER,               -- null for a typed position
    cells INTEGER NOT NULL,
    relaxed INTEGER NOT NULL,
    autoplay INTEGER NOT NULL,
    start TEXT NOT NULL,        -- the cells, then each column, separated by slashes
    turns TEXT NOT NULL,        -- a line a turn: card, source and target, or a shuffle's outcome
    played INTEGER NOT NULL,    -- the turns beyond these have been undone
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    assisted INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('unfinished', 'won', 'given up')),
    updated REAL NOT NULL       -- Unix time
)
"""


class SavedGamesError(FiftyTwoError):
    """Saved games that cannot be read or written. What is on the disk is left as it was."""


def default_path() -> Path:
    if home := os.environ.get("FIFTYTWO_HOME"):
        return Path(home).expanduser() / "freecell.sqlite"
    return user_data_path("fiftytwo", appauthor=False) / "freecell.sqlite"


class Database:
    """Reading never creates or changes the file, and nothing is written until it reads sound."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        with self._explained("read"), self._reader() as reader:
            return reader.execute(query, values).fetchall() if reader else []

    def write(self, statement: str, values: dict[str, object]) -> sqlite3.Cursor:
        with self._explained("save to"):
            self._writer = self._writer or self._open_writer()
            try:
                return self._writer.execute(statement, values)
            except sqlite3.Error:
                self.close()  # the next save starts by checking the file again
                raise

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _connect(self, options: str) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?{options}"
        connection = sqlite3.connect(address, timeout=_LOCK_SECONDS, uri=True, isolation_level=None)
        connection.row_factory = sqlite3.Row
        return connection

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection | None]:
        """A checked, read-only connection, or `None` while there is no table yet."""
        if not (size := _size(self.path)):
            yield None
            return
        if size < _SMALLEST_DATABASE:  # SQLite would take some of these for empty, and reuse them
            raise sqlite3.DatabaseError("file is not a database")
        with closing(self._connect("immutable=1")) as bare, closing(self._connect("mode=ro")) as ro:
            # Look at the file without its log first, since a log can hide a ruined header.
            try:
                bare.execute("PRAGMA user_version")
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                    raise
            reader = ro
            try:
                ro.execute("PRAGMA user_version")
            except sqlite3.OperationalError:
                # A read-only or full disk has no room for the log's index; an empty log needs none.
                if _size(self.path.with_name(f"{self.path.name}-wal")):
                    raise
                reader = bare
            reader.execute("BEGIN")
            yield reader if self._has_table(reader) else None

    def _has_table(self, reader: sqlite3.Connection) -> bool:
        version, owner, tables = (
            reader.execute(query).fetchone()[0]
            for query in (
                "PRAGMA user_version",
                "PRAGMA application_id",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if not (version or owner or tables):
            return False
        if version > SCHEMA_VERSION:
            raise SavedGamesError(
                f"{self.path} is from a newer fiftytwo (schema {version}, not {SCHEMA_VERSION}) "
                "and is left as it is; upgrade fiftytwo to use it"
            )
        if owner != _APPLICATION_ID:
            raise sqlite3.DatabaseError("not a database of saved games")
        if reader.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        return True

    def _open_writer(self) -> sqlite3.Connection:
        with self._reader() as reader:
            is_new = reader is None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        writer = self._connect("mode=rwc")
        try:
            if is_new:
                _create(writer)
            # With a write-ahead log this survives a kill, and no key waits for the disk.
            writer.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            writer.close()
            raise
        return writer

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SavedGamesError(f"cannot {action} {self.path}: {error.strerror}") from error
        except sqlite3.OperationalError as error:
            raise SavedGamesError(f"cannot {action} {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise SavedGamesError(
                f"{self.path} is damaged ({error}) and is left as it is; "
                "move it away to start afresh"
            ) from error


def _create(writer: sqlite3.Connection) -> None:
    # Two first games may race here, and SQLite does not wait for a change of journal by itself.
    for tries_left in reversed(range(20)):
        try:
            writer.execute("PRAGMA journal_mode = WAL")
            writer.executescript(
                f"BEGIN IMMEDIATE; {_SCHEMA}; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {SCHEMA_VERSION}; COMMIT"
            )
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.01)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0
