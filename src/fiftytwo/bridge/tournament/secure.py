"""Boards from the operating system's secure randomness."""

import secrets
from collections.abc import Iterator

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.numbering import DEAL_COUNT, deal_from_number
from fiftytwo.errors import FiftyTwoError


@checked
def random_boards(count: int, first: int = 1) -> Iterator[Board]:
    """Boards on which every possible deal is equally likely. No seed can repeat them."""
    if count < 0:
        raise FiftyTwoError(f"cannot deal {count} boards")
    for number in range(first, first + count):
        yield Board(number, deal_from_number(secrets.randbelow(DEAL_COUNT)))
