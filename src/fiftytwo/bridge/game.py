"""The bridge hand generator: shuffle a new deck, deal it, and lay the hands out."""

from collections.abc import Iterator
from itertools import repeat

from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.points import shortness
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Deck, GlibcRandom, Shuffle, Suit


def games(seed: int, shuffle: Shuffle = Shuffle.FAIR) -> Iterator[Deal]:
    """The endless deals of `bridge game`."""
    generator = GlibcRandom(seed)
    return (Deal.from_deck(deck.shuffled(generator, shuffle)) for deck in repeat(Deck()))


def lay_out(deal: Deal) -> str:
    """Each seat's name, its suits a line each, and its `shortness` count."""
    blocks = []
    for seat, hand in zip(Seat, deal, strict=True):
        suits = (
            f"{suit.name.title():8}: {', '.join(rank.face for rank in hand[suit])}".rstrip()
            for suit in Suit
        )
        blocks.append("\n".join([str(seat), *suits, f"{shortness(hand)} points"]))
    return "\n\n".join(blocks)
