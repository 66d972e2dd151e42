"""Intervals and verdicts keep their promises, on made-up tricks whose true means are known."""

import numpy as np
import pytest
from scipy import stats

from fiftytwo.bridge import Contract, Script, Seat, Vulnerability, deals
from fiftytwo.bridge.analysis import trials
from fiftytwo.bridge.analysis.intervals import estimate
from fiftytwo.bridge.analysis.ranking import Choice, Measure, Scorecard
from fiftytwo.jobs.executor import Executor

GAMES = [Contract.parse(text) for text in ("4S-S", "4H-S", "4S-N")]


def test_a_share_gets_wilsons_interval():
    for wins in (0, 3, 50, 100):
        found = estimate((np.arange(100) < wins).astype(float), (0, 1))
        known = stats.binomtest(wins, 100).proportion_ci(method="wilson")
        assert (found.low, found.high) == pytest.approx(known, abs=1e-6)


@pytest.mark.parametrize("count", [10, 40, 100, 500])
@pytest.mark.parametrize(
    ("values", "chances"),
    [([-10, -1, 0, 1, 10], [0.15, 0.2, 0.3, 0.25, 0.1]), ([0, 1, 12], [0.8, 0.17, 0.03])],
    ids=["swings both ways", "a rare swing"],
)
def test_intervals_cover_the_true_mean(values, chances, count):
    shape = (1000 if count > 10 else 200, count)
    samples = np.random.default_rng(1).choice(np.array(values, float), shape, p=chances)
    found = [estimate(sample, (-14, 14)) for sample in samples]
    truth = np.dot(values, chances)
    covered = sum(each.low <= truth <= each.high for each in found)
    assert stats.binomtest(covered, len(found), 0.95, alternative="less").pvalue > 0.01


def test_a_large_sample_gets_the_textbook_interval():
    sample = np.random.default_rng(2).binomial(13, 0.7, 2000).astype(float)
    found = estimate(sample, (0, 13), swing=4)
    known = stats.ttest_1samp(sample, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(known, abs=0.002)


DEAL = next(deals(seed=1))


def until_clear(monkeypatch, rows):
    """The product's own rule for stopping, with these tricks in place of solved deals."""
    monkeypatch.setattr(trials, "deals", lambda *_, **__: None)
    monkeypatch.setattr(trials, "solve_each", lambda *_: ((DEAL, row) for row in rows))
    question = trials.which_contract(GAMES[: rows.shape[1]], Script())
    return trials.run_trial(question, Executor(), len(rows), None, "imps", True, 0, 1)


def test_repeated_looks_seldom_separate_equals_though_a_plain_interval_often_would(monkeypatch):
    runs = 9 + np.random.default_rng(3).integers(0, 2, (100, 300, 2))
    assert sum(until_clear(monkeypatch, rows).clear for rows in runs) <= 5

    def fooled(rows):
        gains = (rows[:, 0] - rows[:, 1]).astype(float)
        looks = (estimate(gains[:count], (-1, 1)) for count in range(30, 301, 10))
        return any(each.low > 0 or each.high < 0 for each in looks)

    assert sum(map(fooled, runs)) > 12


def test_a_watched_interval_holds_at_every_look_at_once():
    runs = np.random.default_rng(4).choice([-1.0, 0, 12], (60, 200), p=[0.6, 0.35, 0.05])

    def ever_wrong(sample):
        looks = (estimate(sample[:n], (-14, 14), watched=True) for n in range(5, 201, 15))
        return any(not each.low <= 0 <= each.high for each in looks)

    assert sum(map(ever_wrong, runs)) <= 3


def test_a_real_difference_is_found_early_and_the_right_way_round(monkeypatch):
    runs = 9 + (np.random.default_rng(5).random((10, 2000, 3)) < [0.5, 0.75, 0.45])
    for rows in runs:
        found = until_clear(monkeypatch, rows)
        assert found.clear
        assert found.best.contract == GAMES[1]
        assert found.deals < 600


def test_a_fixed_sample_seldom_picks_a_winner_among_equals():
    clear = 0
    card = Scorecard(list(map(Choice, GAMES)), Seat.SOUTH, Vulnerability.NONE, watched=False)
    for rows in 9 + np.random.default_rng(6).integers(0, 2, (400, 100, 3)):
        card.rows = list(rows)
        clear += card.verdict(Measure.IMPS).clear
    assert clear <= 20
