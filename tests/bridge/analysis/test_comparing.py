"""`bridge leads`, `compare` and `auctions`, against the same deals scored one at a time."""

import json
from statistics import mean

import pytest

from fiftytwo.bridge import (
    Contract,
    Hand,
    Position,
    Script,
    Seat,
    auction_script,
    compare_contracts,
    deals,
    imps,
    matchpoints,
    points,
    rank_leads,
    score,
)
from fiftytwo.bridge.analysis.auctions import AUCTIONS, auction_contract, auction_name
from fiftytwo.bridge.analysis.trials import touching
from fiftytwo.cards import Suit
from tests.bridge.analysis.support import QUICK, endplay

HAND = "3.KQJ98642.Q7.T9"  # West's, with the eight hearts that QUICK asks for
LEADS = ("bridge", "leads", "--hand", HAND, "--contract", "4S", "--declarer", "south")


def tricks_after_each_lead(deal, contract):
    """Declarer's, from endplay."""
    peer = endplay()
    theirs = peer.types.Deal(str(deal), first=peer.types.Player(contract.declarer.clockwise()))
    theirs.trump = peer.types.Denom.find(str(contract.strain))
    return {
        card.rank.abbr + card.suit.name[0].upper(): 13 - tricks
        for card, tricks in peer.dds.solve_board(theirs)
    }


def check_scores(standings, scores):
    """`scores` has a row for each deal, with a column for each standing."""
    others = len(standings) - 1
    for place, each in enumerate(standings):
        won = (sum(imps(row[place] - other) for other in row) / others for row in scores)
        assert each["imps"]["mean"] == pytest.approx(mean(won))
        share = mean(matchpoints(row)[place] / others for row in scores)
        assert each["matchpoints"]["mean"] == pytest.approx(share)
        assert each["score"]["mean"] == pytest.approx(mean(row[place] for row in scores))
        for name in ("chance", "tricks", "score", "imps", "matchpoints"):
            assert each[name]["low"] <= each[name]["mean"] <= each[name]["high"]


def test_touching_cards_go_together():
    groups = touching(Hand.parse("AKJ2.A32.KQJT.98"))
    assert [" ".join(map(str, group)) for group in groups] == [
        *("AS KS", "JS", "2S", "AH", "3H 2H", "KD QD JD TD", "9C 8C")
    ]


def test_leads_agree_with_endplay_on_the_same_deals(run):
    options = ("--where", QUICK, "-n", 40, "--seed", 1, "--vulnerable", "ns", "--json")
    found = json.loads(run(*LEADS, *options).stdout)
    contract, standings = Contract.parse("4S-S"), found["standings"]
    dealt = deals(Script.parse(QUICK).predeal(Seat.WEST, HAND), 40, seed=1)
    taken = [tricks_after_each_lead(deal, contract) for deal in dealt]
    assert sorted(card for each in standings for card in each["cards"]) == sorted(taken[0])
    for each in standings:
        for card in each["cards"]:
            assert each["chance"]["mean"] == pytest.approx(mean(row[card] < 10 for row in taken))
            assert each["tricks"]["mean"] == pytest.approx(mean(13 - row[card] for row in taken))
    chances = [each["chance"]["mean"] for each in standings]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]
    leads = [each["cards"][0] for each in standings]
    check_scores(standings, [[-score(contract, row[c], True) for c in leads] for row in taken])

    ours = rank_leads(HAND, "4S-S", QUICK, 40, vulnerable="ns", seed=1, threads=1)
    assert [str(each.choice) for each in ours.standings] == [each["name"] for each in standings]
    assert ours.standings[0].imps.low == standings[0]["imps"]["low"]


def test_contracts_of_both_sides_agree_with_endplay_on_the_same_deals(run):
    options = ("--where", QUICK, "-n", 40, "--seed", 2, "--vulnerable", "ew", "--json")
    found = json.loads(run("bridge", "compare", "4S-S", "5D-N", "5HX-W", *options).stdout)
    standings = found["standings"]
    contracts = [Contract.parse(each["name"]) for each in standings]
    taken = [
        {each: min(tricks_after_each_lead(deal, each).values()) for each in contracts}
        for deal in deals(QUICK, 40, seed=2)
    ]
    for each, contract in zip(standings, contracts, strict=True):
        made = mean(row[contract] >= 6 + contract.level for row in taken)
        assert each["chance"]["mean"] == pytest.approx(made)

    def for_north_south(contract, tricks):
        return -score(contract, tricks, True) if contract.doubled else score(contract, tricks)

    scores = [[for_north_south(*each) for each in row.items()] for row in taken]
    check_scores(standings, scores)
    margin = found["verdicts"]["imps"]["margin"]["mean"]
    assert margin == pytest.approx(mean(imps(row[0] - row[1]) for row in scores))

    ours = compare_contracts(["4S-S", "5D-N", "5HX-W"], QUICK, 40, vulnerable="ew", seed=2)
    assert (str(ours.best), ours.clear) == (found["best"], found["clear"])


def test_a_small_sample_says_that_it_cannot_tell(run):
    text = " ".join(run(*LEADS, "--where", QUICK, "-n", 5, "--seed", 1).stdout.split())
    assert "Leads against 4♠ by South, None vul: 5 deals, with 95% intervals" in text
    assert " ♥KQJ " in text
    assert text.count("this sample cannot separate") == 4
    assert "clearly" not in text


def test_until_clear_stops_early_at_the_same_deal_on_any_number_of_threads(run):
    command = ("bridge", "compare", "7NTX-S", "2S-S", "--where", QUICK, "--until-clear")
    one, two = (run(*command, "--seed", 1, "--threads", count).stdout for count in (1, 2))
    assert one == two
    assert ": 20 deals" in one
    assert "At IMPs, 2♠-S is clearly best" in one


def test_until_clear_gives_up_at_its_budget_but_still_reports(run):
    command = ("bridge", "compare", "4S-S", "4S-N", "--where", QUICK, "--until-clear", "--json")
    done = run(*command, "-n", 30, "--seed", 1, status=1)
    found = json.loads(done.stdout)
    assert (found["deals"], found["clear"]) == (30, False)
    assert "still not clear after 30 deals" in done.stderr


def test_deals_too_rare_to_meet_by_shuffling_come_from_the_planner():
    freak = "spades(south) == 11 and hearts(west) == 11 and hcp(north) >= 15"
    assert compare_contracts("4S-S 5H-W", freak, 5, seed=1).deals == 5


def test_what_an_auction_assumed_is_printed_and_can_be_given_back(run, tmp_path):
    command = ("bridge", "leads", "--hand", HAND, "-n", 3, "--seed", 1)
    assumed, _, table = run(*command, "--auction", "1s p 2s p 4s").stdout.partition("\n\n")
    assert "spades(south) >= 5" in assumed
    assert "(west)" not in assumed  # that hand is known, so it need not be one that would pass
    (tmp_path / "mine.dlr").write_text(assumed)
    assert run(*command, "mine.dlr", "--contract", "4S").stdout == table
    listed = run("bridge", "auctions").stdout
    assert [line.split()[0] for line in listed.splitlines()] == list(AUCTIONS)


def test_passes_keep_a_name_only_if_they_are_the_opponents():
    assert auction_script("P 1NT Pass 3n AP") == auction_script("1NT-3NT")
    assert auction_name("1H P P 2H P 4H") is None
    assert auction_contract("P 1NT P 3NT", Seat.NORTH).declarer is Seat.EAST


@pytest.mark.parametrize("auction", AUCTIONS)
def test_each_auction_deals_hands_that_would_bid_it(auction):
    bids = auction.split("-")
    assert auction_name(" ".join(bids).lower().replace("nt", "n")) == auction
    for deal in deals(auction_script(auction, Seat.EAST), 30, seed=1):
        strength = points.hcp(deal.east) + points.hcp(deal.west)
        assert strength >= {"1NT": 15, "3NT": 24, "6NT": 33}.get(bids[-1], 22)
        if bids[0].endswith("NT"):
            assert min(deal.east.shape) >= 2
            assert points.hcp(deal.east) in ((15, 16, 17) if bids[0] == "1NT" else (20, 21))
        else:
            assert len(deal.east[Suit.parse(bids[0][1])]) == max(deal.east.shape) >= 5
        if not bids[-1].endswith("NT"):
            trumps = Suit.parse(bids[-1][1])
            assert len(deal.east[trumps]) + len(deal.west[trumps]) >= 8


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"leads --hand {HAND}", "give the contract with --contract"),
        (f"leads --hand {HAND[:-1]} --contract 3NT", "13 cards with --hand, not 12"),
        (f"leads --hand {HAND} --contract 3NT-N --declarer south", "but --declarer is South"),
        (f"leads --hand {HAND} --auction 1NT-1C", "1C"),
        (f"leads --hand {HAND} --contract 3NT --where hcp(west)>20", "no deal can meet"),
        ("leads --hand AKQJT98765432... --contract 3NT", "only one lead"),
        ("compare 3NT-S", "at least two contracts"),
        ("compare 3NT-S 3n-s", "3NT-S is named twice"),
        ("compare 4H-S 4SX-E --by chance", "but not 'chance'"),
        ("compare 3NT-S 4S-N -n 0", "at least 1, not 0"),
    ],
)
def test_bad_input(run, command, message):
    assert message in run("bridge", *command.split(), status=2).stderr


@pytest.mark.parametrize("quick", [False, True])
def test_the_deals_that_favour_a_lead_are_played_from_it(quick):
    found = rank_leads(HAND, "7S-S", QUICK, 12, quick=quick, seed=1)
    best, worst = (found.standings[at].choice for at in (0, -1))

    def taken(choice, place):
        board = found.played(choice, place)
        tricks = Position.of(board, after=1).tricks()
        assert board.result == (None if quick else tricks)
        return tricks

    beaten = [at for at in range(12) if taken(best, at) < 13 <= taken(worst, at)]
    assert beaten and found.favouring(best, worst) == beaten
