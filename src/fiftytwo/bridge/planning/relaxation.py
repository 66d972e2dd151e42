"""A few boxes to sample from, for a condition that may have very many alternatives.

An exact cover multiplies the alternatives out. A plan need only hold every wanted deal, so here a
hand's alternatives are projected onto one dimension, its cell, where their union is free.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from math import fsum
from operator import and_

from fiftytwo.bridge.conditions.tree import Kind, Node, walk
from fiftytwo.bridge.planning.alternatives import by_counting
from fiftytwo.bridge.planning.axes import written_axes
from fiftytwo.bridge.planning.boxes import Box, to_flags, union, unlimited_seats, volume
from fiftytwo.bridge.planning.cells import CellOf, grid
from fiftytwo.bridge.planning.cover import COMPARISONS, EVERYTHING, NOTHING, Cover, Coverer
from fiftytwo.bridge.planning.projection import Projector
from fiftytwo.bridge.planning.rectangles import Encloser, rectangles
from fiftytwo.bridge.planning.sums import MAX_DEPTH
from fiftytwo.bridge.seats import Seat


def relax(clauses: Sequence[Node], most: int, *, merge: bool = True) -> list[Box]:
    """At most `most` boxes that hold every deal that meets these simplified clauses.

    If `merge`, they are fewer wherever that adds few deals.
    """
    return _Relaxer(clauses, most).boxes(merge=merge)


def _fewer(boxes: list[Box], most: int, growth: Callable[[int], float]) -> list[Box]:
    """Merge the boxes into so many as grow by no more than `growth` allows for that number."""
    count, total = 1, fsum(map(volume, boxes))
    while True:
        merged = union(boxes, min(count, most))[0]
        if count >= most or fsum(map(volume, merged)) <= growth(count) * total:
            return merged
        count *= 2


class _Relaxer(Coverer):
    def __init__(self, clauses: Sequence[Node], most: int) -> None:
        super().__init__(most)
        self._clauses = clauses
        self._projector = Projector(self._sums)
        self._cells: dict[Seat | None, CellOf] = {}
        self._seats: dict[Node, Seat | None] = {}  # the one seat that a tree looks at
        for tree in walk(clauses):
            seats = {self._seats[each] for each in tree.operands if each.kind is not Kind.NUMBER}
            if tree.kind in (Kind.LENGTH, Kind.HOLDING, Kind.HAND, Kind.SHAPE):
                seats = {tree.data[0]}
            self._seats[tree] = seats.pop() if len(seats) == 1 and not tree.is_random else None

    def boxes(self, *, merge: bool) -> list[Box]:
        parts = walk(self._clauses, into=lambda tree: self._seats[tree] is None)
        for seat in Seat:
            if not all(self._is_plain(part) for part in parts if self._seats[part] is seat):
                own = (each for each in self._clauses if self._seats[each] is seat)
                passing = (self._projector.truth(each).passes for each in own)
                if not (region := reduce(and_, passing, grid().full)):
                    return []
                hands = grid().hands * to_flags(region, len(grid().hands))
                self._cells[seat] = CellOf(hands, seat, region)
                self._effort //= 2  # cells are slow to compare
        boxes = self.all_of(self._clauses, True).boxes
        if merge:  # each box takes time to plan, and far more if most seats have limits
            dear = len(set(unlimited_seats(boxes)) - set(self._cells)) < 2
            boxes = _fewer(
                boxes, self._most, lambda count: 1.5 * max(1, count / (1 if dear else 4))
            )
        enclosers = {cell: self._encloser(cell.seat) for cell in self._cells.values()}
        return rectangles(boxes, enclosers, self._most)

    def _is_plain(self, tree: Node) -> bool:
        """Whether the tree is one limit as it stands."""
        if tree.depth > MAX_DEPTH:
            return False
        if not tree.operands or self._sums.scope(tree):
            return True
        terms = tree.operands if tree.kind in COMPARISONS else [tree]
        return all(self._sums.plain(term) for term in terms)

    def _find(self, tree: Node, wanted: bool) -> Cover:
        if not (cell := self._cells.get(self._seats.get(tree))):
            return super()._find(tree, wanted)
        truth = self._projector.truth(tree)
        passes, fails = (cell.region & each for each in (truth if wanted else truth.negated()))
        if not passes:
            return NOTHING
        projected = EVERYTHING if passes == cell.region else Cover([{cell: passes}])
        if not passes & fails:
            return projected
        boxes, exact = super()._find(tree, wanted)
        if len(boxes) == 1 and exact:
            return Cover(boxes)
        boxes = self._intersect([Cover(boxes), projected]).boxes
        return Cover(_fewer(boxes, self._most, lambda _: 1.25), exact=False)

    def _either(self, covers: Sequence[Cover]) -> Cover:
        boxes = [box for part in covers for box in part.boxes]
        if len(boxes) > 1 and (counted := by_counting(boxes, self._quantities)):
            return Cover([counted], exact=False)
        return super()._either(covers)

    def _encloser(self, seat: Seat) -> Encloser:
        compared = dict.fromkeys(
            tree.operands[0]
            for tree, own in self._seats.items()
            if own is seat and tree.kind is Kind.WITHIN and tree.depth <= MAX_DEPTH
        )
        adding = (Kind.HAND, Kind.ADD, Kind.SUBTRACT)
        sums = (tree for tree in compared if tree.kind in adding and not self._sums.scope(tree))
        axes = written_axes(seat, filter(None, map(self._sums.plain, sums)))
        return Encloser(self._shapes[seat], axes, self._quantities)
