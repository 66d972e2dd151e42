import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fiftytwo.bridge.solver.dds import LIBRARY_VARIABLE, SolverError
from fiftytwo.bridge.solver.engines import Solver
from tests.bridge.analysis.support import read_list
from tests.support import FIFTYTWO, WINDOWS, missing, peer

# Test processes run side by side, and OpenBLAS's threads would only spin against each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A background job inherits an ignored SIGINT, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

if WINDOWS:
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # there too, ignoring is inherited
    if not sys.flags.utf8_mode:
        pytest.exit("The tests' own files are UTF-8: set PYTHONUTF8=1, or use `python run.py test`")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    """No test touches the user's own saved games."""
    monkeypatch.setenv("FIFTYTWO_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PYTHONUTF8", raising=False)  # commands must do without, as for a user


@pytest.fixture
def run(tmp_path):
    """Run the installed command in an empty folder; check its status and that it didn't crash."""

    def run(*arguments, input="", status=0, program=FIFTYTWO, **options):
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=300,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def samples():
    """The folder of files written by other programs."""
    folder = os.environ.get("FIFTYTWO_SAMPLES")
    if not folder:
        missing("FIFTYTWO_SAMPLES does not name a folder of sample files")
    return Path(folder)


def pytest_collection_modifyitems(items):
    """Once it has started, Playwright holds the thread's event loop, so its tests come last."""
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


@pytest.fixture(scope="session")
def browser():
    """Debian's Chromium, one for the whole run."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    program = peer("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(params=["endplay", "libdds.so.0"])
def each_library(request, monkeypatch):
    """A solver with each copy of DDS in turn, which commands then use too."""
    monkeypatch.setenv(LIBRARY_VARIABLE, request.param)
    try:
        (solver := Solver()).check()
    except SolverError as error:
        missing(str(error))
    return solver


@pytest.fixture(scope="session")
def list100(samples):
    entries = read_list(samples)
    assert len(entries) == 100
    return entries
