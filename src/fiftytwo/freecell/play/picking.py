"""Picking a deal that can be won: at random, or the day's."""

import datetime
from collections.abc import Callable, Iterator
from enum import StrEnum
from hashlib import sha256
from itertools import count, islice
from random import SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.cards import Generator
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.freecell.rules.deals import deal, dealt_cells
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.rules.variants import FREECELL, Variant
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.freecell.solver.search import solve

_RANDOM_DEALS = 1_000_000  # the numbers that every other FreeCell program knows too
_POSITIONS = 50_000  # another deal is cheaper than a long search
_MOST_DRAWS = 10_000  # with no cells, FreeCell can win one deal in 460
_RIVALS, _RANKING_EFFORT = 7, 3_000


class Difficulty(StrEnum):
    """How few cells a FreeCell deal can be won with, under the usual limit on runs.

    Some variants deal cards to their cells, so in all of them it is instead the shortest, the
    middle or the longest win among seven deals.
    """

    EASY = "easy"  # one, or none
    MEDIUM = "medium"  # two
    HARD = "hard"  # three or more


_FEWEST_CELLS = {Difficulty.EASY: (0, 1), Difficulty.MEDIUM: (2, 2), Difficulty.HARD: (3, 8)}
_PLACES = {Difficulty.EASY: 0, Difficulty.MEDIUM: _RIVALS // 2, Difficulty.HARD: -1}


@checked
def random_deal(
    cells: int | None = None,
    difficulty: Difficulty | None = None,
    *,
    winnable: bool = True,
    generator: Generator | None = None,
    variant: Variant = FREECELL,
) -> int:
    """The number of a random deal that the solver has won with so many cells, or the usual number.

    With `winnable=False` and no difficulty, any deal may come up.
    """
    cells = variant.cells if cells is None else cells
    dealt_cells(variant, cells)
    check_difficulty(difficulty, cells, variant)
    draw = (generator or SystemRandom()).randrange
    if not (winnable or difficulty):
        return 1 + draw(_RANDOM_DEALS)
    if not difficulty:
        return next(_winnable(draw, variant, 0, cells))
    if variant == FREECELL:
        least, most = _FEWEST_CELLS[difficulty]
        return next(_winnable(draw, variant, least, min(most, cells)))
    rivals = sorted(
        islice(_winnable(draw, variant, 0, cells), _RIVALS),
        key=lambda n: solve(deal(n, cells, variant=variant), effort=_RANKING_EFFORT).length or 0,
    )
    return rivals[_PLACES[difficulty]]


def check_difficulty(difficulty: Difficulty | None, cells: int, variant: Variant) -> None:
    if difficulty and variant == FREECELL and (least := _FEWEST_CELLS[difficulty][0]) > cells:
        raise FiftyTwoError(
            f"a {difficulty} deal needs at least {least} cells, and this game has {cells}"
        )


def is_winnable(position: Position) -> bool:
    """Whether a brief search wins."""
    return solve(position, budget=_POSITIONS).verdict is Verdict.SOLVED


def _winnable(draw: Callable[[int], int], variant: Variant, least: int, most: int) -> Iterator[int]:
    """Random deals that need from `least` to `most` cells."""

    def verdict(number: int, cells: int) -> Verdict:
        return solve(deal(number, cells, variant=variant), budget=_POSITIONS).verdict

    for _ in range(_MOST_DRAWS):
        number = 1 + draw(_RANDOM_DEALS)
        if verdict(number, most) is Verdict.SOLVED and (
            not least or verdict(number, least - 1) is Verdict.UNSOLVABLE
        ):
            yield number
    raise FiftyTwoError(
        f"hardly any deal of {variant.title} can be won with {counted(most, 'cell')}: "
        "give it more cells, or choose a deal by its number"
    )


def today() -> datetime.date:
    """The day changes everywhere at once, at midnight UTC."""
    return datetime.datetime.now(datetime.UTC).date()


@checked
def daily_deal(day: datetime.date | None = None, *, variant: Variant = FREECELL) -> int:
    """The number of the day's deal, which is the same for everyone and can be won.

    The day is today's in UTC, unless one is given.
    """
    date = f"{day or today():%Y-%m-%d}"
    # Only a proof passes a deal over, so that a better solver in a later release picks the same.
    numbers = (
        1 + int.from_bytes(sha256(f"{date} {variant} {attempt}".encode()).digest()) % _RANDOM_DEALS
        for attempt in count()
    )
    for number in islice(numbers, _MOST_DRAWS):
        if solve(deal(number, variant=variant)).verdict is not Verdict.UNSOLVABLE:
            return number
    raise FiftyTwoError(f"hardly any deal of {variant.title} can be won")
