"""What hands are worth, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge import points
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards.card import LETTERS, Card, Suit


@checked
def game_text(deal: Deal) -> str:
    """Each seat's name, its suits a line each, and its `shortness` count."""
    blocks = []
    for seat, hand in zip(Seat, deal, strict=True):
        suits = (
            f"{suit.name.title():8}: {', '.join(rank.face for rank in hand[suit])}".rstrip()
            for suit in Suit
        )
        blocks.append("\n".join([str(seat), *suits, f"{points.shortness(hand)} points"]))
    return "\n\n".join(blocks)


@checked
def points_text(hand: Hand, count: PointCount) -> str:
    """What a hand is worth by one count, such as `13 points`."""
    if count in (points.controls, points.losers):
        return f"{count(hand)} {count.name}"
    if count is points.cccc:
        return f"{count(hand) / 100:.2f} points"
    if count is points.total:
        high, short = points.hcp(hand), points.distribution(hand)
        return f"{count(hand)} points: {high} high-card + {short} distribution"
    return f"{count(hand)} points"


@checked
def count_text(hand: Hand, *, symbols: bool = True) -> str:
    """The hand by every count, suit by suit, and why any honour is not protected."""
    text = "\n".join([*_table(hand), *_discounts(hand)])
    return text if symbols else text.translate(LETTERS)


@checked
def count_json(hand: Hand) -> dict[str, Any]:
    """The same for programs."""
    counts = points.COUNTS.items()
    return {
        "hand": str(hand),
        **{name: method(hand) for name, method in counts},
        "suits": {
            suit.letter: {name: method(hand[suit]) for name, method in counts} for suit in Suit
        },
        "unprotected": [str(card) for card in _unprotected(hand)],
    }


def _table(hand: Hand) -> Iterator[str]:
    methods = points.COUNTS.values()
    rows: dict[str, list[int | None]] = {
        f"{suit.symbol} {str(hand[suit]) or '-'}": [method(hand[suit]) for method in methods]
        for suit in Suit
    }
    rows["shape"] = [method.of_shape(hand.shape) if method.of_shape else None for method in methods]
    rows["hand"] = [method(hand) for method in methods]
    width = max(map(len, rows))
    yield " " * width + "".join(f"  {method.name:>5}" for method in methods)
    for label, values in rows.items():
        cells = (
            _cell(value, method).rjust(max(5, len(method.name)) + 2)
            for value, method in zip(values, methods, strict=True)
        )
        yield label.ljust(width) + "".join(cells)


def _cell(value: int | None, method: points.PointCount) -> str:
    return "" if value is None else f"{value / 100:.2f}" if method is points.cccc else str(value)


def _unprotected(hand: Hand) -> list[Card]:
    return [Card(rank, suit) for suit in Suit for rank in points.unprotected(hand[suit])]


def _discounts(hand: Hand) -> Iterator[str]:
    if cards := _unprotected(hand):
        yield "\nNot counted as protected:"
    for card in cards:
        needed, suit = points.GUARDS_NEEDED[card.rank], card.suit.name.lower()
        others = len(hand[card.suit]) - 1
        yield (
            f"  {card} (-{points.HONOUR_POINTS[card.rank]}): the {card.rank.name.lower()} needs "
            f"{needed} other {suit if needed > 1 else suit[:-1]}, and has {others}"
        )
