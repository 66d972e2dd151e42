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
    Command("board", "", "draw the board again"),
    Command("find", "/", "point out a card, a rank or a suit", "CARD"),
    Command("mark", "M", "bookmark this position", "NAME"),
    Command("back", "B", "go to the latest bookmark, or to another", "NAME"),
    Command("marks", "", "list the bookmarks"),
    Command("pause", "P", "stop the clock"),
    Command("play", "", "make moves in standard notation: 3a 32 7h", "MOVES"),
    Command("shuffle", "m", "deal the columns' cards again (assisted)"),
    Command("finish", "", "send every card home, once nothing else is left"),
    Command("new", "n", "give up for another deal: 617, hard, seahaven", "DEAL"),
    Command("next", "N", "give up for the deal with the next number"),
    Command("daily", "", "give up for the deal that everyone has today", "VARIANT"),
    Command("resume", "", "go back to the last game, or to one that stats lists", "GAME"),
    Command("verdict", "v", "whether the game can still be won"),
    Command("hint", "h", "the next move of a short win (assisted)"),
    Command("rewind", "z", "go back to the last winnable position (assisted)"),
    Command("watch", "w", "step through a solution (assisted)"),
    Command("load", "", "step through the moves in a file (assisted)", "FILE"),
    Command("compare", "=", "your moves beside the solver's (assisted until won)"),
    Command("export", "x", "the game in standard notation", "FILE"),
    Command("stats", "y", "wins, streaks and bests"),
    Command("settings", "O", "the options that are remembered"),
    Command("set", "", "change one: set autoplay greedy", "NAME VALUE"),
    Command("rules", "l", "the rules of this game"),
    Command("help", "?", "this list"),
    Command("quit", "q", "save and leave"),
)

_OTHER_NAMES = {
    "help": "? keys",
    "quit": "q exit",
    "undo": "u",
    "redo": "r",
    "new": "deal",
    "board": "show draw look print",
    "mark": "bookmark",
    "marks": "bookmarks",
    "settings": "options",
    "load": "replay",
    "stats": "statistics",
}
WORDS = {
    word: command
    for command in COMMANDS
    for word in (command.name, *_OTHER_NAMES.get(command.name, "").split())
}
# `ah` is a card, and so are `ah 3` and `ace of hearts`; `hlep` was meant for a command.
_LIKE_A_MOVE = re.compile(
    r"[^a-z]|(?:[tjqka][shdc♠♥♦♣♤♡♢♧]|[shdc](?:10|[2-9tjqka])|(?:spade|heart|diamond|club)s?|"
    r"ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)(?![a-z])",
    re.IGNORECASE,
)
_NOTATION = re.compile(r"(?:10|[1-9a-gi])(?:10|[1-9a-i])(?:v[1-9a-d])?", re.IGNORECASE)
_A_CARD_TOO = re.compile(r"(?:(?:10|[2-9a])[hdc]|[dc](?:10|[2-9a]))(?:[\s,]+10)?", re.IGNORECASE)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


def read_command(line: str, *, in_notation: bool = False) -> tuple[str, str]:
    """The name and the argument of a typed command. A move is `move`, and notation is `play`.

    `2h` is a card, unless the player is `in_notation`. `2H` always is.
    """
    line = line.strip("\ufeff \t\r\n")
    word, argument = [*line.split(maxsplit=1), "", ""][:2]
    if command := WORDS.get(word.lower()):
        if argument and not command.argument:
            raise FiftyTwoError(f"{command.name} takes nothing after it, not {quoted(argument)}")
        return command.name, argument
    words = line.replace(",", " ").split()
    is_card = _A_CARD_TOO.fullmatch(line) and not (in_notation and word.islower() and not argument)
    if words and all(map(_NOTATION.fullmatch, words)) and not is_card:
        return "play", line
    if _LIKE_A_MOVE.match(word):
        return "move", line
    advice = suggestion(word, (command.name for command in COMMANDS)) or "; help lists them"
    raise FiftyTwoError(f"{quoted(word)} is not a card or a command{advice}")
