"""The numbered deals of Microsoft FreeCell and FreeCell Pro."""

import re

from fiftytwo.arguments import checked
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import FiftyTwoError, counted, quoted
from fiftytwo.freecell.rules.moves import check_cell_count
from fiftytwo.freecell.rules.position import RANKS, Position
from fiftytwo.freecell.rules.variants import FREECELL, Variant

MAX_DEAL = 2**33 - 1

_DECK = tuple(Card(rank, suit) for rank in RANKS for suit in reversed(Suit))


def check_deal_number(number: int) -> None:
    if number in (-1, -2):
        raise FiftyTwoError(
            f"deal {number} is one of Windows FreeCell's two jokes, laid out by hand so that it "
            f"cannot be won. The shuffled deals are 1 to {MAX_DEAL}, and 11982 cannot be won either"
        )
    if not 1 <= number <= MAX_DEAL:
        raise FiftyTwoError(f"deals are numbered 1 to {MAX_DEAL}, not {number}")


@checked
def deal(
    number: int, cells: int | None = None, *, relaxed: bool = False, variant: Variant = FREECELL
) -> Position:
    """The opening position of a numbered deal, before any auto-play.

    Every variant deals the same cards in the same order, and has its usual number of `cells`.

    >>> print(*(column[0] for column in deal(617).columns))
    7D AD 5C 3S 5S 8C 2D AH
    """
    check_deal_number(number)
    deck, dealt = list(_DECK[-4 * variant.ranks :]), []
    state = number
    while deck:
        state = (state * 214013 + 2531011) % 2**32
        place = _draw(number, state >> 16) % len(deck)
        deck[place], deck[-1] = deck[-1], deck[place]
        dealt.append(deck.pop())
    return dealt_position(dealt, cells, relaxed, variant)


def dealt_position(
    dealt: list[Card], cells: int | None, relaxed: bool, variant: Variant
) -> Position:
    """The cards dealt across the columns, and the last of them to the cells."""
    cells = variant.cells if cells is None else cells
    slots = dealt_cells(variant, cells)
    across = len(dealt) - len(slots)
    held = dict(zip(slots, dealt[across:], strict=True))
    columns = tuple(
        tuple(dealt[first : across : variant.columns]) for first in range(variant.columns)
    )
    return Position(columns, tuple(map(held.get, range(cells))), relaxed, variant)


def dealt_cells(variant: Variant, cells: int) -> tuple[int, ...]:
    """The cells that take the last cards of a deal. They close up in a game with too few."""
    check_cell_count(cells)
    if cells < (count := len(variant.dealt_cells)):
        raise FiftyTwoError(
            f"{variant.title} deals {counted(count, 'card')} to the cells, "
            f"so it cannot be played with {counted(cells, 'cell')}"
        )
    fits = all(slot < cells for slot in variant.dealt_cells)
    return variant.dealt_cells if fits else tuple(range(count))


def _draw(number: int, bits: int) -> int:
    """FreeCell Pro gets deals beyond Microsoft's by reading the same 16 bits in two more ways."""
    if number < 2**31:
        return bits & 0x7FFF
    return bits | 0x8000 if number < 2**32 else bits + 1


@checked
def typed_number(text: str) -> int | None:
    """The number that `617`, `#617`, `1,000,000` or Windows's `-1` spells, if the text is one."""
    if joke := re.fullmatch(r"#?[-−]([12])", text.strip()):
        return -int(joke[1])
    if not re.fullmatch(r"#?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_][0-9]{3}){1,9})", text.strip()):
        return None
    return int(re.sub(r"\D", "", text))


def read_number(text: str, kind: str) -> int:
    if (number := typed_number(text)) is None:
        raise FiftyTwoError(f"{quoted(text)} is not the number of a {kind}")
    return number
