"""The shortest win, and the proof that none is shorter."""

from dataclasses import dataclass
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.solver import _search
from fiftytwo.freecell.solver.kernel import Limits, Verdict, encode_position
from fiftytwo.freecell.solver.search import Solution, replayed, watching
from fiftytwo.freecell.typed.reader import as_position
from fiftytwo.progress import OnProgress, Stop

SHORTEST_BUDGET = 32_000_000  # this fits in 2 GB


@dataclass(frozen=True)
class ShortestWin:
    """The best win that was found. No win has fewer moves than `lower_bound`.

    Every move counts here, those home too. Each is of one card, unless `whole_runs`. Without a win,
    `lower_bound` is `None`.
    """

    solution: Solution
    lower_bound: int | None
    whole_runs: bool

    @property
    def total_moves(self) -> int | None:
        """The number of moves, or `None` without a win."""
        return len(self.solution.moves) if self.solution.verdict is Verdict.SOLVED else None

    @property
    def proven(self) -> bool:
        """Whether this is a win, and none is shorter."""
        return self.total_moves is not None and self.total_moves == self.lower_bound

    def to_json(self) -> dict[str, Any]:
        return self.solution.to_json() | {
            "total_moves": self.total_moves,
            "lower_bound": self.lower_bound,
            "proven": self.proven,
            "whole_runs": self.whole_runs,
        }


@checked
def shortest_win(
    position: Position | int | str,
    *,
    whole_runs: bool = False,
    budget: int = SHORTEST_BUDGET,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> ShortestWin:
    """Win in the fewest moves of one card each, counting those home, and prove that none is less.

    With `whole_runs`, a run that the rules let move counts as one move. The search keeps up to
    `budget` positions at a time. If that is too few, or `time_limit` (seconds) or `stop` ends it,
    the result has the best win so far and the lower bound that has been proven.

    >>> best = shortest_win(3)
    >>> best.total_moves, best.proven, shortest_win(3, whole_runs=True).total_moves
    (73, True, 70)
    """
    position = as_position(position)
    if position.relaxed and not whole_runs:
        raise FiftyTwoError(
            "a relaxed run cannot always be moved a card at a time, so count it as one move",
            remedy="whole_runs",
        )
    limits = Limits(budget=budget, time_limit=time_limit)
    answer, lower_bound = _search.shortest(
        *encode_position(position),
        whole_runs,
        limits.settings(position.variant, len(position.cells)),
        watching(progress, stop),
    )
    solution = replayed(position, answer)
    won = solution.verdict is Verdict.SOLVED
    return ShortestWin(solution, lower_bound if won else None, whole_runs)
