"""Our search against DDS, and DDS in its place with none of its hazards reaching a user."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from fiftytwo.bridge import Seat, SolverError, Strain, deals, trick_table
from fiftytwo.bridge.solver import dds, engines
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.state import State
from tests.bridge.analysis.support import HARD, ONE_SUIT_EACH, QUICK
from tests.bridge.solver.support import random_state

SOUTH_IN_SPADES = (Seat.SOUTH, Strain.SPADES)


def test_both_copies_give_the_known_answers(each_library, list100):
    for entry in list100[:1]:
        assert trick_table(entry.board.deal) == entry.table
        state = State.of(entry.board.deal, entry.strain, entry.leader)
        assert each_library.cards(state) == entry.leads


def test_our_search_agrees_on_leads_and_in_mid_trick(each_library, monkeypatch):
    monkeypatch.delenv(dds.LIBRARY_VARIABLE)
    random, ours = Random(1), Solver()
    for played in [0] * 3 + [*range(1, 52)]:
        state = random_state(random, 13, played, lopsided=played % 3 == 2)
        assert ours.cards(state) == each_library.cards(state), state
    for deal in deals(QUICK, 5, seed=1):
        cells, window = [SOUTH_IN_SPADES, (Seat.EAST, Strain.NOTRUMP)], {SOUTH_IN_SPADES: (9, 10)}
        assert ours.tricks(deal, cells, window) == each_library.tricks(deal, cells, window)


def test_an_error_in_dds_leaves_no_dump_and_spoils_nothing(each_library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(engines, "_pool", engines._Pool())  # so that a process starts from here
    with pytest.raises(SolverError, match="DDS error -14"):
        # North plays one of East's cards, which leaves the hands unequal.
        each_library.cards(State.of(ONE_SUIT_EACH, Strain.SPADES, Seat.NORTH)._replace(table=(25,)))
    assert list(tmp_path.iterdir()) == []
    assert each_library.tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_python_exits_cleanly_and_never_imports_endplay(each_library, tmp_path):
    program = f"""if True:
        import sys
        from fiftytwo.bridge import Deal, trick_table
        print(trick_table(Deal.parse("{ONE_SUIT_EACH}"))[0, 3], "endplay" in sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "13 False\n", "")


def test_a_search_can_be_stopped_in_the_middle(each_library):
    with ThreadPoolExecutor(1) as threads:
        search = threads.submit(each_library.tricks, HARD, [(Seat.SOUTH, Strain.NOTRUMP)])
        with pytest.raises(TimeoutError):
            search.result(0.2)
        each_library.stop()
        with pytest.raises(SolverError, match="was stopped"):
            search.result()
    assert Solver().tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_a_crash_is_an_error_and_the_next_call_works(each_library):
    engines._pool.idle[each_library._settings][-1][0].close()
    with pytest.raises(SolverError, match="DDS stopped"):
        each_library.tricks(next(deals(QUICK, seed=9)), [SOUTH_IN_SPADES])
    assert each_library.tricks(ONE_SUIT_EACH, [SOUTH_IN_SPADES]) == {SOUTH_IN_SPADES: 13}


def test_an_untested_version_is_named(each_library, monkeypatch):
    monkeypatch.setattr(engines, "_pool", engines._Pool())
    monkeypatch.setattr(dds, "_TESTED", "2.8.")
    with pytest.warns(UserWarning, match=r"is DDS 2\.9\.\d"):
        each_library.check()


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
