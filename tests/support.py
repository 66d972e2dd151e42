"""Finding the programs that tests run."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FIFTYTWO = str(Path(sys.executable).with_name("fiftytwo"))


def missing(reason):
    """Skip for want of something outside the project, except where `.ci/run` has provided it."""
    if os.environ.get("FIFTYTWO_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def peer(name):
    """The path of another program. Debian keeps games off root's PATH."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or missing(f"{name} is not installed")
