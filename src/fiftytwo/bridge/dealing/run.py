"""What every way of getting deals shares: limits, counts, statistics, and numbering boards."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.double_dummy import questions
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.dealing import stream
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
from fiftytwo.jobs.site import HERE, Site
from fiftytwo.jobs.threads import thread_count

if TYPE_CHECKING:
    from fiftytwo.jobs.track import Span

Details = dict[str, list[Any]]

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
    analyse: bool = False
    site: Site = HERE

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
        job = order.site.job
        self.seed = settle_seed(job.recorded("seed") if job and order.seed is None else order.seed)
        self.produced = 0
        self.generated = 0
        self.totals = Totals(order.statistics)
        self._most = order.n  # fewer while a job redoes a lost chunk

    def __iter__(self) -> Generator[Harvest, None, None]:
        if job := self.order.site.job:
            from fiftytwo.bridge.dealing.recording import recorded

            return recorded(self, job)
        return self.harvests()

    def harvests(self, span: "Span | None" = None) -> Generator[Harvest, None, None]:
        """Do the work, or the part of it that a job lacks."""
        raise NotImplementedError

    def all_boards(self) -> Generator[Board, None, None]:
        """Every board of the run, with its table and par if the order asks for them."""
        harvests, order = iter(self), self.order
        boards = (board for harvest in harvests for board in self.boards(harvest))
        with closing(harvests):
            if not order.analyse:
                yield from boards
                return
            from fiftytwo.bridge.analysis.tables import analyse_at

            solve = partial(analyse_at, order.site.without_job, threads=order.threads)
            if (job := order.site.job) and job.folder:
                from fiftytwo.bridge.analysis.table_job import keep_tables

                yield from keep_tables(boards, solve, job, job.folder)
            else:
                yield from solve(boards)

    @property
    def wanted(self) -> int | None:
        """How many more deals are wanted."""
        return None if self._most is None else self._most - self.produced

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

    # The rest is what a job needs to keep a run, and to take it up again.

    @property
    def stream_version(self) -> int:
        return stream.STREAM_VERSION

    @property
    def rows(self) -> int | None:
        """The `position` at which the run ends, if that is known."""
        return self.order.n

    @property
    def position(self) -> int:
        return self.produced

    @property
    def cursor(self) -> Any:
        """JSON with which `harvests` can go on from the `position`."""
        return None

    def described(self) -> dict[str, Any]:
        """What decides the deals, besides the script and the order."""
        return {}

    def details(self, harvest: Harvest) -> Details:
        """What `recall` needs of the latest harvest, besides its deals and totals."""
        return {}

    def recall(self, harvest: Harvest, saved: dict[str, Any], position: int) -> None:
        """Count a saved harvest, and make it the latest."""
        self.totals.add(harvest)
        self.produced, self.generated = self.produced + harvest.matches, saved["generated"]

    def check_ended(self) -> None:
        """Refuse a job that ended where this run would not."""


def table_setting(script: Script, number: int) -> tuple[Seat, Vulnerability]:
    """A board's dealer and vulnerability: the script's, or else those of its number."""
    dealer = Seat.dealer_of_board(number) if script.dealer is None else script.dealer
    return dealer, script.vulnerable or Vulnerability.of_board(number)
