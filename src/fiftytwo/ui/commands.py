"""The commands of FreeCell, with their words in the line game and their keys on the screen."""

import re
from typing import NamedTuple

from fiftytwo.errors import FiftyTwoError, quoted, suggestion

CONGRATULATIONS = "Congrats! You win!"


class Command(NamedTuple):
    name: str
    key: str
    summary: str
    argument: str = ""

    @property
    def usage(self) -> str:
        return f"{self.name} [{self.argument}]" if self.argument else self.name


COMMANDS = (
    Command("undo", "u", "take back a move, with its auto-play"),
    Command("redo", "r", "make it again"),
    Command("restart", "o", "start this deal over"),
    Command("new", "n", "give up this game for a random or a numbered deal", "NUMBER"),
    Command("resume", "", "go back to the last game, or to one that stats lists", "GAME"),
    Command("shuffle", "m", "deal the columns' cards again (assisted)"),
    Command("finish", "", "send every card home, once nothing else is left to do"),
    Command("verdict", "v", "whether the game can still be won"),
    Command("hint", "h", "the next move of a short win (assisted)"),
    Command("rewind", "z", "go back to the last winnable position (assisted)"),
    Command("watch", "w", "step through a solution (assisted)"),
    Command("compare", "=", "your moves beside the solver's (assisted until you have won)"),
    Command("export", "x", "the game in standard notation", "FILE"),
    Command("stats", "y", "wins, streaks and bests"),
    Command("rules", "l", "the rules of FreeCell"),
    Command("help", "?", "this list"),
    Command("quit", "q", "save and leave"),
)

_BY_WORD = {command.name: command for command in COMMANDS}
_BY_WORD |= {
    word: _BY_WORD[name]
    for word, name in {
        "?": "help",
        "keys": "help",
        "q": "quit",
        "exit": "quit",
        "u": "undo",
        "r": "redo",
        "deal": "new",
    }.items()
}
# `ah` is a card, and so is `ah 3`; `hlep` was meant for a command.
_LIKE_A_MOVE = re.compile(
    r"[^a-z]|(?:[tjqka][shdc♠♥♦♣♤♡♢♧]|[shdc](?:10|[2-9tjqka]))(?![a-z])", re.IGNORECASE
)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


def read_command(line: str) -> tuple[str, str]:
    """The name and the argument of a typed command. A move is the command `move`."""
    word, argument = [*line.strip("\ufeff \t\r\n").split(maxsplit=1), "", ""][:2]
    if command := _BY_WORD.get(word.lower()):
        if argument and not command.argument:
            raise FiftyTwoError(f"{command.name} takes nothing after it, not {quoted(argument)}")
        return command.name, argument
    if _LIKE_A_MOVE.match(word):
        return "move", line.strip()
    advice = suggestion(word, (command.name for command in COMMANDS)) or "; help lists them"
    raise FiftyTwoError(f"{quoted(word)} is not a card or a command{advice}")
