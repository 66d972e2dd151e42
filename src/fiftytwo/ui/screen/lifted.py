"""The cards that the player has picked up."""

from dataclasses import dataclass, replace

from fiftytwo.cards import Card
from fiftytwo.freecell import Move, Position, move_between, moves_from, obvious_move


@dataclass(frozen=True)
class Lifted:
    """The run at `source`: from `card` down, or without one, as much of it as a move needs."""

    position: Position
    source: str
    card: Card | None = None
    hinted: Move | None = None

    @classmethod
    def showing(cls, position: Position, move: Move) -> "Lifted":
        return cls(position, move.source, move.card, move)

    @property
    def cards(self) -> tuple[Card, ...]:
        run = self.position.run_at(self.source)
        return run[run.index(self.card) :] if self.card else run

    @property
    def targets(self) -> frozenset[str]:
        moves = [self.hinted] if self.hinted else moves_from(self.position, self.source, self.card)
        return frozenset(move.target for move in moves)

    def move_to(self, target: str) -> Move:
        return move_between(self.position, self.source, target, self.card)

    def obvious_move(self) -> Move:
        return self.hinted or obvious_move(self.position, self.source, self.card)

    def with_more(self, extra: int) -> "Lifted":
        """Holding more of the run, or less."""
        run = self.position.run_at(self.source)
        length = min(max(len(self.cards) + extra, 1), len(run))
        return replace(self, card=run[-length], hinted=None)
