"""The tables of saved games, as the steps that lead from each format to the next."""

import sqlite3
from typing import Any

APPLICATION_ID = int.from_bytes(b"52FC")

# A game is one row, so each save is one statement: it happens whole or not at all.
_FORMAT_1 = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        deal INTEGER,           -- null for a typed position
        cells INTEGER NOT NULL,
        relaxed INTEGER NOT NULL,
        autoplay INTEGER NOT NULL,
        start TEXT NOT NULL,    -- the cells, then each column, separated by slashes
        turns TEXT NOT NULL,    -- a line a turn: card, source and target, or a shuffle's outcome
        played INTEGER NOT NULL,    -- the turns beyond these have been undone
        moves INTEGER NOT NULL,
        seconds REAL NOT NULL,
        assisted INTEGER NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('unfinished', 'won', 'given up')),
        updated REAL NOT NULL   -- Unix time
    )
    """,
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# What a game of format 1 has for each column that came later. Bookmarks are JSON: turns by name.
LATER_COLUMNS: dict[str, Any] = {"variant": "freecell", "greedy": 0, "hints": 0, "bookmarks": "{}"}
_FORMAT_2 = (
    *(
        f"ALTER TABLE games ADD COLUMN {name} {'TEXT' if isinstance(usual, str) else 'INTEGER'} "
        f"NOT NULL DEFAULT {usual!r}"
        for name, usual in LATER_COLUMNS.items()
    ),
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)
_STEPS = (_FORMAT_1, _FORMAT_2)

SCHEMA_VERSION = len(_STEPS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a file up from its version, which is 0 if it is new, in the caller's transaction."""
    for reached, step in enumerate(_STEPS[version:], version + 1):
        for statement in (*step, f"PRAGMA user_version = {reached}"):
            connection.execute(statement)
