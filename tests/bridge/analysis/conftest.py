import pytest

from fiftytwo.bridge.analysis.dds import LIBRARY_VARIABLE, Solver, SolverError, libraries
from tests.bridge.analysis.support import read_list
from tests.support import missing


def _working_solver():
    solver = Solver()
    try:
        solver.check()
    except SolverError as error:
        missing(str(error))
    return solver


@pytest.fixture
def solver():
    return _working_solver()


@pytest.fixture(params=["endplay", "system"])
def each_library(request, monkeypatch):
    """A solver with each copy of DDS in turn, which commands then use too."""
    monkeypatch.delenv(LIBRARY_VARIABLE, raising=False)
    *bundled, system = libraries()
    if request.param == "endplay" and not bundled:
        missing("endplay is not installed")
    monkeypatch.setenv(LIBRARY_VARIABLE, bundled[0] if request.param == "endplay" else system)
    return _working_solver()


@pytest.fixture(scope="session")
def list100(samples):
    entries = read_list(samples)
    assert len(entries) == 100
    return entries
