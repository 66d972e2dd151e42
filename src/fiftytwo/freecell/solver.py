"""Solving one position: a win, a proven loss, or an honest "unknown"."""

from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from fiftytwo.freecell import _search
from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.kernel import (
    DEFAULT_BUDGET,
    VERDICTS,
    Limits,
    Verdict,
    decode_moves,
    encode_card,
)
from fiftytwo.freecell.moves import CELLS, IllegalMoveError, Move
from fiftytwo.freecell.position import Position

__all__ = ["FewestCells", "Solution", "Stop", "Verdict", "fewest_cells", "solve"]

Stop = Event  # `set()` it from any thread to end a search


@dataclass(frozen=True)
class Solution:
    """A verdict, with the moves if it is a win, and how many positions the search examined.

    `moves` has every move, down to the last card home. Those that auto-play makes are marked.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    positions: int

    @property
    def length(self) -> int | None:
        """The number of moves that are not automatic, or `None` without a win."""
        if self.verdict is not Verdict.SOLVED:
            return None
        return sum(not move.auto for move in self.moves)


def solve(
    position: Position | int,
    *,
    short: bool = False,
    effort: int | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    threads: int = 1,
    stop: Stop | None = None,
) -> Solution:
    """Win a position or a numbered deal, or prove that it cannot be won.

    The verdict is unknown once `budget` positions have not settled it. `short` goes on to look for
    a shorter win, among `effort` more positions and on `threads` threads; giving an effort implies
    it. The same arguments give the same answer on any machine and any number of threads, unless
    `time_limit` (seconds) or `stop` ends the search. It then gives the best that it has.

    >>> from fiftytwo.freecell import deal
    >>> solve(deal(617)).verdict, solve(deal(11982)).verdict
    (<Verdict.SOLVED: 'solved'>, <Verdict.UNSOLVABLE: 'unsolvable'>)
    """
    from fiftytwo.jobs.threads import thread_count

    position = deal(position) if isinstance(position, int) else position
    limits = Limits(short, effort, budget, time_limit)
    verdict, _, positions, moves = _search.solve(
        [[encode_card(card) for card in pile] for pile in position.columns],
        [encode_card(card) for card in position.cells],
        bool(position.relaxed),
        limits.settings(len(position.cells), thread_count(threads)),
        (stop or Stop()).is_set,
    )
    solution = Solution(VERDICTS[verdict], decode_moves(moves), positions)
    if solution.verdict is Verdict.SOLVED:
        _check_win(position, solution.moves)
    return solution


def _check_win(position: Position, moves: tuple[Move, ...]) -> None:
    """The kernel has its own copy of the rules, so it is not taken at its word."""
    bug = f"a bug in fiftytwo: the solver's answer does not win this position\n{position}"
    try:
        if not position.after(moves).is_won:
            raise RuntimeError(bug)
    except IllegalMoveError as error:
        raise RuntimeError(bug) from error


@dataclass(frozen=True)
class FewestCells:
    """The fewest cells with which a win was found, or `None` if eight gave none.

    It is `proven` if one cell fewer is a proven loss. `solution` is for `position`, which is the
    one asked about with that many cells.
    """

    cells: int | None
    proven: bool
    position: Position
    solution: Solution


def fewest_cells(position: Position, **limits: Any) -> FewestCells:
    """How many cells a position needs, counting those in use. Takes the limits of `solve`.

    >>> from fiftytwo.freecell import deal
    >>> fewest_cells(deal(11982)).cells
    5
    """
    proven = True
    for cells in range(len(position.cells) - len(position.free_cells), len(CELLS) + 1):
        trial = _with_cells(position, cells)
        solution = solve(trial, **limits)
        if solution.verdict is Verdict.SOLVED:
            return FewestCells(cells, proven, trial, solution)
        # A loss with this many cells is a loss with fewer too, whatever those searches said.
        proven = solution.verdict is Verdict.UNSOLVABLE
    return FewestCells(None, proven, trial, solution)


def _with_cells(position: Position, count: int) -> Position:
    """Free cells come and go at the right, so that the others keep their letters if they can."""
    from_right = [None] * len(CELLS) + list(reversed(position.cells))
    while len(from_right) > count:
        from_right.remove(None)
    return replace(position, cells=tuple(reversed(from_right)))
