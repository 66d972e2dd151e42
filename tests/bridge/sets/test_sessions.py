"""Saved sessions. `session-v1.zip` is as the first release with them wrote it."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge.sets import SessionStore
from tests.bridge.results.sessions import SHEET, TRAVELLER, read

ID = "0123456789abcdef"
FILES = [("Monday.csv", SHEET.encode())]


@pytest.fixture
def store(tmp_path):
    return SessionStore(tmp_path / "sessions")


def test_a_session_opens_as_its_files_do_and_is_kept_once(store):
    saved = store.add(FILES)
    assert store.add([*FILES, *FILES]).id == saved.id
    assert [(each.name, each.boards, each.results) for each in store.summaries()] == [
        ("Monday", 2, 6)
    ]
    assert store.open(saved.id) == read(SHEET)


def test_the_first_format_opens(store):
    store.folder.mkdir()
    shutil.copy(Path(__file__).with_name("session-v1.zip"), store.folder / f"{ID}.zip")
    assert (store.summary(ID).name, store.summary(ID).files) == ("Tuesday", ("tuesday.pbn",))
    assert store.open(ID) == read(TRAVELLER)


def test_a_bad_row_is_told_of_each_time(store):
    told = []
    saved = store.add([("a.csv", (SHEET + "3,1,4,,,9S,N,,10,").encode())], warn=told.append)
    store.open(saved.id, warn=told.append)
    assert len(told) == 2 and all("a.csv, line 8" in each for each in told)


def test_what_is_refused_is_not_kept(store):
    with pytest.raises(FiftyTwoError, match="6 results, over the limit of 5"):
        store.add(FILES, most=5)
    with pytest.raises(FiftyTwoError, match="letter"):
        store.add([("letter.txt", b"Dear members")])
    with pytest.raises(FiftyTwoError, match="does not name"):
        store.open("../sets")
    assert store.summaries() == []
    store.folder.write_text("in the way")
    with pytest.raises(FiftyTwoError, match="cannot save"):
        store.add(FILES)


def test_the_last_to_be_deleted_can_be_restored(store):
    first, second = store.add(FILES), store.add([("b.pbn", TRAVELLER.encode())])
    store.delete(first.id)
    store.delete(second.id)
    store.restore(second.id)
    assert store.summaries() == [second]
    with pytest.raises(FiftyTwoError, match="no longer saved"):
        store.restore(first.id)


def test_a_damaged_or_newer_session_does_not_hide_the_others(store):
    saved, told = store.add(FILES), []
    (store.folder / f"{ID}.zip").write_bytes(b"PK")
    with ZipFile(store.folder / f"{ID[::-1]}.zip", "w") as archive:
        archive.writestr("session.json", '{"format": 2}')
    assert store.summaries(warn=told.append) == [saved]
    assert sorted("is damaged" in each for each in told) == [False, True]
    assert any("a newer" in each for each in told)
