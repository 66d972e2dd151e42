"""Hands, deals, numbers and tags' values as files spell them.

Stricter than `Hand.parse`, which would invent cards for `x`, and many times faster.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from fiftytwo.bridge.board import PartialDeal, deal_of
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand, ShortHand
from fiftytwo.bridge.holding import Holding, read_ranks
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import UNKNOWN
from fiftytwo.cards import Rank, Suit
from fiftytwo.errors import NotationError, quoted

_PLAIN_DEAL = re.compile("([NESW]):" + " ".join([r"\.".join(["([AKQJT2-9]*)"] * 4)] * 4))
_SUIT_LETTER = re.compile("([SHDCshdc♠♥♦♣])")
_RANK_BITS = {rank.letter: Holding.of([rank]).bits for rank in Rank}
_SUITS = {letter: Suit.parse(letter) for letter in "SHDCshdc♠♥♦♣"}
# PBN's `\S`, and LIN's `!S` and `@S`, but not the start of a word or a mail address.
SUIT_CODE = re.compile(r"\\[SHDC]|[!@][SHDCshdc](?![a-wyz])|(?<![\w.@])@[SHDCshdc](?![a-z]{4})")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def read_deal(text: str) -> Deal | PartialDeal:
    """A seat, a colon, and four hands clockwise from that seat."""
    if plain := _PLAIN_DEAL.fullmatch(text):
        with suppress(NotationError):  # which the long way reports, with its seat
            return _plain_deal(*plain.groups())
    first, colon, rest = text.partition(":")
    if not colon:
        raise NotationError(f"the deal {quoted(text)} does not start with a seat, as in N:")
    hands = rest.split()
    if len(hands) != 4:
        raise NotationError(f"a deal has four hands, but {quoted(text)} has {len(hands)}")
    return read_hands(hands, Seat.parse(first))


def _plain_deal(first: str, *holdings: str) -> Deal:
    """Nearly every deal is whole and spelt as PBN asks, so this is what makes reading quick."""
    hands = [Hand(_suits_bits(holdings[at : at + 4])) for at in (0, 4, 8, 12)]
    north = -"NESW".index(first)
    return Deal(*hands[north:], *hands[:north])


def read_hands(hands: Iterable[str], first: Seat = Seat.NORTH) -> Deal | PartialDeal:
    """Up to four hands, clockwise from a seat."""
    held = [0] * 4
    for place, text in enumerate(hands):
        held[(first + place) % 4] = read_cards_of(first.clockwise(place), text)
    return deal_with(held)


def deal_with(held: Sequence[int]) -> Deal | PartialDeal:
    """From each seat's bits. One short hand is a slip, but several of a length are an ending."""
    sizes = [bits.bit_count() for bits in held if bits]
    kind = ShortHand if sizes[1:] and max(sizes) == min(sizes) < 13 else Hand
    hands: list[Hand | None] = []
    try:
        for bits in held:
            hands.append(kind(bits) if bits else None)
    except NotationError as error:
        raise NotationError(f"{Seat(len(hands))}: {error}") from None
    return deal_of(hands)


def read_cards_of(seat: Seat, text: str) -> int:
    """The bits of `AK54.JT2.QT5.J95` or `SAK54HJT2DQT5CJ95`, however many cards that is."""
    try:
        return 0 if (text := text.strip()) in UNKNOWN else _hand_bits(text)
    except NotationError as error:
        raise NotationError(f"{seat}: {error}") from None


def _hand_bits(text: str) -> int:
    if _SUIT_LETTER.search(text):
        before, *pieces = _SUIT_LETTER.split(text.replace(".", ""))
        if before:
            raise NotationError(f"{quoted(before)} has no suit in {quoted(text)}")
        holdings = [""] * 4
        for letter, ranks in zip(pieces[::2], pieces[1::2], strict=True):
            holdings[_SUITS[letter]] += ranks.strip("-")
    else:
        holdings = text.split(".")
        if len(holdings) == 5 and "" in holdings:  # a surplus dot
            del holdings[4 - holdings[::-1].index("")]
        if len(holdings) != 4:
            raise NotationError(f"a hand has four suits, but {quoted(text)} has {len(holdings)}")
    return _suits_bits(holdings)


def _suits_bits(holdings: Sequence[str]) -> int:
    spades, hearts, diamonds, clubs = map(_holding_bits, holdings)
    return spades | hearts << 13 | diamonds << 26 | clubs << 39


@lru_cache(maxsize=1 << 14)
def _holding_bits(ranks: str) -> int:
    if len(set(ranks) & _RANK_BITS.keys()) == len(ranks):
        return sum(map(_RANK_BITS.__getitem__, ranks))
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
    value = " " * value.startswith("##") + value  # and two would pass it on to later records
    return re.sub(r'"|\\(?=[\\"]|$)', r"\\\g<0>", one_line(value))
