"""Many deals in one NumPy array."""

from collections.abc import Iterable, Iterator
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.conditions.expression import Expression
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.dealing import _dealing
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.holding import FULL_SUIT
from fiftytwo.errors import FiftyTwoError

Columns = NDArray[np.uint16]  # holdings by seat, suit and deal, as the kernel keeps them

_SHIFTS = np.array([0, 13, 26, 39], np.int64)


class Batch:
    """A sequence of deals that is also an array.

    `holdings[deal, seat, suit]` has a bit for each card, from the two in bit 0 to the ace in
    bit 12. Seats run north, east, south, west, and suits spades, hearts, diamonds, clubs.
    """

    __slots__ = ("_columns",)

    def __init__(self, deals: Iterable[Deal] = ()) -> None:
        hands = np.array([[hand.bits for hand in deal] for deal in deals], np.int64).reshape(-1, 4)
        self._columns: Columns = (hands.T[:, None] >> _SHIFTS[:, None] & FULL_SUIT).astype(
            np.uint16
        )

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

    def evaluate(self, expression: Expression | str) -> NDArray[Any]:
        """An expression's value on each deal, such as `north.hcp` or `"hcp(north)"`.

        A test gives booleans, which can pick deals, and anything else 32-bit integers.
        """
        from fiftytwo.bridge.dealing.sifting import evaluate

        return evaluate(self._columns, expression)

    def to_pbn(self) -> list[str]:
        """Each deal as `str(deal)` writes it, much sooner."""
        return _dealing.spell(np.ascontiguousarray(self._columns)).splitlines()

    def __len__(self) -> int:
        return int(self._columns.shape[2])

    def __iter__(self) -> Iterator[Deal]:
        for start in range(0, len(self), 1024):
            hands = (self.holdings[start : start + 1024].astype(np.int64) << _SHIFTS).sum(axis=2)
            for bits in hands.tolist():
                yield Deal(*map(Hand, bits))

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


def _is_mask_of_numbers(array: NDArray[Any], deals: int) -> bool:
    return array.dtype != bool and array.size == deals > 2 and bool(np.isin(array, (0, 1)).all())
