"""A deck, and the two ways to shuffle it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from fiftytwo.arguments import checked
from fiftytwo.cards.card import Card, Rank, Suit, parse_cards, repeated, spell_cards
from fiftytwo.cards.generator import Generator
from fiftytwo.errors import FiftyTwoError, NotationError

T = TypeVar("T")

ALL_CARDS = tuple(Card(rank, suit) for suit in reversed(Suit) for rank in Rank)


class Shuffle(StrEnum):
    """Each card in turn is exchanged with a random one. The methods differ in which."""

    FAIR = "fair"  # with itself or a later card: every order is equally likely
    NAIVE = "naive"  # with any card: 52**52 paths cannot divide evenly among 52! orders


@checked
def shuffled(items: Iterable[T], generator: Generator, method: Shuffle = Shuffle.FAIR) -> list[T]:
    """The items in a new order."""
    fair = method is Shuffle.FAIR
    order = list(items)
    for place in range(len(order)):
        first = place if fair else 0
        other = first + generator.randrange(len(order) - first)
        order[place], order[other] = order[other], order[place]
    return order


@checked
@dataclass(frozen=True, slots=True, repr=False)
class Deck:
    """The 52 cards in some order, top card first. A new deck runs from 2C to AS."""

    cards: tuple[Card, ...] = ALL_CARDS

    def __post_init__(self) -> None:
        if twice := repeated(self.cards):
            raise NotationError(f"the deck has {spell_cards(twice)} more than once")
        if missing := set(ALL_CARDS).difference(self.cards):
            raise NotationError(f"the deck lacks {spell_cards(sorted(missing))}")

    @classmethod
    @checked
    def parse(cls, text: str) -> "Deck":
        return cls(tuple(parse_cards(text)))

    @checked
    def shuffled(self, generator: Generator, method: Shuffle = Shuffle.FAIR) -> "Deck":
        return Deck(tuple(shuffled(self.cards, generator, method)))

    @checked
    def deal(self, players: int, cards: int | None = None) -> list[tuple[Card, ...]]:
        """Deal one card at a time round the table: `cards` each, or as many as go round."""
        if not 1 <= players <= len(self):
            raise FiftyTwoError(f"a deck serves 1 to {len(self)} players, not {players}")
        most = len(self) // players
        each = most if cards is None else cards
        if not 1 <= each <= most:
            raise FiftyTwoError(
                f"cannot deal {each} cards each: a table of {players} can have 1 to {most}"
            )
        return [self.cards[player : players * each : players] for player in range(players)]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, place: int) -> Card:
        return self.cards[place]

    def __str__(self) -> str:
        return spell_cards(self.cards)

    def __repr__(self) -> str:
        return f"Deck.parse('{self}')"
