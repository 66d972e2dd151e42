"""Advice on a game in progress: can it be won, how, and where did it go wrong?"""

from dataclasses import dataclass
from itertools import accumulate

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.freecell.play.game import Game, Turn
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.freecell.solver.search import solve
from fiftytwo.progress import Stop

Line = tuple[Move, ...]

_POSITIONS = 5_000_000  # a game should not take the gigabyte that a proof may


@dataclass(frozen=True)
class Mistake:
    """The turn after the last winnable position, and how many turns came before it.

    It is not `proven` if the solver could not decide the position that it led to.
    """

    turn: Turn
    turns_before: int
    proven: bool


class Coach:
    """Asks the solver, and remembers its answers. Another thread may end a search with `stop`."""

    def __init__(self) -> None:
        self._verdicts: dict[Position, Verdict] = {}
        self._lines: dict[Position, Line] = {}

    @checked
    def known_verdict(self, position: Position) -> Verdict | None:
        """The verdict if it needs no search."""
        return Verdict.SOLVED if position.is_won else self._verdicts.get(position)

    @checked
    def known_line(self, position: Position) -> Line | None:
        """The short win if it needs no search."""
        return () if position.is_won else self._lines.get(position)

    @checked
    def verdict(self, position: Position, stop: Stop | None = None) -> Verdict:
        verdict = self.known_verdict(position)
        if verdict is None:
            verdict = solve(position, budget=_POSITIONS, stop=stop).verdict
            _check_running(stop)
            self._verdicts[position] = verdict
        return verdict

    @checked
    def line(self, position: Position, stop: Stop | None = None) -> Line:
        """A short win, automatic moves included. Where there is none, an error says why."""
        if (line := self.known_line(position)) is not None:
            return line
        verdict = self.verdict(position, stop)
        if verdict is Verdict.UNSOLVABLE:
            raise FiftyTwoError("there is no way to win from here")
        if verdict is Verdict.SOLVED:
            solution = solve(position, short=True, budget=_POSITIONS, stop=stop)
            _check_running(stop)
            if solution.verdict is Verdict.SOLVED:
                self._learn(position, solution.moves)
                return self._lines[position]
        raise UnfinishedError("the solver cannot find a win from here, nor rule one out")

    @checked
    def hint(self, position: Position) -> Move:
        """The next move of a short win. Following hints always wins, and never loops."""
        if not (line := self.line(position)):
            raise FiftyTwoError("this game is won")
        return line[0]

    @checked
    def demonstrate(
        self, position: Position, *, autoplay: bool = True, stop: Stop | None = None
    ) -> Game:
        """The game that following the hints would make."""
        game = Game(position, autoplay=autoplay)
        while not game.is_won:
            game.play(self.line(game.position, stop)[0])
        return game

    @checked
    def find_mistake(self, game: Game, stop: Stop | None = None) -> Mistake:
        """The turn that lost a lost game. `game.go_back(mistake.turns_before)` rewinds it."""
        turns = game.turns
        later = self.verdict(game.position, stop)
        if later is Verdict.SOLVED:
            raise FiftyTwoError("there is nothing to rewind: this game can still be won")
        for index, turn in reversed(list(enumerate(turns))):
            earlier = self.verdict(turn.before, stop)
            if earlier is Verdict.SOLVED:
                return Mistake(turn, index, proven=later is Verdict.UNSOLVABLE)
            later = earlier
        if later is Verdict.UNSOLVABLE:
            raise FiftyTwoError("no move lost this game: it could not be won from the start")
        raise UnfinishedError("the solver cannot find a winnable position in this game")

    def _learn(self, start: Position, line: Line) -> None:
        """Give each position on a winning line the rest of it, unless it has a shorter one.

        So a hint always leads to a position with a shorter line than before, and cannot loop.
        """
        positions = list(accumulate(line, Position.play, initial=start))
        # From the end, so that another thread never finds a line whose sequel is missing.
        for index in reversed(range(len(line))):
            position, rest = positions[index], line[index:]
            known = self._lines.get(position)
            if known is None or _length(rest) < _length(known):
                self._lines[position] = rest
                self._verdicts[position] = Verdict.SOLVED


def _length(line: Line) -> tuple[int, int]:
    return sum(not move.auto for move in line), len(line)


def _check_running(stop: Stop | None) -> None:
    """A search that was cut short has no answer worth remembering."""
    if stop is not None and stop.is_set():
        raise UnfinishedError("the search was stopped")
