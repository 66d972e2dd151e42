"""A plan samples the deals of a few boxes, each deal as often as any other.

Each box is a branch, whose tries give each of its deals with probability 1 / its mass. Branches
are picked in proportion to their mass, so every deal of every box has the same chance, and a deal
counts only when it comes from the first box that holds it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import fsum
from typing import Any

import numpy as np

from fiftytwo.bridge.conditions.simplify import fold
from fiftytwo.bridge.conditions.tables import Table, shape_keys
from fiftytwo.bridge.conditions.tree import FALSE, TRUE, Kind, Node, number
from fiftytwo.bridge.planning.boxes import (
    SIDE_LENGTHS,
    Box,
    HoldingOf,
    LengthsOf,
    Quantity,
    ShapeOf,
)
from fiftytwo.bridge.planning.branch import MISS, Branch, Rows, weigh
from fiftytwo.bridge.planning.relaxation import relax
from fiftytwo.bridge.planning.space import take_apart
from fiftytwo.bridge.planning.suits import Ranks, choose_ranks, coarsen, sharings
from fiftytwo.cards import Suit

MAX_BRANCHES = 16
_MAX_HONOURS = 5
_MAX_CLOSERS = 1_000_000


@dataclass(frozen=True)
class Plan:
    boxes: list[Box]
    mass: float  # a try gives each deal in the boxes with probability 1 / mass
    first_box: Node  # whether a deal came from the first box that holds it
    tables: dict[str, Any]  # the arguments of the kernel's sampler


def make_plan(clauses: Sequence[Node], check: Callable[[], None] = lambda: None) -> Plan | None:
    """A plan for these simplified clauses, or None if they are seen to clash. `check` may raise."""
    boxes = relax(clauses, MAX_BRANCHES)
    if not boxes:
        return None
    ranks = [choose_ranks(boxes, suit, _MAX_HONOURS) for suit in Suit]
    kept, branches = [], []
    for box in boxes:
        check()
        space = take_apart(coarsen(box, ranks), ranks, exact=False)
        if space and space.totals_can_meet(quickly=True):
            kept.append(box)
            branches.append(weigh(space, ranks, _MAX_CLOSERS // len(boxes)))
    if not kept:
        return None
    first = number(len(kept) - 1)
    for at in reversed(range(len(kept) - 1)):
        first = fold(Kind.CHOOSE, _holds(kept[at]), number(at), first)
    first_box = fold(Kind.EQUAL, first, fold(Kind.BRANCH)) if len(kept) > 1 else TRUE
    tables = _join(branches, ranks)
    mass = fsum(tables["majors"][0].tolist()) * sharings(ranks[0].pool)
    return Plan(kept, mass, first_box, tables)


def _holds(box: Box) -> Node:
    """A tree for whether the box holds a deal."""

    def table(values: Any) -> Table:
        return Table("plan", lambda: values)

    tests = []
    for dimension, mask in box.items():
        allowed = table(dimension.flags(mask))
        if isinstance(dimension, ShapeOf):
            tests.append(fold(Kind.SHAPE, data=(dimension.seat, allowed)))
        elif isinstance(dimension, HoldingOf):
            tests.append(fold(Kind.HOLDING, data=(dimension.seat, dimension.suit, allowed)))
        elif isinstance(dimension, LengthsOf):
            key, by_key = FALSE, np.zeros(14**3, bool)
            by_key[shape_keys(SIDE_LENGTHS)] = dimension.flags(mask)
            for suit in list(Suit)[:3]:
                both = (fold(Kind.LENGTH, data=(seat, suit)) for seat in dimension.seats)
                key = fold(Kind.ADD, fold(Kind.MULTIPLY, key, number(14)), fold(Kind.ADD, *both))
            tests.append(fold(Kind.TABLE, key, data=table(by_key)))
        elif isinstance(dimension, Quantity):
            terms = (fold(Kind.HOLDING, data=(*at, table(t))) for at, t in dimension.tables.items())
            total = reduce(lambda a, b: fold(Kind.ADD, a, b), terms, FALSE)
            tests.append(fold(Kind.TABLE, total, data=allowed))
    return fold(Kind.AND, *tests)


def _join(branches: Sequence[Branch], ranks: Sequence[Ranks]) -> dict[str, Any]:
    """One sampler of the branches' parts, each numbered after the last one's."""
    chances = np.ones((len(branches), max(1, *(len(branch.chances) for branch in branches)), 256))
    majors, minors, closers = [], [], []
    junctions = score_rows = scores = closer_rows = 0
    for at, branch in enumerate(branches):
        chances[at, : len(branch.chances)] = branch.chances
        majors.append(branch.majors.options + np.array([score_rows, score_rows, junctions, at]))
        minors.append(branch.minors.options + np.array([score_rows, closer_rows]))
        closers.append(np.minimum(branch.closers.options + scores, MISS))
        junctions += len(branch.minors.starts)
        score_rows += len(branch.scores.starts)
        scores += len(branch.scores.weights)
        closer_rows += len(branch.closers.starts)

    def choices(name: str) -> tuple[Any, Any]:
        rows = Rows.join([getattr(branch, name) for branch in branches])
        starts = rows.starts[:1] if name == "majors" else rows.starts
        return rows.weights, np.append(starts, len(rows.weights)).astype(np.uint32)

    return {
        "majors": choices("majors"),
        "major_options": np.concatenate(majors).astype(np.uint32),
        "minors": choices("minors"),
        "minor_options": np.concatenate(minors).astype(np.uint32),
        "scores": choices("scores"),
        "score_options": np.concatenate([branch.scores.options for branch in branches]),
        "lies": choices("lies"),
        "lie_options": np.concatenate([branch.lies.options for branch in branches]),
        "closers": choices("closers"),
        "closer_options": np.concatenate(closers).astype(np.uint32),
        "chances": chances,
        "spot_cards": [suit.spots for suit in ranks],
        "pool": sum(1 << seat for seat in ranks[0].pool),
    }
