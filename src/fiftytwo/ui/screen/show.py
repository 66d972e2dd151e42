"""The solver's game or a loaded one, played out on the table."""

from dataclasses import dataclass

from fiftytwo.freecell import Game, Position, Turn

_SECONDS_A_MOVE = (0.1, 0.25, 0.5, 0.9, 1.5, 2.5)


@dataclass
class Show:
    solution: Game
    shown: int = 0
    is_paused: bool = False
    is_loaded: bool = False  # from a file, and not the solver's
    _pace: int = 3
    _waited: float = 0.0

    @property
    def position(self) -> Position:
        return self.coming.before if self.coming else self.solution.position

    @property
    def coming(self) -> Turn | None:
        """The turn to be shown next."""
        turns = self.solution.turns
        return turns[self.shown] if self.shown < len(turns) else None

    def step(self, by: int) -> None:
        self.shown = min(max(self.shown + by, 0), len(self.solution.turns))
        self._waited = 0.0

    def hurry(self, by: int) -> None:
        self._pace = min(max(self._pace - by, 0), len(_SECONDS_A_MOVE) - 1)

    def is_due_after(self, seconds: float) -> bool:
        """Let time pass, and say whether the next move should now be made."""
        self._waited += seconds
        return (
            bool(self.coming) and not self.is_paused and self._waited >= _SECONDS_A_MOVE[self._pace]
        )
