"""Dealing any game to named players."""

from collections.abc import Sequence

from fiftytwo.arguments import checked
from fiftytwo.cards.card import Card
from fiftytwo.cards.deck import Deck, Shuffle
from fiftytwo.cards.generator import GlibcRandom


@checked
def deal_to_players(
    players: str | Sequence[str],
    seed: int,
    cards: int | None = None,
    shuffle: Shuffle = Shuffle.FAIR,
) -> list[tuple[str, list[Card]]]:
    """Shuffle a new deck and deal round the table. Gives each name with its sorted cards.

    >>> [(name, len(cards)) for name, cards in deal_to_players(["Ann", "Bo", "Cy"], seed=7)]
    [('Ann', 17), ('Bo', 17), ('Cy', 17)]
    """
    if isinstance(players, str) and len(names := players.replace(",", " ").split()) > 1:
        players = names
    hands = Deck().shuffled(GlibcRandom(seed), shuffle).deal(len(players), cards)
    return [(name, sorted(hand)) for name, hand in zip(players, hands, strict=True)]
