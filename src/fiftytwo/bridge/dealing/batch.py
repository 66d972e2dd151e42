"""Many deals in one NumPy array."""

from collections.abc import Iterable, Iterator
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fiftytwo.arguments import checked, converted
from fiftytwo.bridge.bare_boards import DealArray, Setting
from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.conditions.tree import TRUE, Kind, Node
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing.proposals import settle_seed
from fiftytwo.bridge.engine.columns import Columns, columns_of, deals_of, to_pbn
from fiftytwo.bridge.engine.compiler import Reports
from fiftytwo.bridge.engine.post_filter import PostFilter
from fiftytwo.bridge.holding import FULL_SUIT
from fiftytwo.bridge.script.model import Script, value_of
from fiftytwo.errors import ArgumentError, FiftyTwoError
from fiftytwo.jobs.executor import Executor


class Batch(DealArray):
    """A sequence of deals that is also an array.

    `holdings[deal, seat, suit]` has a bit for each card, from the two in bit 0 to the ace in
    bit 12. Seats run north, east, south, west, and suits spades, hearts, diamonds, clubs.
    """

    __slots__ = ("_columns",)

    def __init__(self, deals: Iterable[Deal | str] | NDArray[Any] = ()) -> None:
        """From deals, or from an array such as `holdings`."""
        if isinstance(deals, np.ndarray) and deals.dtype.kind not in "OU":
            self._columns = _checked_columns(deals)
        else:
            listed = [deals] if isinstance(deals, str) else deals
            self._columns = columns_of(converted(listed, Iterable[Deal], "Batch: deals"))

    @classmethod
    def _of(cls, columns: Columns) -> "Batch":
        batch = cls.__new__(cls)
        batch._columns = columns
        return batch

    @property
    def holdings(self) -> NDArray[np.uint16]:
        holdings = self._columns.transpose(2, 0, 1)
        holdings.flags.writeable = False
        return holdings

    @checked
    def evaluate(self, expression: Expression | str) -> NDArray[Any]:
        """An expression's value on each deal, such as `north.hcp` or `"hcp(north)"`.

        A test gives booleans, which can pick deals, and anything else 32-bit integers.
        """
        tree = value_of(Script(), expression)
        reader = PostFilter(
            TRUE, Reports(outputs=[tree]), Executor(), lambda at: Setting().of(at + 1)
        )
        values = [np.zeros(0, np.int32)]
        for result in reader.run(self._columns, settle_seed(None)):
            reader.query.check(result)
            values.append(result.values[0])
        return np.concatenate(values) != 0 if _is_test(tree) else np.concatenate(values)

    def to_pbn(self) -> list[str]:
        """Each deal as `str(deal)` writes it, much sooner."""
        return to_pbn(self._columns)

    def __len__(self) -> int:
        return int(self._columns.shape[2])

    def __iter__(self) -> Iterator[Deal]:
        return deals_of(self._columns)

    @overload
    def __getitem__(self, which: int) -> Deal: ...
    @overload
    def __getitem__(self, which: slice | NDArray[Any]) -> "Batch": ...
    def __getitem__(self, which: int | slice | NDArray[Any]) -> "Deal | Batch":
        """One deal, or a batch of those that a slice, a mask or an array of places picks."""
        if isinstance(which, int | np.integer):
            return next(iter(Batch._of(self._columns[:, :, [which]])))
        if isinstance(which, np.ndarray) and _is_mask_of_numbers(which, len(self)):
            raise FiftyTwoError("these 0s and 1s would pick places; for a mask, add != 0")
        return Batch._of(self._columns[:, :, which])

    def __repr__(self) -> str:
        return f"<batch of {len(self):,} deals>"


def _checked_columns(holdings: NDArray[Any]) -> Columns:
    if holdings.dtype.kind not in "iu" or holdings.shape[1:] != (4, 4):
        raise ArgumentError("an array of holdings has whole numbers, by deal, seat and suit")
    sound = (np.bitwise_or.reduce(holdings, axis=1) == FULL_SUIT).all(axis=1)
    sound &= (np.bitwise_count(holdings).sum(axis=2) == 13).all(axis=1)
    if not sound.all():
        raise FiftyTwoError(f"row {sound.argmin()} of the holdings is not 52 cards in four hands")
    return np.array(holdings.transpose(1, 2, 0), np.uint16)


def _is_test(tree: Node) -> bool:
    if tree.kind in (Kind.SHAPE, Kind.HOLDING):
        return tree.data[-1].name.partition(" ")[0] in ("shape", "balanced", "hascard")
    return tree.kind in (Kind.LESS, Kind.EQUAL, Kind.NOT, Kind.AND, Kind.OR)


def _is_mask_of_numbers(array: NDArray[Any], deals: int) -> bool:
    return array.dtype != bool and array.size == deals > 2 and bool(np.isin(array, (0, 1)).all())
