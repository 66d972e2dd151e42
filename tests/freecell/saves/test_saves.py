import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fiftytwo.freecell import Game, Rules, SavedGames, SavedGamesError, Stats, deal
from fiftytwo.freecell.saves.games import Outcome
from tests.freecell.tables import table
from tests.support import WINDOWS

VERSION_1 = Path(__file__).with_name("saves-v1.sqlite")


@pytest.fixture
def saves(tmp_path):
    with SavedGames(tmp_path / ("a b#%" if WINDOWS else "a b?#%") / "games.sqlite") as saves:
        yield saves


def begun(*moves):
    game = Game.numbered(617)
    for move in moves:
        game.play(move)
    return game


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_game_comes_back_with_its_whole_history(saves):
    game = Game.numbered(617, Rules(cells=8, relaxed=True))
    game.play("JD i"), game.shuffle(random.Random(3)), game.play(next(game.position.legal_moves()))
    game.undo()
    game.seconds = 12.5
    back = SavedGames(saves.path).load(saves.save(game))
    for name in ("start", "number", "rules", "turns", "undone", "seconds", "assisted"):
        assert getattr(back, name) == getattr(game, name), name


def test_the_home_variable_picks_the_folder_and_reading_creates_nothing(tmp_path):
    saves = SavedGames()
    assert saves.path == tmp_path / "home" / "freecell.sqlite"
    assert saves.records() == []
    assert not (tmp_path / "home").exists()


def test_two_windows_on_one_game_each_keep_their_own(saves):
    first = begun("JD")
    game_id = saves.save(first)
    with SavedGames(saves.path) as other:
        second = other.load(game_id)
        assert other.save(second) == game_id
        first.play("KS")
        assert saves.save(first) == game_id
        other.save(second)  # merely looking must not put the old position back
        second.play("KC")
        fork = other.save(second)
    assert [record.id for record in saves.records()] == [game_id, fork]
    assert saves.load(game_id).turns == first.turns
    assert saves.load(fork).turns == second.turns


def test_processes_that_start_together_all_save(saves):
    script = (
        "import sys; from fiftytwo.freecell import Game, SavedGames\n"
        "saves, game = SavedGames(sys.argv[1]), Game.numbered(617); game.play('JD'); input()\n"
        "for _ in range(10): game.undo(); saves.save(game); game.redo(); saves.save(game)"
    )
    command = [sys.executable, "-c", script, saves.path]
    players = [subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) for _ in range(3)]
    for player in players:
        player.stdin.write(b"\n")
        player.stdin.close()
    assert [player.wait() for player in players] == [0, 0, 0]
    assert [record.moves for record in saves.records()] == [1, 1, 1]


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b"not a database " * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 200), "damaged"),
        (lambda path: tamper(path, "PRAGMA application_id = 7"), "not a database of saved games"),
        (lambda path: tamper(path, "PRAGMA user_version = 3"), "newer fiftytwo"),
    ],
)
def test_a_damaged_or_newer_database_is_reported_and_left_alone(saves, harm, reason):
    saves.save(begun("JD"))
    saves.close()
    harm(saves.path)
    before = saves.path.read_bytes()
    for use in (saves.records, lambda: saves.load(1), lambda: saves.save(begun("KS"))):
        with pytest.raises(SavedGamesError, match=reason):
            use()
    saves.close()
    assert saves.path.read_bytes() == before


def test_a_log_left_by_a_kill_does_not_overwrite_a_ruined_file(saves, tmp_path):
    saves.save(begun("JD"))
    ruined = shutil.copytree(saves.path.parent, tmp_path / "killed") / saves.path.name
    ruined.write_bytes(b"ruined! " * 999)
    with SavedGames(ruined) as other, pytest.raises(SavedGamesError, match="damaged"):
        other.save(begun("KS"))
    assert ruined.read_bytes() == b"ruined! " * 999


@pytest.mark.parametrize(
    "change", ["turns = '7D 1 a'", "start = 'AS'", "played = 9", "turns = x'00'"]
)
def test_a_damaged_game_does_not_take_the_others_with_it(saves, change):
    saves.save(begun("JD")), saves.save(begun("KS"))
    tamper(saves.path, f"UPDATE games SET {change} WHERE id = 1")
    with pytest.raises(SavedGamesError, match=r"game 1 in .* is damaged"):
        saves.load(1)
    assert saves.load(2).move_count == 1


def test_a_save_that_failed_is_made_good_by_the_next(saves, monkeypatch):
    monkeypatch.setattr("fiftytwo.freecell.saves.database._LOCK_SECONDS", 0.05)
    game = begun("JD")
    saves.save(game)
    game.play("KS")
    with closing(sqlite3.connect(saves.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(SavedGamesError, match="locked"):
            saves.save(game)
    game.play("KC")
    assert saves.load(saves.save(game)).move_count == 3
    assert len(saves.records()) == 1


def test_a_version_1_database_opens(tmp_path):
    with SavedGames(shutil.copy(VERSION_1, tmp_path)) as saves:
        assert [(game.deal, game.outcome, game.assisted) for game in saves.records()] == [
            (None, Outcome.WON, False),
            (1, Outcome.GIVEN_UP, False),
            (617, Outcome.UNFINISHED, True),
        ]
        game = saves.load(3)
        assert (game.start, game.seconds) == (deal(617, 5, relaxed=True), 75)
        assert [str(turn) for turn in game.turns] == ["JD to cell a", "KS to cell e"]
        assert str(game.redo()) == "the shuffle"
        assert saves.save(game) == 3
        assert saves.load(1).is_won


def test_streaks_and_bests_keep_assisted_games_apart(saves):
    def record(outcome, seconds=99, *, assisted=False, number=5):
        game = Game(table("QS KS"), number=number)
        game.seconds, game.assisted = seconds, assisted
        if outcome == "won":
            game.play("KS")
        saves.save(game, given_up=outcome == "given up")

    record("won", 70), record("won", 60), record("unfinished"), record("won", 1, number=None)
    record("given up"), record("won"), record("given up", assisted=True), record("won")
    record("won", 5, assisted=True)
    alone, helped = (Stats.of(saves.records(), assisted=flag) for flag in (False, True))
    assert (alone.won, alone.given_up, alone.unfinished) == (5, 1, 1)
    assert (alone.streak, alone.best_streak, alone.fastest.seconds) == (2, 3, 60)
    assert (helped.won, helped.given_up, helped.streak, helped.fastest.seconds) == (1, 1, 1, 5)
