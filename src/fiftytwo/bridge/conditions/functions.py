"""Trees for what a condition can ask about a deal. Several seats together are summed."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import permutations

from fiftytwo.bridge import scoring
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError, ScriptText
from fiftytwo.bridge.conditions.tables import (
    SHAPE_LENGTHS,
    Ints,
    Table,
    holding_table,
    scale_table,
    shape_table,
)
from fiftytwo.bridge.conditions.tree import Kind, Node, binary, node, number
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.hand import Shape
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.scoring import IMP_LIMITS
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Rank, Suit

# The classic program has two of the limits wrong.
CLASSIC_IMP_LIMITS = tuple({420: 410, 1290: 1190}.get(limit, limit) for limit in IMP_LIMITS)

_MINUS = "[-‐‑‒–—−]"
_TERM = re.compile(rf"((?:[\s+,]|{_MINUS})*+)(any\s+)?(\w+|\S)", re.IGNORECASE)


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


def check_pattern(pattern: str, place: Place) -> None:
    if not re.fullmatch("[0-9x]{4}", pattern):
        raise ScriptError("a shape is four digits or x's, such as 4432 or 5xxx", place)
    cards = sum(int(digit) for digit in pattern if digit != "x")
    if cards > 13 or (cards < 13 and "x" not in pattern):
        raise ScriptError(f"this shape has {cards} cards, not 13", place)


def shape_terms(patterns: str) -> list[tuple[bool, bool, str]]:
    """The terms of `any 4333 + 54xx - 5440`, where no script is being read."""
    source, terms = ScriptText("shape", patterns), []
    for term in _TERM.finditer(re.sub(r"(//|#).*", lambda said: " " * len(said[0]), patterns)):
        check_pattern(term[3].lower(), Place(source, *term.span(3)))
        terms.append((not re.search(_MINUS, term[1]), bool(term[2]), term[3].lower()))
    if not terms:
        check_pattern("", Place(source, 0, len(patterns)))
    return terms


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


def shape_among(seat: Seat, name: str, chosen: tuple[bool, ...]) -> Node:
    """Whether a hand has one of the shapes that are flagged."""
    return node(Kind.SHAPE, data=(seat, _listed_table(f"shape {name}", chosen)))


def by_tricks(tricks: Node, values: tuple[int, ...]) -> Node:
    """One of 14 values, for no tricks up to all."""
    return node(Kind.TABLE, tricks, data=_listed_table("result", values + (0,) * (8192 - 14)))


@lru_cache(maxsize=256)
def _listed_table(name: str, values: tuple[int, ...]) -> Table:
    return Table(name, lambda: values)


def imps(difference: Node, limits: tuple[int, ...] = IMP_LIMITS) -> Node:
    return node(Kind.TABLE, binary(difference, "+", number(4096)), data=_imp_table(limits))


@cache
def _imp_table(limits: tuple[int, ...]) -> Table:
    def work_out() -> list[int]:
        won = [sum(difference > limit for limit in limits) for difference in range(4097)]
        return [-imps for imps in won[:0:-1]] + won[:-1]

    return Table("imps", work_out)


def score(contract: Contract, tricks: Node, vulnerable: bool) -> Node:
    """Declarer's score. Impossible numbers of tricks go on in step, as in the classic program."""
    return node(
        Kind.TABLE, binary(tricks, "+", number(4096)), data=_score_table(contract, vulnerable)
    )


@cache
def _score_table(contract: Contract, vulnerable: bool) -> Table:
    real = [scoring.score(contract, tricks, vulnerable) for tricks in range(14)]
    under, over = real[1] - real[0], 20 if contract.strain <= Strain.DIAMONDS else 30
    below = [real[0] + under * tricks for tricks in range(-4096, 0)]
    return Table("score", lambda: below + real + [real[13] + over * n for n in range(1, 4083)])
