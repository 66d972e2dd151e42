"""The play of the cards: who played each, and who won each trick."""

from collections.abc import Sequence

from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError


class IllegalCardError(FiftyTwoError):
    """A card that its player does not hold, or that does not follow suit."""


def trick_winner(trick: Sequence[Card], leader: Seat, strain: Strain) -> Seat:
    trumps, led = strain.trumps, trick[0].suit
    best = max(trick, key=lambda card: (card.suit is trumps, card.suit is led, card.rank))
    return leader.clockwise(trick.index(best))


def turns(play: Sequence[Card], leader: Seat, strain: Strain) -> list[Seat]:
    """Whose turn it was at each card of the play, and then whose turn is next."""
    seats = [leader]
    for count in range(1, len(play) + 1):
        if count % 4:
            seats.append(seats[-1].clockwise())
        else:
            seats.append(trick_winner(play[count - 4 : count], seats[-4], strain))
    return seats


def tricks_won(play: Sequence[Card], leader: Seat, contract: Contract) -> int:
    """How many of the finished tricks went to the declaring side."""
    winners = turns(play, leader, contract.strain)[4::4]
    return sum(seat % 2 == contract.declarer % 2 for seat in winners)
