"""The SQLite file of saved games: opening it, and leaving alone one that we cannot trust.

It keeps a rollback journal, since a write-ahead log needs memory that every user shares, which a
network folder cannot give. No connection outlives its one transaction, so any thread may call.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from platformdirs import user_data_path

from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.saves.schema import APPLICATION_ID, SCHEMA_VERSION, migrate

T = TypeVar("T")

_MAGIC = b"SQLite format 3\0"
_SMALLEST_DATABASE = 512
_JOURNAL_BYTE, _WRITE_AHEAD = 18, 2
# Another window's save takes milliseconds. A lock that outlasts one wait holds up no more keys.
_LOCK_SECONDS, _LOCK_SECONDS_AGAIN = 5.0, 0.1
# SQLite's own wait looks at the lock ever more seldom, and so loses to a busy writer.
_TRY_SECONDS = 0.02

# Closing a file drops every lock that the process has on it, so threads take turns.
_TURN = Lock()


class SavedGamesError(FiftyTwoError):
    """Saved games that cannot be read or written. What is on the disk is left as it was."""


def default_path() -> Path:
    if home := os.environ.get("FIFTYTWO_HOME"):
        return Path(home).expanduser() / "freecell.sqlite"
    return user_data_path("fiftytwo", appauthor=False) / "freecell.sqlite"


class Database:
    """Reading never creates or migrates the file, and nothing is written until it reads sound."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_sound = False
        self._patience = _LOCK_SECONDS

    def read(self, query: str, *values: object, since: int = 1) -> list[dict[str, Any]]:
        """No rows, if the file's format is older than the one `since` which the query works."""
        return self._patiently("read", lambda: self._read(query, values, since))

    def write(self, statement: str, values: Mapping[str, object]) -> tuple[int, int]:
        """Gives how many rows changed, and the id of a new one."""
        return self._patiently("save to", lambda: self._write(statement, values))

    def _read(self, query: str, values: tuple[object, ...], since: int) -> list[dict[str, Any]]:
        if not (header := self._header()):
            return []
        with closing(self._reader(header)) as reader:
            reader.execute("BEGIN")
            is_there = self._checked_version(reader) >= since
            return list(map(dict, reader.execute(query, values))) if is_there else []

    def _write(self, statement: str, values: Mapping[str, object]) -> tuple[int, int]:
        header = self._header()
        if header and not self._is_sound:
            with closing(self._reader(header)) as reader:
                reader.execute("BEGIN")
                self._checked_version(reader)
        if _has_log(header):
            self._leave_log()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._connect("mode=rwc")) as writer:
            writer.execute("BEGIN IMMEDIATE")
            migrate(writer, self._version(writer))
            cursor = writer.execute(statement, values)
            written = cursor.rowcount, cursor.lastrowid or 0
            writer.execute("COMMIT")
        self._is_sound = True
        return written

    def close(self) -> None:
        """The next save starts by checking the whole file again."""
        self._is_sound = False

    def _connect(self, options: str) -> sqlite3.Connection:
        # With an empty host, a Windows share's own name stays part of the path.
        address = self.path.absolute().as_uri().replace("file://", "file:////", self._is_share)
        connection = sqlite3.connect(
            f"{address}?{options}",
            timeout=_TRY_SECONDS,
            uri=True,
            isolation_level=None,
        )
        connection.row_factory = sqlite3.Row
        return connection

    @property
    def _is_share(self) -> bool:
        return self.path.absolute().drive.startswith("\\\\")

    def _header(self) -> bytes:
        """Read without SQLite, whose journal or log could hide a ruin or overwrite it."""
        try:
            with self.path.open("rb") as file:
                header = file.read(_SMALLEST_DATABASE)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        if header and (len(header) < _SMALLEST_DATABASE or not header.startswith(_MAGIC)):
            raise sqlite3.DatabaseError("file is not a database")
        return header

    def _reader(self, header: bytes) -> sqlite3.Connection:
        if not _has_log(header):
            # Not read-only, so that it can roll back what a killed process left half written.
            return self._connect("mode=rw")
        try:
            with closing(self._connect("mode=ro")) as trial:
                trial.execute("PRAGMA user_version")
            return self._connect("mode=ro")
        except sqlite3.OperationalError as error:
            if _is_busy(error):
                raise
        # A read-only, full or network disk has no place for the log's index. An empty log needs
        # none, and a connection that has the file to itself keeps the index in its own memory.
        log = self.path.with_name(f"{self.path.name}-wal")
        if not (log.exists() and log.stat().st_size):
            return self._connect("immutable=1")
        alone = self._connect("mode=rw")
        alone.execute("PRAGMA locking_mode = EXCLUSIVE")
        return alone

    def _leave_log(self) -> None:
        """Fold format 1's write-ahead log into the file, and change to a rollback journal.

        While an older release has the file open this is refused, and the log serves for now.
        """
        with closing(self._connect("mode=rw")) as alone:
            try:
                alone.execute("PRAGMA locking_mode = EXCLUSIVE")
                if alone.execute("PRAGMA journal_mode = DELETE").fetchone()[0] != "delete":
                    return
            except sqlite3.OperationalError as error:
                if not _is_busy(error):
                    raise
                return
        # Only a connection that used the log's index would have removed it.
        self.path.with_name(f"{self.path.name}-shm").unlink(missing_ok=True)

    def _version(self, connection: sqlite3.Connection) -> int:
        """The file's format, or 0 while it has no table."""
        version, owner, tables = (
            connection.execute(query).fetchone()[0]
            for query in (
                "PRAGMA user_version",
                "PRAGMA application_id",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if version > SCHEMA_VERSION:
            raise SavedGamesError(
                f"{self.path} is from a newer fiftytwo (schema {version}, not {SCHEMA_VERSION}) "
                "and is left as it is; upgrade fiftytwo to use it"
            )
        if (version or owner or tables) and (owner != APPLICATION_ID or version < 1):
            raise sqlite3.DatabaseError("not a database of saved games")
        return int(version)

    def _checked_version(self, reader: sqlite3.Connection) -> int:
        version = self._version(reader)
        if reader.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        return version

    def _patiently(self, action: str, transaction: Callable[[], T]) -> T:
        """Try until the file is not locked."""
        deadline, self._patience = time.monotonic() + self._patience, _LOCK_SECONDS
        with self._explained(action):
            while True:
                try:
                    with _TURN:
                        return transaction()
                except sqlite3.OperationalError as error:
                    if not _is_busy(error):
                        raise
                    if time.monotonic() > deadline:
                        self._patience = _LOCK_SECONDS_AGAIN
                        raise
                time.sleep(0.001)

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SavedGamesError(f"cannot {action} {self.path}: {error.strerror}") from error
        except sqlite3.DatabaseError as error:
            self._is_sound = False
            if isinstance(error, sqlite3.OperationalError):
                raise SavedGamesError(f"cannot {action} {self.path}: {error}") from error
            raise SavedGamesError(
                f"{self.path} is damaged ({error}) and is left as it is; "
                "move it away to start afresh"
            ) from error


def _has_log(header: bytes) -> bool:
    return bool(header) and header[_JOURNAL_BYTE] == _WRITE_AHEAD


def _is_busy(error: sqlite3.OperationalError) -> bool:
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
