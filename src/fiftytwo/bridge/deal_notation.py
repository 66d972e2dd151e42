"""Hands, deals, numbers and tags' values as files spell them.

Stricter than `Hand.parse`, which would invent cards for `x`, and many times faster.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from fiftytwo.bridge.board import PartialDeal, deal_of
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.holding import Holding, read_ranks
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import UNKNOWN
from fiftytwo.cards import Suit
from fiftytwo.errors import NotationError, quoted

_SUIT_LETTER = re.compile("([SHDC♠♥♦♣])", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def read_deal(text: str) -> Deal | PartialDeal:
    """A seat, a colon, and four hands clockwise from that seat."""
    first, colon, rest = text.partition(":")
    if not colon:
        raise NotationError(f"the deal {quoted(text)} does not start with a seat, as in N:")
    hands = rest.split()
    if len(hands) != 4:
        raise NotationError(f"a deal has four hands, but {quoted(text)} has {len(hands)}")
    return read_hands(hands, Seat.parse(first))


def read_hands(hands: Iterable[str], first: Seat = Seat.NORTH) -> Deal | PartialDeal:
    """Up to four hands, clockwise from a seat."""
    seated: list[Hand | None] = [None] * 4
    for place, text in enumerate(hands):
        try:
            seated[(first + place) % 4] = _read_hand(text.strip())
        except NotationError as error:
            raise NotationError(f"{first.clockwise(place)}: {error}") from None
    return deal_of(seated)


def _read_hand(text: str) -> Hand | None:
    """`AK54.JT2.QT5.J95` or `SAK54HJT2DQT5CJ95`; None for a hand that is not given."""
    if text in UNKNOWN:
        return None
    if _SUIT_LETTER.search(text):
        before, *pieces = _SUIT_LETTER.split(text.replace(".", ""))
        if before:
            raise NotationError(f"{quoted(before)} has no suit in {quoted(text)}")
        holdings = [""] * 4
        for letter, ranks in zip(pieces[::2], pieces[1::2], strict=True):
            holdings[Suit.parse(letter)] += ranks
    else:
        holdings = text.split(".")
        if len(holdings) == 5 and "" in holdings:  # a surplus dot
            del holdings[4 - holdings[::-1].index("")]
        if len(holdings) != 4:
            raise NotationError(f"a hand has four suits, but {quoted(text)} has {len(holdings)}")
    spades, hearts, diamonds, clubs = map(_holding_bits, holdings)
    bits = spades | hearts << 13 | diamonds << 26 | clubs << 39
    return Hand(bits) if bits else None


@lru_cache(maxsize=1 << 14)
def _holding_bits(ranks: str) -> int:
    if "x" in ranks.lower():
        raise NotationError(f"{quoted(ranks)} has an x, but a file must name every card")
    return Holding.of(read_ranks(ranks)).bits


def read_number(text: str, what: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,18}(\.0+)?\s*", text):
        raise NotationError(f"{quoted(text)} is not {what}")
    return int(text.partition(".")[0])


def one_line(text: str) -> str:
    """The text with a blank for each line break or control character."""
    return _CONTROL.sub(" ", text)


def escaped(value: str) -> str:
    r"""A backslash is doubled only where it could escape, since tables need `\2R` as it is."""
    if value == "#":
        return "# "  # alone, it would stand for the previous record's value
    return re.sub(r'"|\\(?=[\\"]|$)', r"\\\g<0>", one_line(value))
