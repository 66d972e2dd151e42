"""How likely a condition is: counted exactly where that is possible, and estimated otherwise."""

from dataclasses import dataclass
from fractions import Fraction
from math import hypot, sqrt

from fiftytwo.bridge.conditions.tree import FALSE, Kind, Node, node
from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.run import Order
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.sources import settle_seed
from fiftytwo.bridge.dealing.statistics import Average
from fiftytwo.bridge.planning.counting import Counter
from fiftytwo.bridge.planning.lengths import TooManyWaysError
from fiftytwo.bridge.script.actions import Mean
from fiftytwo.bridge.script.model import Script
from fiftytwo.errors import UnfinishedError

SAMPLE_MATCHES = 4_000_000
SAMPLE_TRIES = 60_000_000


@dataclass(frozen=True)
class Odds:
    """A probability. If it is exact, `fraction` gives it; if not, `error` is its standard error."""

    probability: float
    error: float = 0.0
    fraction: Fraction | None = None

    @property
    def exact(self) -> bool:
        return self.fraction is not None


def find_odds(wanted: Script, given: Script, seed: int | None, threads: int | None) -> Odds:
    """The odds of one script's condition among the deals of another, which has any predeal."""
    seed = settle_seed(seed)
    both = given._and(wanted)
    try:
        counter = Counter()
        among = _count(given, counter)
        fraction = Fraction(_count(both, counter), among)
    except TooManyWaysError:
        return _estimate(wanted._condition, given, both, seed, threads)
    return Odds(float(fraction), 0.0, fraction)


def _count(script: Script, counter: Counter) -> int:
    search = Search(script, Order(seed=0))
    if search.solves:
        raise TooManyWaysError
    stream = search.stream
    fault = stream.task.fault
    if fault is not FALSE and not counter.proves_none([*stream.given, fault]):
        raise TooManyWaysError  # sampling will meet the division by zero, and report it
    if count := counter.count([*stream.given, *stream.task.clauses]):
        return count
    raise diagnosis.impossible(script)


def _sample(script: Script, seed: int, threads: int | None, *means: Mean) -> Search:
    order = Order(seed=seed, threads=threads, keep_deals=False, statistics=means)
    search = Search(script, order)
    for _ in search:
        if search.produced >= SAMPLE_MATCHES or search.tries >= SAMPLE_TRIES:
            break
    return search


def _rate(search: Search) -> Odds:
    rate = search.produced / search.generated
    # With no match, or none that fails, one deal's worth is the least that could be seen.
    return Odds(rate, max(sqrt(rate * (1 - rate) / search.generated), 1 / search.generated))


def _estimate(wanted: Node, given: Script, both: Script, seed: int, threads: int | None) -> Odds:
    if both._condition is wanted:
        return _rate(_sample(both, seed, threads))
    holds = node(Kind.NOT, node(Kind.NOT, wanted))
    among = _sample(given, seed, threads, Mean(None, "", (holds,)))
    if not among.produced:
        raise UnfinishedError(f"found no deal that meets what is given. {among.hardest_clause()}")
    [share] = among.totals.results()
    assert isinstance(share, Average)
    if share.mean * among.produced >= 10_000:
        return Odds(share.mean, max(share.error, 1 / among.produced))
    # It is rare even among those deals, so let it have a plan of its own.
    top, bottom = _rate(_sample(both, (seed + 1) % 2**64, threads)), _rate(among)
    ratio = top.probability / bottom.probability
    return Odds(min(1.0, ratio), hypot(top.error, ratio * bottom.error) / bottom.probability)
