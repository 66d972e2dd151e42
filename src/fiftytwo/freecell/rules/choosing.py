"""From what a player types or points at to the move that they mean."""

import re

from fiftytwo.arguments import checked
from fiftytwo.cards import Card
from fiftytwo.cards.card import CARD_PATTERN, strip_invisible
from fiftytwo.errors import NotationError, quoted
from fiftytwo.freecell.rules.moves import (
    ALL_COLUMNS,
    CELLS,
    HOME,
    IllegalMoveError,
    Move,
    place_name,
)
from fiftytwo.freecell.rules.position import Position

ANY_CELL = "cell"

_TYPED_MOVE = re.compile(
    rf"(?P<card>{CARD_PATTERN})(?: and \w+ more)?(?:(?:[\s,]+|(?=\d))(?:to\s+)?(?P<target>.+))?",
    re.IGNORECASE,
)
NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_NO_PILE = "0"
_TARGET_WORDS = {"home": HOME, "foundation": HOME, "cell": ANY_CELL, "freecell": ANY_CELL}


def parse_move(position: Position, text: str) -> Move:
    """The legal move that `7H`, `7H 3`, `7H cell` or `7H home` stands for.

    A card alone, or with pile 0, goes home if it can, else to a cell.
    """
    typed = _TYPED_MOVE.fullmatch(strip_invisible(text).strip())
    if not typed:
        raise NotationError(
            f"{quoted(text)} is not a move: type a card and where it goes, "
            "such as 7H 3, 7H cell or 7H home"
        )
    card = Card.parse(typed["card"])
    source = position.place_of(card)
    target = _read_target(position, typed["target"]) if typed["target"] else None
    position.lift(card, source)
    if target is None:
        fits_home = card == position.needed(card.suit)
        if source in CELLS or fits_home:
            target = HOME
        elif position.free_cells or len(position.lift(card, source)) > 1:
            target = ANY_CELL
        else:
            raise IllegalMoveError(
                f"{card} cannot go home before {position.needed(card.suit)}, and no cell is free"
            )
    return _checked(position, card, source, target)


def _read_target(position: Position, text: str) -> str | None:
    words = " ".join(text.lower().split())
    place = re.sub(r"^(?:column|col|pile) ?(?=\d)|^cell (?=[a-gi]$)", "", words)
    if place == _NO_PILE:
        return None
    if place in (*position.column_names, *CELLS, HOME):
        return place
    if target := _TARGET_WORDS.get(words.replace(" ", "")):
        return target
    last = len(position.columns)
    raise NotationError(
        f"{quoted(text)} is not a place: use a column from 1 to {last}, cell or home"
    )


def _checked(position: Position, card: Card, source: str, target: str) -> Move:
    if target == ANY_CELL:
        if source in CELLS:
            raise IllegalMoveError(f"{card} is already in {place_name(source)}")
        if not position.free_cells and len(position.lift(card, source)) == 1:
            raise IllegalMoveError(f"no cell is free for {card}: a cell holds one card")
        target = (*position.free_cells, CELLS[0])[0]
    position.check(move := Move(card, source, target))
    return move


@checked
def move_between(position: Position, source: str, target: str, card: Card | None = None) -> Move:
    """The legal move from one place to another, or to `ANY_CELL`.

    A column takes the part of the source's run that fits it. An empty column takes the run from
    `card` down, or without a `card` as much as may move.
    """
    run = position.run_at(source)
    if not run:
        raise IllegalMoveError(f"{place_name(source)} is empty")
    if target in ALL_COLUMNS and (pile := position.pile(target)):
        # Failing a fit, blame the card of the right rank, whose refusal is the most telling.
        rank = pile[-1].rank.ace_low - 1
        card = next((each for each in run if each.rank.ace_low == rank), card)
    elif target in ALL_COLUMNS and not card:
        # Where only a king will do, a part of the run is no use.
        limit = (
            len(run) if position.variant.kings_only else position.run_limit(to_empty_column=True)
        )
        card = run[-limit:][0]
    return _checked(position, card or run[-1], source, target)


@checked
def moves_from(position: Position, source: str, card: Card | None = None) -> list[Move]:
    """Each move that `move_between` allows, the most obvious first."""
    if not position.run_at(source):
        return []
    taken = [column for column in position.column_names if position.pile(column)]
    cells = () if source in CELLS else position.free_cells
    alone = len(position.run_at(source)) == 1 or card == position.run_at(source)[-1]
    spare = (*cells, *position.empty_columns) if alone else (*position.empty_columns, *cells)
    moves = []
    for target in (HOME, *taken, *spare):
        try:
            moves.append(move_between(position, source, target, card))
        except IllegalMoveError:
            continue
    return moves


def describe_move(position: Position, move: Move) -> str:
    """`7H to column 5`, or for a run `7H and two more to column 5`."""
    more = len(position.lift(move.card, move.source)) - 1
    if not more:
        return str(move)
    return f"{move.card} and {NUMBERS.split()[more - 1]} more to {place_name(move.target)}"
