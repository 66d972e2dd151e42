"""A position as the engines take it: bits and small numbers, with nothing checked."""

from collections.abc import Sequence
from typing import NamedTuple

from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Rank, Suit

NOTRUMP = 4
CARDS = tuple(Card(rank, suit) for suit in Suit for rank in sorted(Rank))  # by number
NUMBERS = {card: number for number, card in enumerate(CARDS)}


class State(NamedTuple):
    """The hands as this trick began, as in `Hand.bits`, and the cards played to it since."""

    hands: tuple[int, ...]
    trumps: int  # a suit, or NOTRUMP
    leader: int
    table: tuple[int, ...] = ()

    @classmethod
    def of(cls, hands: Deal | Sequence[int], strain: Strain, leader: Seat) -> "State":
        bits = tuple(hand.bits for hand in hands) if isinstance(hands, Deal) else tuple(hands)
        return cls(bits, NOTRUMP if strain is Strain.NOTRUMP else 3 - strain, int(leader))

    @property
    def tricks(self) -> int:
        return self.hands[0].bit_count()

    def follows(self, earlier: "State") -> bool:
        """Whether play could lead here from there, as far as the hands show."""
        pairs = zip(self.hands, earlier.hands, strict=True)
        return self.trumps == earlier.trumps and not any(now & ~then for now, then in pairs)

    def likely_tricks(self) -> int:
        """For the side to play, by a formula fitted to solved deals. It affects only the speed."""
        if self.tricks < 13:
            return (self.tricks + 1) // 2
        # The formula is for declarer's side.
        one, other = self.hands[(self.leader + 1) % 4], self.hands[(self.leader + 3) % 4]
        honours = [((one | other) >> rank & _TWOS).bit_count() for rank in (9, 10, 11, 12)]
        points = sum(worth * count for worth, count in enumerate(honours, 1))
        lengths = [
            ((one >> shift & 8191).bit_count(), (other >> shift & 8191).bit_count())
            for shift in (0, 13, 26, 39)
        ]
        if self.trumps == NOTRUMP:
            taken = 0.46 * points + 0.5 * honours[3] + 0.55 * min(map(max, lengths)) - 5.8
        else:
            trumps = sum(lengths.pop(self.trumps))
            side_cards = sum(map(min, lengths))  # those to be played before a hand can ruff
            taken = 0.34 * points + 0.38 * honours[3] + 0.96 * trumps - 0.22 * side_cards - 5.95
        return round(taken if len(self.table) % 2 else 13 - taken)


_TWOS = 1 | 1 << 13 | 1 << 26 | 1 << 39
