"""Solving one position: a win, a proven loss, or an honest "unknown"."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.freecell.rules.moves import CELLS, IllegalMoveError, Move
from fiftytwo.freecell.rules.notation import write_notation
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.solver import _search
from fiftytwo.freecell.solver.kernel import (
    DEFAULT_BUDGET,
    VERDICTS,
    Limits,
    Verdict,
    decode_moves,
    encode_position,
)
from fiftytwo.freecell.typed.reader import as_position
from fiftytwo.jobs.threads import thread_count
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop as Stop


@dataclass(frozen=True)
class Solution:
    """A verdict, with the moves if it is a win, and how many positions the search examined.

    `moves` has every move, down to the last card home. Those that auto-play makes are marked.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    positions: int
    start: Position | None = field(default=None, compare=False, repr=False)

    @property
    def length(self) -> int | None:
        """The number of moves that are not automatic, or `None` without a win."""
        if self.verdict is not Verdict.SOLVED:
            return None
        return sum(not move.auto for move in self.moves)

    def to_json(self) -> dict[str, Any]:
        start = self.start
        return {
            "verdict": self.verdict,
            "length": self.length,
            "moves": [move.to_json() for move in self.moves],
            "notation": start and " ".join(write_notation(start, self.moves).split()),
            "positions": self.positions,
            "cells": start and len(start.cells),
            "variant": start and start.variant.name,
            "board": start and str(start),
        }


@checked
def solve(
    position: Position | int | str,
    *,
    short: bool = False,
    effort: int | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    threads: int | None = 1,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Solution:
    """Win a position or a numbered deal, or prove that it cannot be won.

    The verdict is unknown once `budget` positions have not settled it. `short` goes on to look for
    a shorter win, among `effort` more positions and on `threads` threads; giving an effort implies
    it. The same arguments give the same answer on any machine and any number of threads, unless
    `time_limit` (seconds) or `stop` ends the search. It then gives the best that it has.
    `progress` is told of the positions expanded.

    >>> from fiftytwo.freecell import deal
    >>> solve(deal(617)).verdict, solve(deal(11982)).verdict
    (<Verdict.SOLVED: 'solved'>, <Verdict.UNSOLVABLE: 'unsolvable'>)
    """
    position = as_position(position)
    limits = Limits(short, effort, budget, time_limit)
    answer = _search.solve(
        *encode_position(position),
        limits.settings(position.variant, len(position.cells), thread_count(threads)),
        watching(progress, stop),
    )
    return replayed(position, answer)


def watching(progress: OnProgress | None, stop: Stop | None) -> Callable[[int], bool]:
    """What the kernel calls now and then, to report its work and ask whether to end."""
    monitor = Monitor(progress, stop)

    def interrupted(expanded: int) -> bool:
        monitor.progress(Progress(expanded))
        return monitor.stopped()

    return interrupted


def replayed(position: Position, answer: tuple[int, int, int, bytes]) -> Solution:
    verdict, _, positions, moves = answer
    solution = Solution(VERDICTS[verdict], decode_moves(moves), positions, position)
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

    def to_json(self) -> dict[str, Any]:
        return self.solution.to_json() | {"fewest_cells": self.cells, "proven": self.proven}


@checked
def fewest_cells(position: Position | int | str, **limits: Any) -> FewestCells:
    """How many cells a position needs, counting those in use. Takes the limits of `solve`.

    >>> from fiftytwo.freecell import deal
    >>> fewest_cells(deal(11982)).cells
    5
    """
    proven, position = True, as_position(position)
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
