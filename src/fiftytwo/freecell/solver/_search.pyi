"""The FreeCell search, built from kernel/freecell.

A card is 16 x suit + rank, with the ace as 1. A search now and then calls `interrupted` with the
positions expanded, and ends if that is true. Bad arguments raise `ValueError` or `TypeError`.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

MOST_POSITIONS: int
FEATURES: tuple[str, ...]  # the heuristic's, in the order in which it takes their weights

# The verdict (0 solved, 1 unsolvable, 2 unknown), the length, the positions examined, and four
# bytes a move: card, source, target, automatic. Places are 0-9 columns, 10-17 cells, 18 home.
_Answer: TypeAlias = tuple[int, int, int, bytes]

class Rules:
    def __init__(self, by_suit: bool, kings_only: bool, relaxed: bool) -> None: ...

class Layout:
    def __init__(
        self, rules: Rules, columns: int, cells: int, dealt_cells: Sequence[int], ranks: int
    ) -> None:
        """How numbered deals are laid out, as `Variant` has it."""

class Settings:
    def __init__(
        self,
        quick: Sequence[int],
        pacing: Sequence[int],
        shortening: Sequence[int],
        budget: int,
        effort: int,
        reserve: int,
        seconds: float,
        threads: int,
    ) -> None:
        """An `effort` of 0 skips shortening, a hard deal adds the `reserve`, and 0 `seconds`
        is no limit.
        """

def solve(
    rules: Rules,
    columns: Sequence[Sequence[int]],
    cells: Sequence[int],
    settings: Settings,
    interrupted: Callable[[int], object],
    /,
) -> _Answer:
    """Columns have their buried card first, and a free cell is 0."""

def shortest(
    rules: Rules,
    columns: Sequence[Sequence[int]],
    cells: Sequence[int],
    whole_runs: bool,
    settings: Settings,
    interrupted: Callable[[int], object],
    /,
) -> tuple[_Answer, int]:
    """The best win found, and the moves that any win needs, those home among them."""

def solve_deals(
    first: int,
    last: int,
    layout: Layout,
    with_moves: bool,
    settings: Settings,
    interrupted: Callable[[int], object],
    /,
) -> list[_Answer]:
    """An answer for each deal that was finished."""

def training_rows(
    number: int,
    layout: Layout,
    weights: Sequence[int],
    width: int,
    rivals: int,
    interrupted: Callable[[int], object],
    /,
) -> bytes:
    """For tuning: after each move of a short win, the features of it and of its rivals."""
