"""The expression tree. Equal subtrees are one object, so nested variables cost only their text."""

from collections.abc import Callable, Hashable, Iterable
from enum import Enum, auto
from typing import Any
from weakref import WeakValueDictionary

from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Suit

LOWEST, HIGHEST = -(2**31), 2**31 - 1


class Kind(Enum):
    """What a node does; each comment gives its `data`. All values are 32-bit whole numbers."""

    NUMBER = auto()  # the value
    LENGTH = auto()  # seat, suit
    HOLDING = auto()  # seat, suit, a table over holdings
    HAND = auto()  # seat, a table over holdings that is summed over the suits
    SHAPE = auto()  # seat, a table over shapes
    INPUT = auto()  # a question for the double-dummy solver; a vulnerability asks for its par
    BRANCH = auto()  # the branch of the plan that the deal came from
    TABLE = auto()  # a table, looked up at the operand clamped to 0..8191
    RANDOM = auto()  # a number that tells draws apart
    WITHIN = auto()  # the lowest and highest value of the operand that make this true
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()  # where it was written, if known
    REMAINDER = auto()  # likewise
    LESS = auto()  # "<", or ">" when it is the second operand that is less
    EQUAL = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    CHOOSE = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and every node is hashed


class Node:
    """An immutable operation on other nodes. Make one with `node`."""

    __slots__ = ("__weakref__", "bounds", "data", "depth", "is_random", "kind", "operands")

    def __init__(self, kind: Kind, operands: tuple["Node", ...], data: Any) -> None:
        self.kind = kind
        self.operands = operands
        self.data = data
        self.depth: int = 1
        self.is_random: bool = kind is Kind.RANDOM
        for operand in operands:
            self.depth = max(self.depth, operand.depth + 1)
            self.is_random |= operand.is_random
        self.bounds = (LOWEST, HIGHEST)  # narrowed when the node is simplified


_NODES: WeakValueDictionary[Hashable, Node] = WeakValueDictionary()


def node(kind: Kind, *operands: Node, data: Hashable = None) -> Node:
    key = (kind, operands, data)
    return _NODES.get(key) or _NODES.setdefault(key, Node(kind, operands, data))


def wrap(value: Any) -> Any:
    """A number, or an array of them, cut to 32 bits as C does."""
    return (value - LOWEST) % 2**32 + LOWEST


def number(value: int) -> Node:
    made = node(Kind.NUMBER, data=wrap(int(value)))
    made.bounds = (made.data, made.data)
    return made


FALSE, TRUE = number(0), number(1)

_BINARY: dict[str, Callable[[Node, Node], Node]] = {
    "+": lambda a, b: node(Kind.ADD, a, b),
    "-": lambda a, b: node(Kind.SUBTRACT, a, b),
    "*": lambda a, b: node(Kind.MULTIPLY, a, b),
    "<": lambda a, b: node(Kind.LESS, a, b, data="<"),
    ">": lambda a, b: node(Kind.LESS, a, b, data=">"),
    "<=": lambda a, b: node(Kind.NOT, node(Kind.LESS, a, b, data=">")),
    ">=": lambda a, b: node(Kind.NOT, node(Kind.LESS, a, b, data="<")),
    "==": lambda a, b: node(Kind.EQUAL, a, b),
    "!=": lambda a, b: node(Kind.NOT, node(Kind.EQUAL, a, b)),
    "and": lambda a, b: node(Kind.AND, a, b),
    "or": lambda a, b: node(Kind.OR, a, b),
}


def binary(left: Node, sign: str, right: Node, where: Hashable = None) -> Node:
    """`left sign right`, for any of the script language's operators."""
    if sign in "/%":
        return node(Kind.DIVIDE if sign == "/" else Kind.REMAINDER, left, right, data=where)
    return _BINARY[sign](left, right)


def walk(roots: Iterable[Node], into: Callable[[Node], bool] = lambda _: True) -> list[Node]:
    """Each node once, after its operands. Trees can be too deep for recursion."""
    order: list[Node] = []
    seen: set[Node] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        current, ready = stack.pop()
        if ready:
            order.append(current)
        elif current not in seen:
            seen.add(current)
            stack.append((current, True))
            if into(current):
                stack.extend((operand, False) for operand in reversed(current.operands))
    return order


def clauses(condition: Node) -> list[Node]:
    """The parts that are joined by `and`, in the order written."""
    parts = walk([condition], into=lambda part: part.kind is Kind.AND)
    return [part for part in parts if part.kind is not Kind.AND and part is not TRUE]


def all_of(parts: Iterable[Node]) -> Node:
    kept = [part for part in parts if part is not TRUE]
    return TRUE if not kept else kept[0] if len(kept) == 1 else node(Kind.AND, *kept)


_SIGNS = {
    Kind.ADD: "+",
    Kind.SUBTRACT: "-",
    Kind.MULTIPLY: "*",
    Kind.DIVIDE: "/",
    Kind.REMAINDER: "%",
    Kind.EQUAL: "==",
    Kind.AND: "and",
    Kind.OR: "or",
}
_OPPOSITES = {"<": ">=", ">": "<=", "==": "!="}


def describe(tree: Node, levels: int = 6) -> str:
    """The tree in the words of a script, with its deepest parts left out."""
    kind, data = tree.kind, tree.data
    if not tree.operands:
        return _describe_leaf(tree)
    if not levels:
        return "..."
    negated = kind is Kind.NOT and tree.operands[0].kind in (Kind.LESS, Kind.EQUAL)
    shown = tree.operands[0] if negated else tree
    parts = [
        f"({describe(part, levels - 1)})" if part.operands else describe(part)
        for part in shown.operands
    ]
    if shown.kind is Kind.LESS or shown.kind in _SIGNS:
        sign = _SIGNS.get(shown.kind, shown.data)
        return f" {_OPPOSITES[sign] if negated else sign} ".join(parts)
    if kind is Kind.CHOOSE:
        return "{} ? {} : {}".format(*parts)
    if kind is Kind.WITHIN:
        return f"{parts[0]} from {data[0]} to {data[1]}"
    name = {Kind.NOT: "not ", Kind.RANDOM: "rnd"}.get(kind) or data.name
    return f"{name}({describe(tree.operands[0], levels - 1)})"


def _describe_leaf(leaf: Node) -> str:
    if isinstance(leaf.data, Vulnerability):
        return f"par(ns, {leaf.data.lower()})"
    if leaf.kind in (Kind.NUMBER, Kind.INPUT, Kind.BRANCH):
        return str(leaf.data)
    places = [part.name.lower() for part in leaf.data if isinstance(part, Seat | Suit)]
    if leaf.kind is Kind.LENGTH:
        return f"{places[1]}({places[0]})"
    name, _, detail = leaf.data[-1].name.partition(" ")
    return f"{name}({', '.join([places[0], detail] if detail else places)})"
