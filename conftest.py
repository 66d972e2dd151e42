"""The manual's examples are tests too, and some need the double-dummy solver."""

import pytest

from fiftytwo.bridge.solver.dds import Solver, SolverError
from tests.support import missing


@pytest.fixture(autouse=True)
def _solver_for_the_manual(request):
    if request.node.path.name in ("analysis.md", "jobs.md"):
        try:
            Solver().check()
        except SolverError as error:
            missing(str(error))
