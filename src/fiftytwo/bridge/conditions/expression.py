"""Conditions written in Python, which build the same trees as scripts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NoReturn

from fiftytwo.arguments import checked
from fiftytwo.bridge import points
from fiftytwo.bridge.conditions import double_dummy, functions
from fiftytwo.bridge.conditions.tree import (
    HIGHEST,
    LOWEST,
    Kind,
    Node,
    all_of,
    binary,
    describe,
    node,
    number,
)
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card, Suit, parse_cards
from fiftytwo.errors import ArgumentError, FiftyTwoError


def tree_of(value: "Expression | int") -> Node:
    if isinstance(value, Expression):
        return value._tree
    if not (isinstance(value, Real) and value % 1 == 0):
        raise ArgumentError(f"conditions work on whole numbers, not on {value!r}")
    if not LOWEST <= value <= HIGHEST:
        raise FiftyTwoError(f"conditions work on 32-bit numbers, and {value} is too large")
    return number(value)


def _operator(
    sign: str, *, reflected: bool = False
) -> Callable[["Expression", "Expression | int"], "Expression"]:
    def operate(self: "Expression", other: "Expression | int") -> "Expression":
        if sign in ("and", "or") and not isinstance(other, Expression | bool):
            raise ArgumentError(
                f"& and | join conditions, and {other!r} is not one. They bind tighter than "
                "comparisons, so put brackets round each: (south.hcp >= 15) & south.balanced"
            )
        left, right = (other, self) if reflected else (self, other)
        return Expression(binary(tree_of(left), sign, tree_of(right)))

    return operate


class Expression:
    """A whole number that depends on the deal. As a condition, zero is false.

    Join conditions with `&`, `|` and `~`, with brackets round each comparison. As in scripts,
    `//` and `%` round towards zero.

    >>> (south.hcp >= 15) & south.shape("any 4333")
    <expression (hcp(south) >= 15) and shape(south, any 4333)>
    """

    __slots__ = ("_tree",)
    __array_ufunc__ = None  # so that a NumPy number on the left defers to us

    @checked
    def __init__(self, tree: Node) -> None:
        self._tree = tree

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __floordiv__, __rfloordiv__ = _operator("/"), _operator("/", reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", reflected=True)
    __and__, __rand__ = _operator("and"), _operator("and", reflected=True)
    __or__, __ror__ = _operator("or"), _operator("or", reflected=True)
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")
    __eq__, __ne__ = _operator("=="), _operator("!=")  # type: ignore[assignment]

    def __neg__(self) -> "Expression":
        return 0 - self

    def __invert__(self) -> "Expression":
        return Expression(node(Kind.NOT, self._tree))

    def __bool__(self) -> NoReturn:
        raise ArgumentError(
            "a condition has no value until it meets a deal: write (a >= 1) & (b >= 2) for 'and', "
            "| for 'or', ~ for 'not', and x.between(15, 17) for 15 <= x <= 17"
        )

    def between(self, low: "Expression | int", high: "Expression | int") -> "Expression":
        """From `low` to `high`, both included."""
        return (self >= low) & (self <= high)

    def choose(self, if_true: "Expression | int", if_false: "Expression | int") -> "Expression":
        """A script's `self ? if_true : if_false`."""
        return Expression(node(Kind.CHOOSE, self._tree, tree_of(if_true), tree_of(if_false)))

    def __repr__(self) -> str:
        return f"<expression {describe(self._tree)}>"


def _counted(count: PointCount) -> property:
    return property(lambda self: self.points(count), doc=f"The `{count.name}` count.")


def _length(suit: Suit) -> property:
    return property(lambda self: self.length(suit), doc=f"The number of {suit.name.lower()}.")


@checked
@dataclass(frozen=True)
class Holder:
    """A seat, or a side whose two hands are added together, to ask questions of."""

    seats: tuple[Seat, ...]

    hcp = _counted(points.hcp)
    controls = _counted(points.controls)
    losers = _counted(points.losers)
    cccc = _counted(points.cccc)
    spades = _length(Suit.SPADES)
    hearts = _length(Suit.HEARTS)
    diamonds = _length(Suit.DIAMONDS)
    clubs = _length(Suit.CLUBS)

    @checked
    def length(self, suit: Suit | str) -> Expression:
        return Expression(functions.length(self.seats, _suit(suit)))

    @checked
    def points(self, count: PointCount | str, suit: Suit | str | None = None) -> Expression:
        """Any count, your own included, for the whole hand or for one suit."""
        count = PointCount.parse(count) if isinstance(count, str) else count
        return Expression(
            functions.points(self.seats, count, None if suit is None else _suit(suit))
        )

    @checked
    def has(self, cards: Sequence[Card] | str) -> Expression:
        """Whether all these cards are held: `south.has("AS KS")`."""
        wanted = parse_cards(cards) if isinstance(cards, str) else cards
        return Expression(all_of(functions.has_card(self.seats, card) for card in wanted))

    @checked
    def shape(self, patterns: str) -> Expression:
        """Patterns as a script writes them: `any 4333 + any 4432 - 4xxx`."""
        return Expression(functions.shape(self._seat, functions.shape_terms(patterns)))

    @property
    def balanced(self) -> Expression:
        """4-3-3-3, 4-4-3-2 or 5-3-3-2."""
        return Expression(functions.balanced(self._seat))

    @checked
    def tricks(self, strain: Strain | str) -> Expression:
        """What this seat takes as declarer, double dummy."""
        strain = Strain.parse(strain) if isinstance(strain, str) else strain
        return Expression(double_dummy.tricks(self._seat, strain))

    @property
    def par(self) -> Expression:
        """This side's par score, with the dealer and vulnerability of the deal's board."""
        score = Expression(double_dummy.PAR)
        return -score if self.seats[0] % 2 else score

    @property
    def _seat(self) -> Seat:
        if len(self.seats) != 1:
            raise FiftyTwoError("this needs one seat, not a side")
        return self.seats[0]


def _suit(suit: Suit | str) -> Suit:
    return Suit.parse(suit) if isinstance(suit, str) else suit


def rnd(stop: Expression | int) -> Expression:
    """A number from 0 to `stop` - 1, drawn afresh wherever the expression is used."""
    return Expression(node(Kind.RANDOM, tree_of(stop)))


north, east, south, west = (Holder((seat,)) for seat in Seat)
ns = Holder((Seat.NORTH, Seat.SOUTH))
ew = Holder((Seat.EAST, Seat.WEST))
