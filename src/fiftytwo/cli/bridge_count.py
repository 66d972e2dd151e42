"""`fiftytwo bridge count`: one hand by every method."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from fiftytwo.bridge import Hand, points
from fiftytwo.cards import Card, Suit
from fiftytwo.cli.console import can_print
from fiftytwo.cli.options import Json
from fiftytwo.files import read_text


def count(
    words: Annotated[
        list[str],
        typer.Argument(metavar="HAND", help="As people type it, or - for standard input."),
    ],
    as_json: Json = False,
) -> None:
    """Count a hand by every method, suit by suit.

    Example: fiftytwo bridge count KQJ.Q8642.AJT.75
    """
    hand = Hand.parse(read_text("-") if words == ["-"] else " ".join(words))
    if not as_json:
        print("\n".join([*_table(hand), *_discounts(hand)]))
        return
    counts = points.COUNTS.items()
    document = {
        "hand": str(hand),
        **{name: method(hand) for name, method in counts},
        "suits": {
            suit.letter: {name: method(hand[suit]) for name, method in counts} for suit in Suit
        },
        "unprotected": [str(card) for card in _unprotected(hand)],
    }
    print(json.dumps(document))


# A hand with a spade void starts with a hyphen, and is not an option.
count.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]


def _table(hand: Hand) -> Iterator[str]:
    methods = points.COUNTS.values()
    symbols = "♠♥♦♣" if can_print("♠") else "SHDC"
    rows: dict[str, list[int | None]] = {
        f"{symbols[suit]} {str(hand[suit]) or '-'}": [method(hand[suit]) for method in methods]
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
