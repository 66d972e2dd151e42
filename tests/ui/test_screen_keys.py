"""Words, questions, the cursor and the variants on the full screen."""

import random
import re
import string
from itertools import product

import pytest

from fiftytwo.freecell import VARIANTS, Game, Rules, SavedGames, Session, export_game
from fiftytwo.ui.commands import WORDS
from fiftytwo.ui.screen.frame import draw_frame
from fiftytwo.ui.screen.keyboard import Keyboard
from fiftytwo.ui.screen.look import Look
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.staging import stage
from tests.freecell.tables import table, winning_turns
from tests.ui.screens import piloted, playing


class Desk:
    """The game without Textual, whose pilot is too slow for thousands of keys."""

    def __init__(self, game=617, *, slow=False):
        self.session, self.slow, self.has_left = Session(game, new=True), slow, False
        self.session.finishes_itself = True
        self.play = Play(self.session, Look(), self, live_verdict=False)
        self.keyboard = Keyboard(self.play)
        self.play.start()

    def thinker(self):
        return self

    def start(self, work, then):
        then()

    def leave(self):
        self.has_left = True

    def cancel(self, *_):
        pass

    redraw = open_page = open_keys = cancel

    def press(self, *keys):
        for key in keys:
            self.keyboard.press("Space" if key == " " else key)
            if self.slow:
                self.keyboard.time_up()

    def text(self, width=80, height=24):
        look = self.play.look
        return str(draw_frame(stage(self.play, look, self.keyboard.prompt), look, width, height))

    @property
    def moves(self):
        return [str(turn) for turn in self.session.game.turns]


def under_way(**options):
    desk = Desk(**options)
    desk.press(*"1a2b3cu", "Esc")
    return desk


def test_every_command_can_be_typed_and_does_nothing_before_enter():
    desk = under_way()
    for word in [
        *(word for word in WORDS if len(word) > 1),
        "qh",
        "qs",
        "hq",
        "money",
        "any",
        "my",
    ]:
        desk.press(*word)
        assert desk.keyboard.prompt == f"> {word}"
        assert (len(desk.moves), desk.session.game.assisted, desk.has_left) == (2, False, False)
        assert not desk.play.live_verdict
        desk.press("Esc")
    desk.press(*"undo", "Enter")
    assert desk.moves == ["JD to cell a"]


@pytest.mark.parametrize("slow", [False, True])
def test_no_word_gives_a_game_up_however_slowly_it_is_typed(slow, monkeypatch):
    desk = under_way(slow=slow)
    game = desk.session.game
    monkeypatch.setattr(desk.session.saves, "save", lambda *_, **__: 1)
    monkeypatch.setattr(
        desk.session, "is_ready", lambda name: name not in ("hint", "rewind", "watch", "compare")
    )
    monkeypatch.setattr(desk, "start", desk.cancel)
    for first, rest in product(string.ascii_lowercase, ["n", "ny", "nk", "ne", "m"]):
        desk.press(first, *rest, "Enter", "Esc", "Esc")
        assert desk.session.game is game, first + rest
    assert not game.assisted


def test_q_alone_leaves_once_nothing_follows():
    desk = under_way()
    desk.press("q")
    assert (desk.has_left, desk.keyboard.wait) == (False, 1)
    desk.keyboard.time_up()
    assert desk.has_left


@pytest.mark.parametrize(
    ("keys", "number", "outcome"),
    [
        (["n", "Enter"], 617, "unfinished"),
        (["n", "n"], 617, "unfinished"),
        (["N", "y"], 618, "given up"),
        (["p", "5", "Enter", "k"], 5, "unfinished"),
    ],
)
def test_a_new_deal_asks_first_and_names_the_streak(keys, number, outcome):
    won = Game(table("QS KS"), number=5)
    won.play("KS")
    SavedGames().save(won)
    desk = under_way()
    desk.press(*keys[:-1])
    assert "ends your streak of 1 win" in desk.text()
    desk.press(keys[-1])
    assert (desk.session.game.number, SavedGames().records()[-1].outcome) == (number, outcome)


def test_cursor_keys_reach_columns_cells_and_home():
    desk = Desk(Game(table("9S 8H 7C", "TD", "AH", "", "AC AD 2S"), autoplay=False))
    desk.session.finishes_itself = False
    desk.press("Right", "Enter", "Down", *["Right"] * 3)
    assert "[4]" in desk.text()
    desk.press("Enter", "Left", "Enter", "Up", *["Left"] * 3, "Enter")
    desk.press("Down", "Right", "Right", "Space", "Up", "Enter", "Enter", "Enter")
    assert desk.moves == [
        "8H and one more to column 4",
        "AH home",
        "TD to cell b",
        "TD to column 2",
    ]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_each_variant_is_won_by_keys_with_every_card_in_sight(variant):
    desk = Desk(Game.numbered(5, rules := Rules(variant=variant)))
    for number, turn in enumerate(winning_turns(5, rules)):
        if desk.session.game.is_won:
            break
        desk.play.frames.clear()
        for size in [(80, 24), (100, 30), (140, 45), (220, 60)][: 1 if number % 20 else 4]:
            text, position = desk.text(*size), desk.session.game.position
            assert variant.title in text
            for card in (card for place in position.places for card in position.pile(place)):
                assert f"╭{Look().name(card)}" in text, text
        move, run = turn.move, turn.before.run_at(turn.move.source)
        fewer = ["Down"] * run.index(move.card) * (move.target in turn.before.empty_columns)
        desk.press(move.source[-1], *fewer, move.target[-1])
    assert desk.session.game.is_won


def test_a_ten_is_still_a_card_where_there_are_ten_columns():
    desk = Desk(Game.numbered(5, Rules(variant="seahaven")))
    desk.press(*"10H", "Enter", "0", "d")
    assert desk.moves == ["TH to cell a", "JH to cell d"]


def test_find_pause_bookmarks_and_the_dead_end():
    desk = under_way()
    desk.press("/", *"7", "Enter")
    assert len(re.findall("╭7.─◀", desk.text())) == 4
    desk.press("P")
    assert "Paused" in desk.text()
    assert "╭" not in desk.text()
    desk.press("u", "M", "Esc", "o", "Esc", "B")
    assert len(desk.moves) == 2
    desk = Desk(Game.numbered(1, Rules(1)))
    desk.press(*"1a")
    assert "No move is left" in desk.text()


def test_options_change_at_once_and_are_remembered():
    desk = Desk()
    desk.press(*"O148", "Esc")
    assert desk.text().isascii()
    assert (
        Desk().session.game.rules == desk.session.game.rules == Rules(variant="bakers", greedy=True)
    )


@pytest.mark.parametrize("variant", ["eight-off", "seahaven"])
def test_any_keys_leave_a_table_that_can_be_drawn(variant):
    desk, generator = Desk(Game.numbered(5, Rules(variant=variant))), random.Random(variant)
    keys = [*"1234567890abcdiurkmnvyNMBP/:O ", *["Enter", "Esc"] * 3, "Up", "Down", "Left", "Right"]
    for count in range(500):
        desk.slow = count % 3 == 0
        desk.press(generator.choice(keys))
        assert count % 10 or len(desk.text().splitlines()) == 24


@piloted
async def test_a_loaded_game_waits_to_be_stepped_through(tmp_path):
    game = Game(617)
    game.play_notation("1a 2b 3c")
    (tmp_path / "game.txt").write_text(export_game(game))
    async with playing(Game(1), live_verdict=False) as player:
        player.app.table._keyboard.paste(f"load {tmp_path / 'game.txt'}")
        await player.press("enter", "right")
        assert "Move 2 of 3: K♠ to cell b." in player.text
        await player.press("right", "right")
        assert "The loaded game stops after 3 moves" in player.text
