"""Positions for tests, written in a few words."""

from functools import cache

from fiftytwo.cards import Card, parse_cards
from fiftytwo.cards.deck import ALL_CARDS
from fiftytwo.freecell import Coach, Game, Move, Position, Rules


def table(*columns, cells="- - - -", relaxed=False):
    """These columns and cells. Cards that could not be home lie under column 8, kings deepest."""
    piles = [parse_cards(column) for column in columns] + [[]] * (8 - len(columns))
    held = [None if word == "-" else Card.parse(word) for word in cells.split()]
    shown = {card for pile in [*piles, held] for card in pile if card}
    rest = [
        card
        for card in ALL_CARDS
        if card not in shown
        and any(s.suit == card.suit and s.rank.ace_low < card.rank.ace_low for s in shown)
    ]
    piles[7] = sorted(rest, key=lambda card: -card.rank.ace_low) + piles[7]
    return Position(piles, held, relaxed)


def alternating(first, second):
    """A run from king to ace in two suits."""
    return " ".join(rank + (first, second)[i % 2] for i, rank in enumerate("KQJT98765432A"))


def move(text):
    card, source, target = text.split()
    return Move(Card.parse(card), source, target)


# Deal 617 is lost by the third of these moves.
LOSING_MOVES = ["JD", "KS", "KC", "QH"]


def losing_game():
    game = Game.numbered(617)
    for typed in LOSING_MOVES:
        game.play(typed)
    return game


@cache
def winning_turns(number, rules=Rules()):  # noqa: B008
    return Coach().demonstrate(Game.numbered(number, rules).position, autoplay=rules.autoplay).turns
