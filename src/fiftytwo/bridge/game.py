"""The bridge hand generator: shuffle a new deck, and deal it."""

from collections.abc import Iterator
from itertools import repeat

from fiftytwo.arguments import checked
from fiftytwo.bridge.deal import Deal
from fiftytwo.cards import Deck, GlibcRandom, Shuffle


@checked
def games(seed: int, shuffle: Shuffle = Shuffle.FAIR) -> Iterator[Deal]:
    """The endless deals of `bridge game`."""
    generator = GlibcRandom(seed)
    return (Deal.from_deck(deck.shuffled(generator, shuffle)) for deck in repeat(Deck()))
