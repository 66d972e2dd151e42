"""Reading a position as people type it."""

import re
import warnings
from collections import defaultdict

from fiftytwo.arguments import checked
from fiftytwo.cards import Card, Suit
from fiftytwo.cards.card import spell_cards
from fiftytwo.errors import FiftyTwoError, NotationError, Warn
from fiftytwo.files import StrPath, read_text
from fiftytwo.freecell.rules.deals import deal, dealt_position, typed_number
from fiftytwo.freecell.rules.moves import CELLS, check_cell_count
from fiftytwo.freecell.rules.position import RANKS, Position
from fiftytwo.freecell.rules.variants import FREECELL, VARIANTS, Variant
from fiftytwo.freecell.typed.lines import TypedLines, sort_lines
from fiftytwo.freecell.typed.orientation import (
    Orientation,
    arrange,
    choose_orientation,
    could_be_reached,
    in_dealing_order,
)


@checked
def parse_position(
    text: str,
    *,
    cells: int | None = None,
    relaxed: bool = False,
    variant: Variant | None = None,
    layout: str | None = None,
    warn: Warn = warnings.warn,
) -> Position:
    """Read the rows of the screen, a line for each column, a board as we or fc-solve print it, or
    the 52 cards in the order dealt.

    Cards that are nowhere are home. The game has its usual `cells` unless the text shows
    otherwise, and is FreeCell unless there is a `variant` or the text names one.
    `layout` is `"rows"` or `"columns"`, and is needed only where the text could be either.
    `warn` is told how the text was read if that is in doubt, or if no game could reach the result.

    >>> position = parse_position("Cells: K♠\\nColumn 1: kh, qs\\nColumn 2: KD KC")
    >>> print(*position.columns[0], position.foundations)
    KH QS (11, 12, 12, 12)
    """
    layout = layout and layout.strip().lower()
    if layout not in (None, *Orientation):
        raise FiftyTwoError(f"the layout is 'rows' or 'columns', not {layout!r}")
    variant = variant or _named_variant(text, warn)
    typed = sort_lines(text, variant)
    _check_cards(typed)
    lines = sum(bool(line.cards) for line in typed.lines)
    if layout != Orientation.COLUMNS and (dealt := in_dealing_order(typed)):
        if lines > 1:
            warn(f"the {lines} lines were read as one list of cards, dealt across the columns")
        if variant.dealt_cells and len(dealt) == 52:
            return dealt_position(dealt, cells, relaxed, variant)
        columns = [dealt[first :: variant.columns] for first in range(variant.columns)]
    else:
        orientation = Orientation(layout) if layout else choose_orientation(typed)
        if not could_be_reached(columns := arrange(typed, orientation), variant):
            warn(
                "no game could reach this position, which has more cards out of order in a column "
                f"than are dealt to it. Each line was read as a {orientation[:-1]}, which gives "
                f"columns of {', '.join(str(len(pile)) for pile in columns)} cards"
            )
    return Position(tuple(map(tuple, columns)), _cells(typed, cells), relaxed, variant)


@checked
def load_position(
    start: StrPath,
    *,
    cells: int | None = None,
    relaxed: bool = False,
    variant: Variant | None = None,
    layout: str | None = None,
    warn: Warn = warnings.warn,
) -> Position:
    """The deal that a number such as `617` stands for, or else the position typed in that file."""
    if isinstance(start, str) and (number := typed_number(start)) is not None:
        return deal(number, cells, relaxed=relaxed, variant=variant or FREECELL)
    text = read_text(start, warn)
    try:
        return parse_position(
            text, cells=cells, relaxed=relaxed, variant=variant, layout=layout, warn=warn
        )
    except NotationError as error:
        name = "standard input" if start == "-" else start
        raise NotationError(f"{name}: {error}", remedy=error.remedy) from error


def as_position(start: Position | int | str) -> Position:
    """A number is that deal, and other text is a typed position."""
    if isinstance(start, Position):
        return start
    number = start if isinstance(start, int) else typed_number(start)
    return parse_position(str(start)) if number is None else deal(number)


def _named_variant(text: str, warn: Warn) -> Variant:
    """Reading such a text as FreeCell would give a verdict on another game."""
    for variant in VARIANTS[1:]:
        name = "[ '’_-]?".join(variant.name.replace("-", ""))  # Baker's, Sea Haven, eight_off
        if re.search(rf"(?<![a-z]){name}(?![a-z])", text, re.IGNORECASE):
            warn(f"the text names {variant.title}, so that game's rules apply")
            return variant
    return FREECELL


def _check_cards(typed: TypedLines) -> None:
    """Name every repeated and missing card at once, since one slip usually makes one of each."""
    places: dict[Card, list[str]] = defaultdict(list)
    for entries in (typed.cells or [], *(line.entries for line in typed.lines)):
        for entry in entries:
            if entry.card:
                places[entry.card].append(f"on line {entry.line}")
    if not places and not any(typed.foundations.values()):
        raise NotationError("found no cards: type a line for each column, such as JD KD 2S 4C")

    missing: list[Card] = []
    presumed_home: list[Card] = []
    for suit in Suit:
        ladder = [Card(rank, suit) for rank in RANKS]
        height = typed.foundations.get(suit)
        if height is None:
            height = next((i for i, card in enumerate(ladder) if card in places), len(ladder))
            presumed_home += ladder[:height]
        else:
            for card in ladder[:height]:
                places[card].append(f"home on line {typed.foundations_line}")
        missing += [card for card in ladder[height:] if card not in places]

    faults = [f"{card} is {_twice(where)}" for card, where in places.items() if len(where) > 1]
    if len(faults) > 8:
        faults[8:] = [f"{len(faults) - 8} more cards are repeated"]
    if missing:
        faults.append(f"{spell_cards(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    elif faults and presumed_home:
        faults.append(f"missing or home: {spell_cards(presumed_home)}")
    if faults:
        raise NotationError("; ".join(faults))


def _twice(places: list[str]) -> str:
    different = list(dict.fromkeys(places))
    return " and ".join(different[:4]) if len(different) > 1 else f"repeated {places[0]}"


def _cells(typed: TypedLines, count: int | None) -> tuple[Card | None, ...]:
    slots = [entry.card for entry in typed.cells or []]
    if count is None:
        count = min(
            len(slots) if typed.every_cell_drawn else max(len(slots), typed.variant.cells),
            len(CELLS),
        )
    check_cell_count(count)
    if any(slots[count:]):
        slots = [card for card in slots if card]
    if typed.cells and any(slots[count:]):
        raise NotationError(
            f"line {typed.cells[0].line}: the cells hold {spell_cards(filter(None, slots))}, "
            f"but this game has {count or 'no'} cell{'s' * (count != 1)}"
        )
    return (*slots, *[None] * count)[:count]
