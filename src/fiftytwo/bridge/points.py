"""Point counts. Each is defined once, here, and the kernel looks up tables made from these."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fiftytwo.arguments import checked
from fiftytwo.bridge.hand import Hand, Shape
from fiftytwo.bridge.holding import Holding
from fiftytwo.cards import Rank
from fiftytwo.errors import FiftyTwoError, quoted

__all__ = [
    "COUNTS",
    "cccc",
    "controls",
    "distribution",
    "hcp",
    "losers",
    "ltc",
    "protected",
    "quality",
    "shortness",
    "stoppers",
    "total",
    "unprotected",
]

ACE, KING, QUEEN, JACK, TEN = Rank.ACE, Rank.KING, Rank.QUEEN, Rank.JACK, Rank.TEN

HONOUR_POINTS = {ACE: 4, KING: 3, QUEEN: 2, JACK: 1}
GUARDS_NEEDED = {ACE: 0, KING: 1, QUEEN: 2, JACK: 3}


@checked
@dataclass(frozen=True, slots=True, repr=False)
class PointCount:
    """A way to value a hand: a whole number for each suit, and perhaps one for the shape.

    Call it on a hand, a hand's text, or one holding.

    >>> hcp(Hand.parse("KQJ.Q8642.AJT.75")), hcp(Holding.parse("AJT"))
    (13, 5)
    """

    name: str
    of_holding: Callable[[Holding], int]
    of_shape: Callable[[Shape], int] | None = None

    @checked
    def __call__(self, cards: Hand | Holding | str) -> int:
        cards = Hand.parse(cards) if isinstance(cards, str) else cards
        if isinstance(cards, Holding):
            return self.of_holding(cards)
        for_shape = self.of_shape(cards.shape) if self.of_shape else 0
        return sum(map(self.of_holding, cards.holdings)) + for_shape

    @classmethod
    @checked
    def parse(cls, name: str) -> "PointCount":
        """One of our counts, by its name in any letter case."""
        for count in OUR_COUNTS:
            if count.name == name.strip().lower():
                return count
        names = ", ".join(count.name for count in OUR_COUNTS)
        raise FiftyTwoError(f"{quoted(name)} is not a count: use one of {names}")

    def __repr__(self) -> str:
        return f"<point count {self.name}>"


@checked
def point_count(of_holding: Callable[[Holding], int]) -> PointCount:
    """Make a count from a function that values one suit.

    >>> @point_count
    ... def aces_and_tens(holding):
    ...     return 2 * (Rank.ACE in holding) + (Rank.TEN in holding)
    >>> aces_and_tens(Hand.parse("KQJ.Q8642.AJT.75"))
    3
    """
    return PointCount(getattr(of_holding, "__name__", "count"), of_holding)


def _hcp(holding: Holding) -> int:
    return sum(points for honour, points in HONOUR_POINTS.items() if honour in holding)


def _distribution(holding: Holding) -> int:
    return max(0, 3 - len(holding))


def _shortness(holding: Holding) -> int:
    return _hcp(holding) + max(0, 2 - len(holding))


def _total(holding: Holding) -> int:
    return _hcp(holding) + _distribution(holding)


@checked
def unprotected(holding: Holding) -> list[Rank]:
    """The honours with too few other cards in their suit to guard them."""
    others = len(holding) - 1
    return [rank for rank, needed in GUARDS_NEEDED.items() if others < needed and rank in holding]


def _protected(holding: Holding) -> int:
    return _total(holding) - sum(HONOUR_POINTS[honour] for honour in unprotected(holding))


def _controls(holding: Holding) -> int:
    return 2 * (ACE in holding) + (KING in holding)


def _losers(holding: Holding) -> int:
    rounds = min(3, len(holding))
    return rounds - holding.top(rounds)


def _ltc(holding: Holding) -> int:
    top = re.sub("[2-9]", "x", str(holding)[:3])
    if top in ("K", "AQ", "AKJ", "AQJ", "AJT", "KJT"):
        return 100 * _losers(holding) - 50
    if top in ("QTx", "Qxx"):
        return 250
    return 100 * _losers(holding)


def _stoppers(holding: Holding) -> int:
    return int(holding.top(4) > len(unprotected(holding)))


def _quality(holding: Holding) -> int:
    length, honours = len(holding), holding.top(4)
    tenths = 10 * _hcp(holding)
    if length > 6:
        # In a long suit, length makes up for a missing queen or jack.
        missing = 2 * (QUEEN not in holding) + (JACK not in holding)
        tenths += 10 * min(missing, length - 6)
    else:
        if TEN in holding:
            tenths += 10 if JACK in holding or honours >= 2 else 5
        if Rank.NINE in holding and (TEN in holding or Rank.EIGHT in holding or honours == 2):
            tenths += 5
    return length * tenths


def _four_cs(holding: Holding) -> int:
    length = len(holding)
    worth = _quality(holding) + 300 * (ACE in holding)
    if KING in holding:
        worth += 50 if length == 1 else 200
    if QUEEN in holding:
        worth += {1: 25, 2: 75}.get(length, 100) - (0 if holding.top(2) else 25)
    if JACK in holding:
        worth += {1: 25, 2: 50}.get(holding.top(3), 0)
    if TEN in holding and (holding.top(4) == 2 or (holding.top(4) == 1 and Rank.NINE in holding)):
        worth += 25
    return worth


def _four_cs_shape(shape: Shape) -> int:
    short_by = sum(max(0, 3 - length) for length in shape)
    return 100 * short_by - 100 if short_by else -50


hcp = PointCount("hcp", _hcp)
"""Ace 4, king 3, queen 2, jack 1."""
distribution = PointCount("distribution", _distribution)
"""Void 3, singleton 2, doubleton 1."""
shortness = PointCount("shortness", _shortness)
"""High-card points, with 2 for a void and 1 for a singleton."""
total = PointCount("total", _total)
"""High-card points and distribution points."""
protected = PointCount("protected", _protected)
"""As `total`, but a king needs one other card in its suit, a queen two and a jack three."""
controls = PointCount("controls", _controls)
"""Ace 2, king 1."""
losers = PointCount("losers", _losers)
"""Of a suit's first three cards, those that are not among as many top honours."""
ltc = PointCount("ltc", _ltc)
"""Losers in hundredths, less a half for K, AQ, AKJ, AQJ, AJT or KJT, and plus a half for Qxx."""
stoppers = PointCount("stoppers", _stoppers)
"""Suits with a protected honour: A, Kx, Qxx or Jxxx."""
quality = PointCount("quality", _quality)
"""The suit-quality part of Kaplan's Four C's, in hundredths."""
cccc = PointCount("cccc", _four_cs, _four_cs_shape)
"""Kaplan's Four C's, in hundredths."""

COUNTS = {
    count.name: count
    for count in (hcp, distribution, shortness, total, protected, controls, losers, cccc)
}
OUR_COUNTS = (*COUNTS.values(), quality, stoppers, ltc)
