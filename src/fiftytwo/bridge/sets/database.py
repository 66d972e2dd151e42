"""The SQLite file of saved sets.

It has a rollback journal, since a write-ahead log needs shared memory, which a profile on a
network folder lacks. No connection outlives its transaction, so any thread or process may use it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fiftytwo.errors import FiftyTwoError

FORMAT_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"52BS")
_SMALLEST_DATABASE = 512
_LOCK_SECONDS = 10

# A row of `boards` never changes. A step lists the rows that the set then had, so undo only moves
# the set's `step`.
_SCHEMA = (
    """CREATE TABLE sets (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL,  -- counts every change, undo and redo
        step INTEGER NOT NULL,
        updated REAL NOT NULL,      -- Unix time
        deleted INTEGER NOT NULL
    )""",
    """CREATE TABLE steps (
        set_id INTEGER NOT NULL,
        step INTEGER NOT NULL,
        change TEXT NOT NULL,       -- in words
        name TEXT NOT NULL,
        boards TEXT NOT NULL,       -- a JSON list of ids
        PRIMARY KEY (set_id, step)
    )""",
    """CREATE TABLE boards (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        set_id INTEGER NOT NULL,
        key INTEGER,                -- the id of its first version; null in that one
        board TEXT NOT NULL,        -- as in a JSON file of boards
        spec_id INTEGER
    )""",
    "CREATE INDEX boards_of_set ON boards (set_id)",
    "CREATE TABLE specs (id INTEGER PRIMARY KEY, spec TEXT NOT NULL UNIQUE)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class SavedSetsError(FiftyTwoError):
    """Saved sets that cannot be read or written. What is on the disk is left as it was."""


@contextmanager
def transaction(path: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All that is done in the block is on the disk when it ends, or none of it is."""
    action = "save to" if writing else "read"
    try:
        with closing(_connect(path, writing)) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if _is_new(database, path):
                for statement in _SCHEMA:
                    database.execute(statement)
            yield database
            database.execute("COMMIT" if writing else "ROLLBACK")
    except OSError as error:
        raise SavedSetsError(f"cannot {action} {path}: {error.strerror}") from error
    except sqlite3.OperationalError as error:
        raise SavedSetsError(f"cannot {action} {path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise SavedSetsError(
            f"{path} is damaged ({error}) and is left as it is; move it away to start afresh"
        ) from error


def _connect(path: Path, writing: bool) -> sqlite3.Connection:
    """Even a reader opens it for writing, to roll back what a killed writer left half done."""
    size = path.stat().st_size if path.exists() else 0
    if 0 < size < _SMALLEST_DATABASE:  # SQLite would take some of these for empty, and reuse them
        raise sqlite3.DatabaseError("file is not a database")
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path if size or writing else ":memory:"
    return sqlite3.connect(place, timeout=_LOCK_SECONDS, isolation_level=None)


def _is_new(database: sqlite3.Connection, path: Path) -> bool:
    version, owner, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if not (version or owner or tables):
        return True
    if owner != _APPLICATION_ID:
        raise sqlite3.DatabaseError("not a database of saved sets")
    if version > FORMAT_VERSION:
        raise SavedSetsError(
            f"{path} is from a newer fiftytwo (format {version}, not {FORMAT_VERSION}) "
            "and is left as it is; upgrade fiftytwo to use it"
        )
    return False
