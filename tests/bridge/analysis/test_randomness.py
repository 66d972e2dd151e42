"""The verdict on wildness, against exact counts, fair sets and badly shuffled packs."""

import json
from math import comb

import pytest
from pytest import approx

from benchmarks.bench_results import kitchen_deals
from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Board, Deal, check_randomness, deal_batches, deals, reports
from fiftytwo.cards import Suit
from tests.bridge.formats.boards import written


def test_the_odds_are_the_textbooks():
    odds = {each.name: each.chance for each in check_randomness(deals(n=1, seed=1)).tallies}
    hands = comb(52, 13)
    assert odds["4-3-3-3"] == approx(4 * comb(13, 4) * comb(13, 3) ** 3 / hands)
    assert odds["A void"] == approx((4 * comb(39, 13) - 6 * comb(26, 13) + 4) / hands)
    assert odds["5 out: 3-2"] == approx(2 * comb(5, 2) * comb(21, 11) / comb(26, 13))
    assert odds["20 or more"] == approx(0.01445, abs=1e-5)


def test_the_counts_are_those_of_a_plain_loop():
    cards = list(deals(n=300, seed=2))
    seen = {each.name: each.seen for each in check_randomness(cards).tallies}
    lengths = [[[len(hand[suit]) for suit in Suit] for hand in deal] for deal in cards]
    assert seen["A void"] == sum(0 in hand for deal in lengths for hand in deal)
    assert seen["4-4-3-2"] == sum(sorted(hand) == [2, 3, 4, 4] for deal in lengths for hand in deal)
    assert seen["4 out: 2-2"] == sum(
        deal[side][suit] == deal[side + 2][suit] == 2
        for deal in lengths
        for side in (0, 1)
        for suit in range(4)
    )


def test_fair_sets_fail_no_more_often_than_stated():
    """A high risk lets few sets tell. Unless the comparisons are allowed for, most would fail."""
    sets = [check_randomness(deal_batches(n=36, seed=seed), risk=0.25) for seed in range(100)]
    assert 5 <= sum(not each.is_fair for each in sets) <= 25
    assert all(each.is_fair == (each.p_value > 0.25) for each in sets)


def test_a_large_fair_set_passes():
    assert check_randomness(deal_batches(n=100_000, seed=1)).verdict == "fair"


@pytest.mark.parametrize(("riffles", "verdict"), [(0, "flat"), (1, "flat"), (12, "fair")])
def test_an_under_shuffled_pack_is_caught(riffles, verdict):
    assert check_randomness(kitchen_deals(1000, riffles, seed=1)).verdict == verdict


def test_wild_deals_are_called_so():
    found = check_randomness(deals("spades(north) >= 7", n=100, seed=1))
    assert reports.randomness_text(found).startswith("Yes: these deals are wilder")


def test_a_deal_counts_once_however_it_is_turned():
    deal = next(deals(seed=1))
    found = check_randomness([deal, deal, Deal(deal.west, deal.north, deal.east, deal.south)])
    assert (found.deals, found.repeats) == (1, 2)
    with pytest.raises(FiftyTwoError, match="no deal"):
        check_randomness([])


@pytest.mark.filterwarnings("error")  # which is how Matplotlib says that it gave up the layout
def test_the_chart_of_a_fair_set_is_laid_out(tmp_path):
    reports.plot_randomness(check_randomness(deals(n=68, seed=1)), tmp_path / "fair.pdf")
    assert (tmp_path / "fair.pdf").read_bytes().startswith(b"%PDF")


def test_the_command(run, tmp_path):
    boards = [Board(n, deal) for n, deal in enumerate(kitchen_deals(100, 0, seed=1), 1)]
    (tmp_path / "a.pbn").write_bytes(written(boards, "pbn"))
    ran = run("bridge", "wild", "a.pbn", "--json", "--plot", "a.png")
    found = json.loads(ran.stdout)
    assert "warning" not in ran.stderr
    assert (found["deals"], found["verdict"], len(found["tallies"])) == (100, "flat", 32)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
