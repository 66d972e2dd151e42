"""How likely a condition is: counted exactly where that is possible, and estimated otherwise."""

from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, sqrt
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge import planning
from fiftytwo.bridge.conditions.tree import FALSE, Kind, node
from fiftytwo.bridge.dealing import diagnosis
from fiftytwo.bridge.dealing.proposals import settle_seed
from fiftytwo.bridge.dealing.request import DealRequest
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.statistics import Simulation, Totals
from fiftytwo.bridge.engine.compiler import Reports
from fiftytwo.bridge.script.actions import Mean
from fiftytwo.bridge.script.model import Condition, Script, as_script, body_of
from fiftytwo.errors import UnfinishedError
from fiftytwo.jobs.executor import Executor
from fiftytwo.progress import OnProgress, Stop, StoppedError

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

    def to_json(self) -> dict[str, Any]:
        fraction = self.fraction and f"{self.fraction.numerator}/{self.fraction.denominator}"
        document = {"probability": self.probability, "exact": self.exact, "fraction": fraction}
        return document | {"error": self.error}


@checked
def odds(
    condition: Condition,
    given: Condition = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Odds:
    """The probability of a condition, given any predeal and perhaps another condition.

    `seed` and `threads` matter only if the answer has to be estimated. A `stop` gives the estimate
    so far, or raises `UnfinishedError` if there is none yet.

    >>> odds("hascard(north, AS)", given="hascard(north, KS)").fraction
    Fraction(4, 17)
    """
    wanted, executor = as_script(condition), Executor(threads, progress=progress, stop=stop)
    known, seed = wanted.without_condition(), settle_seed(wanted.seed if seed is None else seed)
    if given is not None:
        known = known & given if isinstance(given, Script) else known.where(given, name="given")
    with suppress(StoppedError):
        try:
            counter = planning.ExactCounter(check=executor.check)
            among = _count(known, counter, executor)
            fraction = Fraction(_count(known & wanted, counter, executor), among)
        except planning.TooManyWaysError:
            return _estimate(wanted, known, seed, executor)
        return Odds(float(fraction), 0.0, fraction)
    raise UnfinishedError("stopped before there was an estimate")


def _count(script: Script, counter: "planning.ExactCounter", executor: Executor) -> int:
    search = Search(script, DealRequest(), executor)
    if search.solves:
        raise planning.TooManyWaysError
    stream = search.stream
    fault = stream.query.fault
    if fault is not FALSE and not counter.proves_none([*stream.given, fault]):
        raise planning.TooManyWaysError  # sampling will meet the division by zero, and report it
    if count := counter.count([*stream.given, *stream.query.clauses]):
        return count
    raise diagnosis.impossible(body_of(script))


def _sample(
    script: Script, seed: int, executor: Executor, *means: Mean
) -> tuple[Search, Simulation]:
    search = Search(script, DealRequest(keep_deals=False, reports=Reports(means)), executor)
    totals, counts = Totals(means), search.counts
    with suppress(StoppedError), closing(search.run(seed)) as found:
        for matches in found:
            totals.add(matches)
            executor.report(counts.produced, None, counts.generated)
            if counts.produced >= SAMPLE_MATCHES or search.tries >= SAMPLE_TRIES:
                break
    if not counts.produced:
        executor.check()
    return search, totals.simulation(seed)


def _rate(found: Simulation) -> Odds:
    rate = found.produced / found.generated
    # With no match, or none that fails, one deal's worth is the least that could be seen.
    return Odds(rate, max(sqrt(rate * (1 - rate) / found.generated), 1 / found.generated))


def _estimate(wanted: Script, given: Script, seed: int, executor: Executor) -> Odds:
    if not given.has_condition:
        return _rate(_sample(given & wanted, seed, executor)[1])
    holds = node(Kind.NOT, node(Kind.NOT, body_of(wanted).condition))
    search, among = _sample(given, seed, executor, Mean(None, "", (holds,)))
    if not among.produced:
        raise UnfinishedError(f"found no deal that meets what is given. {search.hardest_clause()}")
    [share] = among.averages
    if share.mean * among.produced >= 10_000 or (executor.stopped() and among.produced > 1):
        return Odds(share.mean, max(share.error, 1 / among.produced))
    # It is rare even among those deals, so let it have a plan of its own.
    top, bottom = _rate(_sample(given & wanted, (seed + 1) % 2**64, executor)[1]), _rate(among)
    ratio = top.probability / bottom.probability
    return Odds(min(1.0, ratio), hypot(top.error, ratio * bottom.error) / bottom.probability)
