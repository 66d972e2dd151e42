import sqlite3
from contextlib import closing

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.freecell import (
    VARIANTS,
    Game,
    Rules,
    SavedGames,
    Session,
    Settings,
    Stats,
    Variant,
    Verdict,
    daily_deal,
    deal,
    export_game,
    read_game,
    solve,
    stats_json,
    stats_page,
)
from tests.freecell.tables import table, winning_turns


def follow_hints(session):
    hints = 0
    while not session.game.is_won:
        session.play(session.run("hint").hint)
        hints += 1
    return hints


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_hints_win_each_variant_and_the_game_is_saved_tallied_and_exported(variant):
    session = Session(5, Rules(variant=variant))
    session.run("hint")  # asking twice counts once
    hints = follow_hints(session)
    (record,) = records = SavedGames().records()
    assert (record.rules.variant, record.hints) == (variant, hints)
    assert SavedGames().load(1).turns == read_game(export_game(session.game)).turns
    wins = [Stats.of(records, assisted=True, variant=each).won for each in VARIANTS]
    assert wins == [each == variant for each in VARIANTS]
    assert stats_json(records)["variants"][variant.name]["assisted"]["hints"] == hints
    assert stats_page(records).startswith(variant.title * (variant != VARIANTS[0]))
    assert session.run("rules").title.endswith(variant.title)


def test_hints_win_a_deal_that_greed_loses_and_its_export_replays():
    session = Session(1941, Rules(greedy=True))
    follow_hints(session)
    assert SavedGames().load(1).turns == session.game.turns
    game = Game.numbered(3, Rules(greedy=True))
    while all(each.auto for turn in game.turns for each in turn.auto):
        game.play(session.coach.hint(game.position))
    assert read_game(export_game(game)).position == game.position


def test_giving_up_one_variant_leaves_anothers_streak():
    session = Session(Game(table("QS KS"), number=5))
    session.run("move", "KS")
    session.run("new", "Baker's Game 617"), session.run("move", "JD")
    assert session.streak_at_stake() == 0
    session.run("new", "617 freecell"), session.run("move", "JD")
    assert session.streak_at_stake() == 1
    assert "Kept deal 617" in session.new_game("next", give_up=False).text
    assert (session.game.number, Stats.of(SavedGames().records()).streak) == (618, 1)


@pytest.mark.parametrize("variant", ["seahaven", Variant("tiny", 4, 1, ranks=4)], ids=str)
def test_a_shuffle_and_bookmarks_are_saved_in_any_variant(variant):
    session = Session(3, Rules(autoplay=False, variant=variant), seed=1)
    shuffled = session.run("shuffle").turns[0].after
    session.run("mark", "odd'name"), session.run("undo"), session.run("shuffle")
    again = Session(game_id=1)
    again.run("back")
    assert again.game.position == shuffled
    assert "odd'name   after 0 moves: the shuffle" in again.run("marks").text


def test_a_window_that_only_looks_on_takes_nothing_away():
    playing = Session(617)
    playing.run("move", "JD")
    looking = Session(game_id=1)
    playing.game.seconds = 500
    playing.run("mark"), playing.run("hint")
    looking.close()
    game = SavedGames().load(1)
    assert (list(game.bookmarks), game.hints, game.seconds >= 500) == (["1"], 1, True)


def test_a_stray_restart_can_be_taken_back_even_after_a_move():
    session = Session(617)
    for line in ("play 1a 2b", "restart", "move KC", "back"):
        session.run(*line.split(maxsplit=1))
    assert session.game.move_count == 2


def test_new_deals_by_wish():
    session = Session(617, seed=1)
    session.run("new", "hard")
    assert solve(deal(session.game.number, 2)).verdict is Verdict.UNSOLVABLE
    session.run("new", "eight off"), session.run("new")
    assert session.game.rules == Rules(8, variant="eight-off")
    session.run("daily", "bakers")
    assert session.game.start == deal(daily_deal(variant="bakers"), variant="bakers")
    session.play(next(session.game.position.legal_moves()))
    assert "You are playing it" in session.run("daily").text
    session.new_game("5", give_up=False), session.run("daily")
    assert session.game.move_count == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new -1", "two jokes"),
        ("new hrad", "did you mean 'hard'"),
        ("new bakers 1 2", "is not the number of a deal"),
        ("next", "no next deal"),
        ("next 3", "takes nothing after it"),
        ("find 1x", "not a card, a rank or a suit"),
        ("back", "no bookmark"),
        ("mark " + "x" * 21, "at most 20 letters"),
        ("load nothing.txt", "cannot read"),
        ("set colour on", "not a setting"),
        ("set autoplay", "safe, greedy or off"),
        ("set cells 9", "usual, 0, 1"),
    ],
)
def test_a_refusal_leaves_the_game(line, reason):
    session = Session(game := Game(deal(617)))
    session.run("move", "JD")
    with pytest.raises(FiftyTwoError, match=reason):
        session.run(*line.split(maxsplit=1))
    assert (session.game, session.settings) == (game, Settings())
    assert [record.outcome for record in SavedGames().records()] == ["unfinished"]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("", "AH AC AD AS"),
        ("sixes", "6H 6C 6D 6S"),
        ("as, ten of hearts", "AS TH"),
        ("j", "JH JC JD JS"),
    ],
)
def test_find(wanted, found):
    session = Session(617)
    assert " ".join(map(str, session.run("find", wanted).found)) == found
    assert session.run("find", "7D").text == "7D is in column 1, under 6 cards."
    assert len(session.run("find", "clubs").found) == 13
    assert not session.game.assisted


def test_a_pause_stops_the_clock_until_play_goes_on(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    session = Session(617)
    for now[0], line in [(5, "pause"), (50, "stats"), (90, "move JD"), (92, "undo")]:
        session.run(*line.split())
    assert session.game.seconds == 7


def test_settings_are_remembered_and_two_windows_each_keep_their_own_change():
    one, other = Session(617), Session(617)
    one.run("set", "variant Forecell")
    assert one.game.rules == Rules(variant="forecell")
    with pytest.raises(FiftyTwoError, match="cannot be played with 2 cells"):
        one.run("set", "cells 2")
    other.run("move", "JD")
    assert "from the next new game" in other.run("set", "auto-play = greedy").text
    assert other.game.rules == Rules()
    assert Session(617).game.rules == Rules(variant="forecell", greedy=True)
    assert (
        Session(617, Rules()).game.rules == Session(617, settings=Settings()).game.rules == Rules()
    )
    with closing(sqlite3.connect(one.saves.path)) as database, database:
        database.execute("INSERT INTO settings VALUES ('felt', 'blue'), ('cells', 'twelve')")
    assert SavedGames().settings() == Settings("forecell", autoplay="greedy")


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("form", ["export", "every move", "titled"])
def test_a_solution_is_loaded_and_can_be_taken_over(tmp_path, form, autoplay):
    won = Game(617)
    for turn in winning_turns(617):
        won.play(turn.move)
    texts = {
        "export": export_game(won),
        "every move": "\n".join(str(m) for turn in won.turns for m in (turn.move, *turn.auto)),
        "titled": "Game #617:\n" + export_game(won).split("count.")[1],
    }
    (file := tmp_path / "a game.txt").write_text(texts[form], encoding="utf-16")
    session = Session(617 if form == "every move" else 1, Rules(autoplay=autoplay))
    solution = session.run("load", f"'{file}'").solution
    assert (solution.is_won, session.game.number, session.game.assisted) == (True, 617, True)
    session.follow(solution, 9)
    assert session.game.position == solution.turns[8].after
