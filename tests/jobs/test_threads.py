import subprocess
import sys
import threading
import time
from itertools import count, islice

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.jobs.threads import run_in_order


def test_results_keep_their_order():
    def work(number):
        time.sleep(0.002 * (number % 3))
        return number * number

    assert list(run_in_order(work, range(30), 4)) == [number * number for number in range(30)]


def test_an_endless_run_stays_near_its_reader_and_is_cancelled():
    started, cancelled = [], threading.Event()
    results = run_in_order(started.append, count(), 2, cancel=cancelled.set)
    list(islice(results, 5))
    results.close()
    assert cancelled.is_set()
    assert len(started) <= 5 + 4


def test_a_chunks_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(run_in_order(lambda number: 1 / number, [1, 0, 2], 2))
    with pytest.raises(FiftyTwoError, match="threads"):
        list(run_in_order(abs, [1], 0))


def test_a_program_ends_with_a_run_still_open():
    program = "from fiftytwo.freecell import sweep; rows = sweep(1, 10**9); print(next(rows).deal)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=300)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"1\n", b"")
