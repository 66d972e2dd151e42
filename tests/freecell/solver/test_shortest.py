"""Shortest wins, against published optima and against a search of every move."""

from itertools import product

import pytest

from fiftytwo.freecell import Stop, Verdict, deal, shortest_win, solve
from tests.freecell.solver.exhaustive import KINDS, TIMES, fewest_moves, miniature, single_cards
from tests.freecell.tables import table


@pytest.mark.parametrize(("number", "published"), [(2, 73), (3, 70)])
def test_whole_runs_give_the_optima_of_paul_and_helmert(number, published):
    best = shortest_win(number, whole_runs=True)
    assert (best.total_moves, best.proven) == (published, True)


@pytest.mark.parametrize(("number", "fewest"), [(2, 75), (3, 73), (7, 76)])
def test_single_cards_move_one_at_a_time(number, fewest):
    best = shortest_win(number)
    assert (best.total_moves, best.proven) == (fewest, True)
    assert single_cards(deal(number), best.solution.moves)


@pytest.mark.parametrize(("kind", "whole_runs"), list(product(KINDS, [False, True])))
def test_miniature_games_are_won_as_shortly_as_by_a_search_of_every_move(kind, whole_runs):
    lengths = set()
    for number in range(1, 7 * TIMES):
        start = miniature(kind, number)
        best = shortest_win(start, whole_runs=whole_runs)
        assert best.total_moves == best.lower_bound == fewest_moves(start, whole_runs), number
        assert whole_runs or single_cards(start, best.solution.moves)
        lengths.add(best.total_moves)
    assert len(lengths) > 1


def test_a_spent_budget_gives_a_win_and_a_bound_either_side_of_the_optimum():
    smaller, larger = (shortest_win(2, budget=budget) for budget in (1500, 6000))
    assert smaller.lower_bound < larger.lower_bound < 75 <= larger.total_moves
    assert not larger.proven


@pytest.mark.parametrize("kind", KINDS)
def test_with_little_budget_to_shorten_it_the_first_win_is_given_by_single_cards(kind):
    wins = 0
    for number in range(1, 15 * TIMES):
        start = deal(number, variant=kind)
        first = solve(start, budget=300)
        if first.verdict is Verdict.SOLVED:
            best = shortest_win(start, budget=300)
            assert single_cards(start, best.solution.moves)
            assert best.lower_bound <= best.total_moves
            wins += 1
    assert wins


def test_a_stop_keeps_the_best_so_far():
    stop = Stop()
    best = shortest_win(4, stop=stop, progress=lambda now: now.done > 50_000 and stop.set())
    assert (best.solution.verdict, best.proven) == (Verdict.SOLVED, False)
    assert 52 < best.lower_bound < best.total_moves


def test_a_loss_has_no_length_and_a_finished_game_needs_no_move():
    lost = shortest_win(781948)
    assert lost.solution.verdict is Verdict.UNSOLVABLE
    assert (lost.total_moves, lost.lower_bound, lost.proven) == (None, None, False)
    assert (shortest_win(table()).total_moves, shortest_win(table()).proven) == (0, True)
    assert shortest_win(table("QS KS")).total_moves == 3
