"""An auction's script holds the deals that are bid so, and no others."""

from collections import Counter

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Auction, Basis, Batch, Board, Script, Seat, System, Vulnerability, deals

SYSTEM = System.load()


def names(calls):
    return tuple(call.name for call in calls)


def bid(deal, dealer=Seat.NORTH, vulnerable=Vulnerability.NONE, system=SYSTEM):
    return names(system.bid(Board(1, deal, dealer, vulnerable)).auction)


def test_the_script_takes_exactly_the_random_deals_that_are_bid_so():
    """So the deals are uniform, if the dealing of a script is."""
    batch = Batch(deals(n=1000, seed=3))
    auctions = [bid(deal) for deal in batch]
    starts = Counter(calls[:4] for calls in auctions)
    for start in [*dict(starts.most_common(12)), *auctions[:12]]:
        taken = batch.evaluate(SYSTEM.assume(Auction(start)).script.condition)
        assert taken.tolist() == [calls[: len(start)] == start for calls in auctions], start


@pytest.mark.parametrize(
    ("name", "calls", "vulnerable"),
    [
        ("sayc", "1S 2H X P 2S", "ew"),
        ("sayc", "P P 1D X XX", "all"),
        ("sayc", "1S-3S-4NT-5D-6S", "none"),
        ("sayc", "2C-2D-2NT-3C", "ns"),
        ("two-over-one", "1S-1NT-2C-3S", "none"),
        ("weak-notrump", "1NT X 2D", "none"),
    ],
)
def test_dealt_boards_are_bid_back(name, calls, vulnerable):
    system, auction = System.load(name), Auction.parse(calls)
    sides = Vulnerability.parse(vulnerable)
    found = system.assume(auction, sides)
    assert found.doubts == []
    for deal in deals(found.script, n=8, seed=1):
        assert bid(deal, auction.dealer, sides, system)[: len(auction.calls)] == names(
            auction.calls
        )


def test_a_call_that_the_system_never_makes_is_natural_and_is_named():
    found = SYSTEM.assume("1C P 5D")
    assert found.meanings[2].basis is Basis.NATURAL
    assert "South's 5D" in found.doubts[0]
    assert all(deal.south.shape[2] >= 5 for deal in deals(found.script, n=8, seed=1))


def test_the_text_is_a_script_to_edit_and_leaves_out_a_known_hand():
    found = SYSTEM.assume("1NT-3NT", known=[Seat.WEST])
    assert "west" not in found.text.lower()
    assert Script.parse(found.text).dealer is Seat.SOUTH


@pytest.mark.parametrize(
    ("text", "calls", "dealer"),
    [
        ("1S 2H X P", "1S 2H X Pass", Seat.NORTH),
        ("1NT-2C", "1NT Pass 2C Pass", Seat.SOUTH),
        ("(1D)-1S-2S", "1D 1S Pass 2S Pass", Seat.EAST),
        ("1♠ pass 2♠ all pass", "1S Pass 2S Pass Pass Pass", Seat.NORTH),
    ],
)
def test_auctions_as_people_type_them(text, calls, dealer):
    auction = Auction.parse(text)
    assert (str(auction), auction.dealer) == (calls, dealer)


@pytest.mark.parametrize("text", ["1S 1H P", "1S P X", "1S P 8H", "1S P P P 2S"])
def test_an_impossible_auction_is_refused(text):
    with pytest.raises(FiftyTwoError):
        Auction.parse(text)
