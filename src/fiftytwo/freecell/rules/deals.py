"""The numbered deals of Microsoft FreeCell and FreeCell Pro."""

import re

from fiftytwo.arguments import checked
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.freecell.rules.moves import COLUMNS, USUAL_CELLS, check_cell_count
from fiftytwo.freecell.rules.position import RANKS, Position

MAX_DEAL = 2**33 - 1

_DECK = tuple(Card(rank, suit) for rank in RANKS for suit in reversed(Suit))


def check_deal_number(number: int) -> None:
    if not 1 <= number <= MAX_DEAL:
        raise FiftyTwoError(f"deals are numbered 1 to {MAX_DEAL}, not {number}")


@checked
def deal(number: int, cells: int = USUAL_CELLS, *, relaxed: bool = False) -> Position:
    """The opening position of a numbered deal, before any auto-play.

    >>> print(*(column[0] for column in deal(617).columns))
    7D AD 5C 3S 5S 8C 2D AH
    """
    check_deal_number(number)
    check_cell_count(cells)
    deck, dealt = list(_DECK), []
    state = number
    while deck:
        state = (state * 214013 + 2531011) % 2**32
        place = _draw(number, state >> 16) % len(deck)
        deck[place], deck[-1] = deck[-1], deck[place]
        dealt.append(deck.pop())
    columns = tuple(tuple(dealt[first :: len(COLUMNS)]) for first in range(len(COLUMNS)))
    return Position(columns, (None,) * cells, relaxed)


def _draw(number: int, bits: int) -> int:
    """FreeCell Pro gets deals beyond Microsoft's by reading the same 16 bits in two more ways."""
    if number < 2**31:
        return bits & 0x7FFF
    return bits | 0x8000 if number < 2**32 else bits + 1


@checked
def typed_number(text: str) -> int | None:
    """The number that `617`, `#617` or `1,000,000` spells, if the text is one."""
    if not re.fullmatch(r"#?(?:[0-9]{1,30}|[0-9]{1,3}(?:[,_][0-9]{3}){1,9})", text.strip()):
        return None
    return int(re.sub(r"\D", "", text))


def read_number(text: str, kind: str) -> int:
    if (number := typed_number(text)) is None:
        raise FiftyTwoError(f"{quoted(text)} is not the number of a {kind}")
    return number
