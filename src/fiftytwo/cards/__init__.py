"""Cards, decks, shuffles, and dealing any game to named players."""

from fiftytwo.cards.card import Card, Rank, Suit, parse_cards, spell_cards
from fiftytwo.cards.deck import Deck, Shuffle, shuffled
from fiftytwo.cards.generator import Generator, GlibcRandom
from fiftytwo.cards.table import deal_to_players

__all__ = [
    "Card",
    "Deck",
    "Generator",
    "GlibcRandom",
    "Rank",
    "Shuffle",
    "Suit",
    "deal_to_players",
    "parse_cards",
    "shuffled",
    "spell_cards",
]
