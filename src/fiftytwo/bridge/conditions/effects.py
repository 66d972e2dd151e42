"""The two things that depend on more than a value: random draws, and division by zero."""

from collections.abc import Hashable, Iterable

from fiftytwo.bridge.conditions.simplify import fold, negation
from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, node, number, walk
from fiftytwo.errors import FiftyTwoError

MAX_RANDOM_NODES = 50_000


def separate_draws(roots: Iterable[Node]) -> list[Node]:
    """Copy whatever holds a `rnd` for each use, and number the draws, so that none is shared."""
    copies: list[Node] = []
    stack = [(root, False) for root in reversed(list(roots))]
    copied = 0
    while stack:
        tree, ready = stack.pop()
        if not tree.is_random:
            copies.append(tree)
        elif not ready:
            stack.append((tree, True))
            stack.extend((operand, False) for operand in reversed(tree.operands))
        else:
            copied += 1
            if copied > MAX_RANDOM_NODES:
                raise FiftyTwoError(
                    "rnd is drawn afresh at each use of a variable, and this script's variables "
                    f"expand to more than the limit of {MAX_RANDOM_NODES:,} random operations"
                )
            operands = copies[-len(tree.operands) :]
            data = copied if tree.kind is Kind.RANDOM else tree.data
            copies[-len(operands) :] = [node(tree.kind, *operands, data=data)]
    return copies


def simplify_with_faults(roots: Iterable[Node]) -> tuple[list[Node], list[Node], list[Hashable]]:
    """Simplified trees, a fault tree for each, and where each division was written.

    A fault tree is zero unless evaluating its root in source order divides by zero. Then it is
    the number, from 1, of the first division to do so.
    """
    roots = list(roots)
    simple: dict[Node, Node] = {}
    faults: dict[Node, Node] = {}
    divisions: list[Hashable] = []
    for tree in walk(roots):
        values = [simple[operand] for operand in tree.operands]
        reached = [faults[operand] for operand in tree.operands]
        simple[tree] = fold(tree.kind, *values, data=tree.data)
        if tree.kind in (Kind.DIVIDE, Kind.REMAINDER):
            divisions.append(tree.data)
            reached.append(fold(Kind.CHOOSE, values[1], FALSE, number(len(divisions))))
        faults[tree] = _fault(tree.kind, values, reached)
    return [simple[root] for root in roots], [faults[root] for root in roots], divisions


def first_fault(faults: Iterable[Node]) -> Node:
    first = FALSE
    for fault in reversed([fault for fault in faults if fault is not FALSE]):
        first = fault if first is FALSE else fold(Kind.CHOOSE, fault, fault, first)
    return first


def _fault(kind: Kind, values: list[Node], reached: list[Node]) -> Node:
    if all(fault is FALSE for fault in reached):
        return FALSE
    if kind is Kind.CHOOSE:
        return first_fault([reached[0], fold(Kind.CHOOSE, values[0], *reached[1:])])
    if kind not in (Kind.AND, Kind.OR):
        return first_fault(reached)
    later = FALSE
    for value, fault in zip(reversed(values), reversed(reached), strict=True):
        goes_on = value if kind is Kind.AND else negation(value)
        later = first_fault([fault, fold(Kind.CHOOSE, goes_on, later, FALSE)])
    return later
