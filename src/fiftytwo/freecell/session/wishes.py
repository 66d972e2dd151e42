"""What a player means by the words after `new` and `find`."""

import re
from contextlib import suppress
from typing import NamedTuple

from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.errors import FiftyTwoError, counted, quoted, suggestion
from fiftytwo.freecell.play.picking import Difficulty
from fiftytwo.freecell.rules.deals import typed_number
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, HOME, place_name
from fiftytwo.freecell.rules.position import FOUNDATION_ORDER, RANKS, Position
from fiftytwo.freecell.rules.variants import VARIANTS, Variant
from fiftytwo.freecell.typed.respelling import RANK_WORDS, abbreviated

DAILY, NEXT = "daily", "next"

_DEAL_WORDS: dict[str, str] = {DAILY: DAILY, "today": DAILY, NEXT: NEXT, "random": ""}
_DEAL_WORDS |= {level.value: level for level in Difficulty}


class Wish(NamedTuple):
    """The deal is a number, a difficulty, `DAILY`, `NEXT`, or nothing for any."""

    variant: Variant | None
    deal: int | str


def read_wish(text: str) -> Wish:
    """A variant, a deal, or both in either order: `617`, `hard`, `eight off daily`."""
    words = text.split()
    readings = [(words, []), ([], words), (words[:-1], words[-1:]), (words[1:], words[:1])]
    for names, deals in readings:
        if (deal := _deal(" ".join(deals))) is not None:
            with suppress(FiftyTwoError):
                return Wish(Variant.parse(" ".join(names)) if names else None, deal)
    known = [*_DEAL_WORDS, *(variant.name for variant in VARIANTS)]
    raise FiftyTwoError(
        f"{quoted(text)} is not the number of a deal, a variant, easy, medium, hard, daily or next"
        f"{suggestion(text, known)}"
    )


def _deal(word: str) -> int | str | None:
    number = typed_number(word)
    return _DEAL_WORDS.get(word.lower() or "random") if number is None else number


def cards_wanted(position: Position, text: str) -> tuple[Card, ...]:
    """Cards, ranks or suits: `7H`, `queens`, `hearts`. With no text, those that go home next."""
    if not text.strip():
        return tuple(filter(None, map(position.needed, FOUNDATION_ORDER)))
    words = abbreviated(text).replace(",", " ").split()
    return tuple(dict.fromkeys(card for word in words for card in _cards(word)))


def _cards(word: str) -> list[Card]:
    with suppress(FiftyTwoError):
        return [Card.parse(word)]
    with suppress(FiftyTwoError):
        return [Card(rank, Suit.parse(word)) for rank in RANKS]
    with suppress(FiftyTwoError):
        name = re.sub("(?<=six)es$|s$", "", word.lower())
        return [Card(Rank.parse(RANK_WORDS.get(name, name)), suit) for suit in FOUNDATION_ORDER]
    raise FiftyTwoError(f"{quoted(word)} is not a card, a rank or a suit, such as 7H, 7 or hearts")


def whereabouts(position: Position, cards: tuple[Card, ...]) -> str:
    """`7H is in column 3, under 2 cards.` Several cards are told more briefly."""
    told: list[str] = []
    for card in cards:
        place = position.place_of(card)
        where = "home" if place == HOME else f"in {place_name(place)}"
        if place in ALL_COLUMNS and (covers := position.pile(place)[::-1].index(card)):
            where += f", under {counted(covers, 'card')}" * (len(cards) <= len(Suit))
        told.append(f"{card} {'is ' * (not told)}{where}")
    return "; ".join(told) + "."
