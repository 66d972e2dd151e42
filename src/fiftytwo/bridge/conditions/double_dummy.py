"""Conditions that ask for double-dummy answers, and the cheap tests that can come first."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fiftytwo.bridge.conditions.tree import FALSE, TRUE, Kind, Node, all_of, clauses, node, walk
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.seats import Seat

_DIVISIONS = (Kind.DIVIDE, Kind.REMAINDER)
_EVERY_CUT = range(1, 14)


class Cell(NamedTuple):
    declarer: Seat
    strain: Strain

    def __str__(self) -> str:
        return f"tricks({self.declarer.name.lower()}, {self.strain.name.lower()})"


PAR = node(Kind.INPUT, data="par")  # North-South's score


def tricks(declarer: Seat, strain: Strain) -> Node:
    return node(Kind.INPUT, data=Cell(declarer, strain))


def questions(roots: Iterable[Node]) -> list[Node]:
    """What these trees ask of the solver."""
    return [tree for tree in walk(roots) if tree.kind is Kind.INPUT]


def windows(roots: Sequence[Node]) -> dict[Cell, tuple[int, int]]:
    """For each cell, the range of tricks outside which these trees cannot tell one from another.

    For `tricks(south, notrump) >= 9` alone it is (8, 9), which the solver settles in one search.
    """
    cuts: dict[Node, set[int]] = {
        leaf: set() for leaf in questions(roots) if isinstance(leaf.data, Cell)
    }
    for tree in roots:
        cuts.get(tree, set()).update(_EVERY_CUT)
    for tree in walk(roots):
        for leaf in cuts.keys() & tree.operands:
            cuts[leaf].update(cut for cut in _cuts(tree, leaf) if cut in _EVERY_CUT)
    return {leaf.data: (min(at, default=1) - 1, max(at, default=0)) for leaf, at in cuts.items()}


def _cuts(tree: Node, leaf: Node) -> Iterable[int]:
    """The numbers of tricks at which the tree may differ from what it is at one fewer."""
    if tree.kind is Kind.WITHIN:
        return tree.data[0], tree.data[1] + 1
    if tree.kind in (Kind.LESS, Kind.EQUAL):
        first = tree.operands[0] is leaf
        if (other := tree.operands[first]).kind is Kind.NUMBER:
            if tree.kind is Kind.EQUAL:
                return other.data, other.data + 1
            return [other.data if first == (tree.data == "<") else other.data + 1]
    return _EVERY_CUT


def cheap_and_dear(condition: Node) -> tuple[Node, Node]:
    """Two conditions that together are this one. The first needs no solver, and says all it can."""
    trees = walk([condition])
    asks: set[Node] = set()
    divides: set[Node] = set()
    for tree in trees:
        if tree.kind is Kind.INPUT or asks.intersection(tree.operands):
            asks.add(tree)
        if tree.kind in _DIVISIONS or divides.intersection(tree.operands):
            divides.add(tree)
    if not asks:
        return condition, TRUE

    # Whether each tree may be true, and whether it must be, whatever the solver says. A draw or a
    # division is left open too, since it must happen once, and only where it is reached.
    may: dict[Node, Node] = {}
    must: dict[Node, Node] = {}
    for tree in trees:
        if tree not in asks and tree not in divides and not tree.is_random:
            may[tree] = must[tree] = tree
        elif tree.kind in (Kind.AND, Kind.OR):
            may[tree], must[tree] = (
                node(tree.kind, *map(known.__getitem__, tree.operands)) for known in (may, must)
            )
        elif tree.kind is Kind.NOT:
            may[tree], must[tree] = (node(Kind.NOT, each[tree.operands[0]]) for each in (must, may))
        elif tree.kind is Kind.CHOOSE:
            test, yes, no = tree.operands
            either = node(Kind.OR, all_of([may[test], may[yes]]), may[no])
            may[tree], must[tree] = node(Kind.CHOOSE, must[test], may[yes], either), FALSE
        else:
            may[tree], must[tree] = TRUE, FALSE

    cheap: list[Node] = []
    dear: list[Node] = []
    for clause in clauses(condition):
        if clause in asks or (dear and clause in divides):
            dear.append(clause)
            cheap += [] if may[clause] in cheap else [may[clause]]
        else:
            cheap.append(clause)
    return all_of(cheap), all_of(dear)
