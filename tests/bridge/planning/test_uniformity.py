"""Planned deals against exact distributions, and against plain rejection."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

from fiftytwo.bridge import Batch, ImpossibleError, Script, deals, odds, simulate
from fiftytwo.bridge.dealing.proposals import deals_around
from fiftytwo.bridge.engine.compiler import compile_query
from fiftytwo.bridge.planning.counting import FULL_EFFORT, ExactCounter
from fiftytwo.bridge.planning.lengths import TooManyWaysError
from fiftytwo.bridge.planning.plan import make_plan
from fiftytwo.cards import Deck, Suit
from tests.bridge.dealing.support import UNLIKELY, alike, dealt, fits, search
from tests.support import ROOT

SEATS = ["north", "east", "south", "west"]
SUITS = ["spades", "hearts", "diamonds", "clubs"]
FEATURES = [
    *(f"hcp({seat})" for seat in SEATS),
    *(f"spades({seat}) * 14 + clubs({seat})" for seat in SEATS),
    *(f"hearts({seat}) * 14 + diamonds({seat})" for seat in SEATS),
    *(f"hcp({seat}, {suit})" for seat, suit in zip(SEATS, SUITS, strict=True)),
    "hascard(north, 2S) + 2 * hascard(south, 9S) + 4 * hascard(east, TH) + 8 * hascard(west, 5C)",
]


def sample(text, tries, *, planned):
    """The matches of some tries, by a plan even where none would pay, and the odds they imply."""
    script = Script.parse(text)
    stream = search(script).stream
    stage = stream.shuffled
    if planned:
        plan = make_plan([*stream.given, *stream.query.clauses])
        if plan is None:
            return Batch(), 0, 0
        stage = stream.stage_for(plan)
    result = stage.run(5, planned, tries)
    chance = stage.proposal.share / tries
    return (
        Batch._of(result.columns),
        result.matches * chance,
        (result.matches + 1) ** 0.5 * chance,
    )


def worst_feature(first, second):
    return min(alike(first.evaluate(feature), second.evaluate(feature)) for feature in FEATURES)


@st.composite
def atoms(draw):
    seat, other = draw(st.sampled_from(SEATS)), draw(st.sampled_from(SEATS))
    suit, second = draw(st.sampled_from(SUITS)), draw(st.sampled_from(SUITS))
    sign, n = draw(st.sampled_from(["<", "<=", "==", "!=", ">=", ">"])), draw(st.integers(0, 6))
    card = draw(st.sampled_from("AKQT92")) + suit[0].upper()
    pattern = draw(st.sampled_from(["any 4432", "5xxx + x5xx", "any 54xx - 5xxx", "any 1xxx"]))
    choices = [
        f"hcp({seat}) {sign} {n + 7}",
        f"(hcp({seat}) >= {2 * n + 3} and hcp({seat}) <= {2 * n + 6})",
        f"{suit}({seat}) {sign} {n % 4 + 2}",
        f"shape({seat}, {pattern})",
        f"hascard({seat}, {card})",
        f"hcp({seat}) + hcp({other}) {sign} {n + 18}",
        f"{suit}({seat}) + {second}({other}) {sign} {n + 3}",
        f"{suit}({seat}) {sign} {second}({other})",
        f"top{n % 4 + 2}({seat}, {suit}) {sign} 1",
        f"losers({seat}) {sign} {n % 3 + 6}",
        f"hcp({seat}) + 2 * shape({seat}, {pattern}) {sign} ({suit}({other}) > 3 ? 9 : 12)",
        f"({suit}({seat}) > 3) + (hcp({other}) > 10) + hascard({seat}, {card}) {sign} 1",
        f"hcp({seat}) / 3 {sign} 3",
        f"20 - controls({seat}) * 2 {sign} {n + 11}",
        f"quality({seat}, {suit}) {sign} 60",
        f"cccc({seat}) > {200 * n + 500}",
        "rnd(3) > 0",
        f"{n % 2}",
    ]
    return draw(st.sampled_from(choices[:5] + choices))


def joined(parts):
    forms = ["({} and {})", "({} or {})", "({} or {} or {})", "not ({})", "({} ? {} : {})"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts, parts)


predeals = st.sampled_from(["", "", "predeal north SAK2, H9 east DQ", "predeal hearts(south) == 5"])
conditions = st.builds(
    "{} condition {}".format,
    predeals,
    st.lists(st.recursive(atoms(), joined, max_leaves=5), min_size=1, max_size=3).map(" and ".join),
)


@settings(max_examples=30)
@given(conditions)
def test_plans_give_what_rejection_gives(text):
    plain, chance, error = sample(text, 300_000, planned=False)
    planned, planned_chance, planned_error = sample(text, 150_000, planned=True)
    assert abs(chance - planned_chance) <= 5 * np.hypot(error, planned_error)
    assume(min(len(plain), len(planned)) > 1000)
    assert worst_feature(plain[:40_000], planned[:40_000]) > UNLIKELY / 20


@settings(max_examples=15)
@given(conditions)
def test_exact_counts_agree_with_rejection(text):
    stream = search(Script.parse(text)).stream
    counter = ExactCounter(FULL_EFFORT // 25)
    try:
        exact = counter.count([*stream.given, *stream.query.clauses]) / counter.count(stream.given)
    except TooManyWaysError:
        assume(False)
    _, chance, error = sample(text, 1_000_000, planned=False)
    assert abs(chance - exact) <= 5 * error


@pytest.mark.parametrize(
    "text",
    [
        "hcp(west) >= 17 and spades(west) >= 4",
        "hcp(east) >= 14 and hearts(south) >= 6",
        "cccc(south) >= 2100",
        "quality(north, clubs) + quality(east, clubs) >= 550 and hcp(west) > 12",
    ],
)
def test_pooled_seats_and_fine_counts_lose_no_deal(text):
    plain, chance, error = sample(text, 3_000_000, planned=False)
    planned, planned_chance, planned_error = sample(text, 200_000, planned=True)
    assert abs(chance - planned_chance) <= 5 * np.hypot(error, planned_error)
    assert len(planned) / 200_000 > 5 * chance
    assert worst_feature(plain[:40_000], planned[:40_000]) > UNLIKELY


OVERLAPPING = """
    (hcp(north) >= 17 and spades(south) >= 5) or (hcp(north) >= 15 and spades(south) >= 6)
    or (hcp(north) >= 19 and hearts(east) >= 5) or (spades(south) >= 7 and hcp(west) < 8)
"""


def test_overlapping_branches_count_each_deal_once():
    stream = search(Script.parse(OVERLAPPING)).stream
    assert len(stream.plan.boxes) > 1
    plain, planned = (sample(OVERLAPPING, 1_500_000, planned=flag)[0] for flag in (False, True))
    assert worst_feature(plain, planned[:200_000]) > UNLIKELY

    # Without the rule of the first box, the overlaps come too often, and the test sees it.
    source = stream.planned.proposal
    doubled = compile_query(stream.query).run(source.kernel, 1, 1, 200_000, keep_deals=True)
    assert worst_feature(plain, Batch._of(doubled.columns)) < 1e-20


def one_after_another(generator):
    """North is dealt until it fits, and then South from what is left: a tempting, biased method."""
    deck = list(Deck())
    for start in (0, 13):
        while True:
            deck[start:] = generator.sample(deck[start:], 52 - start)
            spades = sum(card.suit is Suit.SPADES for card in deck[start : start + 13])
            if spades >= 4:
                yield spades
                break


def test_two_hands_have_their_exact_joint_lengths_and_dealing_them_in_turn_does_not():
    cells = [(n, s) for n, s in product(range(4, 10), repeat=2) if n + s <= 13]
    ways = [
        comb(13, n) * comb(39, 13 - n) * comb(13 - n, s) * comb(26 + n, 13 - s) for n, s in cells
    ]
    exact = [each / sum(ways) for each in ways]
    batch = sample("spades(north) >= 4 and spades(south) >= 4", 200_000, planned=True)[0]
    ours = list(
        zip(
            *(batch.evaluate(f"spades({seat})").tolist() for seat in ("north", "south")),
            strict=True,
        )
    )
    assert fits([ours.count(cell) for cell in cells], exact) > UNLIKELY

    generator = random.Random(1)
    theirs = [tuple(one_after_another(generator)) for _ in range(2000)]
    assert fits([theirs.count(cell) for cell in cells], exact) < 1e-20


def test_every_deal_of_a_small_space_is_equally_likely():
    # Eight cards are left free, so the whole space can be listed by rejection.
    text = """
        predeal north ST98765432, H43 east HT987652, DT987 south D5432, CT987654
                west C32, SKQ, HKQ, DKQ, CAKQ
        condition hcp(north) >= 5 and hcp(east) <= 5 or aces(south) == 2
    """
    plain, planned = (sample(text, 300_000, planned=flag)[0].to_pbn() for flag in (False, True))
    seen = Counter(planned)
    assert set(seen) == set(plain)
    assert len(seen) == odds(text).fraction * deals_around(Script.parse(text)._body.predeal)
    assert fits(list(seen.values()), [1 / len(seen)] * len(seen)) > UNLIKELY


@pytest.mark.parametrize(
    ("name", "means"),
    [("notrump", [8.06578]), ("rare", [8.46952, 6.35997]), ("auction", [13.42474, 3.81502])],
)
def test_the_workloads_have_their_exact_means_and_odds(name, means):
    script = Script.load(ROOT / "benchmarks" / "workloads" / f"{name}.dlr")
    found = simulate(script, 1_000_000 if name == "notrump" else 200_000, seed=1)
    for average, mean in zip(found.averages, means, strict=True):
        assert abs(average.mean - mean) < 4.5 * average.error
    rate = found.produced / found.generated
    assert rate == pytest.approx(odds(script).probability, rel=4.5 / found.produced**0.5)


def test_a_shorter_run_starts_a_longer_one():
    condition = "hcp(north) >= 25 and spades(south) >= 5"
    longest = dealt(condition, 150_000).holdings
    for n in (1, 150, 400, 100_000):
        assert np.array_equal(dealt(condition, n).holdings, longest[:n])


def test_generate_means_random_tries():
    condition = "hcp(north) >= 28 and spades(south) >= 6"
    chance = odds(condition).probability
    runs = [
        simulate(f"generate {tries} condition {condition}", seed=1) for tries in (10**8, 10**11)
    ]
    for run, tries in zip(runs, (10**8, 10**11), strict=True):
        assert run.generated == tries
        assert abs(run.produced - tries * chance) < 4.5 * (tries * chance) ** 0.5
    # Asking for those deals takes no more tries, and asking for one more takes more.
    n = runs[0].produced
    assert (
        simulate(condition, n, seed=1).generated
        <= 10**8
        < simulate(condition, n + 1, seed=1).generated
    )


def test_the_rarest_deal_of_all():
    condition = "spades(north) == 13 and hearts(east) == 13 and diamonds(south) == 13"
    assert odds(condition).fraction == Fraction(1, prod(comb(n, 13) for n in (52, 39, 26)))
    assert simulate(condition, 1000, seed=1).generated == pytest.approx(5.36e31, rel=0.15)


def test_a_predealt_length_costs_no_tries():
    found = simulate(
        "generate 5000 predeal spades(north) == 9", averages={"": "spades(north)"}, seed=1
    )
    assert (found.produced, found.averages[0].mean) == (5000, 9)
    with pytest.raises(ImpossibleError, match="North is predealt 9 spades\n  East is predealt 5"):
        next(deals("predeal spades(north) == 9, spades(east) == 5"))


def test_easy_boards_do_not_wait_for_a_plan():
    source = search(Script.example("stayman"), n=16)
    assert sum(found.result.matches for found in source.run(1)) == 16
    assert "plan" not in vars(source.stream)
