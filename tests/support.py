"""Finding the programs that tests run."""

import ctypes
import os
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
# `make sanitize` runs Python with -S, and sysconfig then knows nothing of the virtual environment.
_SCRIPTS = sysconfig.get_path("scripts") if WINDOWS else Path(sys.executable).parent
FIFTYTWO = str(Path(_SCRIPTS, "fiftytwo" + ".exe" * WINDOWS))
BRIDGE_GAME = str(Path(FIFTYTWO).with_stem("bridge_game"))


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {what}")


def limited(**limits):
    """For `preexec_fn`: the system's limits on a process, such as `FSIZE=4096`."""
    if WINDOWS:
        pytest.skip("Windows has no setrlimit")
    import resource

    def limit():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return limit


def missing(reason):
    """Skip for want of something outside the project, except where `.ci/run` has provided it."""
    if os.environ.get("FIFTYTWO_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def peer(name):
    """The path of another program. Debian keeps games off root's PATH."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or missing(f"{name} is not installed")


def is_private(path):
    """Whether the system keeps other users out of the file."""
    if not WINDOWS:
        return path.stat().st_mode & 0o777 == 0o600
    advapi, rights, text = ctypes.windll.advapi32, ctypes.c_void_p(), ctypes.c_wchar_p()
    assert not advapi.GetNamedSecurityInfoW(str(path), 1, 4, *[None] * 4, ctypes.byref(rights))
    describe = advapi.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert describe(rights, 1, 4, ctypes.byref(text), None)
    groups = {"WD", "AU", "BU", "BA"}  # everyone, those signed in, users and administrators
    return not groups & {entry.rpartition(";")[2] for entry in text.value.split(")")}
