"""FreeCell's positions and games as the pages' scripts draw them, and as the pages ask for them."""

import re
from collections.abc import Iterable
from itertools import accumulate

from fiftytwo import freecell
from fiftytwo.cards import Card, Rank
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.web.asked import Asked, Json

_ACE_TO_KING = sorted(Rank, key=lambda rank: rank.ace_low)
_GAP = "--"
# The settings that a new game is dealt by. Each limits those after it.
DEALING = ("variant", "cells", "relaxed", "autoplay", "difficulty")


def piles(position: "freecell.Position") -> dict[str, list[str]]:
    """The cards in each place. A foundation is named by its suit."""
    table = {place: list(map(str, position.pile(place))) for place in position.places}
    return table | {
        str(suit): [f"{rank}{suit}" for rank in _ACE_TO_KING[: position.foundations[suit]]]
        for suit in freecell.FOUNDATION_ORDER
    }


def target_of(move: "freecell.Move") -> str:
    return str(move.card.suit) if move.target == freecell.HOME else move.target


def choices(position: "freecell.Position") -> dict[str, list[str]]:
    """Each card that can be picked up, and where it may go."""
    found: dict[str, list[str]] = {
        str(card): [] for place in position.places for card in position.run_at(place)
    }
    for move in position.legal_moves():
        found[str(move.card)].append(target_of(move))
    return found


def steps(turns: "Iterable[freecell.Turn]") -> list[Json]:
    """The table after each move, and after each card that auto-play then sends home."""
    return [
        piles(position)
        for turn in turns
        for position in accumulate(turn.auto, freecell.Position.play, initial=turn.made)
    ]


def solution(game: "freecell.Game") -> Json:
    """A game to be watched."""
    turns = [
        {"text": str(turn), "card": turn.move and str(turn.move.card), "steps": steps([turn])}
        for turn in game.turns
    ]
    return {"start": piles(game.opening.after), "turns": turns, "won": game.is_won}


def rules_fields(rules: "freecell.Rules") -> dict[str, str]:
    """As a form spells them, in the words of the settings."""
    return {
        "variant": rules.variant.name,
        "cells": str(rules.cells),
        "relaxed": "on" * rules.relaxed,
        "autoplay": "greedy" if rules.greedy else "safe" if rules.autoplay else "off",
    }


def unusual_fields(rules: "freecell.Rules") -> dict[str, str]:
    """Those that an address must give."""
    fields, usual = rules_fields(rules), rules_fields(freecell.Rules(variant=rules.variant))
    usual["variant"] = freecell.FREECELL.name
    return {name: word for name, word in fields.items() if word != usual[name]}


def asked_settings(asked: Asked) -> "freecell.Settings":
    """What is not asked for is as usual, so that a link deals the same game for everyone."""
    settings = freecell.Settings()
    for name in filter(asked.has, DEALING):
        settings = settings.changed(name, asked.text(name))
    return settings


def spelt(position: "freecell.Position") -> str:
    """A position for an address: `1.7DTD_a.KS`."""
    filled = ((place, position.pile(place)) for place in position.places)
    return "_".join(f"{place}.{''.join(map(str, pile))}" for place, pile in filled if pile)


def asked_position(asked: Asked) -> "freecell.Position":
    """The position that the field `cards` spells."""
    model = freecell.Game.numbered(1, asked_settings(asked).rules).start
    table: dict[str, tuple[Card, ...]] = dict.fromkeys(model.places, ())
    for part in asked.text("cards").split("_"):
        place, _, text = part.partition(".")
        names = re.findall("..?", text)
        if place not in table or table[place] or (place in freecell.CELLS and len(names) > 1):
            raise FiftyTwoError(f"{quoted(part)} is not a place of this game with its cards")
        if _GAP in names:
            raise FiftyTwoError(f"{freecell.place_name(place)} has a gap")
        table[place] = tuple(map(Card.parse, names))
    columns = tuple(table.pop(place) for place in model.column_names)
    cells = tuple(pile[0] if pile else None for pile in table.values())
    return freecell.Position(columns, cells, model.relaxed, model.variant)
