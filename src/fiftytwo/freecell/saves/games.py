"""Saved games, with their whole history."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from fiftytwo.arguments import checked
from fiftytwo.files import StrPath
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.saves import spelling
from fiftytwo.freecell.saves.database import Database, SavedGamesError, default_path
from fiftytwo.freecell.saves.schema import LATER_COLUMNS
from fiftytwo.freecell.saves.settings import Settings, read_settings

_INSERT = """
INSERT INTO games
    (deal, cells, relaxed, autoplay, variant, greedy, start, turns, played, moves, seconds,
    assisted, hints, bookmarks, outcome, updated)
VALUES
    (:deal, :cells, :relaxed, :autoplay, :variant, :greedy, :start, :turns, :played, :moves,
    :seconds, :assisted, :hints, :bookmarks, :outcome, :updated)
"""
# The row changes only if its turns are as we left them; otherwise another window has played on in
# it. A window that only looks on takes away neither the time, the hints nor the bookmarks of one
# that is used. A game that has ended keeps its date, and so its place in a streak.
_UPDATE = """
UPDATE games SET turns = :turns, played = :played, moves = :moves,
    seconds = max(seconds, :seconds), assisted = assisted OR :assisted, hints = max(hints, :hints),
    bookmarks = CASE WHEN :bookmarks = :old_bookmarks THEN bookmarks ELSE :bookmarks END,
    updated = CASE WHEN outcome = :outcome AND outcome != 'unfinished' THEN updated
        ELSE :updated END,
    outcome = :outcome
WHERE id = :id AND turns = :old_turns AND played = :old_played
"""
_REMEMBER = "INSERT OR REPLACE INTO settings VALUES "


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
    hints: int = 0

    def to_json(self) -> dict[str, Any]:
        updated = self.updated.isoformat(timespec="seconds")
        return vars(self) | {"rules": self.rules.to_json(), "updated": updated}


class _Row(NamedTuple):
    id: int
    turns: str
    played: int
    bookmarks: str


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
        turns = spelling.spell_turns(game.turns + game.undone, game.rules)
        played, bookmarks = len(game.turns), spelling.spell_bookmarks(game)
        unwon = Outcome.GIVEN_UP if given_up else Outcome.UNFINISHED
        values: dict[str, object] = {
            "deal": game.number,
            "cells": game.rules.cells,
            "relaxed": game.rules.relaxed,
            "autoplay": game.rules.autoplay,
            "variant": spelling.spell_variant(game.rules.variant),
            "greedy": game.rules.greedy,
            "start": spelling.spell_position(game.start),
            "turns": turns,
            "played": played,
            "moves": game.move_count,
            "seconds": game.seconds,
            "assisted": game.assisted,
            "hints": game.hints,
            "bookmarks": bookmarks,
            "outcome": (Outcome.WON if game.is_won else unwon).value,
            "updated": time.time(),
        }
        if row := self._rows.get(game):
            values |= {"id": row.id, "old_turns": row.turns, "old_played": row.played}
            changed, _ = self._database.write(_UPDATE, values | {"old_bookmarks": row.bookmarks})
            if changed or (row.turns, row.played) == (turns, played):
                self._rows[game] = _Row(row.id, turns, played, bookmarks)
                return row.id
        _, new_id = self._database.write(_INSERT, values)
        self._rows[game] = _Row(new_id, turns, played, bookmarks)
        return new_id

    @checked
    def load(self, game_id: int) -> Game:
        """A saved game, replayed through the rules, with its undo and redo."""
        # As text, an id too large for SQLite's integers simply matches nothing.
        rows = self._database.read("SELECT * FROM games WHERE id = ?", str(game_id))
        if not rows:
            raise SavedGamesError(f"there is no saved game {game_id}")
        with self._blamed(row := LATER_COLUMNS | rows[0]):
            game = spelling.read_game(row)
        self._rows[game] = _Row(row["id"], row["turns"], row["played"], row["bookmarks"])
        return game

    @checked
    def id_of(self, game: Game) -> int | None:
        """The id that a game was last saved or loaded under."""
        return self._rows[game].id if game in self._rows else None

    def records(self) -> list[Record]:
        """Every saved game in brief, the most recently played last."""
        records = []
        for row in self._database.read("SELECT * FROM games ORDER BY updated, id"):
            with self._blamed(row):
                records.append(_record(LATER_COLUMNS | row))
        return records

    def settings(self) -> Settings:
        """The settings that are remembered, and the usual ones for the rest."""
        rows = self._database.read("SELECT name, value FROM settings", since=2)
        return read_settings({row["name"]: row["value"] for row in rows})

    @checked
    def remember(self, settings: Settings, before: Settings | None = None) -> None:
        """Keep settings. Those that were the same `before` stay as another window has set them."""
        old = before.to_json() if before else {}
        words = {name: word for name, word in settings.to_json().items() if word != old.get(name)}
        if words:
            rows = ", ".join(f"('{name}', :{name})" for name in words)
            self._database.write(_REMEMBER + rows, words)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _blamed(self, row: Mapping[str, Any]) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, AttributeError, OverflowError, OSError) as error:
            raise SavedGamesError(
                f"game {row['id']} in {self.path} is damaged ({error}) and is left as it is"
            ) from error


def _record(row: Mapping[str, Any]) -> Record:
    return Record(
        row["id"],
        row["deal"],
        spelling.read_rules(row),
        Outcome(row["outcome"]),
        int(row["moves"]),
        float(row["seconds"]),
        bool(row["assisted"]),
        datetime.fromtimestamp(row["updated"]).astimezone(),
        int(row["hints"]),
    )
