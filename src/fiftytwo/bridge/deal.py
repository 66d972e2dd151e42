"""All 52 cards in four hands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fiftytwo.arguments import checked, converted
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat, as_seat
from fiftytwo.cards import Deck
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.cards.deck import ALL_CARDS
from fiftytwo.errors import NotationError, quoted

_SEAT_HEADING = re.compile(r"^[ \t]*(north|east|south|west)\b", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """Four hands, indexed by seat and iterated clockwise from North.

    >>> deal = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
    >>> deal[Seat.WEST]
    Hand.parse('J.AK62.A862.AK72')
    """

    north: Hand
    east: Hand
    south: Hand
    west: Hand

    def __post_init__(self) -> None:
        if not type(self.north) is type(self.east) is type(self.south) is type(self.west) is Hand:
            for seat in ("north", "east", "south", "west"):
                object.__setattr__(
                    self, seat, converted(getattr(self, seat), Hand, f"Deal: {seat}")
                )
        if (self.north.bits | self.east.bits | self.south.bits | self.west.bits) + 1 != 1 << 52:
            cards = [card for hand in self for card in hand]
            missing = sorted(set(ALL_CARDS).difference(cards))
            raise NotationError(
                f"the deal has {spell_cards(repeated(cards))} more than once, "
                f"and lacks {spell_cards(missing)}"
            )

    @classmethod
    @checked
    def from_deck(cls, deck: Deck) -> "Deal":
        """Deal one card at a time clockwise, starting with North."""
        return cls(*map(Hand.of, deck.deal(4)))

    @classmethod
    @checked
    def parse(cls, text: str) -> "Deal":
        """Read PBN's form, from any seat, or four hands that each follow their seat's name."""
        before, *headed = _SEAT_HEADING.split(text)
        if len(headed) == 8 and not before.strip():
            typed = dict(zip(map(Seat.parse, headed[::2]), headed[1::2], strict=True))
        else:
            first, colon, hands = text.rpartition(":")
            start = Seat.parse(first) if colon else Seat.NORTH
            if len(hands.split()) != 4:
                raise NotationError(
                    f"a deal has four hands, but {quoted(text)} has {len(hands.split())}"
                )
            typed = {start.clockwise(place): hand for place, hand in enumerate(hands.split())}
        return cls(*(_hand_of(seat, typed) for seat in Seat))

    def __getitem__(self, seat: Seat | str) -> Hand:
        return (self.north, self.east, self.south, self.west)[as_seat(seat)]

    def __iter__(self) -> Iterator[Hand]:
        return iter((self.north, self.east, self.south, self.west))

    def __str__(self) -> str:
        return f"N:{self.north} {self.east} {self.south} {self.west}"

    def __repr__(self) -> str:
        return f"Deal.parse('{self}')"


def _hand_of(seat: Seat, typed: dict[Seat, str]) -> Hand:
    if seat not in typed:
        raise NotationError(f"the deal has no hand for {seat}")
    try:
        return Hand.parse(typed[seat].lstrip(" \t:"))
    except NotationError as error:
        raise NotationError(f"{seat}: {error}") from None
