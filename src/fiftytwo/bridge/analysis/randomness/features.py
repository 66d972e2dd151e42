"""What is counted in a set of deals, and the exact distribution of each count in one fair deal.

The four hands of a deal are not independent. But once it is known what North-South hold between
them, their division of it and East-West's of the rest are, so a deal's distribution is a sum over
those holdings of a convolution. A hand is its numbers of cards of four kinds: the suits, or else
the aces, kings, queens and jacks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_BINOMIALS = np.array([[comb(n, k) for k in range(37)] for n in range(37)], float)
_HIGH_CARD_POINTS = np.array([4, 3, 2, 1])


@dataclass(frozen=True)
class Pack:
    """Four kinds of `size` cards each, and the rest."""

    size: int

    def index(self, side: Array) -> Array:
        """A number for each holding of a side."""
        number: Array = side @ (self.size + 1) ** np.arange(4)
        return number

    @cached_property
    def sides(self) -> tuple[Array, Array, Array, Array]:
        """Every two hands that a side can hold, the `index` of their sum, and their chance."""
        rest = 52 - 4 * self.size
        hands = np.array(list(product(range(self.size + 1), repeat=4)), np.int8)
        hands = hands[(hands.sum(1) <= 13) & (hands.sum(1) >= 13 - rest)]
        one, two = np.nonzero((hands[:, None] + hands <= self.size).all(2))
        first, second = hands[one], hands[two]
        ways = (_BINOMIALS[self.size, first] * _BINOMIALS[self.size - first, second]).prod(1)
        low, other_low = 13 - first.sum(1), 13 - second.sum(1)
        ways *= _BINOMIALS[rest, low] * _BINOMIALS[rest - low, other_low]
        return first, second, self.index(first + second), ways / (comb(52, 13) * comb(39, 13))


SUITS, HONOURS = Pack(13), Pack(4)


@dataclass(frozen=True)
class Feature:
    """`count` takes arrays of a side's two hands, and gives how often it has the feature.

    A break has `occasions`, by what a side holds: a suit cannot break 2-2 unless four are out.
    """

    group: str
    name: str
    pack: Pack
    count: Callable[[Array, Array], Array]
    occasions: Callable[[Array], Array] | None = None
    is_of_deal: bool = False  # and so counted for North-South alone
    wildness: int = 0  # 1 if more of it makes deals wild, and -1 if flat


def _of_hands(
    group: str, name: str, pack: Pack, test: Callable[[Array], Any], wildness: int = 0
) -> Feature:
    return Feature(
        group, name, pack, lambda one, two: test(one).astype(int) + test(two), wildness=wildness
    )


def _shapes(name: str, patterns: str, wildness: int) -> Feature:
    def test(hands: Array) -> Array:
        wanted = [_signature(np.array(list(map(int, each)))) for each in patterns.split()]
        return np.isin(_signature(hands), wanted)

    return _of_hands("Shapes", name, SUITS, test, wildness)


def _signature(lengths: Array) -> Array:
    """The same for any order of the suits."""
    signature: Array = (5 ** np.arange(14, dtype=np.int64))[lengths].sum(-1)
    return signature


def _break(name: str, out: int, shorter: tuple[int, ...], wildness: int) -> Feature:
    return Feature(
        "Breaks",
        f"{out} out: {name}",
        SUITS,
        lambda one, two: ((one + two == out) & np.isin(np.minimum(one, two), shorter)).sum(-1),
        lambda side: (side == out).sum(-1),
        wildness=wildness,
    )


def _points(name: str, least: int, most: int) -> Feature:
    def test(hands: Array) -> Array:
        return np.isin(hands @ _HIGH_CARD_POINTS, range(least, most + 1))

    return _of_hands("Points", name, HONOURS, test)


_LENGTHS = "Voids and long suits"
FEATURES = (
    _shapes("Balanced", "4333 4432 5332", -1),
    *(_shapes("-".join(each), each, -1) for each in ("4333", "4432", "5332")),
    *(_shapes("-".join(each), each, 0) for each in ("5422", "5431", "6322", "4441")),
    *(_shapes("-".join(each), each, 1) for each in ("6421", "6331", "5521")),
    _of_hands(_LENGTHS, "A void", SUITS, lambda hands: (hands == 0).any(-1), 1),
    _of_hands(_LENGTHS, "A singleton", SUITS, lambda hands: (hands == 1).any(-1), 1),
    _of_hands(_LENGTHS, "A six-card suit", SUITS, lambda hands: (hands == 6).any(-1), 1),
    _of_hands(_LENGTHS, "Seven or more", SUITS, lambda hands: (hands >= 7).any(-1), 1),
    _break("2-1", 3, (1,), -1),
    *(_break("2-2", 4, (2,), -1), _break("3-1", 4, (1,), 0), _break("4-0", 4, (0,), 1)),
    *(_break("3-2", 5, (2,), -1), _break("4-1", 5, (1,), 1), _break("5-0", 5, (0,), 1)),
    *(_break("3-3", 6, (3,), -1), _break("4-2", 6, (2,), 0), _break("worse", 6, (0, 1), 1)),
    *(_points("0 to 5", 0, 5), _points("6 to 9", 6, 9), _points("10 to 12", 10, 12)),
    *(_points("13 to 15", 13, 15), _points("16 to 19", 16, 19), _points("20 or more", 20, 37)),
    Feature(
        "Points",
        "N-S have 21 or more",
        HONOURS,
        lambda one, two: (one + two) @ _HIGH_CARD_POINTS > 20,
        is_of_deal=True,
    ),
)


@cache
def distribution(feature: Feature) -> tuple[Array, Array]:
    """For each `index` of what North-South hold, its chance and the chances of the deal's count."""
    first, second, index, chances = feature.pack.sides
    counts = feature.count(first, second).astype(int)
    holdings, width = (feature.pack.size + 1) ** 4, counts.max() + 1
    joint = np.bincount(index * width + counts, chances, holdings * width).reshape(-1, width)
    weights = joint.sum(1)
    side = joint / np.maximum(weights, 1e-300)[:, None]
    if feature.is_of_deal:
        return weights, side
    deal = np.zeros((holdings, 2 * width - 1))
    for count in range(width):  # East-West's index is North-South's, counted from the other end
        deal[:, count : count + width] += side[:, [count]] * side[::-1]
    return weights, deal


@cache
def chance(feature: Feature) -> float:
    """In one hand, or one suit that has so many cards out, or one deal."""
    first, second, _, weights = feature.pack.sides
    occasions = 1.0 if feature.is_of_deal else 2.0
    if feature.occasions:
        occasions = float(weights @ feature.occasions(first + second))
    return float(weights @ feature.count(first, second) / occasions)
