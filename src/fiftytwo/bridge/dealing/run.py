"""What every way of getting deals shares: limits, counts, statistics, and numbering boards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.double_dummy import questions
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.compiler import Task, prepare
from fiftytwo.bridge.dealing.diagnosis import division_by_zero
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.sources import settle_seed
from fiftytwo.bridge.dealing.statistics import Totals
from fiftytwo.bridge.script.actions import Statistic
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.threads import thread_count

DEFAULT_BUDGET = 200_000_000


@dataclass(frozen=True, kw_only=True)
class Order:
    """How much is wanted, and in what form. A limit of None is no limit."""

    n: int | None = None
    generate: int | None = None
    budget: int = DEFAULT_BUDGET  # tries in a row without a match, unless `generate` is set
    seed: int | None = None
    threads: int | None = None
    keep_deals: bool = True
    statistics: Sequence[Statistic] = ()
    outputs: Sequence[Node] = ()

    def __post_init__(self) -> None:
        thread_count(self.threads)
        for name, limit in (("deals", self.n), ("tries", self.generate), ("tries", self.budget)):
            if limit is not None and limit < 1:
                raise FiftyTwoError(f"the number of {name} must be at least 1, not {limit}")


class Run:
    """Iterate once for the harvests, which may be empty. The counts keep up with them."""

    def __init__(self, script: Script, order: Order) -> None:
        self.script = script
        self.order = order
        self.seed = settle_seed(order.seed)
        self.produced = 0
        self.generated = 0
        self.totals = Totals(order.statistics)

    def __iter__(self) -> Iterator[Harvest]:
        raise NotImplementedError

    @property
    def wanted(self) -> int | None:
        """How many more deals are wanted."""
        return None if self.order.n is None else self.order.n - self.produced

    def boards(self, harvest: Harvest) -> Iterator[Board]:
        """The boards of the latest harvest."""
        for number, deal in zip(self.numbers(harvest), Batch._of(harvest.columns), strict=True):
            yield Board(number, deal, *table_setting(self.script, number))

    def numbers(self, harvest: Harvest) -> range:
        return range(self.produced - harvest.matches + 1, self.produced + 1)

    def setting(self, place: int) -> tuple[Seat, Vulnerability]:
        """The dealer and vulnerability that the candidate at this place would have as a board."""
        return table_setting(self.script, self.produced + 1)

    def needs_solver(self, condition: Node) -> bool:
        counted = (value for action in self.order.statistics for value in action.values)
        return bool(questions([condition, *counted, *self.order.outputs]))

    def task_for(self, condition: Node) -> Task:
        return prepare(condition, self.order.statistics, self.order.outputs)

    def _take(self, task: Task, harvest: Harvest, generated: int) -> Iterator[Harvest]:
        self.totals.add(harvest)
        self.produced, self.generated = self.produced + harvest.matches, generated
        yield harvest
        if harvest.fault:
            raise division_by_zero(task, harvest)


def table_setting(script: Script, number: int) -> tuple[Seat, Vulnerability]:
    """A board's dealer and vulnerability: the script's, or else those of its number."""
    dealer = Seat.dealer_of_board(number) if script.dealer is None else script.dealer
    return dealer, script.vulnerable or Vulnerability.of_board(number)
