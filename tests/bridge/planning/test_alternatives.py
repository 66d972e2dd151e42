"""Conditions with many alternatives: their plans are narrow, and still favour no deal."""

import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo.bridge import Auction, Script, System, deal_boards, odds
from fiftytwo.bridge.dealing.proposals import CHUNK_TRIES, RandomDeals
from fiftytwo.bridge.engine.compiler import pilot
from fiftytwo.bridge.planning.plan import _holds
from fiftytwo.bridge.planning.relaxation import relax
from tests.bridge.dealing.support import UNLIKELY, alike, fits, search
from tests.bridge.planning.test_uniformity import SEATS, SUITS, atoms, joined, sample, worst_feature
from tests.support import ROOT


def workload(name, tries):
    return sample(
        (ROOT / "benchmarks" / "workloads" / f"{name}.dlr").read_text(), tries, planned=True
    )


def rule_of(total, seat):
    pairs = combinations(SUITS, 2)
    sums = (f"hcp({seat}) + {one}({seat}) + {two}({seat}) >= {total}" for one, two in pairs)
    return f"({' or '.join(sums)})"


def singleton(rank, seat):
    ways = (f"{suit}({seat}) == 1 and hascard({seat}, {rank}{suit[0].upper()})" for suit in SUITS)
    return f"({' or '.join(ways)})"


def extremes(value):
    """Definitions of `most` and `least` over the suits."""
    s, h, d, c = (f"({value.format(suit)})" for suit in SUITS)
    return f"""
        major = {s} > {h} ? {s} : {h}  minor = {d} >= {c} ? {d} : {c}
        most = major < minor ? minor : major
        upper = {s} < {h} ? {s} : {h}  lower = {d} > {c} ? {c} : {d}
        least = upper <= lower ? upper : lower
    """


def evenly(outcomes, possible):
    seen = Counter(outcomes)
    assert set(seen) == set(possible)
    return fits(list(seen.values()), [1 / len(seen)] * len(seen)) > UNLIKELY


def test_the_rule_of_twenty_deals_what_its_shapes_do():
    batch, chance, error = workload("rule-of-twenty", 500_000)
    assert len(batch) > 5000
    thirteen, twelve = "any 7600 + any 8500 + any 9400", "any 6610 + any 7510 + any 8410 + any 9310"
    # Longer suits than these shapes have are too rare to show.
    south = f"shape(south, {thirteen}) and hcp(south) == 7 and "
    cases = [(thirteen, 7), (thirteen, 8), (twelve, 8)]
    exact = [
        odds(f"{south} shape(north, {shapes}) and hcp(north) == {points}").probability
        for shapes, points in cases
    ]
    usual = [
        batch.evaluate(f"{south} shape(north, {shapes}) and hcp(north) == {points}").sum()
        for shapes, points in cases
    ]
    assert fits(usual, np.divide(exact, sum(exact))) > UNLIKELY
    assert abs(chance * sum(usual) / len(batch) - sum(exact)) < 5 * error


def test_four_singleton_kings_come_in_every_order_and_at_their_exact_odds():
    batch, chance, error = workload("singleton-kings", 1_500_000)
    holders = [
        batch.evaluate(" + ".join(f"{at} * hascard({s}, K{suit})" for at, s in enumerate(SEATS)))
        for suit in "SHDC"
    ]
    assert evenly(zip(*holders, strict=True), permutations(range(4)))
    one_order = " and ".join(
        f"{suit}({seat}) == 1 and hascard({seat}, K{suit[0].upper()}) and hcp({seat}) == 10"
        for seat, suit in zip(SEATS, SUITS, strict=True)
    )
    assert abs(chance - 24 * odds(one_order).probability) < 5 * error


def test_twenty_six_total_trumps_come_in_every_two_suits_and_at_their_exact_odds():
    batch, chance, error = workload("total-trumps", 500_000)
    held = np.array([batch.evaluate(f"{suit}(north) + {suit}(south)") for suit in SUITS])
    # Fits of 13 and 0 leave 13 cards for the other suits, so now and then there are two of each.
    two_suits = [(own.index(13), own.index(0)) for own in held.T.tolist() if own.count(13) == 1]
    assert evenly(two_suits, permutations(range(4), 2))
    points = " and ".join(f"hcp({seat}) >= 9 and hcp({seat}) <= 11" for seat in SEATS)
    fit = "spades(north) + spades(south) == 13 and hearts(north) + hearts(south) == 0"
    share = batch.evaluate(fit).mean()
    exact = odds(f"{fit} and {points}").probability
    assert abs(chance * share - exact) < 5 * error * share**0.5


@pytest.mark.parametrize(
    "text",
    [
        f"{rule_of(20, 'south')} and hcp(south) <= 10 and hcp(north) >= 12",
        f"{rule_of(27, 'east')} and not {rule_of(11, 'west')}",
        f"{singleton('K', 'north')} and {singleton('A', 'east')} and hcp(north) >= 10",
        f"{extremes('{0}(north) + {0}(south)')} condition most + 13 - least >= 21",
        f"{extremes('{}(west)')} condition most - least >= 6 and hcp(west) + most >= 20",
        f"{extremes('hcp(east, {})')} condition least >= 4 and most <= 5",
        "(hcp(north) <= 3 or hcp(north) >= 21) and (hcp(east) <= 4 or spades(east) >= 7)",
    ],
    ids=["points and length", "denied", "holdings", "fits", "lengths", "honours", "gaps"],
)
def test_each_kind_is_planned_and_gives_what_rejection_gives(text):
    plain, chance, error = sample(text, 4_000_000, planned=False)
    planned, planned_chance, planned_error = sample(text, 200_000, planned=True)
    assert abs(chance - planned_chance) <= 5 * np.hypot(error, planned_error)
    assert len(planned) / 200_000 > 10 * chance
    assert worst_feature(plain[:30_000], planned[:30_000]) > UNLIKELY


@st.composite
def kinds(draw):
    seat, other = draw(st.sampled_from(SEATS)), draw(st.sampled_from(SEATS))
    suit, second = draw(st.permutations(SUITS))[:2]
    sign, order = (draw(st.sampled_from(["<", "<=", "==", "!=", ">=", ">"])) for _ in range(2))
    n = draw(st.integers(0, 5))

    def either(one, two):
        return f"({one} {order} {two} ? {one} : {two})"

    lengths = either(f"{suit}({seat})", f"{second}({seat})")
    fits = either(f"{suit}({seat}) + {suit}({other})", f"{second}({seat}) + {second}({other})")
    choices = [
        rule_of(17 + 2 * n, seat),
        singleton("AKQJT2"[n], seat),
        f"hcp({seat}) + {lengths} {sign} {2 * n + 9}",
        f"hcp({seat}) - 2 * {lengths} {sign} {n}",
        f"{lengths} * losers({seat}) {sign} {n + 20}",
        f"13 - {fits} {sign} {n + 4}",
        f"{either(f'hcp({seat})', f'hcp({other})')} {sign} {3 * n + 2}",
        f"hcp({seat}, {suit}) + {second}({seat}) {sign} controls({seat})",
    ]
    return draw(st.sampled_from(choices))


@settings(max_examples=30)
@given(st.lists(st.recursive(kinds() | atoms(), joined, max_leaves=4), min_size=1, max_size=3))
def test_the_boxes_hold_every_deal_that_meets_the_condition(parts):
    stream = search(Script.parse(" and ".join(parts))).stream
    clauses = stream.query.clauses
    tests = [*clauses, *map(_holds, relax(clauses, 16))]
    passed = pilot(tests, stream.shuffled.proposal.kernel, 100_000)
    wanted, held = passed[: len(clauses)].all(axis=0), passed[len(clauses) :].any(axis=0)
    assert not (wanted & ~held).any()


def test_an_auction_is_planned_and_gives_what_rejection_gives():
    text = System.load().assume("1S 2H X").text
    plain, chance, error = sample(text, 3_000_000, planned=False)
    planned, planned_chance, planned_error = sample(text, 200_000, planned=True)
    assert abs(chance - planned_chance) <= 5 * np.hypot(error, planned_error)
    assert len(planned) / 200_000 > 10 * chance
    assert worst_feature(plain, planned[:30_000]) > UNLIKELY


def test_the_longest_auctions_are_planned_and_bid_back():
    system = System.load()
    boards = sorted(map(system.bid, deal_boards(n=40, seed=1)), key=lambda b: len(b.auction))
    for board in boards[-2:]:
        assumed = system.assume(Auction(board.auction, board.dealer), board.vulnerability)
        assert search(Script.parse(assumed.text)).stream.plan
        for dealt in deal_boards(assumed.script, n=16, seed=1):
            again = system.bid(dealt, Auction()).auction
            assert [call.name for call in again] == [call.name for call in board.auction]


def test_a_planned_try_stands_for_a_geometric_number_of_shuffles():
    share, place = 0.01, 100_001
    chunks = [RandomDeals(share, 1, chunk) for chunk in range(400)]
    gaps = [chunk.through(place) - chunk.through(place - 1) for chunk in chunks]
    plain = np.random.default_rng(1).geometric(share, 4000)
    assert alike(np.array(gaps) // 30, plain // 30) > UNLIKELY
    chunk = chunks[0]
    assert (chunk.through(0), chunk.through(CHUNK_TRIES)) == (0, chunk.total)
    deals = chunk.through(place)
    assert (chunk.tries_among(deals - 1), chunk.tries_among(deals)) == (place - 1, place)


def test_easy_boards_load_neither_the_planner_nor_the_bidding():
    command = [sys.executable, "-X", "importtime", "-m", "fiftytwo", "bridge", "deal"]
    command += ["--example", "stayman", "-n", "16"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "fiftytwo.bridge.dealing.stream" in loaded
    assert "planning.boxes" not in loaded and "bidding.grid" not in loaded
