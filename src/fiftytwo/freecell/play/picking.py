"""Picking a random deal that can be won."""

from enum import StrEnum
from random import SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.cards import Generator
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.rules.deals import deal
from fiftytwo.freecell.rules.moves import USUAL_CELLS, check_cell_count
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.freecell.solver.search import solve

_RANDOM_DEALS = 1_000_000  # the numbers that every other FreeCell program knows too
_POSITIONS = 50_000  # another deal is cheaper than a long search


class Difficulty(StrEnum):
    """How few cells a deal can be won with, under the usual limit on runs."""

    EASY = "easy"  # one, or none
    MEDIUM = "medium"  # two
    HARD = "hard"  # three or more


_FEWEST_CELLS = {Difficulty.EASY: (0, 1), Difficulty.MEDIUM: (2, 2), Difficulty.HARD: (3, 8)}


@checked
def random_deal(
    cells: int = USUAL_CELLS,
    difficulty: Difficulty | None = None,
    *,
    winnable: bool = True,
    generator: Generator | None = None,
) -> int:
    """The number of a random deal that the solver has won with so many cells.

    With `winnable=False` and no difficulty, any deal may come up.
    """
    check_cell_count(cells)
    least, most = _FEWEST_CELLS[difficulty] if difficulty else (0, cells)
    if least > cells:
        raise FiftyTwoError(
            f"a {difficulty} deal needs at least {least} cells, and this game has {cells}"
        )
    generator = generator or SystemRandom()
    while True:
        number = 1 + generator.randrange(_RANDOM_DEALS)
        if not (winnable or difficulty):
            return number
        if _verdict(number, min(most, cells)) is Verdict.SOLVED and (
            not least or _verdict(number, least - 1) is Verdict.UNSOLVABLE
        ):
            return number


def _verdict(number: int, cells: int) -> Verdict:
    return solve(deal(number, cells), budget=_POSITIONS).verdict
