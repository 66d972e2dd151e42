import shutil
import warnings
from collections import Counter, defaultdict
from itertools import groupby, islice

import pytest

from fiftytwo import bridge
from fiftytwo.bridge.dealing.mix_order import in_rounds, shuffled
from tests.jobs.test_released_format import CASES, RELEASED


@pytest.mark.parametrize(
    ("shares", "longest"),
    [((1, 1), 3), ((1, 1, 1), 2), ((2, 1, 1), 3), ((2, 1), 4), ((3, 1), 5), ((3, 2, 0), 3)],
)
def test_shares_are_exact_and_no_case_comes_in_clumps(shares, longest):
    named = dict(zip("abc", shares, strict=False))
    for rounds in (*range(1, 30), 500):
        order = list(shuffled(named, rounds, rounds * sum(shares)))
        assert Counter(order) == +Counter({name: share * rounds for name, share in named.items()})
        assert max(len(list(run)) for _, run in groupby(order)) <= longest


@pytest.mark.parametrize("shares", [{"a": 1}, {"a": 2, "b": 0}, {"a": 10_000, "b": 1}])
def test_lopsided_shares_and_endless_runs(shares):
    assert set(islice(shuffled(shares, 1, None), 100)) == {"a"}


@pytest.mark.parametrize("boards", [8, 12, 18, 24])
def test_a_pupil_who_has_seen_many_sets_still_guesses_badly(boards):
    """The best guess from the place, the count so far and the last three cases."""

    def score(sets):
        seen = defaultdict(Counter)
        for order in sets:
            for place, name in enumerate(order):
                seen[place, order[:place].count("a"), order[:place][-3:]][name] += 1
        known = {
            place
            for place in range(boards)
            if all(len(after) == 1 for key, after in seen.items() if key[0] == place)
        }
        return known, sum(max(after.values()) for after in seen.values()) / boards / len(sets)

    shares, seeds = {"a": 1, "b": 1}, range(1500)
    known, right = score(["".join(shuffled(shares, seed, boards)) for seed in seeds])
    assert known == {boards - 1} and right < 0.7
    known, right = score(["".join(islice(in_rounds(shares, seed), boards)) for seed in seeds])
    assert known == set(range(1, boards, 2)) and right > 0.75


def test_a_mix_that_was_begun_in_rounds_ends_with_its_exact_shares(tmp_path):
    job = shutil.copytree(RELEASED / "mix", tmp_path / "job")
    with warnings.catch_warnings(action="ignore"):
        boards = list(bridge.mix_boards(CASES, 9, seed=1, job=job))
    assert [board.case for board in boards] == list(
        islice(in_rounds({"any": 1, "strong": 2}, 1), 9)
    )
    assert len({board.deal for board in boards}) == 9
