"""Proposal distributions: where tries come from, and how many random deals they stand for."""

import hashlib
import os
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from math import factorial, prod
from typing import Any

import numpy as np

from fiftytwo.bridge.conditions.predeal import Predeal
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.engine.bytecode import DealSupply
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError

CHUNK_TRIES = 1 << 18
MAX_SEED = 2**64 - 1

_MOST_DRAWN = 10**18


def settle_seed(seed: int | None) -> int:
    """The seed, or else a fresh one that is short enough to type again."""
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise FiftyTwoError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed}")
    return int.from_bytes(os.urandom(4)) if seed is None else seed


def seed_for(seed: int, purpose: str) -> int:
    """A seed whose deals are independent of the given one's."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:8])


@dataclass(frozen=True, eq=False)
class Proposal:
    """Shuffles round predealt holdings, or else samples by a plan's tables.

    One random deal in 1 / `share` is as good as one of these tries; the others could not match.
    """

    predealt: list[int] = field(default_factory=lambda: [0] * 16)
    tables: dict[str, Any] | None = None
    share: float = 1.0

    @cached_property
    def kernel(self) -> DealSupply:
        if self.tables is None:
            return _dealing.Shuffler(self.predealt)
        parts: list[Any] = [
            _dealing.Choices(*part) if isinstance(part, tuple) else part
            for part in self.tables.values()
        ]
        return _dealing.Sampler(*parts)

    def __reduce__(self) -> Any:
        return Proposal, (self.predealt, self.tables, self.share)


def deals_around(predeal: Predeal) -> int:
    """The number of deals that have the predealt cards."""
    vacant = [13 - sum(owner is seat for owner, _ in predeal.cards) for seat in Seat]
    return factorial(sum(vacant)) // prod(map(factorial, vacant))


class RandomDeals:
    """The random deals that one chunk's tries stand for.

    Each random deal is a try with probability `share`, so the tries among any number of them are
    binomial. A chunk has a fixed number of tries, so here the misses between them are drawn.
    """

    def __init__(self, share: float, seed: int, chunk: int) -> None:
        self.total, self._key = CHUNK_TRIES, [seed, chunk]
        if share < 1:
            generator = np.random.default_rng(self._key)
            misses = generator.gamma(CHUNK_TRIES) * (1 - share) / share
            # Past NumPy's range, the Poisson draw's spread is lost in the gamma's.
            self.total += int(generator.poisson(misses) if misses < _MOST_DRAWN else misses)
        self._misses = {0: 0, CHUNK_TRIES: self.total - CHUNK_TRIES}  # before so many tries

    def _misses_before(self, tries: int) -> int:
        """By bisection: the misses of a span fall between its halves as a beta-binomial."""
        if tries not in self._misses:
            half = tries & -tries
            start, end = self._misses_before(tries - half), self._misses_before(tries + half)
            generator = np.random.default_rng([*self._key, tries])
            share, misses = generator.beta(half, half), end - start
            first = generator.binomial(misses, share) if misses < _MOST_DRAWN else misses * share
            self._misses[tries] = start + min(int(first), misses)
        return self._misses[tries]

    def through(self, tries: int) -> int:
        """How many random deals it takes to make this many tries."""
        return tries if self.total == CHUNK_TRIES else tries + self._misses_before(tries)

    def tries_among(self, deals: int) -> int:
        """How many tries the first of the random deals hold."""
        if deals >= self.total:
            return CHUNK_TRIES
        return bisect_right(range(1, CHUNK_TRIES + 1), deals, key=self.through)
