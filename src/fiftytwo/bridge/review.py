"""What double-dummy analysis says about the play of one contract, as a board carries it."""

from dataclasses import dataclass, replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card


@dataclass(frozen=True, slots=True)
class Mistake:
    """A card that cost its side `cost` tricks, where any of `better` would have cost none."""

    trick: int
    seat: Seat
    card: Card
    cost: int
    better: tuple[Card, ...]


@checked
@dataclass(frozen=True, slots=True)
class Review:
    """`leads` gives declarer's tricks after each opening lead, and `best_line` has 52 cards.

    `mistakes` are those of the recorded play, as far as any card that was a `revoke`.
    """

    contract: Contract
    leads: tuple[tuple[Card, int], ...]
    best_line: tuple[Card, ...]
    mistakes: tuple[Mistake, ...] = ()
    revoke: Card | None = None

    @property
    def tricks(self) -> int:
        """What declarer takes against the best lead."""
        return min(tricks for _, tricks in self.leads)

    @checked
    def rotated(self, places: int) -> "Review":
        return replace(
            self,
            contract=replace(self.contract, declarer=self.contract.declarer.clockwise(places)),
            mistakes=tuple(
                replace(each, seat=each.seat.clockwise(places)) for each in self.mistakes
            ),
        )
