"""Saved sets. Each change is one transaction and one step of the set's history."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection, DatabaseError

from platformdirs import user_data_path

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import board_of, fields_of
from fiftytwo.bridge.sets.database import transaction
from fiftytwo.bridge.sets.spec import BoardSpec, SetEntry
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import StrPath

UNDO_STEPS = 100
DAYS_DELETED = 30
_LONGEST_NAME = 120
_TIDY_EVERY = 32  # revisions, since finding the boards that no step lists reads every step


class ConflictError(FiftyTwoError):
    """A change to a set that somebody else has changed since it was opened."""


@dataclass(frozen=True, slots=True)
class SetSummary:
    """A line of the list of sets. `updated` is Unix time."""

    id: int
    name: str
    boards: int
    updated: float
    deleted: bool


@dataclass(frozen=True)
class SavedSet:
    """A set as it was when opened. `undoes` and `redoes` name those changes, if there are any."""

    id: int
    revision: int
    name: str
    entries: tuple[SetEntry, ...]
    undoes: str
    redoes: str
    _rows: tuple[int, ...] = field(repr=False)

    @property
    def boards(self) -> list[Board]:
        return [entry.board for entry in self.entries]

    @checked
    def place_of(self, key: int) -> int:
        for place, entry in enumerate(self.entries):
            if entry.key == key:
                return place
        raise FiftyTwoError(f"that board is no longer in {self.name}")


class SetStore:
    """The sets in one file: by default the user's own, or that in the folder `FIFTYTWO_HOME`.

    >>> store = SetStore(getfixture("tmp_path") / "sets.sqlite")
    >>> week = store.create("Week 1", BoardSpec(secure=True).deal(4))
    >>> shorter = store.save(week, "Remove a board", week.entries[1:])
    >>> len(shorter.entries), shorter.undoes, store.undo(shorter).entries == week.entries
    (3, 'Remove a board', True)
    """

    @checked
    def __init__(self, path: StrPath | None = None) -> None:
        home = os.environ.get("FIFTYTWO_HOME") or user_data_path("fiftytwo", appauthor=False)
        self.path = Path(home).expanduser() / "sets.sqlite" if path is None else Path(path)

    def summaries(self) -> list[SetSummary]:
        """The latest first, with those that are deleted and can still be restored."""
        with transaction(self.path) as database:
            rows = database.execute(
                "SELECT id, name, json_array_length(boards), updated, deleted FROM sets "
                "JOIN steps ON set_id = id AND steps.step = sets.step ORDER BY updated DESC"
            ).fetchall()
        return [SetSummary(id, name, n, when, bool(gone)) for id, name, n, when, gone in rows]

    @checked
    def create(self, name: str, boards: Iterable[SetEntry | Board]) -> SavedSet:
        entries = [SetEntry(each.board, each.spec) for each in _entries(boards)]
        name, texts = _name(name), list(map(_board_text, entries))
        with transaction(self.path, writing=True) as database:
            added = database.execute("INSERT INTO sets VALUES (NULL, 1, 1, ?, 0)", [time.time()])
            id = added.lastrowid or 0
            rows = [_insert(database, id, *each) for each in zip(entries, texts, strict=True)]
            database.execute(_ADD_STEP, [id, 1, "", name, json.dumps(rows)])
            return _read(database, id)

    @checked
    def open(self, id: int, revision: int | None = None) -> SavedSet:
        """With a `revision`, it raises `ConflictError` if the set is no longer at that one."""
        with transaction(self.path) as database:
            _state(database, id, revision)
            return _read(database, id)

    @checked
    def save(
        self,
        opened: SavedSet,
        change: str,
        boards: Iterable[SetEntry | Board] | None = None,
        *,
        name: str | None = None,
    ) -> SavedSet:
        """Give the set these boards or this name, as a step that `change` describes.

        Like `undo` and `redo`, it raises `ConflictError` if `opened` is out of date.
        """
        entries = list(opened.entries) if boards is None else _entries(boards)
        name = opened.name if name is None else _name(name)
        if (name, tuple(entries)) == (opened.name, opened.entries):
            return opened
        old = {
            each.key: (each, row) for each, row in zip(opened.entries, opened._rows, strict=True)
        }
        with self._changing(opened) as (database, step):
            rows = []
            for entry in entries:
                was, row = old.pop(entry.key, (None, 0))
                if was is not entry and was != entry:
                    # A key that is not this set's, or that comes twice, makes a new entry.
                    new = entry if was else SetEntry(entry.board, entry.spec)
                    row = _insert(database, opened.id, new, _board_text(new))
                rows.append(row)
            database.execute(
                "DELETE FROM steps WHERE set_id = ? AND step NOT BETWEEN ? AND ?",
                [opened.id, step + 1 - UNDO_STEPS, step],
            )
            database.execute(_ADD_STEP, [opened.id, step + 1, change, name, json.dumps(rows)])
            if opened.revision % _TIDY_EVERY == 0:
                database.execute(_TIDY, {"id": opened.id})
            return _moved(database, opened.id, step + 1)

    @checked
    def undo(self, opened: SavedSet) -> SavedSet:
        if not opened.undoes:
            raise FiftyTwoError("there is nothing to undo")
        with self._changing(opened) as (database, step):
            return _moved(database, opened.id, step - 1)

    @checked
    def redo(self, opened: SavedSet) -> SavedSet:
        if not opened.redoes:
            raise FiftyTwoError("there is nothing to redo")
        with self._changing(opened) as (database, step):
            return _moved(database, opened.id, step + 1)

    @checked
    def delete(self, id: int) -> None:
        """It can be restored for 30 days at least. Sets that were deleted before that now go."""
        with transaction(self.path, writing=True) as database:
            _mark(database, id, deleted=True)
            long_ago = time.time() - DAYS_DELETED * 86400
            database.execute("DELETE FROM sets WHERE deleted AND updated < ?", [long_ago])
            for table in ("steps", "boards"):
                database.execute(f"DELETE FROM {table} WHERE set_id NOT IN (SELECT id FROM sets)")
            database.execute(
                "DELETE FROM specs WHERE id NOT IN (SELECT coalesce(spec_id, 0) FROM boards)"
            )

    @checked
    def restore(self, id: int) -> None:
        with transaction(self.path, writing=True) as database:
            _mark(database, id, deleted=False)

    @contextmanager
    def _changing(self, opened: SavedSet) -> Iterator[tuple[Connection, int]]:
        with transaction(self.path, writing=True) as database:
            yield database, _state(database, opened.id, opened.revision)[1]


_ADD_STEP = "INSERT INTO steps VALUES (?, ?, ?, ?, ?)"
_TIDY = """DELETE FROM boards WHERE set_id = :id AND id NOT IN
    (SELECT value FROM steps, json_each(steps.boards) WHERE set_id = :id)"""
_BOARDS = """SELECT board, spec_id, coalesce(boards.key, boards.id)
    FROM json_each(?) AS listed JOIN boards ON boards.id = listed.value ORDER BY listed.key"""


def _state(database: Connection, id: int, wanted: int | None = None) -> tuple[int, int]:
    """The set's revision and step."""
    query = "SELECT revision, step, deleted FROM sets WHERE id = ?"
    if not (found := database.execute(query, [_within_range(id)]).fetchone()):
        raise FiftyTwoError(f"there is no set {id}")
    revision, step, deleted = found
    if deleted:
        raise FiftyTwoError("this set has been deleted, but can be restored from the list of sets")
    if wanted not in (None, revision):
        raise ConflictError("the set was changed elsewhere meanwhile, so this change is not saved")
    return revision, step


def _read(database: Connection, id: int) -> SavedSet:
    revision, step = _state(database, id)
    query = "SELECT step, change, name, boards FROM steps WHERE set_id = ? AND abs(step - ?) <= 1"
    steps = {at: rest for at, *rest in database.execute(query, [id, step])}
    try:
        change, name, listed = steps[step]
        rows, found = tuple(json.loads(listed)), database.execute(_BOARDS, [listed]).fetchall()
        query = "SELECT * FROM specs WHERE id IN (SELECT spec_id FROM boards WHERE set_id = ?)"
        specs = {None: None, **dict(database.execute(query, [id]).fetchall())}
        entries = tuple(_entry(board, specs[spec], key) for board, spec, key in found)
        if len(entries) != len(rows):
            raise KeyError("a board")
    except (KeyError, TypeError, ValueError) as error:
        raise DatabaseError(f"set {id} cannot be read: {error}") from error
    undoes, redoes = change * (step - 1 in steps), steps.get(step + 1, [""])[0]
    return SavedSet(id, revision, name, entries, undoes, redoes, rows)


def _moved(database: Connection, id: int, step: int) -> SavedSet:
    update = "UPDATE sets SET revision = revision + 1, step = ?, updated = ? WHERE id = ?"
    database.execute(update, [step, time.time(), id])
    return _read(database, id)


def _mark(database: Connection, id: int, *, deleted: bool) -> None:
    update = "UPDATE sets SET deleted = ?, updated = ? WHERE id = ?"
    if not database.execute(update, [deleted, time.time(), _within_range(id)]).rowcount:
        raise FiftyTwoError(f"there is no set {id}")


def _within_range(id: int) -> int:
    return id if 0 <= id < 2**63 else 0


def _insert(database: Connection, id: int, entry: SetEntry, text: str) -> int:
    spec = entry.spec and json.dumps(
        {each.name: getattr(entry.spec, each.name) for each in fields(BoardSpec)}, default=dict
    )
    if spec:
        database.execute("INSERT OR IGNORE INTO specs VALUES (NULL, ?)", [spec])
    insert = "INSERT INTO boards VALUES (NULL, ?, ?, ?, (SELECT id FROM specs WHERE spec = ?))"
    return database.execute(insert, [id, entry.key, text, spec]).lastrowid or 0


def _entries(boards: Iterable[SetEntry | Board]) -> list[SetEntry]:
    return [SetEntry(each) if isinstance(each, Board) else each for each in boards]


def _name(name: str) -> str:
    if not (words := " ".join(name.encode(errors="replace").decode().split())):
        raise FiftyTwoError("a set needs a name")
    if len(words) > _LONGEST_NAME:
        raise FiftyTwoError(f"a set's name may have at most {_LONGEST_NAME} characters")
    return words


def _board_text(entry: SetEntry) -> str:
    """It is read back at once, so that nothing is saved which could not be opened."""
    _board(text := json.dumps(fields_of(entry.board)))
    return text


# Reading boards is most of the work of opening a set, and an edit changes few of them.
@lru_cache(maxsize=20_000)
def _entry(board: str, spec: str | None, key: int) -> SetEntry:
    return SetEntry(_board(board), _spec(spec) if spec else None, key)


@lru_cache(maxsize=20_000)
def _board(text: str) -> Board:
    return board_of(json.loads(text), 1)


@lru_cache(maxsize=256)
def _spec(text: str) -> BoardSpec:
    return BoardSpec(**json.loads(text))
