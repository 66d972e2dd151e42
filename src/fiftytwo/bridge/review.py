"""What double-dummy analysis says about the play of one contract, as a board carries it."""

from dataclasses import dataclass, replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card


@dataclass(frozen=True, slots=True)
class Mistake:
    """A card that cost its side `cost` tricks, where any of `better` would have cost none.

    `seat` held the card, and `player` chose it: declarer plays dummy's cards.
    """

    trick: int
    seat: Seat
    card: Card
    cost: int
    better: tuple[Card, ...]
    from_dummy: bool = False

    @property
    def player(self) -> Seat:
        return self.seat.partner if self.from_dummy else self.seat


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

    def __post_init__(self) -> None:
        # The contract says who is dummy, so files and jobs need not.
        dummy = self.contract.declarer.partner
        charged = tuple(replace(each, from_dummy=each.seat is dummy) for each in self.mistakes)
        object.__setattr__(self, "mistakes", charged)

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
