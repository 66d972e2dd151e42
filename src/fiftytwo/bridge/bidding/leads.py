"""The opening lead that a textbook would choose, from the hand and the auction alone."""

from collections.abc import Collection
from functools import cache

from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.holding import spell_ranks
from fiftytwo.cards import Card, Rank, Suit

_SEQUENCES = ("AK", "KQ", "QJ", "JT", "T9")
_LONG_SEQUENCES = ("AKQ", "AKJ", "KQJ", "KQT", "QJT", "QJ9", "JT9", "JT8", "T98")
_INTERIOR = ("AQJ", "AJT", "KJT", "AT9", "KT9", "QT9")
_SUITS = tuple(Suit)
_RANKS = {spell_ranks(1 << rank - 2): rank for rank in Rank}


def conventional_lead(
    hand: Hand, trumps: Suit | None, partners: Collection[Suit], theirs: Collection[Suit]
) -> Card:
    """`partners` are the suits that partner has shown, and `theirs` the declaring side's."""
    held = [spell_ranks(hand.bits >> shift & 8191) for shift in (0, 13, 26, 39)]
    notrump, can_ruff = trumps is None, trumps is not None and bool(held[trumps])

    def appeal(suit: Suit) -> float:
        if suit is trumps:
            return -1 - 2 * _honours(held[suit]) - (len(held[suit]) == 1)
        shown = 6 * (suit in partners) - 4 * (suit in theirs) + 0.25 * (suit <= Suit.HEARTS)
        return shown + _appeal(held[suit], notrump, can_ruff)

    suit = max((suit for suit in _SUITS if held[suit]), key=appeal)
    return Card(_RANKS[_card(held[suit], notrump)], suit)


def _honours(ranks: str) -> int:
    return len(ranks.rstrip("98765432"))


@cache
def _appeal(ranks: str, notrump: bool, can_ruff: bool) -> float:
    """Of a side suit, before the bidding is thought of."""
    if notrump:
        return 1.5 * len(ranks) + 0.5 * _honours(ranks) + 2 * ranks.startswith(_LONG_SEQUENCES)
    if ranks.startswith(_SEQUENCES[:4]) and len(ranks) > 2:
        return 7 - _SEQUENCES.index(ranks[:2]) + ranks.startswith(_LONG_SEQUENCES)
    if len(ranks) == 1:
        return 6 if can_ruff and ranks not in "AKQ" else -2
    if ranks[0] == "A":
        return -4
    return 1 + 0.1 * len(ranks) if len(ranks) > 2 else 1.5 - 3 * _honours(ranks)


def _card(ranks: str, notrump: bool) -> str:
    """The top of a sequence or a doubleton, fourth best, or low from three to an honour."""
    if len(ranks) <= 2 or ranks.startswith(_LONG_SEQUENCES):
        return ranks[0]
    if ranks.startswith(_SEQUENCES) and (not notrump or len(ranks) == 3):
        return ranks[0]
    if ranks[0] == "A" and not notrump:
        return "A"
    if ranks.startswith(_INTERIOR):
        return ranks[1]
    if len(ranks) == 3:
        return ranks[2 if ranks[0] in "AKQJT" or not notrump else 0]
    return ranks[3]
