"""A game as the text in its row, and back."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import Any

from fiftytwo.cards import Card, parse_cards
from fiftytwo.cards.card import spell_cards
from fiftytwo.freecell.play.finishing import home_move
from fiftytwo.freecell.play.game import Game, Turn
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.rules.variants import VARIANTS, Variant

_SHUFFLE = "shuffle "
_CAREFUL = " careful"  # greedy auto-play held back after this move


def spell_variant(variant: Variant) -> str:
    """Its name, or all its fields if it is a program's own."""
    return variant.name if variant in VARIANTS else json.dumps(astuple(variant))


def read_rules(row: Mapping[str, Any]) -> Rules:
    name = row["variant"]
    known = next((variant for variant in VARIANTS if variant.name == name), None)
    variant = known or (Variant(*json.loads(name)) if name.startswith("[") else Variant.parse(name))
    return Rules(
        int(row["cells"]), bool(row["relaxed"]), bool(row["autoplay"]), variant, bool(row["greedy"])
    )


def spell_turns(turns: Iterable[Turn], rules: Rules) -> str:
    return "\n".join(_spell_turn(turn, rules) for turn in turns)


def _spell_turn(turn: Turn, rules: Rules) -> str:
    if move := turn.move:
        was_careful = rules.greedy and home_move(turn.after) is not None
        return f"{move.card} {move.source} {move.target}{_CAREFUL * was_careful}"
    return _SHUFFLE + spell_position(turn.made)


def spell_bookmarks(game: Game) -> str:
    return json.dumps({name: spell_turns(way, game.rules) for name, way in game.bookmarks.items()})


def spell_position(position: Position) -> str:
    cells = " ".join(str(card or "-") for card in position.cells)
    return "/".join([cells, *map(spell_cards, position.columns)])


def _read_position(text: str, rules: Rules) -> Position:
    cells, *columns = text.split("/")
    return Position(
        tuple(tuple(parse_cards(column)) for column in columns),
        tuple(None if word == "-" else Card.parse(word) for word in cells.split()),
        rules.relaxed,
        rules.variant,
    )


def read_game(row: Mapping[str, Any]) -> Game:
    """Replayed through the rules, with its undo, its redo and its bookmarks."""
    rules = read_rules(row)
    start = _read_position(row["start"], rules)

    def replayed(turns: str) -> Game:
        game = Game(start, autoplay=rules.autoplay, number=row["deal"], greedy=rules.greedy)
        for line in turns.splitlines():
            if line.startswith(_SHUFFLE):
                game.redeal(_read_position(line.removeprefix(_SHUFFLE), rules))
            else:
                card, source, target = line.removesuffix(_CAREFUL).split()
                game.play(Move(Card.parse(card), source, target), careful=line.endswith(_CAREFUL))
        return game

    game = replayed(row["turns"])
    if row["played"] != len(game.turns):
        game.go_back(row["played"])
    game.bookmarks = {
        name: replayed(turns).turns for name, turns in json.loads(row["bookmarks"]).items()
    }
    game.assisted, game.seconds = bool(row["assisted"]), float(row["seconds"])
    game.hints = int(row["hints"])
    return game
