"""The files that a player names after `export` and `load`."""

import os
from pathlib import Path

from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import atomic_write, read_text
from fiftytwo.freecell.play.export import export_game
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.play.replaying import read_game


def write_game(game: Game, name: str) -> None:
    target = _path(name, "write")
    try:
        if target.is_file():
            raise FiftyTwoError(f"cannot write {name}: it already exists")
        with atomic_write(target) as file:
            file.write(f"{export_game(game)}\n".encode())
    except OSError as error:
        raise FiftyTwoError(f"cannot write {name}: {error.strerror}") from error


def load_game(name: str, start: Game) -> Game:
    if name in ("", "-"):
        raise FiftyTwoError("load takes a file of moves, such as load game.txt")
    text = read_text(_path(name, "read"), warn=lambda _: None)  # moves are ASCII in any encoding
    try:
        return read_game(text, start)
    except FiftyTwoError as error:
        raise FiftyTwoError(f"{name}: {error}") from error


def _path(name: str, action: str) -> Path:
    if not name.isprintable():
        raise FiftyTwoError(f"cannot {action} {quoted(name)}: it is not a file's name")
    if name[0] == name[-1] in "'\"":  # as a terminal pastes a file that is dragged to it
        name = name[1:-1]
    return Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own raises for a stray ~)
