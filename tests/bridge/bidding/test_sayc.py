"""The bundled systems: textbook calls, and what must hold in every auction."""

import csv
from random import Random

import pytest

from fiftytwo.bridge import (
    Auction,
    Basis,
    Board,
    Call,
    Deal,
    Hand,
    PartialDeal,
    Seat,
    System,
    Vulnerability,
    deal_boards,
    system_names,
)
from fiftytwo.bridge.formats import read_boards

TEXTBOOK = """
sayc         KQ83.AJ5.Q94.K72    -                          1NT
sayc         KQ832.AJ952.4.72    -                          1S
sayc         KQ83.AJ52.Q94.72    -                          1D
sayc         AKQ3.AK5.AQ4.K72    -                          2C
sayc         KQT932.85.J94.72    -                          2S
sayc         KQT932.85.J94.72    P P P                      Pass
sayc         3.85.KQJ9742.T72    -                          3D
sayc         KJ83.Q752.A4.J72    1NT P                      2C
sayc         KJ832.Q752.A4.J2    1NT P                      2C
sayc         KJ832.Q752.A4.J2    1NT P 2C P 2D P            3S
sayc         83.J97532.64.972    1NT P                      2D
sayc         KQ83.AJ5.Q94.K72    1NT P 2D P                 2H
sayc         KQ83.AJ5.Q94.K72    1NT P 4C P                 4H
sayc         KQ83.AJ5.Q94.K72    1NT P 4C P 4H P 5C P       5S
sayc         KJ83.A52.K4.QJ72    1S P                       2NT
sayc         AQ952.4.KJ83.K72    1S P 2NT P                 3H
sayc         AQ952.A4.KJ8.K72    1S P 3S P 4S P 4NT P       5H
sayc         AKJ52.842.K4.Q72    1D P 1S P 2C P             2H
sayc         K852.84.KJ43.972    1C P 1D P 1H P             1S
sayc         AQJ52.84.K43.972    1D                         1S
sayc         AQ52.KJ84.4.K972    1D                         X
sayc         852.KJ84.A43.J72    1D 1S                      X
sayc         KQ952.QJ984.4.72    1D                         2D
sayc         5.84.KQJ43.QJ972    1S                         2NT
sayc         KJ952.84.Q43.972    1H P P                     1S
sayc         8652.843.943.972    1D X P                     1S
sayc         AQJ5.KQ4.AJ3.K72    1NT                        X
two-over-one K5.Q84.A432.Q972    1S P                       1NT
sayc         K5.Q84.A432.Q972    1S P                       2C
weak-notrump KQ83.A85.Q94.Q72    -                          1NT
weak-notrump KQ83.AJ5.Q94.KJ2    -                          1S
"""


def four_handed(calls):
    return Auction(tuple(Call.parse(call) for call in calls if call != "-"))


@pytest.mark.parametrize("line", TEXTBOOK.strip().splitlines())
def test_a_textbook_call(line):
    name, hand, *calls, expected = line.split()
    assert System.load(name).call(hand, four_handed(calls)).name == expected


@pytest.mark.parametrize("name", system_names())
def test_no_rule_is_out_of_reach(name):
    assert System.load(name).check() == ()


@pytest.mark.parametrize("name", system_names())
def test_auctions_end_with_a_lead_and_no_force_is_passed(name):
    system = System.load(name)
    for board in map(system.bid, deal_boards(n=300, seed=5)):
        # An Auction refuses an illegal call.
        auction = Auction(board.auction, board.dealer)
        assert auction.is_over
        assert board.contract == auction.contract
        if board.contract:
            assert board.play[0] in board.deal[board.contract.declarer.clockwise()]
        for at, call in system._steps(auction, board.vulnerability):
            _, _, partner, rho = at.state.players
            forced = "forcing" in partner.marks and rho.passed
            assert call or not forced or (partner.passed_hand and partner.actions == 1), auction


def test_a_call_depends_on_the_callers_hand_alone():
    system = System.load()
    for board in map(system.bid, deal_boards(n=20, seed=6)):
        for turn, call in enumerate(board.auction):
            before = Auction(board.auction[:turn], board.dealer)
            hand = board.deal[before.turn]
            assert system.call(hand, before, board.vulnerability).name == call.name


def test_any_auction_at_all_is_explained_and_carried_on():
    system, random = System.load(), Random(7)
    for board in deal_boards(n=60, seed=7):
        auction = Auction((), board.dealer)
        while not auction.is_over and random.random() < 0.85:
            call = random.choice(auction.legal_calls[:7])
            auction = Auction((*auction.calls, call), board.dealer)
        assert len(system.explain(auction)) == len(auction.calls)
        assert Auction(system.bid(board, auction).auction, board.dealer).is_over


def test_the_passes_that_are_explained():
    deal = Deal.parse("N:KQ83.AJ5.Q94.K72 JT9.T98.KJT3.QJT 765.7642.876.A98 A42.KQ3.A52.6543")
    calls = System.load().bid(deal).auction
    assert [call.name for call in calls] == ["1NT", "Pass", "Pass", "Pass"]
    assert [bool(call.explanation) for call in calls] == [True, False, True, False]


def test_a_board_with_one_hand_gains_one_call_with_its_reason():
    hands = PartialDeal((Hand.parse("765.7642.876.A98"), None, None, None))
    [call] = System.load().bid(Board(1, hands, Seat.NORTH)).auction
    assert (call.name, call.explanation) == ("Pass", "Not enough to open")


def test_agreement_with_another_bidders_tests(samples):
    system = System.load()
    with (samples / "bidding" / "sayc.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    agreed = sum(
        system.call(
            row["hand"], four_handed(row["auction"].split()), Vulnerability.parse(row["vulnerable"])
        ).name
        == row["call"]
        for row in rows
    )
    assert agreed >= 0.85 * len(rows)


def test_real_players_auctions_are_understood(samples):
    system = System.load()
    boards = [each for each in read_boards(samples / "lin" / "club-match.lin") if each.auction]
    meanings = [
        meaning
        for board in boards
        for meaning in system.explain(Auction(board.auction, board.dealer), board.vulnerability)
    ]
    assert len(meanings) > 50
    assert sum(each.basis is Basis.IGNORED for each in meanings) < 0.05 * len(meanings)


def test_a_heading_may_have_its_condition_on_the_next_line():
    system = System.parse("after 1NT\n  when vulnerable(we)\n  3NT: otherwise")
    hand = "KQ32.K32.A32.J32"
    assert system.call(hand, "1NT P", "all").name == "3NT"
    assert system.call(hand, "1C P", "all").name == "Pass"
