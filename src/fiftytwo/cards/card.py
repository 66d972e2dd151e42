"""Suits, ranks and cards, and the ways in which people spell them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import total_ordering

from fiftytwo.arguments import checked, converted
from fiftytwo.errors import NotationError, quoted

# Pattern pieces for readers of larger notations; compile them with re.IGNORECASE.
RANK_PATTERN = "(?:10|[2-9TJQKA])"
SUIT_PATTERN = "[SHDC♠♥♦♣♤♡♢♧]"
CARD_PATTERN = f"(?:{RANK_PATTERN}{SUIT_PATTERN}|{SUIT_PATTERN}{RANK_PATTERN})"

LETTERS = str.maketrans("♠♥♦♣", "SHDC")  # for where the symbols cannot be shown

_RANK_LETTERS = "23456789TJQKA"


def strip_invisible(text: str) -> str:
    """Drop the marks that ride along with pasted text, such as the one that colours a ♥."""
    return re.sub("[\ufe0e\ufe0f\ufeff\u200b\u200e\u200f]", "", text)


class Suit(IntEnum):
    """A suit. Its value is its place in a hand diagram and in arrays, not its bidding rank."""

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @classmethod
    @checked
    def parse(cls, text: str) -> "Suit":
        """Read a letter, a symbol or a name: `H`, `♥`, `heart` or `Hearts`."""
        suit = _SUITS.get(strip_invisible(text).strip().upper())
        if suit is None:
            raise NotationError(f"{quoted(text)} is not a suit: use S, H, D or C")
        return suit

    @property
    def letter(self) -> str:
        return "SHDC"[self]

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)

    def __str__(self) -> str:
        return self.letter

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


class Rank(IntEnum):
    """A rank, with the ace high."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    _words = staticmethod(re.compile(r"10|[^\s,]").findall)

    @classmethod
    @checked
    def parse(cls, text: str) -> "Rank":
        """Read `2` to `10`, `T`, `J`, `Q`, `K` or `A`, in either case."""
        rank = _RANKS.get(text.strip().upper())
        if rank is None:
            raise NotationError(f"{quoted(text)} is not a rank: use 2 to 10, T, J, Q, K or A")
        return rank

    @property
    def letter(self) -> str:
        """One character; ten is `T`."""
        return _RANK_LETTERS[self - 2]

    @property
    def face(self) -> str:
        """As printed on the card; ten is `10`."""
        return "10" if self is Rank.TEN else self.letter

    @property
    def ace_low(self) -> int:
        """1 for an ace up to 13 for a king."""
        return 1 if self is Rank.ACE else self.value

    def __str__(self) -> str:
        return self.letter

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


_SUITS = {
    spelling: suit
    for suit in Suit
    for spelling in (suit.letter, suit.symbol, "♤♡♢♧"[suit], suit.name, suit.name[:-1])
}
_RANKS = {spelling: rank for rank in Rank for spelling in (rank.letter, rank.face)}


@total_ordering
@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """One of the 52 cards. Cards sort as in a new deck: clubs to spades, two to ace.

    >>> Card.parse("10h") == Card.parse("H10") == Card(Rank.TEN, Suit.HEARTS)
    True
    """

    rank: Rank
    suit: Suit
    _words = re.compile(r"[^\s,]+").findall

    def __post_init__(self) -> None:
        if not (isinstance(self.rank, Rank) and isinstance(self.suit, Suit)):
            object.__setattr__(self, "rank", converted(self.rank, Rank, "Card: rank"))
            object.__setattr__(self, "suit", converted(self.suit, Suit, "Card: suit"))

    @classmethod
    @checked
    def parse(cls, text: str) -> "Card":
        """Read a rank and a suit in either order and either case: `TH`, `10h`, `H10`, `♥T`."""
        spelling = strip_invisible(text).strip().upper()
        for rank, suit in ((spelling[:-1], spelling[-1:]), (spelling[1:], spelling[:1])):
            if rank in _RANKS and suit in _SUITS:
                return cls(_RANKS[rank], _SUITS[suit])
        raise NotationError(
            f"{quoted(text)} is not a card: write a rank (2 to 10, T, J, Q, K, A) "
            "and a suit (S, H, D, C), such as 7H"
        )

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (-self.suit, self.rank) < (-other.suit, other.rank)

    def __str__(self) -> str:
        return self.rank.letter + self.suit.letter

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


@checked
def parse_cards(text: str) -> list[Card]:
    """Read cards separated by blanks or commas."""
    return [Card.parse(word) for word in Card._words(text)]


@checked
def spell_cards(cards: Iterable[Card]) -> str:
    """The reverse of `parse_cards`."""
    return " ".join(map(str, cards))


def repeated(cards: Iterable[Card]) -> list[Card]:
    """The cards that occur more than once."""
    return [card for card, times in Counter(cards).items() if times > 1]
