"""Counting exactly how many deals meet a condition.

Two suits can lie in 4**26 = 2**52 ways, so floating point counts each half of a deal without
error. Only the products of halves need Python's whole numbers.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import mul

import numpy as np

from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.planning.boxes import Box, disjoint
from fiftytwo.bridge.planning.cover import cover
from fiftytwo.bridge.planning.lengths import Half, TooManyWaysError
from fiftytwo.bridge.planning.relaxation import relax
from fiftytwo.bridge.planning.space import Space, take_apart
from fiftytwo.bridge.planning.suits import SPLITS, Floats, choose_ranks, coarsen, sharings
from fiftytwo.cards import Suit

# Effort is counted in multiplications, not seconds, so that answers repeat on any machine.
FULL_EFFORT = 8 * 10**10
_EFFORT_PER_BOX = 4 * 10**8
_MAX_BOXES = 64
_MAX_HONOURS = 7


class ExactCounter:
    """Counts until its effort is spent, and then raises `TooManyWaysError`."""

    def __init__(self, effort: int = FULL_EFFORT, check: Callable[[], None] = lambda: None) -> None:
        self._check = check
        self._effort = effort

    def count(self, clauses: Sequence[Node]) -> int:
        """The number of deals that meet all these simplified clauses."""
        covered = cover(clauses, _MAX_BOXES)
        boxes = disjoint(covered.boxes, self._effort // _EFFORT_PER_BOX) if covered.exact else None
        if boxes is None:
            raise TooManyWaysError
        return sum(self._count_box(box, exact=True) for box in boxes)

    def proves_none(self, clauses: Sequence[Node]) -> bool:
        """Whether counting shows that no deal meets the clauses. False proves nothing."""
        try:
            boxes = relax(clauses, 16, merge=False)
            return not any(self._count_box(box, exact=False) for box in boxes)
        except TooManyWaysError:
            return False

    def _spend(self, effort: int) -> None:
        self._check()
        if effort > self._effort:
            raise TooManyWaysError
        self._effort -= effort

    def _count_box(self, box: Box, *, exact: bool) -> int:
        """The box's deals; or, if not `exact`, those of a box that holds it."""
        self._spend(_EFFORT_PER_BOX)
        ranks = [choose_ranks([box], suit, _MAX_HONOURS if exact else 5) for suit in Suit]
        coarse = coarsen(box, ranks)
        if exact and coarse != box:
            raise TooManyWaysError
        space = take_apart(coarse, ranks, exact=exact)
        if not space or not space.totals_can_meet():
            return 0
        if space.allowed:
            return sharings(ranks[0].pool) * self._count_with_quantities(space)
        ways = [suit.by_split(suit.group_ways) for suit in space.suits]
        return sharings(ranks[0].pool) * _exact_dot(*space.lengths.by_junction(ways))

    def _count_with_quantities(self, space: Space) -> int:
        lengths, suits = space.lengths, space.suits
        (major_scores, major_sums), (minor_scores, minor_sums) = (
            space.half_scores(first) for first in (Suit.SPADES, Suit.DIAMONDS)
        )
        fits = space.pairs_allowed(major_scores, minor_scores)
        self._spend(
            len(major_sums) * (len(lengths.majors.first) + 30 * lengths.junctions)
            + len(minor_sums) * (len(lengths.minors.first) + 30 * lengths.junctions)
            + lengths.junctions * (fits.size + 500_000)
        )
        ways = [np.zeros((len(SPLITS), len(suit.scores))) for suit in suits]
        for table, suit in zip(ways, suits, strict=True):
            table[suit.group_splits, suit.group_scores] = suit.group_ways

        total = 0
        completes = fits.T.astype(np.float64)
        for start in range(0, lengths.junctions, 256):
            junctions = range(start, min(start + 256, lengths.junctions))
            majors = _by_score(lengths.majors, junctions, ways[:2], major_sums)
            minors = _by_score(lengths.minors, junctions, ways[2:], minor_sums)
            total += _exact_dot(majors, minors @ completes)
        return total


def _by_score(half: Half, junctions: range, ways: Sequence[Floats], sums: np.ndarray) -> Floats:
    """For each junction, the ways in which this half can make each score."""
    ends = np.searchsorted(half.junctions, [*junctions, junctions.stop])
    pairs = (slice(start, end) for start, end in pairwise(ends))
    products = (ways[0][half.first[some]].T @ ways[1][half.second[some]] for some in pairs)
    return np.array([np.bincount(sums, product.ravel()) for product in products])


def _exact_dot(first: Floats, second: Floats) -> int:
    used = first * second > 0
    return sum(map(mul, *(half[used].astype(np.int64).tolist() for half in (first, second))))


def find_clash(clauses: Sequence[Sequence[Node]]) -> list[int]:
    """Given groups of clauses that no deal meets, some that clash without the others."""
    clash = list(range(len(clauses)))
    counter = ExactCounter(FULL_EFFORT // 4)
    spans = [range(len(clauses))]
    while spans:  # by bisection, from the last, since most of a long condition plays no part
        spare = spans.pop()
        rest = [at for at in clash if at not in spare]
        if counter.proves_none([clause for at in rest for clause in clauses[at]]):
            clash = rest
        elif half := len(spare) // 2:
            spans += [spare[:half], spare[half:]]
    return clash
