import random
import re
import threading

import pytest
from textual import events

from fiftytwo.cards import Card
from fiftytwo.freecell import Game, Position, Rules, SavedGames, deal
from fiftytwo.freecell.play import coach
from fiftytwo.ui.screen.look import Look
from tests.freecell.tables import losing_game, table, winning_turns
from tests.ui.screens import piloted, playing

WIN = "Congrats! You win!"


def card(text):
    return Card.parse(text)


def moves(game):
    return [str(turn) for turn in game.turns]


def with_a_column_of(height, cells=4):
    cards = sorted(sum(deal(1).columns, ()), key=lambda card: card.rank.ace_low)
    rest = cards[height:]
    columns = [cards[:height], *(rest[i::7] for i in range(7))]
    return Game(Position(columns, (None,) * cells), autoplay=False)


def runs():
    return Game(
        table("9S 8H 7C", "TD", "8D", "KC AH", "TH", "9C", "", "AC AD 2S QD"), autoplay=False
    )


@piloted
async def test_a_whole_game_is_won_by_keys():
    async with playing() as player:
        for turn in winning_turns(617):
            if player.game.is_won:
                break
            move, run = turn.move, turn.before.run_at(turn.move.source)
            fewer = ["down"] * run.index(move.card) * (move.target in turn.before.empty_columns)
            await player.press(move.source, *fewer, move.target)
        await player.sees(WIN)
        await player.sees(f"The solver takes {len(winning_turns(617))}")
        await player.press("=")
        await player.sees(f"You: {player.game.move_count} moves ")
    assert [(game.outcome, game.assisted) for game in SavedGames().records()] == [("won", False)]


@piloted
async def test_a_whole_game_is_won_by_mouse():
    async with playing(Game.numbered(1)) as player:
        for turn in winning_turns(1):
            if not player.game.is_won:
                await player.click(turn.move.card)
                await player.click(turn.move.target)
        await player.sees(WIN)


@piloted
async def test_drag_double_click_right_click_and_buttons():
    async with playing(runs()) as player:
        await player.pilot.mouse_down(offset=player.point(card("8H")))
        x, y = player.point("6")
        player.app.post_message(events.MouseMove(None, x, 15, 0, 0, 1, False, False, False))
        await player.pilot.pause()
        assert "8♥" in player.text.splitlines()[15]
        await player.pilot.mouse_up(offset=(x, y))
        await player.click(card("AH"), times=2)
        await player.click(card("TH"), button=3)
        await player.click(card("TD"))
        await player.click(card("TD"))  # two single clicks put it back
        assert moves(player.game)[:3] == ["8H and one more to column 6", "AH home", "TH to cell a"]
        played = player.game.move_count
        await player.click("[u]")
        assert player.game.move_count == played - 1


@piloted
async def test_typed_moves_and_two_keys_do_not_clash():
    async with playing(runs()) as player:
        await player.press(*"8H 6", "enter", *"10h", "enter", *":ah home", "enter", "2", "space")
        await player.press(*"9s 7", "enter", *"a", "a", "c", "h")
        assert moves(player.game) == [
            "8H and one more to column 6",
            "TH to cell a",
            "AH home",
            "TD to cell b",
            "9S to column 7",
            "TH to column 1",
        ]
        assert "Cell c is empty." in player.text
        assert not player.game.assisted
        await player.press("4", "3")
        assert "K♣ cannot go on 8♦: ranks must go down by one." in player.text
        await player.press(*":[red]x", "enter")
        assert "'[red]x' is not a move" in player.text


@piloted
async def test_a_card_typed_in_small_letters_is_still_a_card_once_a_space_follows():
    async with playing() as player:
        await player.press(*"6c cell", "enter", *"4h cell", "enter", *"5d cell", "enter")
        assert moves(player.game) == ["6C to cell a", "4H to cell b", "5D to cell c"]
        assert not player.game.assisted


@piloted
async def test_the_selection_its_targets_and_the_figures_are_shown():
    async with playing(runs()) as player:
        await player.press("1")
        text = player.text
        assert re.findall(r"┏(\w+.)", text) == ["9♠", "8♥", "7♣"]
        assert set(re.findall(r"▼ (\w+) ▼", text)) == set("abcd23567")
        assert re.search(r"Can move 10 cards.*\n.*5 to empty", text)
        assert re.search(r"Next home.*\n.* A♥ +A♣ +A♦ +2♠", text)
        for label in ["Undo", "Redo", "Restart", "New", "Pick", "Shuffle", "Rules", "Keys", "Quit"]:
            assert label in text.splitlines()[-1]


@piloted
async def test_each_command_is_one_key():
    async with playing() as player:
        await player.press("1", "a", "2", "b", "u")
        assert moves(player.game) == ["JD to cell a"]
        await player.press("r", "escape", "m", "enter")
        assert moves(player.game)[1:] == ["KS to cell b", "the shuffle"]
        assert "assisted" in player.text
        await player.press("o")
        assert player.game.position == deal(617)
        for key, words in {"l": "Win by", "?": "Two keys", "y": "Streak", "x": "617"}.items():
            await player.press(key)
            await player.sees(words)
            await player.press("escape")
        await player.press("p", *"11982", "enter", "y")
        assert "Deal 11982" in player.text
        await player.press("n")
        await player.until(lambda: player.game.number not in (617, 11982))
        await player.press("q", "q")
    assert player.app.return_code == 0


@pytest.mark.parametrize("cells", [0, 4, 8])
@piloted
async def test_19_cards_fit_80_by_24_and_resizing_loses_none(cells):
    async with playing(with_a_column_of(19, cells), live_verdict=False) as player:
        for size in [(80, 24), (140, 45), (20, 5), (1, 1), (60, 25), (110, 32), (200, 60)]:
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause()
            shown = re.findall(r"╭(\w+[♠♥♦♣])", player.text)
            assert len(set(shown)) == (52 if size[0] >= 60 else 0), player.text


@piloted
async def test_a_longer_column_scrolls():
    async with playing(with_a_column_of(24), live_verdict=False) as player:
        deepest, exposed = (player.game.start.columns[0][i] for i in (0, -1))
        assert "1↑5" in player.text
        assert f"╭{Look().name(exposed)}" in player.text
        await player.press(*["up"] * 7)
        assert "1↓5" in player.text
        assert f"╭{Look().name(deepest)}" in player.text
        await player.press("down")
        assert "1↑1↓4" in player.text


@piloted
async def test_ascii_is_ascii_on_every_page():
    async with playing(look=Look(colour=False, unicode=False), size=(80, 24)) as player:
        for keys in (["5"], ["escape", "?"], ["escape", ":", "♥"]):
            await player.press(*keys)
            await player.pilot.pause()
            assert player.text.isascii(), player.text
        assert "+10D" in player.text


@piloted
async def test_the_verdict_follows_the_game_and_rewind_names_the_losing_move():
    async with playing(losing_game()) as player:
        await player.sees("Lost")
        await player.press("z")
        await player.sees("Move 3, K♣ to cell c, lost the game.")
        assert "Winnable" in player.text
        await player.press("r")
        assert "Lost" in player.text
        await player.press("v")
        assert re.search("Verdict +Off", player.text)


@piloted
async def test_a_slow_search_holds_no_key_and_is_cancelled_by_the_next_move(monkeypatch):
    solve, began, release, stops = coach.solve, threading.Event(), threading.Event(), []

    def slow_at_first(position, *, stop, **options):
        solution = solve(position, **options)
        if not stops:
            stops.append(stop)
            began.set()
            release.wait(60)
        return solution

    monkeypatch.setattr(coach, "solve", slow_at_first)
    game = losing_game()
    game.go_back(2)
    async with playing(game) as player:
        await player.until(began.is_set)
        assert "Thinking" in player.text
        await player.press("r")
        assert stops[0].is_set()
        await player.sees("Lost")
        release.set()  # the old position's "winnable" arrives late
        await player.app.workers.wait_for_complete()
        await player.pilot.pause()
        assert "Lost" in player.text


@piloted
async def test_hints_can_be_played_to_the_end():
    game = Game.numbered(617)
    for turn in winning_turns(617)[:-12]:
        game.play(turn.move)
    async with playing(game) as player:
        while not game.is_won:
            await player.press("h")
            await player.sees("Enter plays it.")
            await player.press("enter")
        assert game.assisted


@piloted
async def test_watching_pauses_steps_and_hands_over():
    async with playing(Game.numbered(617, Rules(8))) as player:
        await player.press("w")
        await player.until(lambda: player.app.play.show and player.app.play.show.shown)
        await player.press("space")
        await player.press(*["left"] * player.app.play.show.shown, *["right"] * 3, "left")
        await player.pilot.pause(1.1)
        assert "Move 3 of" in player.text
        assert player.game.move_count == 0
        await player.press("enter")
        assert (player.game.move_count, player.game.assisted) == (2, True)
        await player.press("w", *"+++")
        await player.sees("You have made 2")
        await player.press("escape")
        assert player.game.move_count == 2


@pytest.mark.parametrize(
    ("key", "number", "outcome"),
    [
        ("y", 617, "unfinished"),
        ("n", 1, "unfinished"),
        ("gy", 1, "given up"),
        ("gk", 1, "unfinished"),
    ],
)
@piloted
async def test_the_offer(key, number, outcome):
    with SavedGames() as saves:
        saves.save(losing_game())
    async with playing(Game.numbered(1), offer=True) as player:
        assert "Resume it?" in player.text
        await player.press(*key)
        assert f"Deal {number} " in player.text
    assert [record.outcome for record in SavedGames().records()] == [outcome]


@piloted
async def test_a_folder_that_cannot_be_written_gives_a_warning(tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    async with playing() as player:
        await player.press("1", "a")
        assert "Warning: cannot save" in player.text
        await player.press("2", "b")
        assert "Not being saved" in player.text
        assert player.game.move_count == 2


@piloted
async def test_a_hint_does_not_change_what_the_next_keys_or_clicks_mean():
    async with playing() as player:
        await player.press("h")
        await player.sees("Enter plays it.")
        await player.press("h", "7", "d", "u", "h")
        assert str(player.game.undone[0]) == "JH to cell d"
        await player.click(card("6C"))
        await player.click("c")
        assert moves(player.game) == ["6C to cell c"]


@pytest.mark.parametrize("cells", [0, 4, 8])
@piloted
async def test_whatever_is_pressed_the_saved_game_is_the_one_on_the_table(cells):
    generator = random.Random(cells)
    keys = [*"1234567812345678abcdihhuuromvzw0H:", "enter", "escape", "space", "up", "right"]
    async with playing(Game.numbered(25904, Rules(cells))) as player:
        for _ in range(300):
            if generator.random() < 0.5:
                key = generator.choice(keys)
                player.app.post_message(events.Key(key, key if len(key) == 1 else None))
            else:
                kind = generator.choice([events.MouseDown, events.MouseMove, events.MouseUp])
                x, y, button = (generator.randrange(limit) for limit in (58, 16, 4))
                player.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
        await player.pilot.pause()
    record = SavedGames().records()[-1]
    assert SavedGames().load(record.id).turns == player.game.turns
