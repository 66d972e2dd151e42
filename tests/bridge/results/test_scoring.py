"""Scores worked by hand, by the book, and as clubs published them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from pytest import approx

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import ClubRules, imps, score_session
from fiftytwo.bridge.formats import read_results
from tests.bridge.results.sessions import MATCH, TEAMS, boards_of, earned, read, scored

FOUR = (620, 620, 140, -100)


def test_matchpoints():
    result = scored(boards_of(FOUR))
    assert (earned(result), earned(result, side=1)) == ([5, 5, 2, 0], [1, 1, 4, 6])
    assert [(each.pair, each.place, each.is_tied) for each in result.ranking[:4]] == [
        *(("1", 1, True), ("2", 1, True), ("3", 3, False), ("4", 4, False))
    ]
    assert result.ranking[0].percentage == approx(83.33, abs=0.005)


def test_neuberg_lifts_a_board_that_was_played_less_often():
    night = boards_of(FOUR, [50] * 6)
    assert earned(scored(night)) == [8, 8, 3.5, 0.5]
    assert earned(scored(night, rules=ClubRules(neuberg=False))) == [5, 5, 2, 0]


def test_averages():
    night = boards_of([*FOUR, "A6040", "Ave+/Ave+"])
    assert earned(scored(night)) == [8, 8, 3.5, 0.5, 6, 6]
    assert earned(scored(night), side=1) == [2, 2, 6.5, 9.5, 4, 6]
    assert earned(scored(night, rules=ClubRules(averages_tie=True))) == [7, 7, 4, 2, 6, 6]
    at_imps = scored(night, "cross-imps")
    assert (earned(at_imps)[4:], earned(at_imps, side=1)[4:]) == ([3, 3], [-3, 3])


def test_the_laws_give_a_pair_its_own_percentage_beyond_sixty_and_forty():
    night = boards_of([620, 140, -100], ["A6040", 50, 100])
    assert scored(night).boards[1].lines[0].points == approx((2.4, 1.6))
    assert "The Laws would give pair 1" in scored(night).notes[0]
    assert scored(night, rules=ClubRules(own_average=True)).boards[1].lines[0].points == (4, 0)


def test_a_pair_that_sat_out_is_scaled_up():
    four = scored(boards_of([50, 100, 140, 110], [50, 100, 140])).pairs_called("4")[0]
    assert (four.boards, four.percentage, four.matchpoints) == (1, approx(200 / 3), approx(8))


@pytest.mark.parametrize(("divisor", "by"), [("others", 3), ("results", 4), ("none", 1)])
def test_cross_imps(divisor, by):
    result = scored(boards_of(FOUR), "cross-imps", rules=ClubRules(divisor=divisor))
    assert earned(result) == approx([22 / by, 22 / by, -14 / by, -30 / by])


def test_butler():
    result = scored(boards_of(FOUR), "butler")
    assert (result.boards[0].datum, earned(result)) == (380, [6, 6, -6, -10])
    assert scored(boards_of(FOUR), "butler", rules=ClubRules(butler_drop=0)).boards[0].datum == 320


@pytest.mark.parametrize(("halves", "datum"), [("away", 130), ("towards", 120), ("even", 120)])
def test_a_datum_that_ends_in_five(halves, datum):
    result = scored(boards_of([110, 140], [-110, -140]), "butler", rules=ClubRules(halves=halves))
    assert [each.datum for each in result.boards] == [datum, -datum]


def test_team_imps():
    result = scored(TEAMS)
    assert [earned(result, place) for place in range(3)] == [[10, -10], [-2, 2], [0, 0]]
    assert [(each.pair, each.imps) for each in result.ranking] == [("Reds", 8), ("Blues", -8)]
    assert result.matches[0].imps == (10, 2)


def test_a_match_counts_the_tables_that_only_its_header_lists():
    (match,) = scored(MATCH).matches  # 420 against 170, and 50 against a pass
    assert (match.teams, match.imps, match.carry_over) == (("Reds", "Blues"), (8, 0), (5, 0))


@given(st.lists(st.integers(-40, 40).map(lambda tens: 50 * tens), min_size=3, max_size=12))
@settings(max_examples=40)
def test_every_method_agrees_with_comparing_each_two_tables(scores):
    session, others = read(boards_of(scores)), len(scores) - 1
    mp, cross, butler = (
        score_session(session, way, analyse=False)
        for way in ("matchpoints", "cross-imps", "butler")
    )
    assert earned(mp) == approx([sum((a > b) + (a >= b) for b in scores) - 1 for a in scores])
    assert earned(cross) == approx([sum(imps(a - b) for b in scores) / others for a in scores])
    datum = butler.boards[0].datum
    assert abs(datum - sum(sorted(scores)[1:-1]) / (others - 1)) <= 5
    assert earned(butler) == [imps(score - datum) for score in scores]


def test_one_winner_or_two():
    night = boards_of([620, 140, -100])
    assert [(each.direction, each.place) for each in scored(night).ranking] == [
        (side, place) for side in ("NS", "EW") for place in (1, 2, 3)
    ]
    assert [each.place for each in scored(night, winners=1).ranking] == [1, 1, 3, 3, 5, 5]
    assert scored(night + "\n2,101,2,50\n2,1,3,100").winners == 1


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"winners": 3}, "one winner or two"),
        ({"scoring": "par"}, "no par without the hands"),
        ({"scoring": "teams"}, "these are not teams"),
    ],
)
def test_what_cannot_be_scored(how, message):
    with pytest.raises(FiftyTwoError, match=message):
        scored(boards_of(FOUR), **how)


def club(name):
    text = (Path(__file__).with_name("clubs") / f"{name}.txt").read_text()
    published, *boards = (line.split() for line in text.splitlines() if line[0] != "#")
    rows = (f"{number},{row}" for number, *lines in boards for row in lines)
    session = read("\n".join(["board,ns,ew,score", *rows]))
    return session, {str(pair): float(each) for pair, each in enumerate(published, 1)}


@pytest.mark.parametrize(
    ("name", "rules"), [("monday", None), ("christmas", ClubRules(averages_tie=True))]
)
def test_a_real_clubs_published_percentages(name, rules):
    session, published = club(name)
    ranking = score_session(session, rules=rules, analyse=False).ranking
    assert {each.pair: each.percentage for each in ranking} == approx(published, abs=0.01)


def test_a_clubs_rules_are_told_from_its_totals_and_an_adjustment_is_pointed_out():
    session, published = club("christmas")
    published["7"] -= 1.5
    pairs = {id: replace(pair, published=published[id]) for id, pair in session.pairs.items()}
    result = score_session(replace(session, pairs=pairs), analyse=False)
    assert result.rules == ClubRules(averages_tie=True)
    assert re.match("The published totals differ for 1 of 66 pairs.*pair 7 had", result.notes[0])


def test_realbridges_own_imps(samples):
    path = samples / "pbn" / "realbridge.pbn"
    result = score_session(read_results(path, warn=len), analyse=False)
    lines = [each for board in result.boards for each in board.lines if each.points]
    assert len(lines) > 270
    for each in lines:
        assert each.points[0] == int(each.line.record.tag("ScoreIMP").split()[1])
