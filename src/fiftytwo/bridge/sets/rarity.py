"""How often each case of a lesson comes up at the table."""

from collections.abc import Iterator
from math import hypot, sqrt

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.lessons import Lesson, LessonCase
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.dealing.library import simulate
from fiftytwo.bridge.dealing.probability import Odds
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.progress import Stop

_MATCHES = 2_500  # a standard error of 1 in 50

_known: dict[tuple[LessonCase, Vulnerability], Odds] = {}


@checked
def case_odds(
    lesson: Lesson, vulnerable: Vulnerability = Vulnerability.NONE, *, stop: Stop | None = None
) -> Iterator[tuple[LessonCase, Odds]]:
    """Each case, with an estimate of the share of all deals that are bid as it is.

    A lesson in play or defence gives none, as the solver picks among its deals.
    """
    for case in () if lesson.is_cardplay else lesson.cases:
        if (case, vulnerable) not in _known:
            share = error = 0.0
            for calls in case.auctions:  # a deal has only one auction, so their odds add up
                script = System.load().assume(Auction.parse(calls), vulnerable).script
                found = simulate(
                    script, _MATCHES, where=case.condition or None, seed=1, threads=1, stop=stop
                )
                if stop and stop.is_set():
                    return
                rate = found.produced / found.generated
                share, error = share + rate, hypot(error, sqrt(rate * (1 - rate) / found.generated))
            _known[case, vulnerable] = Odds(share, error)
        yield case, _known[case, vulnerable]
