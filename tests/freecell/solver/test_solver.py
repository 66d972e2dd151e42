"""Verdicts against independent sources, and the limits on a search."""

import random
import threading
from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.cards import Card, Suit
from fiftytwo.freecell import (
    FREECELL,
    Position,
    Stop,
    Verdict,
    deal,
    fewest_cells,
    solve,
    sweep,
)
from fiftytwo.freecell.rules.position import RANKS
from fiftytwo.freecell.solver import _search, weights
from fiftytwo.freecell.solver.kernel import Limits, encode_layout
from tests.freecell.tables import alternating, table

KNOWN_LOSSES = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
ENDLESS = deal(20410, 1)  # takes millions of positions


def can_win(start):
    """Try every legal move by the Python rules, with no auto-play and no guidance."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        if sum(position.foundations) == 52:
            return True
        for move in sorted(position.legal_moves(), key=lambda move: move.target == "h"):
            after = position.play(move)
            key = frozenset(after.columns), frozenset(after.cells)
            if key not in seen:
                seen.add(key)
                waiting.append(after)
    return False


def endgame(seed):
    """The top few ranks in eight columns, low cards deep, so that many are lost."""
    rng = random.Random(seed)
    cards = [Card(rank, suit) for suit in Suit for rank in RANKS[rng.randint(3, 6) :]]
    cards.sort(key=lambda card: card.rank.ace_low + rng.gauss(0, 2))
    cells = [cards.pop() if rng.random() < 0.7 else None for _ in range(rng.choice([0, 0, 1, 2]))]
    columns = [[] for _ in range(8)]
    for index, card in enumerate(cards):
        columns[index % 8 if index < 16 else rng.randrange(8)].append(card)
    return Position(columns, cells, relaxed=seed % 3 == 0)


def shuffled_position(rng):
    """All 52 cards in columns of any height, with any number of cells."""
    cards = [Card(rank, suit) for suit in Suit for rank in RANKS]
    rng.shuffle(cards)
    cells = [cards.pop() if rng.random() < 0.2 else None for _ in range(rng.randint(0, 8))]
    cuts = [0, *sorted(rng.randint(0, len(cards)) for _ in range(7)), len(cards)]
    return Position([cards[cuts[i] : cuts[i + 1]] for i in range(8)], cells, rng.random() < 0.3)


def assert_played_as_the_game_would(start, moves):
    """The automatic moves are exactly those of the Python rules, in their order."""
    position, expected = start.autoplay()
    for move in moves:
        if not move.auto:
            position, automatic = position.play(move).autoplay()
            expected += (move, *automatic)
    assert moves == expected
    assert sum(position.foundations) == 52


@pytest.mark.parametrize("number", KNOWN_LOSSES)
def test_the_known_losses_are_proven(number):
    solution = solve(deal(number))
    assert (solution.verdict, solution.moves, solution.length) == (Verdict.UNSOLVABLE, (), None)


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("number", [1941, 98714])
def test_deals_that_greedy_play_loses_are_won(number, short):
    assert_played_as_the_game_would(deal(number), solve(deal(number), short=short).moves)


@pytest.mark.parametrize("number", [3178, 7167, 12676, 14826, 28856])
def test_deals_that_fc_solve_misses_are_won_without_cells(number):
    assert solve(deal(number, 0)).verdict is Verdict.SOLVED


@pytest.fixture(scope="module")
def needs(samples):
    """The fewest cells that win each deal, from Theodore Pringle's table."""
    words = (samples / "freecell" / "fewest-cells.txt").read_text().split()
    return dict(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))


@pytest.mark.parametrize(("cells", "last"), [(0, 4000), (1, 150), (2, 200), (3, 700), (4, 4000)])
def test_verdicts_agree_with_the_published_table(needs, cells, last):
    assert [result.verdict for result in sweep(1, last, cells=cells)] == [
        Verdict.SOLVED if needs[number] <= cells else Verdict.UNSOLVABLE
        for number in range(1, last + 1)
    ]


@pytest.mark.parametrize("cells", [0, 1, 2])
def test_the_lenient_game_loses_no_deal_that_can_be_won(needs, cells):
    """With a small budget the first look is brief, so most deals go on to the lenient game."""
    tight = [number for number, fewest in needs.items() if fewest == cells][:300]
    for number in tight:
        [result] = sweep(number, number, cells=cells, budget=3000, threads=1)
        assert result.verdict is not Verdict.UNSOLVABLE, number
    assert len(tight) > 20


def test_the_lenient_game_proves_a_loss_that_has_over_16_million_positions():
    assert solve(deal(24966, 1), budget=1_000_000).verdict is Verdict.UNSOLVABLE


def test_lost_endgames_are_lost_to_an_unpruned_search():
    """Wins need no second opinion, as `solve` replays each through the Python rules."""
    solutions = {position: solve(position) for position in map(endgame, range(400))}
    assert Verdict.UNKNOWN not in {solution.verdict for solution in solutions.values()}
    lost = [
        position
        for position, solution in solutions.items()
        if solution.verdict is Verdict.UNSOLVABLE and 2 < solution.positions < 60
    ]
    assert len(lost) >= 30
    assert not any(map(can_win, lost[:40]))
    assert can_win(table("KS JH QH", "QS KH", cells=""))


def test_a_proof_covers_the_same_positions_whatever_steers_it():
    """Reaching each position by other paths, and from its key, must find no more and no fewer."""
    rng = random.Random(1)
    sizes = set()
    for _ in range(4):
        quick, pacing = ([rng.randint(-32768, 32767) for _ in range(n)] for n in (60, 6))
        settings = _search.Settings(quick, pacing, quick, 10**6, 0, 0, 0, 1)
        [(verdict, _, positions, _)] = _search.solve_deals(
            146692, 146692, encode_layout(FREECELL, 4), False, settings, lambda _: False
        )
        assert verdict == 1
        sizes.add(positions)
    assert sizes == {solve(deal(146692)).positions}


def test_any_position_is_played_by_the_rules_whatever_the_order_of_its_columns():
    rng = random.Random(2)
    verdicts = set()
    for _ in range(60):
        position = shuffled_position(rng)
        solution = solve(position, effort=rng.choice([None, 500]), budget=30_000)
        mirrored = solve(replace(position, columns=position.columns[::-1]), budget=30_000)
        assert solution.verdict is mirrored.verdict
        if solution.verdict is Verdict.SOLVED:
            assert_played_as_the_game_would(position, solution.moves)
        verdicts.add(solution.verdict)
    assert verdicts >= {Verdict.SOLVED, Verdict.UNSOLVABLE}


def test_one_column_may_hold_every_card():
    tall = [card for pile in deal(5).columns for card in pile]
    solution = solve(Position([tall, *[[]] * 7], [None] * 8), effort=2000)
    assert solution.verdict is Verdict.SOLVED


def test_relaxed_runs_win_deals_that_the_usual_limit_loses():
    usual, relaxed = (
        {r.deal for r in sweep(1, 400, cells=0, relaxed=way) if r.length} for way in (False, True)
    )
    assert usual < relaxed
    assert solve(deal(min(relaxed - usual), 0, relaxed=True)).verdict is Verdict.SOLVED


def test_a_won_position_needs_no_moves():
    four_runs = table(*(alternating(*suits) for suits in ("SH", "HS", "CD", "DC")), cells="")
    for position in (four_runs, table()):
        solution = solve(position, short=True)
        assert (solution.verdict, solution.length) == (Verdict.SOLVED, 0)


def test_a_spent_budget_is_not_a_loss():
    for budget in (1, 2, 100, 2000):
        solution = solve(deal(11982), budget=budget)
        assert (solution.verdict, solution.positions) == (Verdict.UNKNOWN, budget)


def test_more_effort_gives_shorter_wins_and_is_kept_to():
    totals = []
    for effort in (None, 1000, 20_000):
        solutions = [solve(deal(number), effort=effort) for number in range(1, 7)]
        totals.append(sum(solution.length for solution in solutions))
        for number, solution in enumerate(solutions, 1):
            assert solution.positions <= solve(deal(number)).positions + (effort or 0)
    assert totals[0] > totals[1] > totals[2]


def test_a_hard_deal_gets_a_short_win_too():
    """Catalogues have 53 for this one. A beam that one crowd may fill finds nothing below 61."""
    assert solve(deal(29596), effort=70_000).length < 53
    assert solve(deal(1055508), short=True).length < 60


def test_threads_do_not_change_a_short_answer():
    one, *more = (solve(deal(617), effort=50_000, threads=threads) for threads in (1, 2, 3))
    assert more == [one, one]


def test_another_thread_can_stop_a_search():
    stop = Stop()
    threading.Timer(0.05, stop.set).start()
    solution = solve(ENDLESS, stop=stop)
    assert solution.verdict is Verdict.UNKNOWN
    assert solution.positions < Limits().budget


def test_a_time_limit_ends_a_search_and_keeps_the_best_so_far():
    assert solve(ENDLESS, time_limit=0.01).verdict is Verdict.UNKNOWN
    solution = solve(deal(1), effort=20_000_000, time_limit=0.01)
    assert solution.verdict is Verdict.SOLVED
    assert solution.positions < 10_000_000


@pytest.mark.parametrize(("number", "cells"), [(164, 0), (2, 1), (3, 2), (1, 3), (617, 4)])
def test_fewest_cells(number, cells):
    least = fewest_cells(deal(number))
    assert (least.cells, least.proven) == (cells, True)
    assert least.position.after(least.solution.moves).is_won


def test_fewest_cells_counts_those_in_use():
    least = fewest_cells(table("KH", cells="KS - KD -"))
    assert [str(card) for card in least.position.cells] == ["KS", "KD"]


def test_fewest_cells_admits_what_it_has_not_proven():
    least = fewest_cells(deal(11982), budget=2000)
    assert least.cells >= 5
    assert not least.proven


@pytest.mark.parametrize(
    "limits",
    [{"budget": 0}, {"budget": 10**30}, {"effort": -1}, {"time_limit": 0}, {"threads": 0}],
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(FiftyTwoError, match="must be"):
        solve(deal(1), **limits)


@pytest.mark.parametrize(
    ("column", "cells"),
    [([13, 13], []), ([12], []), ([0], []), ([14], []), ([200], []), ([13], [13]), ([], [0] * 9)],
)
def test_the_kernel_refuses_what_is_not_a_position(column, cells):
    with pytest.raises(ValueError, match=r"card|cells"):
        rules, settings = _search.Rules(False, False, False), Limits().settings(FREECELL, 4)
        _search.solve(rules, [column, *[[]] * 7], cells, settings, bool)


@pytest.mark.parametrize("first", [1, 2**31 - 3, 2**32 - 3, 2**33 - 6])
def test_a_sweep_deals_and_solves_as_solve_does(first):
    for result in sweep(first, first + 5, moves=True):
        solution = solve(deal(result.deal))
        assert result[1:] == (solution.verdict, solution.length, solution.moves)


def test_any_number_of_threads_gives_the_same_rows():
    rows = list(sweep(900, 1500, threads=1))
    assert [row.deal for row in rows] == list(range(900, 1501))
    assert rows == list(sweep(900, 1500, threads=3))


def test_a_stop_ends_a_sweep_in_mid_search_and_gives_no_row():
    threading.Timer(0.05, (stop := Stop()).set).start()
    assert list(sweep(20410, 20410, cells=1, stop=stop)) == []


def test_every_feature_of_the_heuristic_has_its_weights():
    assert sorted(weights.FEATURES) == sorted(_search.FEATURES)
    assert len(weights.FEATURES) == 40


def test_a_sweep_of_every_deal_starts_at_once():
    assert next(sweep(1, 2**33 - 1)).deal == 1
