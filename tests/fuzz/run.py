"""Fuzz parsers with atheris: `python -m tests.fuzz.run SECONDS [TARGET...]`.

Inputs worth keeping, and any that fail, go to build/fuzz/TARGET.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.support import ROOT


def fuzz(name, seconds):
    import atheris

    # Instrumenting needs each module's import, and many are imported only on first use.
    with atheris.instrument_imports(include=["fiftytwo"], enable_loader_override=False):
        from tests.fuzz.targets import TARGETS, attempt

        folder = ROOT / "build" / "fuzz" / name
        Path(folder, "corpus").mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(TARGETS[name][1]):
            Path(folder, "corpus", f"seed-{number}").write_bytes(seed)
            attempt(name, seed)
    flags = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={folder}/"]
    atheris.Setup([name, *flags, "-max_len=8192", str(folder / "corpus")], partial(attempt, name))
    atheris.Fuzz()


if __name__ == "__main__":
    seconds, *names = sys.argv[1:]
    if len(names) == 1:
        fuzz(names[0], seconds)
    else:
        from tests.fuzz.targets import TARGETS

        # libFuzzer ends its process, so each target has its own.
        for name in names or TARGETS:
            subprocess.run([sys.executable, "-m", "tests.fuzz.run", seconds, name], check=True)
