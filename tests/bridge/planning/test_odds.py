import json
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from fiftytwo import UnfinishedError
from fiftytwo.bridge import ImpossibleError, Script, ScriptError, deals, mix_boards, odds, points
from fiftytwo.bridge.dealing import probability
from fiftytwo.bridge.script.model import example_names
from tests.bridge.dealing.support import UNLIKELY, alike, dealt
from tests.support import ROOT

WORKLOADS = ROOT / "benchmarks" / "workloads"


@pytest.mark.parametrize(
    ("condition", "given", "percent"),
    [
        ("shape(north, any 4432)", None, 21.5512),
        ("shape(west, any 5431 + any 4333)", None, 12.9307 + 10.5361),
        ("hcp(east) == 10", None, 9.4051),
        ("spades(east) == 2 or spades(east) == 3", "spades(ns) == 8", 67.8261),
        ("hearts(west) == 2", "hearts(north) == 5 and hearts(south) == 4", 40.6957),
    ],
)
def test_published_tables(condition, given, percent):
    found = odds(condition, given)
    assert found.exact
    assert 100 * found.probability == pytest.approx(percent, abs=1e-4)


@pytest.mark.parametrize(
    ("condition", "fraction"),
    [
        ("top5(north) == 0", Fraction(comb(32, 13), comb(52, 13))),
        ("hcp(north) == 37", Fraction(4, comb(52, 13))),
        ("hascard(north, 2C) or hascard(north, 7D)", 1 - Fraction(39 * 38, 52 * 51)),
        ("predeal north SAK condition hascard(north, QS)", Fraction(11, 50)),
        ("aces(north) == 1 and aces(east) == 1 and aces(south) == 1", Fraction(13**4, comb(52, 4))),
        ("on = 0  condition on ? hcp(north) > 30 : hascard(east, AS)", Fraction(1, 4)),
        ("1", 1),
    ],
)
def test_fractions_from_first_principles(condition, fraction):
    assert odds(condition).fraction == fraction


def test_the_workloads_are_counted_exactly(run):
    found = {name: odds(Script.load(WORKLOADS / f"{name}.dlr")) for name in ("notrump", "auction")}
    assert found["notrump"].fraction == Fraction(3862151523, 79376694950)
    assert found["auction"].exact
    assert found["auction"].probability == pytest.approx(2.7508605e-08, rel=1e-7)
    document = json.loads(run("bridge", "odds", WORKLOADS / "rare.dlr", "--json").stdout)
    assert document["fraction"] == "7854579424/4249929380388825"
    assert (document["exact"], document["error"]) == (True, 0)


def test_a_yarborough_in_words(run):
    lines = run("bridge", "odds", "--where", "top5(north) == 0").stdout.splitlines()
    assert lines == ["0.0547033%", "1 in 1,828", "exactly 5394/9860459"]


@pytest.mark.parametrize(
    ("condition", "given", "counted"),
    [
        ("hcp(north) > 15 and rnd(2)", None, "hcp(north) > 15"),
        ("spades(east) > 3 and rnd(2)", "hcp(north) > 20", "spades(east) > 3"),
        ("spades(east) > 8 and rnd(2)", "hcp(north) > 20", "spades(east) > 8"),
    ],
)
def test_an_estimate_says_so_and_is_within_its_error(condition, given, counted, monkeypatch):
    monkeypatch.setattr(probability, "SAMPLE_MATCHES", 200_000)
    found = odds(condition, given, seed=1)
    assert not found.exact
    assert 0 < found.error < found.probability / 100
    assert abs(found.probability - odds(counted, given).probability / 2) < 4.5 * found.error


def test_odds_report_a_division_by_zero_only_if_it_can_happen():
    assert (
        odds("hearts(north) > 0 and 6 / hearts(north) == 6").fraction
        == odds("hearts(north) == 1").fraction
    )
    with pytest.raises(ScriptError, match="division by zero"):
        odds("6 / hearts(north) == 6", seed=1)


@pytest.mark.parametrize(
    "clash",
    [
        ["hcp(north) >= 25", "hcp(south) >= 25"],
        ["spades(north) >= 7", "spades(west) >= 7"],
        ["hcp(east) > 20", "hcp(east) < 10"],
        ["hascard(north, AS)", "hascard(west, AS)"],
        ["hearts(south) == 13", "hcp(south) == 11"],
        ["hcp(north) > 37"],
    ],
)
@pytest.mark.parametrize("ask", [odds, lambda text: next(deals(text))])
def test_the_impossible_is_refused_with_the_clauses_that_clash(clash, ask):
    with pytest.raises(ImpossibleError) as refusal:
        ask(" and ".join([clash[0], "clubs(east) > 2", *clash[1:]]))
    assert [line.split(" (c")[0].strip() for line in str(refusal.value).splitlines()[1:]] == clash


def test_what_counting_cannot_refute_stops_at_the_budget():
    with pytest.raises(UnfinishedError, match=r"(?s)budget of 1,000,000 .*cccc\(north\) > 4800"):
        next(deals("hcp(south) > 5 and cccc(north) > 4800", budget=1_000_000))


CASES = {
    "weak": ("hcp(south) < 8", 2),
    "long": ("spades(south) > 6", 1),
    "big": ("hcp(south) > 27", 1),
}


def test_a_mix_has_exact_shares_in_shuffled_order():
    boards = list(mix_boards(CASES, 4000, seed=1))
    order = [board.case for board in boards]
    assert Counter(order) == {"weak": 2000, "long": 1000, "big": 1000}
    assert len({tuple(order[start : start + 4]) for start in range(0, 4000, 4)}) > 4
    assert list(mix_boards(CASES, 16, seed=1)) == boards[:16]
    assert len({board.deal for board in boards}) == 4000
    for name, (condition, _) in CASES.items():
        ours = [points.hcp(board.deal.south) for board in boards if board.case == name]
        assert alike(ours, dealt(condition, 5000, seed=2).evaluate("hcp(south)")) > UNLIKELY


@pytest.mark.parametrize("name", example_names())
def test_each_example_and_each_of_its_cases_deals(name):
    script = Script.example(name)
    assert not (script.warnings or script.not_on_bbo)
    text = (ROOT / "src/fiftytwo/bridge/script/examples" / f"{name}.dlr").read_text()
    listed = text.partition("Cases for --mix: ")[2].partition(".")[0]
    for case in [script, *(script.where(name) for name in listed.split(", ") if name)]:
        assert len(set(deals(case, 4, seed=1))) == 4
