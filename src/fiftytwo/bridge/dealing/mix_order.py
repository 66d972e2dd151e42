"""The order of a mix's cases: exact in its shares, hard to foresee, and without clumps."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from math import ceil, gcd

from fiftytwo.bridge.dealing.proposals import seed_for

_BLOCK = 16  # the shares hold within about this many boards, so any lesson has every case
_SHUFFLES = 2000  # of one block, after which the least clumped serves


def in_rounds(shares: Mapping[str, int], seed: int) -> Iterator[str]:
    """Stratified sampling: each round has the exact shares, and so its last case is known."""
    generator, unit = random.Random(seed), gcd(*shares.values())
    while True:
        # Spread each case over its round, so that part of a round is near the shares too.
        times = [
            ((place + generator.random()) / (share // unit), name)
            for name, share in shares.items()
            for place in range(share // unit)
        ]
        yield from (name for _, name in sorted(times))


def shuffled(shares: Mapping[str, int], seed: int, total: int | None) -> Iterator[str]:
    """The same `total` cases as `in_rounds`, shuffled a block at a time.

    Rejection sampling keeps out long runs of one case. The last block takes in what is left over,
    since a short one would be easy to guess.
    """
    generator, rounds = random.Random(seed_for(seed, "order")), in_rounds(shares, seed)
    whole = sum(shares.values())
    if whole in shares.values():
        yield from islice(rounds, total)
        return
    limits = {name: longest_run(share, whole) for name, share in shares.items()}
    run = ("", 0)
    for start in count(0, _BLOCK):
        is_last = total is not None and total - start < 2 * _BLOCK
        block = list(islice(rounds, total - start if total and is_last else _BLOCK))
        tries = []
        for _ in range(_SHUFFLES if len(set(block)) > 1 else 1):
            # Of the generator's methods, only `random` is the same in every Python.
            order = sorted(block, key=lambda _: generator.random())
            tries.append((*_clumping(order, run, limits), order))
            if not tries[-1][0]:
                break
        _, run, order = min(tries, key=lambda each: each[0])
        yield from order
        if is_last:
            return


def longest_run(share: int, whole: int) -> int:
    """How often a case may come in a row: about twice more than even spacing would need.

    >>> [longest_run(*case) for case in [(1, 3), (1, 2), (2, 3), (3, 4)]]
    [2, 3, 4, 5]
    """
    return ceil(share / (whole - share) - 0.5) + 2


def _clumping(
    order: Sequence[str], run: tuple[str, int], limits: Mapping[str, int]
) -> tuple[int, tuple[str, int]]:
    """The boards that make a run too long, and the case and length of the run at the end."""
    (last, length), excess = run, 0
    for name in order:
        last, length = name, length + 1 if name == last else 1
        excess += length > limits[name]
    return excess, (last, length)
