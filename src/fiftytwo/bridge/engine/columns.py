"""Deals as the kernel keeps them: an array of holdings by seat, suit and deal."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.engine import _dealing
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.holding import FULL_SUIT

Columns = NDArray[np.uint16]

NO_DEALS: Columns = np.zeros((4, 4, 0), np.uint16)

_SHIFTS = np.array([[0], [13], [26], [39]], np.int64)
_RANK_BITS = np.zeros(128, np.uint16)
_RANK_BITS[list(b"23456789TJQKA")] = 1 << np.arange(13)


def columns_of(deals: Iterable[Deal]) -> Columns:
    hands = np.array([[hand.bits for hand in deal] for deal in deals], np.int64).reshape(-1, 4)
    return np.ascontiguousarray(hands.T[:, None] >> _SHIFTS & FULL_SUIT, np.uint16)


def deals_of(columns: Columns) -> Iterator[Deal]:
    for start in range(0, columns.shape[2], 1024):
        hands = (columns[..., start : start + 1024].astype(np.int64) << _SHIFTS).sum(axis=1)
        for bits in hands.T.tolist():
            yield Deal(*map(Hand, bits))


def to_pbn(columns: Columns) -> list[str]:
    return _dealing.spell(np.ascontiguousarray(columns)).splitlines()


def from_pbn(deals: list[str]) -> Columns:
    """Only for what `to_pbn` wrote."""
    if not deals:
        return NO_DEALS
    text = np.frombuffer("".join(deals).encode(), np.uint8)
    starts = np.flatnonzero(np.isin(text, list(b":. ")))
    holdings = np.add.reduceat(_RANK_BITS[text], starts, dtype=np.uint16)
    return np.ascontiguousarray(holdings.reshape(-1, 4, 4).transpose(1, 2, 0))
