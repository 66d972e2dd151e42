"""What a script does with the deals that it accepts."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from fiftytwo.bridge.conditions.tree import HIGHEST, LOWEST, Node
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError

MAX_CELLS = 200_000  # in all of a script's frequency tables

Item = str | Node | Seat


@dataclass(frozen=True)
class PrintDeal:
    """`printall`, `printoneline` and the like, perhaps with a value to print after each deal."""

    name: str
    values: tuple[Node, ...] = ()


@dataclass(frozen=True)
class PrintText:
    """`printes` and the reports: strings, values and hands, with nothing between them."""

    items: tuple[Item, ...]
    name: str = "printes"

    @property
    def values(self) -> tuple[Node, ...]:
        return tuple(item for item in self.items if isinstance(item, Node))


@dataclass(frozen=True)
class PrintPages:
    """`print`: at the end, a page of hands for each seat."""

    seats: tuple[Seat, ...]
    values: tuple[Node, ...] = ()
    name = "print"


@dataclass(frozen=True)
class Mean:
    """`average`. `written` is the expression's text, which stands in for a missing label."""

    label: str | None
    written: str
    values: tuple[Node]
    template: str = ""  # how it is printed, if it is a part of `evalcontract`
    name = "average"


@dataclass(frozen=True)
class Histogram:
    """`frequency`, of one value or two, each with the lowest and highest that get a row.

    For `bktfreq` the values number the buckets from 1, and `buckets` has their start and size.
    """

    label: str | None
    written: tuple[str, ...]
    values: tuple[Node, ...]
    ranges: tuple[tuple[int, int], ...]
    buckets: tuple[tuple[int, int], ...] = ()
    name = "frequency"

    def __post_init__(self) -> None:
        for low, high in self.ranges:
            if not LOWEST < low <= high < HIGHEST:
                raise FiftyTwoError(
                    f"a frequency cannot run from {low} to {high}: give the lowest value first, "
                    "and keep both within 32 bits"
                )

    @property
    def sizes(self) -> tuple[int, ...]:
        """The rows along each axis, with one for what is lower and one for what is higher."""
        return tuple(high - low + 3 for low, high in self.ranges)


Printing = PrintDeal | PrintText | PrintPages
Statistic = Mean | Histogram
Action = Printing | Statistic


def check_cells(actions: Iterable[Action]) -> None:
    if sum(prod(action.sizes) for action in actions if isinstance(action, Histogram)) > MAX_CELLS:
        raise FiftyTwoError(f"the frequency tables are over the limit of {MAX_CELLS:,} cells")
