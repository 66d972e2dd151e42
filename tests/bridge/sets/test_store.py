"""Saved sets: their history, and what a second writer, a kill, a full disk or damage does."""

import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Seat, deal_boards
from fiftytwo.bridge.formats import read_boards
from fiftytwo.bridge.sets import (
    BoardSpec,
    ConflictError,
    SavedSetsError,
    SetEntry,
    SetStore,
    database,
    store as store_module,
)
from tests.bridge.formats.boards import full_board

BOARDS = list(deal_boards(n=6, seed=1))
KILLED = """
import os, sys
from fiftytwo.bridge import deal_boards
from fiftytwo.bridge.sets import SetStore, store

def die(database, *_):
    database.execute("PRAGMA cache_size = 1")  # so that the change has reached the file
    database.execute("UPDATE boards SET board = zeroblob(5000)")
    os._exit(9)

store._moved = die
sets = SetStore(sys.argv[1])
sets.save(sets.open(1), "Lost", deal_boards(n=200))
"""


@pytest.fixture
def store():
    return SetStore()


def sql(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_reading_makes_no_file(store):
    assert store.summaries() == []
    with pytest.raises(FiftyTwoError, match="no set 1"):
        store.open(1)
    assert not store.path.parent.exists()


def test_all_of_a_board_and_its_spec_is_kept(store):
    spec = BoardSpec(lessons={"stayman": 1}, cases={"stayman": ["no-major"]}, dealer="north")
    store.create(" Week \n 1 ", [SetEntry(full_board(1), spec), BOARDS[0]])
    saved = SetStore().open(1)
    assert (saved.name, saved.boards) == ("Week 1", [full_board(1), BOARDS[0]])
    assert [entry.spec for entry in saved.entries] == [spec, None]
    assert sql(store, "PRAGMA journal_mode") == [("delete",)]


def test_other_programs_boards_are_kept_whole(store, samples):
    kept = 0
    for path in sorted([*samples.glob("pbn/*"), *samples.glob("lin/*")]):
        boards = []
        with suppress(FiftyTwoError):
            boards = list(read_boards(path, on_bad=lambda _: None, warn=lambda _: None))[:20]
        assert store.create(path.name, boards).boards == boards, path.name
        kept += len(boards)
    assert kept > 50


def test_history_agrees_with_a_plain_list(store, monkeypatch):
    monkeypatch.setattr(store_module, "UNDO_STEPS", 5)
    random, saved = Random(1), store.create("Model", BOARDS)
    history, at = [BOARDS], 0
    for turn in range(130):
        move = random.choice(["undo", "undo", "redo", "edit", "edit"])
        assert (bool(saved.undoes), bool(saved.redoes)) == (at > 0, at < len(history) - 1)
        if move == "undo" and at:
            saved, at = store.undo(saved), at - 1
        elif move == "redo" and saved.redoes:
            saved, at = store.redo(saved), at + 1
        else:
            entries = random.sample(saved.entries, len(saved.entries))
            entries[0] = replace(entries[0], board=replace(entries[0].board, number=100 + turn))
            history = [*history[: at + 1], [entry.board for entry in entries]][-6:]
            saved, at = store.save(saved, "Edit", entries), len(history) - 1
        assert store.open(1).boards == saved.boards == history[at]
        assert sorted(entry.key for entry in saved.entries) == [1, 2, 3, 4, 5, 6]
    assert sql(store, "SELECT count(*) FROM boards")[0][0] < 60


def test_an_entry_that_comes_twice_gets_a_key_of_its_own(store):
    saved = store.create("Twice", BOARDS[:1])
    assert [each.key for each in store.save(saved, "Copy", saved.entries * 2).entries] == [1, 2]


def test_of_several_writers_one_wins_and_the_rest_are_told(store):
    saved = store.create("Shared", BOARDS)
    with ThreadPoolExecutor(4) as pool:
        tries = [pool.submit(SetStore().save, saved, "Rename", name=name) for name in "abcd"]
    [won] = [each.result() for each in tries if not isinstance(each.exception(), ConflictError)]
    assert store.open(1) == won
    undone = store.undo(won)
    assert undone.name == saved.name
    with pytest.raises(ConflictError):
        store.save(saved, "Rename", name="Still out of date")


def test_a_killed_writer_leaves_the_set_as_it_was(store):
    saved = store.create("Safe", BOARDS)
    before = store.path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED, store.path]).returncode == 9
    assert store.path.read_bytes() != before
    assert store.open(1) == saved


def test_a_full_disk_is_told_and_changes_nothing(store, monkeypatch):
    saved, connect = store.create("Safe", BOARDS), database._connect

    def with_no_room(*arguments):
        (connection := connect(*arguments)).execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(database, "_connect", with_no_room)
    with pytest.raises(SavedSetsError, match=r"cannot save to .* full"):
        store.save(saved, "Add", deal_boards(n=200))
    assert store.open(1) == saved


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (b"x", "is damaged"),
        (b"not a database" * 100, "is damaged"),
        ("PRAGMA user_version = 2", "newer fiftytwo"),
        ("PRAGMA application_id = 7", "not a database of saved sets"),
        ("UPDATE boards SET board = '{}'", "set 1 cannot be read"),
        ("DELETE FROM boards WHERE id = 2", "set 1 cannot be read"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_alone(store, damage, message):
    saved = store.create("Safe", BOARDS)
    store.path.write_bytes(damage) if isinstance(damage, bytes) else sql(store, damage)
    before = store.path.read_bytes()
    for use in (lambda: store.open(1), lambda: store.save(saved, "Rename", name="New")):
        with pytest.raises(SavedSetsError, match=message):
            use()
    assert store.path.read_bytes() == before


def test_a_deleted_set_is_kept_for_thirty_days(store, monkeypatch):
    old, recent, _ = (store.create(name, BOARDS) for name in ("Old", "Recent", "Last"))
    now = time.time()
    for days, id in [(0, old.id), (20, recent.id), (31, 3)]:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86400)
        store.delete(id)
    assert [each.name for each in store.summaries()] == ["Last", "Recent"]
    with pytest.raises(FiftyTwoError, match="can be restored"):
        store.save(recent, "Rename", name="New")
    store.restore(recent.id)
    assert store.open(recent.id) == recent


def test_format_1_opens_with_its_history(tmp_path):
    """The file is never made again."""
    store = SetStore(shutil.copy(Path(__file__).with_name("sets-v1.sqlite"), tmp_path))
    listed = {(each.name, each.boards, each.deleted) for each in store.summaries()}
    assert listed == {("Tuesday ♠", 2, False), ("Old", 1, True)}
    saved = store.open(1)
    first, second = saved.entries
    assert (saved.undoes, saved.redoes) == ("Rename the set", "Remove board 1")
    assert first.spec == BoardSpec(auction="1NT-2C", dealer=Seat.SOUTH, vulnerable="ns")
    assert [str(call) for call in first.board.auction] == ["1NT", "Pass", "2C!"]
    assert str(second.board.deal.north) == "AQT83.J87.53.T98"
    assert (str(second.board.contract), second.board.commentary[0].text) == ("4H-E", "Draw trumps.")
    assert second.spec.cases == {"stayman": ("no-major",)}
    assert store.redo(saved).boards == [second.board]
    assert store.undo(store.undo(store.open(1))).name == "Week 1"
