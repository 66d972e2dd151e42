"""Calls as small numbers, since the bidder handles millions. A bid is 5 * level + its strain."""

from fiftytwo.bridge.contract import Strain
from fiftytwo.cards import Suit

PASS, DOUBLE, REDOUBLE = range(3)
LOWEST_BID = 5
NOTRUMP = int(Strain.NOTRUMP)
SUITS = range(4)  # as strains, so from clubs up
NAMES = {
    PASS: "Pass",
    DOUBLE: "X",
    REDOUBLE: "XX",
    **{5 * level + strain: f"{level}{strain}" for level in range(1, 8) for strain in Strain},
}
NUMBERS = {name: number for number, name in NAMES.items()}
GAME_LEVELS = (5, 5, 4, 4, 3)


def suit_of(strain: int) -> Suit:
    return Suit(3 - strain)


def cheapest_level(strain: int, last_bid: int) -> int:
    return max(1, (last_bid - strain) // 5 + 1)


def is_game(bid: int) -> bool:
    return bid // 5 >= GAME_LEVELS[bid % 5]
