"""Every deal has one number below 2**96, and every number below `DEAL_COUNT` has one deal.

Write down who holds each card, from the spade ace to the club two. Deals are numbered from 0 in
the dictionary order of those lists, with North before East before South before West.
"""

from math import factorial

from fiftytwo.arguments import checked
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand
from fiftytwo.errors import FiftyTwoError

__all__ = ["DEAL_COUNT", "deal_from_number", "deal_number"]

DEAL_COUNT = factorial(52) // factorial(13) ** 4

_CARD_BITS = [1 << 13 * suit + rank for suit in range(4) for rank in reversed(range(13))]


@checked
def deal_number(deal: Deal) -> int:
    """The deal's number.

    >>> deal_number(deal_from_number(52))
    52
    """
    hands = [hand.bits for hand in deal]
    vacant, deals, number = [13] * 4, DEAL_COUNT, 0
    for left, bit in zip(range(52, 0, -1), _CARD_BITS, strict=True):
        seat = next(seat for seat in range(4) if hands[seat] & bit)
        # Of the deals that agree so far, each seat has this card in proportion to its vacancies.
        number += deals * sum(vacant[:seat]) // left
        deals = deals * vacant[seat] // left
        vacant[seat] -= 1
    return number


@checked
def deal_from_number(number: int) -> Deal:
    """The deal with this number.

    >>> deal_from_number(DEAL_COUNT - 1).west
    Hand.parse('AKQJT98765432...')
    """
    if not 0 <= number < DEAL_COUNT:
        raise FiftyTwoError(f"deals are numbered from 0 to {DEAL_COUNT - 1}")
    hands, vacant, deals = [0] * 4, [13] * 4, DEAL_COUNT
    for left, bit in zip(range(52, 0, -1), _CARD_BITS, strict=True):
        seat = 0
        while number >= (share := deals * vacant[seat] // left):
            number -= share
            seat += 1
        deals = share
        vacant[seat] -= 1
        hands[seat] |= bit
    return Deal(*map(Hand, hands))
