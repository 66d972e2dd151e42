"""The deals of one box, taken apart suit by suit so that they can be counted or sampled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from operator import or_

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.tables import SHAPE_LENGTHS, Ints
from fiftytwo.bridge.planning.boxes import (
    SIDE_LENGTHS,
    Box,
    Flags,
    HoldingOf,
    LengthsOf,
    Quantity,
    ShapeOf,
    to_flags,
)
from fiftytwo.bridge.planning.lengths import (
    MAX_MINORS,
    NORTH_SOUTH,
    Lengths,
    TooManyWaysError,
    join_lengths,
)
from fiftytwo.bridge.planning.quantities import length_limit
from fiftytwo.bridge.planning.suits import (
    SPLITS,
    Floats,
    Lies,
    Ranks,
    lies,
    run_starts,
    stable_order,
)
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

MAX_QUANTITIES = 7  # a byte each in one word, with one to spare
_LOOSE = 0.3
_QUICK_SCORES = 100**4

Scores = NDArray[np.uint64]
_Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class SuitSpace:
    """A suit's allowed lies, in groups that have one split and one score.

    A score holds what the suit adds to each quantity, a byte each.
    """

    holdings: NDArray[np.uint16]  # a row for each lie, group by group
    ways: Floats  # for each lie
    starts: Ints  # each group's first lie
    group_splits: Ints
    group_scores: Ints  # places in `scores`
    group_ways: Floats
    scores: Scores  # each score once

    def by_split(self, group_weights: Floats) -> Floats:
        return np.bincount(self.group_splits, group_weights, len(SPLITS)).astype(np.float64)


@dataclass(frozen=True)
class Space:
    suits: list[SuitSpace]
    lengths: Lengths
    allowed: list[Flags]  # the totals that each quantity may have

    def pairs_allowed(self, majors: Scores, minors: Scores) -> Flags:
        """For each score of the majors and each of the minors, whether their sum is allowed."""
        if len(majors) * len(minors) > 30_000_000:
            raise TooManyWaysError
        fits = np.ones((len(majors), len(minors)), bool)
        for at, allowed in enumerate(self.allowed):
            shifted = np.append(allowed, np.zeros(256, bool))[
                np.arange(256)[:, None] + part(minors, at)
            ]
            fits &= shifted[part(majors, at)]
        return fits

    def half_scores(self, first: Suit) -> tuple[Scores, Ints]:
        """The sums of two suits' scores, each once, and which of them each pair of scores gives."""
        one, two = self.suits[first].scores, self.suits[first + 1].scores
        if len(one) * len(two) > 4_000_000:
            raise TooManyWaysError
        return np.unique((one[:, None] + two).ravel(), return_inverse=True)

    def totals_can_meet(self, *, quickly: bool = False) -> bool:
        """False proves that the quantities' limits clash, whatever the lengths."""
        if quickly and prod(len(suit.scores) for suit in self.suits) > _QUICK_SCORES:
            return True
        try:
            halves = (self.half_scores(first)[0] for first in (Suit.SPADES, Suit.DIAMONDS))
            return bool(self.pairs_allowed(*halves).any())
        except TooManyWaysError:
            return True


def part(scores: Scores, quantity: int) -> Ints:
    return (scores >> np.uint64(8 * quantity) & np.uint64(255)).astype(np.int64)


def take_apart(box: Box, ranks: Sequence[Ranks], *, exact: bool) -> Space | None:
    """The space of a box that `coarsen` has fitted to the ranks; None if it is seen to be empty.

    What is too much to keep is left out, unless `exact` makes that a `TooManyWaysError`.
    """
    shapes = [np.ones(len(SHAPE_LENGTHS), bool)] * 4
    limited = sorted((d for d in box if isinstance(d, ShapeOf)), key=lambda d: d.share(box[d]))
    for shape in limited:
        shapes[shape.seat] = shape.flags(box[shape])
    side = np.ones(len(SIDE_LENGTHS), bool)
    for each in (d for d in box if isinstance(d, LengthsOf)):
        # East-West have what North-South lack, which turns the order round.
        side &= each.flags(box[each])[:: 1 if Seat.NORTH in each.seats else -1]
    tables = [lies(suit) for suit in ranks]
    rows = [_allowed_rows(box, suit, tables[suit], shapes, side) for suit in Suit]
    quantities = sorted((d for d in box if isinstance(d, Quantity)), key=lambda d: d.share(box[d]))
    for quantity in quantities:
        _prune(quantity, box[quantity], tables, rows)
    splits = [_present(tables[suit].splits[rows[suit]], len(SPLITS)) for suit in Suit]

    def is_loose(shape: ShapeOf) -> bool:
        """A limit that few deals fail is not worth a long wait."""
        return not exact and shape.share(box[shape]) > _LOOSE

    while True:
        try:
            most = MAX_MINORS // (5 if limited and is_loose(limited[-1]) else 1)
            lengths = join_lengths(shapes, side, splits, ranks[0].pool, most)
            break
        except TooManyWaysError:
            if exact:
                raise
        if not limited:
            side[:] = True
            continue
        # With no tight limit among them, a few loose ones are as hard to join as all.
        for _ in range(len(limited) if is_loose(limited[0]) else 1):
            seat = limited.pop().seat
            stand_in = length_limit(seat, shapes[seat])
            box, quantities = box | stand_in, [*stand_in, *quantities]
            shapes[seat] = np.ones(len(SHAPE_LENGTHS), bool)
    if not lengths.junctions:
        return None
    for suit, used in zip(Suit, lengths.splits, strict=True):
        rows[suit] = rows[suit][_present(used, len(SPLITS))[tables[suit].splits[rows[suit]]]]

    added = {quantity: _added(quantity, tables, rows) for quantity in quantities}
    reach = {quantity: _reach(map(_values, added[quantity])) for quantity in quantities}
    if any(not reach[quantity] & box[quantity] for quantity in quantities):
        return None
    binding = [quantity for quantity in quantities if reach[quantity] & ~box[quantity]]
    if exact and len(binding) > MAX_QUANTITIES:
        raise TooManyWaysError
    del binding[MAX_QUANTITIES:]
    return Space(
        [_group(tables[suit], rows[suit], [added[m][suit] for m in binding]) for suit in Suit],
        lengths,
        [to_flags(box[quantity] & reach[quantity], 256) for quantity in binding],
    )


def _present(values: Ints, size: int) -> Flags:
    return np.bincount(values, minlength=size) > 0


def _allowed_rows(box: Box, suit: Suit, table: Lies, shapes: Sequence[Flags], side: Flags) -> Ints:
    splits = _present(SIDE_LENGTHS[side, suit], 14)[NORTH_SOUTH]
    for seat, allowed in enumerate(shapes):
        splits &= _present(SHAPE_LENGTHS[allowed, suit], 14)[SPLITS[:, seat]]
    rows = np.flatnonzero(splits[table.splits])
    for dimension, mask in box.items():
        if isinstance(dimension, HoldingOf) and dimension.suit is suit:
            rows = rows[dimension.flags(mask)[table.holdings[rows, dimension.seat]]]
    return rows


def _added(quantity: Quantity, tables: Sequence[Lies], rows: Sequence[Ints]) -> list[_Bytes]:
    """What each allowed lie of each suit adds to the quantity."""
    added = [np.zeros(len(kept), np.uint8) for kept in rows]
    for (seat, suit), values in quantity.tables.items():
        added[suit] += values.astype(np.uint8).take(tables[suit].holdings[rows[suit], seat])
    return added


def _values(added: _Bytes) -> list[int]:
    return [int(value) for value in np.flatnonzero(np.bincount(added))]


def _reach(suits: Iterable[Sequence[int]]) -> int:
    """A bit for each total that one value from each of these suits can make."""
    reach = 1
    for values in suits:
        reach = reduce(or_, (reach << value for value in values), 0)
    return reach


def _prune(quantity: Quantity, mask: int, tables: Sequence[Lies], rows: list[Ints]) -> None:
    """Drop the lies with which the other suits could not reach an allowed total."""
    added = _added(quantity, tables, rows)
    values = [_values(own) for own in added]
    for suit in Suit:
        others = _reach(values[:suit] + values[suit + 1 :])
        kept = [value for value in values[suit] if others << value & mask]
        if kept != values[suit]:
            rows[suit] = rows[suit][_present(np.array(kept, np.int64), 256)[added[suit]]]
            values[suit] = kept


def _group(table: Lies, rows: Ints, added: Sequence[_Bytes]) -> SuitSpace:
    packed = np.zeros(len(rows), np.uint64)
    for at, values in enumerate(added):
        packed |= values.astype(np.uint64) << np.uint64(8 * at)
    scores, numbers = np.unique(packed, return_inverse=True)
    keys = table.splits[rows] * len(scores) + numbers
    order = stable_order(keys)
    rows, keys = rows[order], keys[order]
    starts = run_starts(keys)
    splits, score_numbers = np.divmod(keys[starts], len(scores))
    ways = table.ways[rows]
    return SuitSpace(
        table.holdings[rows],
        ways,
        starts,
        splits,
        score_numbers,
        np.add.reduceat(ways, starts),
        scores,
    )
