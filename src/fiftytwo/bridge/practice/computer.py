"""The computer's card. It is given one player's view and the auction, and never the deal."""

from collections.abc import Iterator
from contextlib import suppress

from fiftytwo.bridge.analysis.trials import choose_card
from fiftytwo.bridge.analysis.view import View
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board, PartialDeal
from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import UnfinishedError
from fiftytwo.progress import Stop

# An auction that hardly any deal fits is given up after so many tries, and not after a time, so
# that a position always gets the same card.
_TRIES = 3_000_000


def computer_card(view: View, auction: Auction, system: System, stop: Stop | None) -> Card:
    """The textbook lead, and after it the best card on a sample of the deals that fit."""
    sides = view.vulnerability or Vulnerability.NONE
    if not view.played:
        alone = PartialDeal(tuple(view.hand if seat is view.player else None for seat in Seat))
        return system.bid(Board(1, alone, auction.dealer, sides), auction).play[0]
    if len(view.legal_cards) == 1:
        return view.legal_cards[0]
    seed = len(view.played)
    for believed in _beliefs(view):
        shown = system.assume(auction, sides, known=set(Seat) - believed).script
        with suppress(ImpossibleError, UnfinishedError):
            return choose_card(view, shown, seed=seed, budget=_TRIES, stop=stop)
    return choose_card(view, seed=seed, stop=stop)


def _beliefs(view: View) -> Iterator[set[Seat]]:
    """Whose calls to believe. The cards may prove that somebody did not have their bid."""
    hidden = [seat for seat in Seat if seat not in (view.player, view.contract.declarer.partner)]
    yield set(hidden)
    # The pupil sits South, and is the likelier to have strayed from the system.
    for seat in sorted(hidden, key=lambda seat: seat is Seat.SOUTH):
        yield {seat}
