"""Quantities whose value is fixed by a hand's cell, so that limits on them can stand in for it."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from fiftytwo.bridge import points
from fiftytwo.bridge.conditions.tables import LENGTHS, SHAPE_LENGTHS, Ints, holding_table
from fiftytwo.bridge.planning.boxes import Quantity
from fiftytwo.bridge.planning.cells import grid
from fiftytwo.bridge.planning.quantities import MAX_QUANTITY, Quantities, Tables, largest, scale
from fiftytwo.bridge.planning.sums import Sum
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

_MOST_WRITTEN = 6
# What a point and a long card are each worth, and the length after which cards count as long.
_RATES = ((2, 1), (1, 1), (1, 2), (1, 3), (1, -1), (1, -2))
_LONG_AFTER = range(1, 7)


class Axis(NamedTuple):
    """`values` are the sum of the tables in each cell."""

    values: Ints
    tables: Tables
    name: str
    base: int = 0
    step: int = 1

    def quantity(self, quantities: Quantities) -> Quantity:
        return quantities.of(self.tables, self.name, self.base, self.step)


def written_axes(seat: Seat, sums: Iterable[Sum]) -> Iterator[Axis]:
    """High-card points, and those of a condition's sums that add only lengths to them."""
    hcp = holding_table(points.hcp).values
    yield Axis(grid().points, {(seat, suit): hcp for suit in Suit}, f"hcp({seat.name.lower()})")
    distinct = {frozenset(value.terms.items()): value for value in sums}
    for value in islice(filter(Sum.varies, distinct.values()), _MOST_WRITTEN):
        tables, base, step = scale(value.tables())
        if step > 0 and largest(tables) <= MAX_QUANTITY:
            least, most = grid().interval({suit: table for (_, suit), table in tables.items()})
            if (least == most).all():
                yield Axis(least, tables, str(value), base, step)


def sloping_axes(seat: Seat) -> Iterator[Axis]:
    """Points traded against length, at several rates.

    The longest suit's length is no sum over the suits, but the cards beyond the fourth or fifth of
    each suit come near it. So one of these follows the edge of a rule such as the rule of twenty.
    """
    cells, hcp = grid(), holding_table(points.hcp).values
    for (point, card), after in product(_RATES, _LONG_AFTER):
        worth = card * np.maximum(np.arange(14) - after, 0)
        table = point * hcp + worth[LENGTHS]
        least = int(table.min())
        by_shape = worth[SHAPE_LENGTHS].sum(axis=1) - 4 * least
        name = f"{f'{point} * ' * (point > 1)}hcp({seat.name.lower()})"
        yield Axis(
            point * cells.points + by_shape[cells.shapes],
            dict.fromkeys(((seat, suit) for suit in Suit), table - least),
            f"{name}, with {card} for each card after the first {after} of a suit,",
            4 * least,
        )
