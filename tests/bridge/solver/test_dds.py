"""None of DDS's hazards reaches a user, with either copy of it or with none."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fiftytwo.bridge import Board, Seat, SolverError, Strain, analyse_boards, deals, trick_table
from fiftytwo.bridge.solver import dds
from fiftytwo.bridge.solver.dds import Position, Solver
from fiftytwo.bridge.solver.tables import solve_tricks
from fiftytwo.cards import Card
from fiftytwo.jobs.threads import thread_count
from tests.bridge.analysis.support import HARD, ONE_SUIT_EACH, QUICK, endplay
from tests.support import missing

SOUTH_IN_SPADES = (Seat.SOUTH, Strain.SPADES)


def python(program, folder):
    return subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=folder, timeout=300
    )


def wait_until_busy(solver):
    while not solver._busy:
        time.sleep(0.01)


def test_a_table_that_can_be_seen_at_a_glance(each_library):
    table = trick_table(ONE_SUIT_EACH)
    for seat in Seat:
        for strain in Strain:
            ours = strain.trumps is not None and (strain.trumps - seat) % 2 == 0
            assert table[seat, strain] == 13 * ours


def test_both_copies_give_the_known_answers(each_library, list100):
    for entry in list100[:4]:
        assert trick_table(entry.board.deal) == entry.table
        position = Position(entry.board.deal, entry.strain, entry.leader)
        assert each_library.cards(position) == entry.leads


def test_more_deals_than_a_batch_holds(each_library):
    """A batch holds 40 tables or 200 boards. The answers stay with their deals beyond that."""
    dealt = list(deals(QUICK, 201, seed=1))
    found = list(solve_tricks(dealt, [SOUTH_IN_SPADES]))
    assert len(found) == 201
    assert len(set(found)) > 2
    boards = list(analyse_boards(Board(1, deal) for deal in dealt[-41:]))
    assert [(board.tricks[SOUTH_IN_SPADES],) for board in boards] == found[-41:]


def test_nothing_to_solve(each_library):
    assert list(analyse_boards([])) == []
    assert list(solve_tricks([], [SOUTH_IN_SPADES])) == []
    assert each_library.tricks(ONE_SUIT_EACH, []) == {}


def test_a_deal_of_51_cards_never_reaches_dds(solver, run):
    short = '[Board "3"]\n[Deal "' + str(ONE_SUIT_EACH).replace("32.", "3.", 1) + '"]\n'
    done = run("bridge", "analyse", "-", input=short, status=2)
    assert "a hand has 13 cards" in done.stderr
    assert done.stdout == ""


def test_an_error_in_dds_leaves_no_dump_and_spoils_nothing(each_library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dds, "_pool", dds._Pool())  # so that a process starts from this folder
    # North plays one of East's cards, which leaves the hands unequal.
    impossible = Position(ONE_SUIT_EACH, Strain.SPADES, Seat.NORTH, (Card.parse("AH"),))
    with pytest.raises(SolverError, match="DDS error -14"):
        each_library.cards(impossible)
    assert list(tmp_path.iterdir()) == []
    assert each_library.tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}
    dds._pool.close()


def test_many_threads_share_few_processes_and_get_their_own_answers(each_library, monkeypatch):
    """DDS's state is global, and every copy of it takes much memory."""
    dealt = list(deals(QUICK, 12, seed=2))
    alone = [trick_table(deal, threads=1) for deal in dealt]
    monkeypatch.setattr(dds, "_pool", dds._Pool())
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(lambda deal: trick_table(deal, threads=64), dealt)) == alone
    assert 1 <= len(dds._pool.idle[dds.libraries()]) <= thread_count()
    dds._pool.close()


def test_python_exits_cleanly_and_never_imports_endplay(each_library, tmp_path):
    program = f"""if True:
        import sys
        from fiftytwo.bridge import Deal, trick_table
        from fiftytwo.bridge.solver.dds import _pool
        trick_table(Deal.parse("{ONE_SUIT_EACH}"))
        assert "endplay" not in sys.modules
        print(*(process._child.pid for idle in _pool.idle.values() for process in idle))
    """
    done = python(program, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split()
    for process in done.stdout.split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)


def test_solvers_miss_the_terminals_ctrl_c_but_share_the_callers_priority(solver):
    process = dds._pool.idle[dds.libraries()][-1]._child.pid
    assert os.getpgid(process) != os.getpgid(0)
    assert os.getsid(process) == os.getsid(0)


def test_a_search_can_be_stopped_in_the_middle(each_library):
    with ThreadPoolExecutor(1) as threads:
        search = threads.submit(each_library.tricks, HARD, [(Seat.SOUTH, Strain.NOTRUMP)])
        wait_until_busy(each_library)
        each_library.stop()
        with pytest.raises(SolverError):
            search.result()
    assert Solver().tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_a_crash_is_an_error_and_the_next_call_works(solver):
    with ThreadPoolExecutor(1) as threads:
        search = threads.submit(solver.tricks, HARD, [(Seat.SOUTH, Strain.NOTRUMP)])
        wait_until_busy(solver)
        next(iter(solver._busy)).kill()
        with pytest.raises(SolverError, match="solver stopped"):
            search.result()
    solver.check()
    for process in dds._pool.idle[dds.libraries()]:
        process.kill()
        process._child.wait()
    assert solver.tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_a_forked_child_has_solvers_of_its_own(solver, tmp_path):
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
    assert python(program, tmp_path).stdout == "True\n"


def test_endplays_copy_comes_first_and_the_systems_serves_without_it(monkeypatch):
    monkeypatch.delenv(dds.LIBRARY_VARIABLE, raising=False)
    folder = Path(endplay().__file__).parent
    bundled, system = dds.libraries()
    assert Path(bundled).is_relative_to(folder)
    monkeypatch.setattr(dds, "find_spec", lambda name: None)
    assert dds.libraries() == (system,)


def test_a_library_that_will_not_load_is_passed_over(solver, monkeypatch, tmp_path):
    (tmp_path / "libdds.so").write_text("not a library")
    names = (str(tmp_path / "libdds.so"), *dds.libraries())
    monkeypatch.setattr(dds, "libraries", lambda: names)
    assert Solver().tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_with_neither_copy_the_error_says_how_to_get_one(monkeypatch):
    monkeypatch.delenv(dds.LIBRARY_VARIABLE, raising=False)
    monkeypatch.setattr(dds, "find_spec", lambda name: None)
    monkeypatch.setattr(dds, "_SYSTEM_LIBRARY", "libdds-absent.so.0")
    with pytest.raises(SolverError, match=r'needs the DDS.*pip install "\.\[dds\]".*libdds0'):
        trick_table(ONE_SUIT_EACH)


@pytest.mark.parametrize(
    "command",
    [
        ["analyse", "-", "-o", "out.pbn"],
        ["boards", 1, "--analyse", "-o", "out.pbn"],
        ["deal", "--analyse", "-o", "out.pbn"],
        ["deal", "--where", "tricks(south, spades) > 9"],
        ["leads", "--hand", "QT84.J73.K9652.4", "--auction", "1NT-3NT"],
        ["compare", "3NT-S", "4S-N", "--json"],
    ],
    ids=lambda command: f"{command[0]} {command[1]}",
)
def test_commands_without_dds_say_so_and_write_nothing(run, monkeypatch, tmp_path, command):
    monkeypatch.setenv(dds.LIBRARY_VARIABLE, str(tmp_path / "absent.so"))
    done = run("bridge", *command, input=str(ONE_SUIT_EACH), status=1)
    assert 'pip install ".[dds]"' in done.stderr
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_the_rest_works_without_dds(run, monkeypatch, tmp_path):
    monkeypatch.setenv(dds.LIBRARY_VARIABLE, str(tmp_path / "absent.so"))
    assert len(json.loads(run("bridge", "deal", "-n", 2, "--format", "json").stdout)) == 2
    assert len(json.loads(run("bridge", "boards", 2, "--format", "json").stdout)) == 2
