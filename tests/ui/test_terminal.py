"""The installed command on a real pseudo-terminal."""

import re

import pexpect
import pytest

from fiftytwo.freecell import SavedGames
from tests.jobs.clusters import wait_until
from tests.support import FIFTYTWO, WINDOWS, needs_posix
from tests.terminal import spawn


@pytest.fixture
def terminal():
    children = []

    def start(*arguments, **variables):
        environment = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **variables}
        children.append(spawn(FIFTYTWO, ["freecell", "play", *arguments], env=environment))
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def test_a_game_killed_in_the_middle_comes_back_with_its_undo_history(terminal):
    game = terminal("617")
    game.expect("Winnable")
    assert WINDOWS or ("48;5;22" in game.before and "48;2;" not in game.before)
    game.send("1a2b3cu")
    game.expect("Took back K♣")
    game.kill(9)
    game.wait()

    game = terminal()
    game.expect("You left deal 617")
    game.send("yu")
    game.expect("Took back K♠ to cell b")
    game.send("rr")
    game.expect("Made K♣ to cell c again")
    game.send("q")
    game.expect(pexpect.EOF)
    assert game.wait() == 0
    assert SavedGames().load(1).move_count == 3


@needs_posix("hang-up")
def test_closing_the_terminal_ends_the_game_and_keeps_it(terminal):
    game = terminal("617")
    game.expect("Winnable")
    game.send("1a2bu")
    game.expect("Took back")
    game.ptyproc.fileobj.close()
    wait_until(lambda: not game.isalive(), 60)
    assert SavedGames().load(1).move_count == 1


@needs_posix("C locale")
def test_no_color_in_an_ascii_locale_and_ctrl_c(terminal):
    game = terminal("617", NO_COLOR="1", LC_ALL="C")
    game.expect("Winnable")
    drawn = game.before
    game.send("\x03")
    game.expect(pexpect.EOF)
    assert game.wait() == 130
    assert "Traceback" not in game.before
    assert drawn.isascii()
    codes = {code for codes in re.findall(r"\x1b\[([\d;]*)m", drawn) for code in codes.split(";")}
    assert codes <= {"0", "1", "7", "39", "49"}
    assert re.search(r"\x1b\[1;7[\d;]*m7D", drawn)


def test_ctrl_c_in_the_line_game_keeps_the_game(terminal):
    game = terminal("617", "--plain")
    game.expect("> ")
    game.sendline("JD")
    game.expect(r"\[JD\].*> ")
    game.sendintr()
    game.expect(pexpect.EOF)
    assert game.wait() == 130
    assert "Traceback" not in game.before
    assert SavedGames().load(1).move_count == 1


def test_words_typed_on_the_full_screen_are_words(terminal):
    game = terminal("617")
    game.expect("Winnable")
    game.send("1a2bundo\r")
    game.expect("Took back K♠")
    game.send("qh\rhint\r")
    game.expect("Hint:|no way to win")
    game.sendintr()
    game.expect(pexpect.EOF)
    assert [(each.outcome, each.moves) for each in SavedGames().records()] == [("unfinished", 2)]
