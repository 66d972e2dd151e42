"""Saved games, with their whole history."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from fiftytwo.arguments import checked
from fiftytwo.cards import Card, parse_cards
from fiftytwo.cards.card import spell_cards
from fiftytwo.files import StrPath
from fiftytwo.freecell.play.game import Game, Rules, Turn
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.saves.database import Database, SavedGamesError, default_path

_SHUFFLE = "shuffle "

_INSERT = """
INSERT INTO games
    (deal, cells, relaxed, autoplay, start, turns, played, moves, seconds, assisted, outcome,
    updated)
VALUES
    (:deal, :cells, :relaxed, :autoplay, :start, :turns, :played, :moves, :seconds, :assisted,
    :outcome, :updated)
"""
# The row changes only if it is as we left it; otherwise another window has played on in it.
_UPDATE = """
UPDATE games SET turns = :turns, played = :played, moves = :moves, seconds = :seconds,
    assisted = assisted OR :assisted, outcome = :outcome, updated = :updated
WHERE id = :id AND turns = :old_turns AND played = :old_played
"""


class Outcome(StrEnum):
    """How a saved game stands."""

    UNFINISHED = "unfinished"
    WON = "won"
    GIVEN_UP = "given up"


@dataclass(frozen=True)
class Record:
    """A saved game in brief. `deal` is `None` for a typed position."""

    id: int
    deal: int | None
    rules: Rules
    outcome: Outcome
    moves: int
    seconds: float
    assisted: bool
    updated: datetime


class _Row(NamedTuple):
    id: int
    turns: str
    played: int


class SavedGames:
    """The games in a database: by default the user's own, under `FIFTYTWO_HOME` if that is set.

    Every failure is a `SavedGamesError`, and leaves the file as it was.
    """

    @checked
    def __init__(self, path: StrPath | None = None) -> None:
        self.path = Path(path) if path else default_path()
        self._database = Database(self.path)
        self._rows: WeakKeyDictionary[Game, _Row] = WeakKeyDictionary()

    @checked
    def save(self, game: Game, *, given_up: bool = False) -> int:
        """Write the game as it stands, and give its id.

        If someone else has played on in the same saved game, this one goes on under a new id.
        """
        turns, played = _spell_turns(game), len(game.turns)
        unwon = Outcome.GIVEN_UP if given_up else Outcome.UNFINISHED
        values: dict[str, object] = {
            "deal": game.number,
            "cells": game.rules.cells,
            "relaxed": game.rules.relaxed,
            "autoplay": game.rules.autoplay,
            "start": _spell_position(game.start),
            "turns": turns,
            "played": played,
            "moves": game.move_count,
            "seconds": game.seconds,
            "assisted": game.assisted,
            "outcome": (Outcome.WON if game.is_won else unwon).value,
            "updated": time.time(),
        }
        if row := self._rows.get(game):
            values |= {"id": row.id, "old_turns": row.turns, "old_played": row.played}
            changed = self._database.write(_UPDATE, values).rowcount
            if changed or (row.turns, row.played) == (turns, played):
                self._rows[game] = _Row(row.id, turns, played)
                return row.id
        new_id = self._database.write(_INSERT, values).lastrowid or 0
        self._rows[game] = _Row(new_id, turns, played)
        return new_id

    @checked
    def load(self, game_id: int) -> Game:
        """A saved game, replayed through the rules, with its undo and redo."""
        # As text, an id too large for SQLite's integers simply matches nothing.
        rows = self._database.read("SELECT * FROM games WHERE id = ?", str(game_id))
        if not rows:
            raise SavedGamesError(f"there is no saved game {game_id}")
        with self._blamed(row := rows[0]):
            game = _replay(row)
        self._rows[game] = _Row(row["id"], row["turns"], row["played"])
        return game

    @checked
    def id_of(self, game: Game) -> int | None:
        """The id that a game was last saved or loaded under."""
        return self._rows[game].id if game in self._rows else None

    def records(self) -> list[Record]:
        """Every saved game in brief, the most recently played last."""
        records = []
        for row in self._database.read(
            "SELECT id, deal, cells, relaxed, autoplay, outcome, moves, seconds, assisted, updated "
            "FROM games ORDER BY updated, id"
        ):
            with self._blamed(row):
                records.append(_record(row))
        return records

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _blamed(self, row: Any) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, AttributeError, OverflowError, OSError) as error:
            raise SavedGamesError(
                f"game {row['id']} in {self.path} is damaged ({error}) and is left as it is"
            ) from error


def _record(row: Any) -> Record:
    return Record(
        row["id"],
        row["deal"],
        Rules(int(row["cells"]), bool(row["relaxed"]), bool(row["autoplay"])),
        Outcome(row["outcome"]),
        int(row["moves"]),
        float(row["seconds"]),
        bool(row["assisted"]),
        datetime.fromtimestamp(row["updated"]).astimezone(),
    )


def _replay(row: Any) -> Game:
    record = _record(row)
    start = _read_position(row["start"], record.rules.relaxed)
    game = Game(start, autoplay=record.rules.autoplay, number=record.deal)
    for line in row["turns"].splitlines():
        if line.startswith(_SHUFFLE):
            game.redeal(_read_position(line.removeprefix(_SHUFFLE), record.rules.relaxed))
        else:
            card, source, target = line.split()
            game.play(Move(Card.parse(card), source, target))
    if row["played"] != len(game.turns):
        game.go_back(row["played"])
    game.assisted, game.seconds = record.assisted, record.seconds
    return game


def _spell_turns(game: Game) -> str:
    return "\n".join(map(_spell_turn, game.turns + game.undone))


def _spell_turn(turn: Turn) -> str:
    if move := turn.move:
        return f"{move.card} {move.source} {move.target}"
    return _SHUFFLE + _spell_position(turn.made)


def _spell_position(position: Position) -> str:
    cells = " ".join(str(card or "-") for card in position.cells)
    return "/".join([cells, *map(spell_cards, position.columns)])


def _read_position(text: str, relaxed: bool) -> Position:
    cells, *columns = text.split("/")
    return Position(
        tuple(tuple(parse_cards(column)) for column in columns),
        tuple(None if word == "-" else Card.parse(word) for word in cells.split()),
        relaxed,
    )
