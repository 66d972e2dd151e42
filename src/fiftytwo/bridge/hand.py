"""One player's thirteen cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from fiftytwo.arguments import checked, converted
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.holding import FULL_SUIT, Holding, spell_ranks
from fiftytwo.cards import Card, Suit
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.errors import NotationError, quoted


class Shape(NamedTuple):
    """The lengths of a hand's four suits."""

    spades: int
    hearts: int
    diamonds: int
    clubs: int

    @property
    def is_balanced(self) -> bool:
        """4-3-3-3, 4-4-3-2 or 5-3-3-2, in any order."""
        return min(self) >= 2 and self.count(2) <= 1

    def __str__(self) -> str:
        return "=".join(map(str, self))


@dataclass(frozen=True, slots=True, repr=False)
class Hand:
    """Thirteen cards, which behave as a set and iterate from the spade ace down.

    `bits` is four holdings of 13 bits each, with spades lowest and clubs highest.

    >>> hand = Hand.parse("♠KQJ ♥Q8642 ♦AJ10 ♣75")
    >>> hand, hand[Suit.DIAMONDS], str(hand.shape)
    (Hand.parse('KQJ.Q8642.AJT.75'), Holding.parse('AJT'), '3=5=3=2')
    """

    bits: int
    _sizes = range(13, 14)

    def __post_init__(self) -> None:
        if type(given := self.bits) is not int:
            bits = self.parse(given).bits if isinstance(given, str) else given
            object.__setattr__(self, "bits", converted(bits, int, "Hand: bits"))
        if not 0 <= self.bits < 1 << 52:
            raise NotationError(f"a hand has 52 bits, so {self.bits} is not one")
        if self.bits.bit_count() not in self._sizes:
            raise NotationError(
                f"a hand has {'13' if 13 in self._sizes else '1 to 12'} cards, "
                f"but {quoted(str(self))} has {self.bits.bit_count()}"
            )

    @classmethod
    @checked
    def of(cls, cards: Iterable[Card]) -> "Hand":
        cards = list(cards)
        if twice := repeated(cards):
            raise NotationError(f"the hand has {spell_cards(twice)} more than once")
        return cls(sum(map(card_bit, cards)))

    @classmethod
    @checked
    def from_holdings(cls, holdings: tuple[Holding, Holding, Holding, Holding]) -> "Hand":
        """From spades, hearts, diamonds and clubs, in that order."""
        return cls(sum(held.bits << 13 * suit for suit, held in zip(Suit, holdings, strict=True)))

    @classmethod
    @checked
    def parse(cls, text: str) -> "Hand":
        """Read `KQJ.Q8642.AJT.75`, `S KQJ H Q8642 ...`, a list of cards, and the like."""
        return cls.of(read_hand(text))

    @property
    def holdings(self) -> tuple[Holding, ...]:
        """Spades, hearts, diamonds and clubs."""
        return tuple(Holding(self.bits >> shift & FULL_SUIT) for shift in (0, 13, 26, 39))

    @property
    def shape(self) -> Shape:
        return Shape(*map(len, self.holdings))

    def __getitem__(self, suit: Suit | str) -> Holding:
        suit = suit if isinstance(suit, Suit) else converted(suit, Suit, "a hand's index")
        return Holding(self.bits >> 13 * cast(Suit, suit) & FULL_SUIT)

    def __contains__(self, card: object) -> bool:
        card = Card.parse(card) if isinstance(card, str) else card
        return isinstance(card, Card) and bool(self.bits & card_bit(card))

    def __iter__(self) -> Iterator[Card]:
        return (Card(rank, suit) for suit in Suit for rank in self[suit])

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __str__(self) -> str:
        return ".".join([spell_ranks(self.bits >> shift & FULL_SUIT) for shift in (0, 13, 26, 39)])

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse('{self}')"


class ShortHand(Hand):
    """What is left of a hand in an ending: 1 to 12 cards."""

    __slots__ = ()
    _sizes = range(1, 13)


def card_bit(card: Card) -> int:
    """The card's bit in `Hand.bits`."""
    return 1 << (13 * card.suit + card.rank - 2)
