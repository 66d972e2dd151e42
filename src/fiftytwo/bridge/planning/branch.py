"""The weighted choices by which the kernel samples one box.

A try picks the splits of the majors and of the minors from exact counts, so shapes always fit.
Then it picks each suit's score, tilted towards the allowed totals. The first quantity is closed
exactly by the clubs, which are picked knowing its total so far; for the others, rejection sampling
undoes the tilt. Honours and spot cards come last, for accepted tries only.
Where there are few scores, they are picked with the splits, and the clubs then never miss.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.tables import LENGTHS, Ints
from fiftytwo.bridge.planning.lengths import TooManyWaysError
from fiftytwo.bridge.planning.space import Scores, Space, part
from fiftytwo.bridge.planning.suits import SPLITS, Floats, Ranks, run_starts, stable_order
from fiftytwo.bridge.planning.tilting import Tilting, best_tilting, total_weight

MISS = 2**32 - 1  # the option that ends a try

_MOST_JOINED = 20_000  # options in a half, beyond which the cache would cost more than misses do


class Rows(NamedTuple):
    """Rows of weighted options, laid end to end."""

    weights: Floats
    starts: Ints
    options: NDArray[Any]

    @staticmethod
    def join(parts: Sequence["Rows"]) -> "Rows":
        offsets = np.cumsum([0] + [len(each.weights) for each in parts[:-1]])
        return Rows(
            np.concatenate([each.weights for each in parts]),
            np.concatenate([each.starts + at for each, at in zip(parts, offsets, strict=True)]),
            np.concatenate([each.options for each in parts]),
        )


class Branch(NamedTuple):
    """sampler.hpp describes the options. The weights of `majors` add up to the mass."""

    majors: Rows
    minors: Rows
    scores: Rows
    lies: Rows
    closers: Rows
    chances: Floats


class _Closing:
    """The clubs' weights for each total that the other suits can bring to one quantity.

    A split must weigh the same whatever that total, so each is topped up with misses.
    """

    def __init__(self, space: Space, tilting: Tilting, quantity: int | None) -> None:
        self.quantity = quantity
        clubs, self._groups = space.suits[3], tilting.groups[3]
        self.span = _span(space, quantity)
        self._added, self._chances = 0 * clubs.group_scores, np.ones((1, 1))
        if quantity is not None:
            self._added = part(clubs.scores, quantity)[clubs.group_scores]
            totals = np.arange(self.span)[:, None] + np.arange(self._added.max() + 1)
            self._chances = tilting.chances[quantity][totals]
        keys, values = self._added * len(SPLITS) + clubs.group_splits, self._chances.shape[1]
        by_value = np.bincount(keys, self._groups, values * len(SPLITS)).reshape(values, -1)
        self.sums = np.zeros((self.span, len(SPLITS)))
        for chances, weights in zip(self._chances.T, by_value, strict=True):
            self.sums += chances[:, None] * weights
        # A split that can never close still needs a weight, which is all miss.
        self.splits = np.maximum(self.sums.max(axis=0), tilting.splits[3] * 2.0**-60)

    def rows(self, group_splits: Ints, first_group: int, *, topped_up: bool) -> Rows:
        totals, groups = np.nonzero((self._chances > 0)[:, self._added])
        short = self.splits - self.sums
        if not topped_up:  # no try comes to a row that cannot close, but it must not be empty
            short *= self.sums == 0
        missed_totals, missed_splits = np.nonzero(short > 0)
        keys = np.append(group_splits[groups], missed_splits) * self.span
        keys += np.append(totals, missed_totals)
        order = stable_order(keys)
        weights = self._groups[groups] * self._chances[totals, self._added[groups]]
        weights = np.append(weights, short[short > 0])
        options = np.append(groups + first_group, np.full(len(missed_splits), MISS))
        return Rows(weights[order], run_starts(keys[order]), options[order])


def _span(space: Space, quantity: int | None) -> int:
    others = space.suits[:3] if quantity is not None else []
    return 1 + sum(int(part(suit.scores, quantity or 0).max()) for suit in others)


def weigh(space: Space, ranks: Sequence[Ranks], most_closers: int) -> Branch:
    tilting = best_tilting(space)
    groups = len(space.suits[3].group_ways)
    closable: list[int | None] = [
        at for at in range(len(space.allowed)) if _span(space, at) * groups <= most_closers
    ]
    closing = min(
        (_Closing(space, tilting, quantity) for quantity in closable or [None]),
        key=lambda closing: total_weight(space, [*tilting.splits[:3], closing.splits]),
    )
    order = [closing.quantity, *(at for at in range(len(space.allowed)) if at != closing.quantity)]

    # There are rows only for the splits that are used.
    closer_rows = (np.cumsum(closing.splits > 0) - 1) * closing.span
    joined = _with_scores(space, tilting, closing, closer_rows)
    majors, minors = joined or _splits_alone(space, tilting, closing, closer_rows)
    scores = [
        Rows(
            weights,
            np.arange(len(weights)) if joined else run_starts(suit.group_splits),
            _reorder(suit.scores, order)[suit.group_scores],
        )
        for weights, suit in zip(tilting.groups, space.suits, strict=True)
    ]
    lies = [
        Rows(suit.ways, suit.starts, _honours_and_spots(suit.holdings, own))
        for suit, own in zip(space.suits, ranks, strict=True)
    ]
    before_clubs = sum(len(each.weights) for each in scores[:3])
    return Branch(
        majors,
        minors,
        Rows.join(scores),
        Rows.join(lies),
        closing.rows(space.suits[3].group_splits, before_clubs, topped_up=not joined),
        np.array([np.ones(256) if at is None else tilting.chances[at] for at in order]),
    )


def _majors(weights: Floats, spades: Ints, hearts: Ints, junctions: Ints) -> Rows:
    options = np.stack([spades, hearts, junctions, 0 * spades], axis=1)
    return Rows(weights, np.zeros(1, np.int64), options)


def _splits_alone(
    space: Space, tilting: Tilting, closing: _Closing, closer_rows: Ints
) -> tuple[Rows, Rows]:
    """The majors and the minors, whose options lead to a row of scores for each split."""
    splits = [*tilting.splits[:3], closing.splits]
    majors, minors = space.lengths.majors, space.lengths.minors
    follows = space.lengths.by_junction(splits)[1][majors.junctions]
    rows = (np.cumsum(np.concatenate(splits) > 0) - 1).reshape(4, len(SPLITS))
    weights = majors.weights(*splits[:2]) * tilting.unit * follows
    return (
        _majors(weights, rows[0][majors.first], rows[1][majors.second], majors.junctions),
        Rows(
            minors.weights(*splits[2:]),
            run_starts(minors.junctions),
            np.stack([rows[2][minors.first], closer_rows[minors.second]], axis=1),
        ),
    )


def _with_scores(
    space: Space, tilting: Tilting, closing: _Closing, closer_rows: Ints
) -> tuple[Rows, Rows] | None:
    """The same, but each option names its scores, and a junction knows the total so far."""
    if closing.quantity is None:
        return None
    majors, minors = space.lengths.majors, space.lengths.minors
    splits = [suit.group_splits for suit in space.suits]
    added = [part(suit.scores, closing.quantity)[suit.group_scores] for suit in space.suits]
    try:
        pairs, spades = _matches(majors.first, splits[0])
        places, hearts = _matches(majors.second[pairs], splits[1])
        pairs, spades = pairs[places], spades[places]
        keys = majors.junctions[pairs] * 256 + added[0][spades] + added[1][hearts]
        keys, junctions = np.unique(keys, return_inverse=True)
        owners, pairs = _matches(keys // 256, minors.junctions)
        places, diamonds = _matches(minors.first[pairs], splits[2])
    except TooManyWaysError:
        return None
    owners, clubs = owners[places], minors.second[pairs[places]]
    weights = (
        tilting.groups[2][diamonds] * closing.sums[keys[owners] % 256 + added[2][diamonds], clubs]
    )
    follows = np.bincount(owners, weights, len(keys))
    closes, leads_on = weights > 0, follows[junctions] > 0
    if not leads_on.any():
        return None
    hearts_at = len(added[0])
    options = np.stack([diamonds + hearts_at + len(added[1]), closer_rows[clubs]], axis=1)
    spades, hearts, junctions = spades[leads_on], hearts[leads_on], junctions[leads_on]
    before = tilting.groups[0][spades] * tilting.groups[1][hearts] * tilting.unit
    renumbered = np.cumsum(follows > 0) - 1
    return (
        _majors(before * follows[junctions], spades, hearts + hearts_at, renumbered[junctions]),
        Rows(weights[closes], run_starts(owners[closes]), options[closes]),
    )


def _matches(wanted: Ints, ordered: Ints) -> tuple[Ints, Ints]:
    """Every pair of places at which the two hold the same number."""
    if len(wanted) > _MOST_JOINED:
        raise TooManyWaysError
    starts = np.searchsorted(ordered, wanted)
    counts = np.searchsorted(ordered, wanted, side="right") - starts
    if counts.sum() > _MOST_JOINED:
        raise TooManyWaysError
    places = np.repeat(np.arange(len(wanted)), counts)
    return places, np.arange(len(places)) + (starts + counts - np.cumsum(counts))[places]


def _reorder(scores: Scores, order: Sequence[int | None]) -> Scores:
    """With the quantities' bytes in this order, and a zero for None."""
    moved = np.zeros_like(scores)
    for place, quantity in enumerate(order):
        if quantity is not None:
            moved |= part(scores, quantity).astype(np.uint64) << np.uint64(8 * place)
    return moved


def _honours_and_spots(holdings: NDArray[np.uint16], ranks: Ranks) -> NDArray[np.uint16]:
    spots = np.uint16(ranks.spots)
    north, east, south = LENGTHS.astype(np.uint16)[holdings[:, :3] & spots].T
    packed = holdings & ~spots
    packed[:, 3] = north | (north + east) << 4 | (north + east + south) << 8
    return packed
