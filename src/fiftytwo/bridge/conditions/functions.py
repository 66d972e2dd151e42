"""Trees for what a condition can ask about a deal. Several seats together are summed."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import permutations

from fiftytwo.bridge.conditions.tables import (
    SHAPE_LENGTHS,
    Ints,
    Table,
    holding_table,
    scale_table,
    shape_table,
)
from fiftytwo.bridge.conditions.tree import Kind, Node, binary, node, number
from fiftytwo.bridge.hand import Shape
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Rank, Suit

# The most that each number of IMPs, from none upwards, is given for.
IMP_LIMITS = (
    *(10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590),
    *(740, 890, 1090, 1290, 1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990),
)
# The classic program has two of the limits wrong.
CLASSIC_IMP_LIMITS = tuple({420: 410, 1290: 1190}.get(limit, limit) for limit in IMP_LIMITS)


def _sum(terms: Iterable[Node]) -> Node:
    return reduce(lambda left, right: binary(left, "+", right), terms)


def length(seats: Sequence[Seat], suit: Suit) -> Node:
    return _sum(node(Kind.LENGTH, data=(seat, suit)) for seat in seats)


def looked_up(seats: Sequence[Seat], table: Table, suit: Suit | None = None) -> Node:
    """A table over holdings, in one suit or summed over all four."""
    if suit is None:
        return _sum(node(Kind.HAND, data=(seat, table)) for seat in seats)
    return _sum(node(Kind.HOLDING, data=(seat, suit, table)) for seat in seats)


def points(seats: Sequence[Seat], count: PointCount, suit: Suit | None = None) -> Node:
    terms = [looked_up(seats, holding_table(count), suit)]
    if count.of_shape and suit is None:
        table = shape_table(f"{count.name}_shape", count.of_shape)
        terms += [node(Kind.SHAPE, data=(seat, table)) for seat in seats]
    return _sum(terms)


def has_card(seats: Sequence[Seat], card: Card) -> Node:
    scale = (0,) * (Rank.ACE - card.rank) + (1,)
    return looked_up(seats, scale_table(f"hascard {card}", scale), card.suit)


def _is_balanced(shape: Shape) -> int:
    return shape.is_balanced


def balanced(seat: Seat) -> Node:
    return node(Kind.SHAPE, data=(seat, shape_table("balanced", _is_balanced)))


def shape(seat: Seat, terms: Sequence[tuple[bool, bool, str]]) -> Node:
    """Terms of (adds, in any order, a pattern such as `54xx`), applied left to right."""
    return node(Kind.SHAPE, data=(seat, _pattern_table(tuple(terms))))


@lru_cache(maxsize=1024)
def _pattern_table(terms: tuple[tuple[bool, bool, str], ...]) -> Table:
    def work_out() -> Ints:
        chosen = 0 * SHAPE_LENGTHS[:, 0]
        for adds, any_order, pattern in terms:
            for order in set(permutations(pattern)) if any_order else [tuple(pattern)]:
                suits = [suit for suit in range(4) if order[suit] != "x"]
                lengths = [int(order[suit]) for suit in suits]
                chosen[(SHAPE_LENGTHS[:, suits] == lengths).all(axis=1)] = adds
        return chosen

    words = [f"{'+' if adds else '-'} {'any ' * every}{pattern}" for adds, every, pattern in terms]
    return Table("shape " + " ".join(words).removeprefix("+ "), work_out)


def imps(difference: Node, limits: tuple[int, ...] = IMP_LIMITS) -> Node:
    return node(Kind.TABLE, binary(difference, "+", number(4096)), data=_imp_table(limits))


@cache
def _imp_table(limits: tuple[int, ...]) -> Table:
    def work_out() -> list[int]:
        won = [sum(difference > limit for limit in limits) for difference in range(4097)]
        return [-imps for imps in won[:0:-1]] + won[:-1]

    return Table("imps", work_out)


def score(vulnerable: bool, level: int, strain: str, tricks: Node) -> Node:
    """Declarer's undoubled score in a contract whose strain is one of `CDHSN`."""
    each = 20 if strain in "CD" else 30
    bid = each * level + (10 if strain == "N" else 0)
    bonus = 50 if bid < 100 else 500 if vulnerable else 300
    bonus += {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[vulnerable]
    return node(Kind.TABLE, tricks, data=_score_table(level + 6, bid + bonus, each, vulnerable))


@cache
def _score_table(needed: int, made: int, overtrick: int, vulnerable: bool) -> Table:
    undertrick = 100 if vulnerable else 50
    overs = range(-needed, 8192 - needed)
    return Table(
        "score", lambda: [made + n * overtrick if n >= 0 else n * undertrick for n in overs]
    )
