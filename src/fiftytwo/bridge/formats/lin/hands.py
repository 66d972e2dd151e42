"""The cards that `md` lays out: a deal, part of one, or a change to the one on the table."""

import re
from contextlib import suppress
from typing import NamedTuple

from fiftytwo.bridge.board import PartialDeal
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import deal_with, read_cards_of
from fiftytwo.bridge.salvage import Salvage
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

# The order of hands and names. A dealer's digit is its place here, from 1.
SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
LEFT_OUT = "hands that are not whole are left out"
_PACK = (1 << 52) - 1
_THREE_HANDS = 39

Held = tuple[int, ...]  # each seat's cards as bits, from North
NO_CARDS: Held = (0, 0, 0, 0)


class Layout(NamedTuple):
    digit: str = ""
    held: Held = NO_CARDS
    fault: str = ""
    is_vague: bool = False  # it has a fault, but was never meant to name every card

    @classmethod
    def parse(cls, text: str) -> "Layout":
        text = "".join(text.split())
        digit, rest = (text[0], text[1:]) if text[:1].isdigit() else ("", text)
        hands = rest.rstrip(",").split(",")
        if text.endswith("…"):
            return cls(fault="the text is cut off within the deal")
        faults = [f"the dealer must be 1, 2, 3 or 4, not {digit}"] if digit not in "01234" else []
        if len(hands) > 4:
            faults.append(f"a deal has four hands, but {quoted(rest)} has {len(hands)}")
        held = [0] * 4
        for seat, hand in zip(SEATS, hands, strict=False):
            try:
                held[seat] = 0 if hand == "0" else read_cards_of(seat, hand)
            except NotationError as error:
                faults.append(str(error))
                with suppress(NotationError):
                    held[seat] = read_cards_of(seat, re.sub("[xX]", "", hand))
        if not faults:
            return cls(digit, tuple(held))
        is_vague = "x" in rest.lower() or len(re.findall("(?i)[2-9TJQKA]", rest)) < _THREE_HANDS
        return cls(digit * (digit in "01234"), tuple(held), faults[0], is_vague)

    @property
    def dealer(self) -> Seat | None:
        return SEATS[int(self.digit) - 1] if self.digit.strip("0") else None

    def amends(self, held: Held) -> bool:
        """Some writers put 0 for the dealer of a new deal, which has little of the old one."""
        return _count(self.held) < _THREE_HANDS or self.reveals(held) or not any(held)

    def reveals(self, held: Held) -> bool:
        """Whether it shows more of a deal, and moves none of the cards already seen."""
        kept = all(old & ~new == 0 for old, new in zip(held, self.held, strict=True))
        return kept and any(held) and not whole(held)

    def laid_over(self, held: Held) -> Held:
        named = _union(self.held)
        return tuple(old & ~named | new for old, new in zip(held, self.held, strict=True))


def whole(held: Held) -> Held | None:
    """All 52 cards, if only one hand lacks any and they are exactly those left."""
    left = _PACK & ~_union(held)
    short = [seat for seat, bits in enumerate(held) if bits.bit_count() != 13]
    if len(short) > 1 or _count(held) + left.bit_count() != 52:
        return None
    return tuple(bits | left * (seat in short) for seat, bits in enumerate(held))


def deal_shown(held: Held, is_diagram: bool, salvage: Salvage) -> Deal | PartialDeal | None:
    """A lesson's diagram may show any cards at all, of which the whole hands are kept."""
    try:
        return deal_with(held) if any(held) else None
    except FiftyTwoError as error:
        if full := whole(held):
            salvage.flaw("deal", error, "that hand is given the cards that are left")
            return deal_with(full)
        if not is_diagram:
            raise
        salvage.flaw("deal", error, LEFT_OUT)
    return whole_hands(held)


def whole_hands(held: Held) -> Deal | PartialDeal | None:
    """Of hands that share a card, as a lesson's examples may, the first is kept."""
    hands = [0] * 4
    for seat in SEATS:
        if held[seat].bit_count() == 13 and not held[seat] & sum(hands):
            hands[seat] = held[seat]
    return deal_with(hands) if any(hands) else None


def is_meant_whole(held: Held, in_lesson: bool) -> bool:
    """Whether cards that make no deal are a slip, and not a diagram of some of them."""
    count = _count(held)
    if not in_lesson:
        return count >= _THREE_HANDS - 1
    longest = max(bits.bit_count() for bits in held)
    return count >= _THREE_HANDS and (longest > 13 or count > _union(held).bit_count())


def _union(held: Held) -> int:
    return held[0] | held[1] | held[2] | held[3]


def _count(held: Held) -> int:
    return sum(map(int.bit_count, held))
