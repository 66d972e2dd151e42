"""The points of scoring on which clubs differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from fiftytwo.arguments import checked
from fiftytwo.bridge.formats.results.session import Scoring
from fiftytwo.errors import FiftyTwoError


class Divisor(StrEnum):
    """What a board's cross-IMPs are divided by: the other results, all of them, or nothing."""

    OTHERS = "others"
    RESULTS = "results"
    NONE = "none"


class Halves(StrEnum):
    """Which way a Butler datum that ends in 5 goes, as seen from zero."""

    AWAY = "away"
    TOWARDS = "towards"
    EVEN = "even"


@checked
@dataclass(frozen=True, kw_only=True)
class ClubRules:
    """How a club scores.

    At matchpoints, `neuberg` brings a board that was played less often up to the top for
    `usual_results`, by default the most that any board has. With `own_average`, as in the Laws,
    average-plus is the pair's own percentage if that is more, and average-minus if it is less.
    With `averages_tie`, an older way, every score ties with an artificial one, with no factoring.

    A Butler datum is the mean without the `butler_drop` highest and lowest scores. With `factored`,
    the IMPs of a pair that sat out are scaled up, as matchpoints always are.
    """

    neuberg: bool = True
    usual_results: int | None = None
    own_average: bool = False
    averages_tie: bool = False
    divisor: Divisor = Divisor.OTHERS
    butler_drop: int = 1
    halves: Halves = Halves.AWAY
    factored: bool = False

    def __post_init__(self) -> None:
        if self.butler_drop < 0:
            raise FiftyTwoError(f"a datum cannot drop {self.butler_drop} scores")
        if self.usual_results is not None and self.usual_results < 2:
            raise FiftyTwoError("a board needs at least two results to have a top")


def known_rules(scoring: Scoring, commonest: int) -> Iterator[ClubRules]:
    """Those in use, from the usual ones on. Most boards have `commonest` results."""
    if scoring is Scoring.MATCHPOINTS:
        for neuberg, usual in ((True, None), (True, max(2, commonest)), (False, None)):
            for tie, own in product((False, True), repeat=2):
                yield ClubRules(
                    neuberg=neuberg, usual_results=usual, own_average=own, averages_tie=tie
                )
    elif scoring is Scoring.CROSS_IMPS:
        for divisor, factored in product(Divisor, (False, True)):
            yield ClubRules(divisor=divisor, factored=factored)
    elif scoring is Scoring.BUTLER:
        drops = dict.fromkeys([1, 0, 2, 3, commonest // 10, round(commonest / 10), commonest // 5])
        for drop, halves, factored in product(drops, Halves, (False, True)):
            yield ClubRules(butler_drop=drop, halves=halves, factored=factored)
    else:
        yield ClubRules()
