"""Runs fiftytwo from this folder, on any system, with nothing but Python 3.11 or newer.

    python run.py                 opens the app in your browser
    python run.py bridge deal     runs any other command of fiftytwo
    python run.py test            runs the tests; what follows goes to pytest
    python run.py setup           only prepares for the tests

The first run sets up .venv, and later ones rebuild what has changed.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("FIFTYTWO_VENV", ".venv")
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = BIN / "python"
INSTALL = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
INSTALL += ["-c", "constraints.txt"]
# An editable install, so that only a change to the kernel needs a rebuild.
EDITABLE = [*INSTALL, "--no-build-isolation", f"--config-settings=build-dir={VENV / 'build'}"]
EDITABLE += [f"--config-settings=cmake.define.FIFTYTWO_WERROR={'CI' in os.environ}", "-e"]


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Python 3.11 or newer is needed, and this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else None
    step(".tools", install_tools, "constraints.txt", "tools/compiler.py")
    step(".built", build, "pyproject.toml", "CMakeLists.txt", "kernel/*/*.?pp")
    if first in ("setup", "test"):
        step(".dev", install_checks, "pyproject.toml")
    if first == "setup":
        return 0
    # Ctrl-C reaches the command too, which may have results to save.
    signal.signal(signal.SIGINT, lambda *_: None)
    if first == "test":
        command = [PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]]
        return subprocess.call(command, cwd=ROOT, env=os.environ | {"PYTHONUTF8": "1"})
    return subprocess.call([BIN / "fiftytwo", *(arguments or ["web"])])


def step(name, action, *patterns):
    """As make would: act unless that was done since these files, and the tools, last changed."""
    stamp = VENV / name
    sources = [VENV / ".tools", *(path for each in patterns for path in ROOT.glob(each))]
    if not stamp.exists() or any(path.stat().st_mtime > stamp.stat().st_mtime for path in sources):
        action()
        stamp.touch()


def install_tools():
    print(f"Setting up {VENV.name}. The first time takes a few minutes.", file=sys.stderr)
    if not any(BIN.glob("pip*")):
        must(sys.executable, "-m", "venv", VENV)
    compiler = subprocess.check_output([sys.executable, ROOT / "tools/compiler.py"], text=True)
    must(*INSTALL, "scikit-build-core", "nanobind", "cmake", "ninja", *compiler.split())


def build():
    must(*EDITABLE, ".")
    must(PYTHON, "-m", "compileall", "-q", "src")


def install_checks():
    must(*EDITABLE, ".[dev]")
    oracle = ["--only-binary", "endplay", "endplay; python_version < '3.14'"]
    if subprocess.call([*INSTALL, *oracle], cwd=ROOT):
        print("endplay has no wheel for this system, so the tests that compare with it will skip.")


def must(*command):
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed, for the reason above. The same command will try again.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
