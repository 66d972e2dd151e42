"""A plan samples the deals of a few boxes, each deal as often as any other.

A try picks lengths and honours from exact counts, so shapes and holdings always fit. Measures
cannot be met suit by suit, so the counts lean towards them: each unit of a measure multiplies a
deal's weight by a fixed ratio. The try is then kept with a chance that cancels the lean, and never
if a total is not allowed. So every deal of the box has the same chance, 1 / mass, whatever the
ratios; good ratios only make the mass small. Boxes are picked in proportion to their mass, and a
deal counts only when it comes from the first box that holds it.

Weights use only operations that IEEE 754 defines exactly, in a fixed order, so that every machine
builds the same tables and deals the same deals.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import fsum, sqrt
from typing import Any

import numpy as np

from fiftytwo.bridge.conditions.simplify import fold
from fiftytwo.bridge.conditions.tables import LENGTHS, Ints, Table
from fiftytwo.bridge.conditions.tree import FALSE, TRUE, Kind, Node, number
from fiftytwo.bridge.planning.boxes import Box, HoldingOf, Measure, ShapeOf, union, volume
from fiftytwo.bridge.planning.cover import cover
from fiftytwo.bridge.planning.space import Space, SuitSpace, part, take_apart
from fiftytwo.bridge.planning.suits import Floats, Ranks, choose_ranks, coarsen
from fiftytwo.cards import Suit

MAX_BRANCHES = 8
_MAX_HONOURS = 5

# A ratio is 2 ** (lean / 16) for a whole number `lean`.
_SIXTEENTHS = np.cumprod([1.0] + [sqrt(sqrt(sqrt(sqrt(2))))] * 15)


@dataclass(frozen=True)
class Plan:
    boxes: list[Box]
    mass: float  # a try gives each deal in the boxes with probability 1 / mass
    first_box: Node  # whether a deal came from the first box that holds it
    tables: dict[str, Any]  # the arguments of the kernel's sampler


def make_plan(clauses: Sequence[Node]) -> Plan | None:
    """A plan for these simplified clauses, or None if they are seen to clash."""
    boxes = _fewer(cover(clauses, 2 * MAX_BRANCHES).boxes)
    if not boxes:
        return None
    ranks = [choose_ranks(boxes, suit, _MAX_HONOURS) for suit in Suit]
    kept, branches = [], []
    for box in boxes:
        space = take_apart(coarsen(box, ranks), ranks, exact=False)
        if space and space.totals_can_meet():
            kept.append(box)
            branches.append(_Branch(space).tables(ranks))
    if not kept:
        return None
    first = number(len(kept) - 1)
    for at in reversed(range(len(kept) - 1)):
        first = fold(Kind.CHOOSE, _holds(kept[at]), number(at), first)
    first_box = fold(Kind.EQUAL, first, fold(Kind.BRANCH)) if len(kept) > 1 else TRUE
    tables = _join(branches, ranks)
    return Plan(kept, fsum(tables["majors"][0].tolist()), first_box, tables)


def _fewer(boxes: list[Box]) -> list[Box]:
    """Each branch takes time to plan, so merge them while that costs few extra tries."""
    for most in (1, 2, 4, MAX_BRANCHES):
        merged = union(boxes, most)[0]
        if fsum(map(volume, merged)) <= 1.5 * fsum(map(volume, boxes)):
            break
    return merged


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
        elif isinstance(dimension, Measure):
            terms = (fold(Kind.HOLDING, data=(*at, table(t))) for at, t in dimension.tables.items())
            total = reduce(lambda a, b: fold(Kind.ADD, a, b), terms, FALSE)
            tests.append(fold(Kind.TABLE, total, data=allowed))
    return fold(Kind.AND, *tests)


def _power(sixteenths: Any) -> Floats:
    powers: Floats = np.ldexp(_SIXTEENTHS[sixteenths & 15], sixteenths >> 4)
    return powers


def _starts(numbers: Ints) -> Ints:
    """Where each run of equal numbers starts."""
    return np.flatnonzero(np.diff(numbers, prepend=-1))


class _Branch:
    """One box's space, and the leans that suit it."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._totals = [np.flatnonzero(allowed) for allowed in space.allowed]
        measures = range(len(self._totals))
        self._parts = [[part(suit.scores, at) for at in measures] for suit in space.suits]

    def _group_weights(self, leans: Sequence[int]) -> list[Floats]:
        weights = []
        for suit, parts in zip(self._space.suits, self._parts, strict=True):
            tilt = sum(map(np.multiply, leans, parts), np.zeros(len(suit.scores), np.int64))
            weights.append(suit.group_ways * _power(tilt)[suit.group_scores])
        return weights

    def _split_weights(self, groups: Sequence[Floats]) -> list[Floats]:
        return list(map(SuitSpace.by_split, self._space.suits, groups))

    def _floors(self, leans: Sequence[int]) -> list[int]:
        """The least that each lean adds to the exponent of an allowed deal's weight."""
        return [
            int((lean * totals).min()) for lean, totals in zip(leans, self._totals, strict=True)
        ]

    def _mass(self, leans: Sequence[int]) -> float:
        splits = self._split_weights(self._group_weights(leans))
        majors, minors = self._space.lengths.by_junction(splits)
        return fsum((majors * minors).tolist()) * float(_power(-sum(self._floors(leans))))

    def _best_leans(self) -> list[int]:
        """Descend one measure at a time, in ever smaller steps."""
        leans = [0] * len(self._totals)
        tops = [sum(int(parts[at].max()) for parts in self._parts) for at in range(len(leans))]
        masses: dict[tuple[int, ...], float] = {}

        def mass(trial: list[int]) -> float:
            if sum(abs(lean) * top for lean, top in zip(trial, tops, strict=True)) > 16 * 800:
                return np.inf  # a weight could leave the range of floating point
            if (key := tuple(trial)) not in masses:
                masses[key] = self._mass(trial)
            return masses[key]

        for step in (8, 4, 2, 1) if leans else ():
            while True:
                before = leans
                for at in range(len(leans)):
                    for move in (step, -step):
                        trial = [lean + move * (at == which) for which, lean in enumerate(leans)]
                        if mass(trial) < 0.98 * mass(leans):
                            leans = trial
                            break
                if leans is before:
                    break
        return leans

    def tables(self, ranks: Sequence[Ranks]) -> dict[str, Any]:
        """This branch's part of the sampler, with its rows numbered from zero."""
        space, leans = self._space, self._best_leans()
        majors, minors = space.lengths.majors, space.lengths.minors
        groups = self._group_weights(leans)
        splits = self._split_weights(groups)
        floors = self._floors(leans)
        follows = space.lengths.by_junction(splits)[1][majors.junctions]

        chances = np.zeros((len(leans), 256))
        for chance, lean, floor, totals in zip(chances, leans, floors, self._totals, strict=True):
            chance[totals] = _power(floor - lean * totals)
        # Each suit has a row of scores for each split that it uses.
        rows = (np.cumsum(np.concatenate(splits) > 0) - 1).reshape(4, -1).astype(np.uint32)
        layouts = []
        for suit, own in zip(space.suits, ranks, strict=True):
            spots = LENGTHS.astype(np.uint16)[suit.holdings & own.spots]
            layouts.append(np.hstack([suit.holdings & ~np.uint16(own.spots), spots]))
        return {
            "majors": majors.weights(*splits[:2]) * _power(-sum(floors)) * follows,
            "major_options": np.stack(
                [rows[0][majors.first], rows[1][majors.second], majors.junctions.astype(np.uint32)],
                axis=1,
            ),
            "minors": [(minors.weights(*splits[2:]), _starts(minors.junctions))],
            "minor_options": np.stack([rows[2][minors.first], rows[3][minors.second]], axis=1),
            "scores": [
                (w, _starts(s.group_splits)) for w, s in zip(groups, space.suits, strict=True)
            ],
            "score_options": [suit.scores[suit.group_scores] for suit in space.suits],
            "layouts": [(suit.ways, suit.starts) for suit in space.suits],
            "layout_options": layouts,
            "chances": chances,
        }


def _join(branches: Sequence[dict[str, Any]], ranks: Sequence[Ranks]) -> dict[str, Any]:
    """One sampler of the branches' parts, each with its rows numbered after the last one's."""

    def gathered(name: str) -> list[Any]:
        return [piece for branch in branches for piece in branch.pop(name)]

    def choices(pieces: list[tuple[Floats, Ints]]) -> tuple[Floats, Any]:
        offsets = np.cumsum([0] + [len(weights) for weights, _ in pieces])
        starts = [starts + offset for (_, starts), offset in zip(pieces, offsets, strict=False)]
        weights = np.concatenate([weights for weights, _ in pieces])
        return weights, np.concatenate([*starts, offsets[-1:]]).astype(np.uint32)

    chances = np.ones((len(branches), max(1, *(len(b["chances"]) for b in branches)), 256))
    major_options, minor_options = [], []
    score_rows = junctions = 0
    for at, branch in enumerate(branches):
        chances[at, : len(branch["chances"])] = branch["chances"]
        offsets = np.array([score_rows, score_rows, junctions, at], np.uint32)
        major_options.append(np.pad(branch.pop("major_options"), ((0, 0), (0, 1))) + offsets)
        minor_options.append(branch.pop("minor_options") + offsets[:2])
        score_rows += sum(len(starts) for _, starts in branch["scores"])
        junctions += len(branch["minors"][0][1])
    majors = np.concatenate([branch.pop("majors") for branch in branches])
    return {
        "majors": (majors, np.array([0, len(majors)], np.uint32)),
        "major_options": np.concatenate(major_options),
        "minors": choices(gathered("minors")),
        "minor_options": np.concatenate(minor_options),
        "scores": choices(gathered("scores")),
        "score_options": np.concatenate(gathered("score_options")),
        "layouts": choices(gathered("layouts")),
        "layout_options": np.concatenate(gathered("layout_options")),
        "chances": chances,
        "spot_cards": [suit.spots for suit in ranks],
    }
