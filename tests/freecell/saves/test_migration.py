"""Files that an earlier release wrote, and the journal that replaces its write-ahead log.

release-0.1 holds what that release left after seven games, the last of them killed so that it is
only in the log, and what its own stats and export printed in UTC. It is never regenerated.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from fiftytwo.freecell import (
    Game,
    Rules,
    SavedGames,
    SavedGamesError,
    Settings,
    export_game,
    stats_json,
    stats_page,
)
from fiftytwo.freecell.saves import database, schema

RELEASED = Path(__file__).with_name("release-0.1")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old").mkdir()
    for file in RELEASED.glob("freecell.*"):
        shutil.copyfile(file, tmp_path / "old" / file.name)
    return tmp_path / "old" / "freecell.sqlite"


def ask(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def begun(rules=Rules(variant="seahaven")):  # noqa: B008
    game = Game.numbered(5, rules)
    game.play(next(game.position.legal_moves()))
    return game


def as_released(new, old):
    """Our JSON without the keys that have been added, and with its times in UTC."""
    if isinstance(old, dict):
        times = {
            "updated": lambda text, _: datetime.fromisoformat(text).astimezone(UTC).isoformat()
        }
        return {key: times.get(key, as_released)(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [as_released(*pair) for pair in zip(new, old, strict=True)]
    return new


def check_whole(saves):
    records = saves.records()
    theirs = json.loads((RELEASED / "stats.json").read_text())
    assert as_released(stats_json(records, variant="freecell"), theirs) == theirs
    page = stats_page(records, variant="freecell")
    assert page.split("\n\n")[0] == (RELEASED / "stats.txt").read_text().split("\n\n")[0]
    games = [saves.load(number) for number in range(1, 8)]
    exports = "\n".join(f"{export_game(game)}\n" for game in games)
    assert exports == (RELEASED / "exports.txt").read_text()
    assert [game.move_count for game in games] == [game["moves"] for game in theirs["games"]]
    assert str(games[-1].redo()) == "4H to cell b"


def test_reading_a_released_file_finds_everything_and_changes_nothing(path):
    check_whole(saves := SavedGames(path))
    assert saves.settings() == Settings()
    for file in RELEASED.glob("freecell.*"):
        assert path.with_name(file.name).read_bytes() == file.read_bytes()


def test_the_first_save_migrates_it_whole_and_leaves_one_file(path):
    saves = SavedGames(path)
    assert saves.save(begun()) == 8
    assert [file.name for file in path.parent.iterdir()] == [path.name]
    assert ask(path, "PRAGMA journal_mode") + ask(path, "PRAGMA user_version") == [
        ("delete",),
        (2,),
    ]
    check_whole(SavedGames(path))


def test_opening_a_released_win_keeps_its_place_in_the_streak(path):
    saves = SavedGames(path)
    assert saves.save(saves.load(1)) == 1
    check_whole(saves)


def test_a_migration_that_fails_leaves_the_old_format(path, monkeypatch):
    first, second = schema._STEPS
    with monkeypatch.context() as patched:
        patched.setattr(schema, "_STEPS", (first, (*second[:2], "SELECT no_such_thing")))
        with pytest.raises(SavedGamesError):
            SavedGames(path).save(begun())
    assert ask(path, "PRAGMA user_version") == [(1,)]
    SavedGames(path).save(begun())
    check_whole(SavedGames(path))


def test_the_log_stays_while_an_older_release_has_the_file_open(path):
    script = (
        "import sqlite3, sys; old = sqlite3.connect(sys.argv[1], isolation_level=None)\n"
        "print(old.execute('SELECT count(*) FROM games').fetchone(), flush=True); input()\n"
        "old.execute('INSERT INTO games (deal, cells, relaxed, autoplay, start, turns, played, '\n"
        "  'moves, seconds, assisted, outcome, updated) SELECT deal, cells, relaxed, autoplay, '\n"
        "  'start, turns, played, moves, seconds, assisted, outcome, 2e9 FROM games WHERE id = 7')"
    )
    saves, game = SavedGames(path), begun()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as old:
        assert old.stdout.readline().strip() == b"(7,)"
        saves.save(game)
        check_whole(saves)
        assert ask(path, "PRAGMA journal_mode") == [("wal",)]
        old.communicate(b"\n")
    assert (old.returncode, saves.save(game), saves.load(9).move_count) == (0, 8, 1)
    assert ask(path, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.skipif(sys.platform == "win32", reason="it names one of SQLite's Unix file systems")
def test_a_folder_without_shared_memory_reads_and_converts_the_log(path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(  # which locks by a folder, as for a network disk, and maps no memory
        sqlite3, "connect", lambda to, **more: connect(f"{to}&vfs=unix-dotfile", **more)
    )
    plain = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
    with closing(plain), pytest.raises(sqlite3.OperationalError):
        plain.execute("PRAGMA user_version")
    check_whole(saves := SavedGames(path))
    saves.save(begun())
    monkeypatch.undo()
    assert ask(path, "PRAGMA journal_mode") == [("delete",)]
    check_whole(saves)


def test_a_write_cut_short_by_a_kill_is_rolled_back(path):
    SavedGames(path).save(begun())
    script = (
        "import os, sqlite3, sys; cut = sqlite3.connect(sys.argv[1])\n"
        "cut.execute('PRAGMA cache_size = 1')\n"
        "cut.execute('UPDATE games SET turns = zeroblob(99999)'); os._exit(0)"
    )
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert path.read_bytes() != before
    check_whole(SavedGames(path))


def test_processes_and_threads_convert_and_save_at_once(path, monkeypatch):
    script = (
        "import sys; from fiftytwo.freecell import Game, Rules, SavedGames\n"
        "from fiftytwo.freecell.saves import database; database._LOCK_SECONDS = 60\n"
        "saves, game = SavedGames(sys.argv[1]), Game.numbered(617, Rules(variant='bakers'))\n"
        "game.play('JD'); print(flush=True); input()\n"
        "for _ in range(10): game.undo(); saves.save(game); game.redo(); saves.save(game)"
    )
    monkeypatch.setattr(database, "_LOCK_SECONDS", 60)  # for a test machine that is very busy

    def play(_):
        saves, game = SavedGames(path), begun()
        return {saves.save(game) for _ in range(10) if saves.records()}

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    others = [subprocess.Popen([sys.executable, "-c", script, path], **pipes) for _ in range(2)]
    for other in others:
        other.stdout.readline()
    for other in others:
        other.stdin.write(b"\n")
    with ThreadPoolExecutor(3) as threads:
        assert [len(ids) for ids in threads.map(play, range(3))] == [1, 1, 1]
    assert [(other.communicate()[0], other.returncode) for other in others] == [(b"", 0)] * 2
    assert [record.moves for record in SavedGames(path).records()[7:]] == [1] * 5
    check_whole(SavedGames(path))
