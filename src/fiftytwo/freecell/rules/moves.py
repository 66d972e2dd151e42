"""The places on a FreeCell table, and a move from one to another."""

from dataclasses import dataclass

from fiftytwo.arguments import checked, converted
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

COLUMNS = tuple("12345678")
ALL_COLUMNS = (*COLUMNS, "9", "10")  # Seahaven Towers has ten
CELLS = tuple("abcdefgi")  # there is no cell h, which would read as home
HOME = "h"

USUAL_CELLS = 4


class IllegalMoveError(FiftyTwoError):
    """A move that the rules forbid. The message names the rule."""


def check_cell_count(cells: int) -> None:
    if not 0 <= cells <= len(CELLS):
        raise FiftyTwoError(f"a game has 0 to {len(CELLS)} cells, not {cells}")


@checked
def place_name(place: str) -> str:
    """`column 5`, `cell a` or `home`."""
    if place == HOME:
        return "home"
    return f"column {place}" if place in ALL_COLUMNS else f"cell {place}"


@dataclass(frozen=True, slots=True)
class Move:
    """A card, with any run that lies on it, going from one place to another.

    Places are `"1"` to `"8"` for columns (to `"10"` in Seahaven Towers), `"a"` to `"g"` then `"i"`
    for cells, and `"h"` for home. `auto` marks a move that auto-play makes by itself.

    >>> print(Move(Card.parse("7H"), "2", "5"))
    7H to column 5
    """

    card: Card
    source: str
    target: str
    auto: bool = False

    def __post_init__(self) -> None:
        if type(self.card) is not Card or type(self.auto) is not bool:
            object.__setattr__(self, "card", converted(self.card, Card, "Move: card"))
            object.__setattr__(self, "auto", converted(self.auto, bool, "Move: auto"))
        for end in ("source", "target"):
            if type(place := getattr(self, end)) is int:  # a column's number
                object.__setattr__(self, end, place := str(place))
            if place not in ALL_COLUMNS and place not in CELLS and place != HOME:
                raise NotationError(
                    f"{quoted(str(place))} is not a place: columns are '1' to '8', "
                    "cells are 'a' to 'g' and 'i', and home is 'h'"
                )

    def to_json(self) -> dict[str, str | bool]:
        return {"card": str(self.card), "from": self.source, "to": self.target, "auto": self.auto}

    def __str__(self) -> str:
        if self.target == HOME:
            return f"{self.card} home"
        return f"{self.card} to {place_name(self.target)}"
