"""What is fixed before dealing starts: given cards, and given suit lengths."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fiftytwo.bridge.conditions import functions
from fiftytwo.bridge.conditions.tree import Node, all_of, binary, number
from fiftytwo.bridge.hand import card_bit
from fiftytwo.bridge.holding import FULL_SUIT
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Suit
from fiftytwo.errors import FiftyTwoError


@dataclass(frozen=True)
class Predeal:
    """Every try at a deal has these, so they cost no tries, and odds are given them."""

    cards: tuple[tuple[Seat, Card], ...] = ()
    lengths: tuple[tuple[Seat, Suit, int], ...] = ()

    def with_cards(self, seat: Seat, cards: Iterable[Card]) -> "Predeal":
        owners = {card: owner for owner, card in self.cards}
        for card in cards:
            if card in owners:
                raise FiftyTwoError(f"{card} is predealt twice: {owners[card]} already has it")
            owners[card] = seat
        if (held := list(owners.values()).count(seat)) > 13:
            raise FiftyTwoError(f"{seat} is predealt {held} cards, but a hand has 13")
        return replace(self, cards=tuple((owner, card) for card, owner in owners.items()))

    def with_length(self, seat: Seat, suit: Suit, length: int) -> "Predeal":
        if length > 13:
            raise FiftyTwoError(f"a suit has 13 cards, not {length}")
        return replace(self, lengths=tuple(dict.fromkeys([*self.lengths, (seat, suit, length)])))

    def elsewhere(self, seat: Seat) -> list[Card]:
        """The cards given to the other seats."""
        return [card for at, card in self.cards if at is not seat]

    @property
    def holdings(self) -> list[int]:
        """The given cards of each seat and suit, at 4 * seat + suit."""
        hands = [sum(card_bit(card) for at, card in self.cards if at is seat) for seat in Seat]
        return [hand >> 13 * suit & FULL_SUIT for hand in hands for suit in Suit]

    @property
    def condition(self) -> Node:
        return all_of(
            [functions.has_card([seat], card) for seat, card in self.cards]
            + [
                binary(functions.length([seat], suit), "==", number(length))
                for seat, suit, length in self.lengths
            ]
        )

    def describe(self, clause: int) -> str:
        """One of the condition's clauses, in words."""
        return [
            *(f"{seat} is predealt {card}" for seat, card in self.cards),
            *(f"{seat} is predealt {n} {suit.name.lower()}" for seat, suit, n in self.lengths),
        ][clause]
