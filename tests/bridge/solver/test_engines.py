"""The solver as the rest of the package uses it: on threads, stopped, forked and short of room."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Board, Seat, SolverError, Strain, analyse_boards, deals, trick_table
from fiftytwo.bridge.solver import engines
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.tables import solve_tricks
from fiftytwo.jobs.threads import thread_count
from tests.bridge.analysis.support import HARD, ONE_SUIT_EACH, QUICK
from tests.support import missing

SOUTH_IN_SPADES = (Seat.SOUTH, Strain.SPADES)


def test_a_table_that_can_be_seen_at_a_glance():
    table = trick_table(ONE_SUIT_EACH)
    for seat in Seat:
        for strain in Strain:
            ours = strain.trumps is not None and (strain.trumps - seat) % 2 == 0
            assert table[seat, strain] == 13 * ours


@pytest.mark.parametrize("setting", ["FIFTYTWO_PORTABLE", engines.MEMORY_VARIABLE])
def test_the_portable_path_and_one_megabyte_give_the_published_tables(
    setting, monkeypatch, list100
):
    monkeypatch.setenv(setting, "1")
    for entry in list100[:5]:
        assert trick_table(entry.board.deal) == entry.table


def test_a_bad_memory_setting_is_named(monkeypatch):
    monkeypatch.setenv(engines.MEMORY_VARIABLE, "lots")
    with pytest.raises(FiftyTwoError, match=r"FIFTYTWO_SOLVER_MB.*'lots'"):
        trick_table(ONE_SUIT_EACH)


def test_answers_stay_with_their_deals():
    dealt = list(deals(QUICK, 201, seed=1))
    found = list(solve_tricks(dealt, [SOUTH_IN_SPADES]))
    assert len(set(found)) > 2
    boards = list(analyse_boards(Board(1, deal) for deal in dealt[-41:]))
    assert [(board.tricks[SOUTH_IN_SPADES],) for board in boards] == found[160:]


def test_nothing_to_solve():
    assert list(analyse_boards([])) == []
    assert list(solve_tricks([], [SOUTH_IN_SPADES])) == []
    assert Solver().tricks(ONE_SUIT_EACH, []) == {}


def test_a_deal_of_51_cards_never_reaches_the_solver(run):
    short = '[Board "3"]\n[Deal "' + str(ONE_SUIT_EACH).replace("32.", "3.", 1) + '"]\n'
    done = run("bridge", "analyse", "-", input=short, status=2)
    assert "a hand has 13 cards" in done.stderr
    assert done.stdout == ""


def test_many_threads_share_few_engines_and_get_their_own_answers(monkeypatch):
    dealt = list(deals(QUICK, 12, seed=2))
    alone = [trick_table(deal, threads=1) for deal in dealt]
    monkeypatch.setattr(engines, "_pool", engines._Pool())
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(lambda deal: trick_table(deal, threads=64), dealt)) == alone
    [idle] = engines._pool.idle.values()
    assert 1 <= len(idle) <= thread_count()


def test_a_search_can_be_stopped_in_the_middle():
    looks = []
    solver = Solver(lambda: looks.append(1) or (len(looks) == 3 and solver.stop()))
    with pytest.raises(SolverError, match="was stopped"):
        solver.tricks(HARD, [(Seat.SOUTH, Strain.NOTRUMP)])
    assert len(looks) == 3
    assert Solver().tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_a_forked_child_has_engines_of_its_own():
    if not hasattr(os, "fork"):
        missing("this system cannot fork")
    program = f"""if True:
        import multiprocessing
        from fiftytwo.bridge import deals, trick_table
        dealt = list(deals("{QUICK}", 6, seed=3))
        tables = list(map(trick_table, dealt))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(trick_table, dealt) == tables == list(map(trick_table, dealt)))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=300)
    assert done.stdout == b"True\n"
