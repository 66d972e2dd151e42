"""Par: where the bidding ends if both sides see all the cards and double whatever fails."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.double_dummy import Par, TrickTable
from fiftytwo.bridge.scoring import score
from fiftytwo.bridge.seats import Seat, Vulnerability

_BIDS = tuple(product(range(1, 8), Strain))
_NO_BID = -10_000  # worse than any score


@checked
def par(table: TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par:
    """The par score for North-South, and the lowest contract in each strain that gives it.

    The dealer matters only when both sides can make the same contract.

    >>> north_south, east_west = (5, 5, 10, 4, 6), (7, 7, 3, 8, 6)  # clubs up to notrump
    >>> print(par(TrickTable((north_south + east_west) * 2), Seat.NORTH, Vulnerability.NS))
    NS +300: EW 4SX-2
    """
    auction = _Auction(table, vulnerability)
    # From the fourth seat back to the dealer: open, or pass and leave it to the next.
    value = 0
    for seat in (dealer.clockwise(place) for place in (3, 2, 1, 0)):
        value = max(-value, *(auction.worth(seat, bid) for bid in range(len(_BIDS))))
    scores = (-value, value) if dealer % 2 else (value, -value)
    contracts = (text for side in (0, 1) for text in auction.endings(side, scores[side]))
    return Par(scores[0], tuple(contracts))


class _Auction:
    """Sides are 0 for North-South and 1 for East-West, and bids are places in `_BIDS`."""

    def __init__(self, table: TrickTable, vulnerability: Vulnerability) -> None:
        self._table = table
        self._played = [
            [
                _result(level, strain, table[seat, strain], vulnerability.includes(seat))
                for level, strain in _BIDS
            ]
            for seat in Seat
        ]
        # The best that each side can get by bidding above each bid.
        self._above = [[_NO_BID] * len(_BIDS) for _ in (0, 1)]
        for bid in reversed(range(1, len(_BIDS))):
            for side, above in enumerate(self._above):
                above[bid - 1] = max(above[bid], self.worth(side, bid), self.worth(side + 2, bid))

    def worth(self, seat: int, bid: int) -> int:
        """What a bid brings its side, given that the opponents may bid on."""
        return min(self._played[seat][bid], -self._above[1 - seat % 2][bid])

    def endings(self, side: int, value: int) -> Iterator[str]:
        """The side's contracts that score this much, if no higher bid would pay the opponents."""
        theirs = [max(scores) for scores in zip(*self._played[1 - side :: 2], strict=True)]
        named = set()
        for bid, (level, strain) in enumerate(_BIDS):
            seats = [Seat(seat) for seat in (side, side + 2) if self._played[seat][bid] == value]
            if seats and strain not in named and max(theirs[bid + 1 :], default=_NO_BID) <= -value:
                named.add(strain)
                over = self._table[seats[0], strain] - 6 - level
                outcome = f"X{over}" if over < 0 else f"+{over}" if over else "="
                yield f"{''.join(seat.letter for seat in seats)} {level}{str(strain)[0]}{outcome}"


@cache
def _result(level: int, strain: Strain, tricks: int, vulnerable: bool) -> int:
    return score(Contract(level, strain, Seat.NORTH, int(tricks < level + 6)), tricks, vulnerable)
