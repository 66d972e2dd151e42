"""What the dealing machines' binary files share: records of one size, and two ways to give a deal.

A record has no number, dealer or vulnerability. Its place in the file settles all three.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from fiftytwo.bridge.board import Board, PartialDeal
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import read_hands
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.hand import Hand, card_bit
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

MOST_BOARDS = 99

# The machines count from the spade ace, 1, down to the club two, 52.
CARDS = tuple(Card(rank, suit) for suit in Suit for rank in reversed(Rank))
_NUMBERED = {b"%02d" % number: card_bit(card) for number, card in enumerate(CARDS, 1)}

_SUIT_MARKS = "\x06\x03\x04\x05"
_MARKED_HAND = re.compile("".join(f"{mark}([0-9A-Z]*)" for mark in _SUIT_MARKS))


def card_numbers(deal: Deal) -> bytes:
    """78 digits: the cards of North, East and South."""
    hands = (deal.north.bits, deal.east.bits, deal.south.bits)
    return b"".join(number for hand in hands for number, bit in _NUMBERED.items() if hand & bit)


def read_card_numbers(digits: bytes) -> Deal:
    numbers = [digits[start : start + 2] for start in range(0, 78, 2)]
    for place, number in enumerate(numbers):
        if number not in _NUMBERED:
            raise NotationError(f"{quoted(number.decode('latin-1'))} is not a card from 01 to 52")
        if number in numbers[:place]:
            raise NotationError(f"the deal has {CARDS[int(number) - 1]} more than once")
    hands = [sum(map(_NUMBERED.__getitem__, numbers[start : start + 13])) for start in (0, 13, 26)]
    return Deal(*map(Hand, [*hands, (1 << 52) - 1 - sum(hands)]))


def marked_hands(deal: Deal) -> bytes:
    """68 bytes: each suit of each hand, after the character that DOS drew as its symbol."""
    suits = (zip(_SUIT_MARKS, hand.holdings, strict=True) for hand in deal)
    return "".join(f"{mark}{holding}" for hand in suits for mark, holding in hand).encode()


def read_marked_hands(data: bytes) -> Deal | PartialDeal:
    hands = []
    for start in range(0, 68, 17):
        text = data[start : start + 17].decode("latin-1")
        if not (suits := _MARKED_HAND.fullmatch(text)):
            raise NotationError(f"{quoted(text)} is not a hand of four suits and 13 cards")
        hands.append(".".join(suits.groups()))
    return read_hands(hands)


def read_records(
    source: InputFile,
    size: int,
    deal_of: Callable[[int, bytes], Deal | PartialDeal],
    first: int = 1,
) -> BoardsRead:
    for place, record in enumerate(_cut(source.blocks, size), 1):
        try:
            if len(record) == size:
                yield Board(first + place - 1, deal_of(place, record), numbered_by_place=True)
            elif record.strip(b" \r\n\0\x1a"):  # editors add a line end or an end-of-file mark
                raise FiftyTwoError(f"the file ends after {len(record)} of its {size} bytes")
        except FiftyTwoError as error:
            yield source.bad(None, f"record {place}: {error}")


def _cut(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        data = rest + block
        end = len(data) - len(data) % size
        yield from (data[start : start + size] for start in range(0, end, size))
        rest = data[end:]
    yield rest
