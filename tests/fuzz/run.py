"""Fuzz parsers with atheris: `python -m tests.fuzz.run SECONDS [TARGET...]`.

Inputs worth keeping, and any that fail, go to build/fuzz/TARGET.
"""

import gc
import inspect
import subprocess
import sys
from functools import partial
from pathlib import Path

import atheris

import fiftytwo
from tests.fuzz.targets import TARGETS, attempt
from tests.support import ROOT


def fuzz(name, seconds):
    folder = ROOT / "build" / "fuzz" / name
    Path(folder, "corpus").mkdir(parents=True, exist_ok=True)
    # The seeds also import the modules that load on first use.
    for number, seed in enumerate(TARGETS[name][1]):
        Path(folder, "corpus", f"seed-{number}").write_bytes(seed)
        attempt(name, seed)
    # An editable install's importer goes round the one that atheris offers.
    for function in filter(inspect.isfunction, gc.get_objects()):
        if function.__code__.co_filename.startswith(str(Path(fiftytwo.__file__).parent)) and (
            "<locals>" not in function.__code__.co_qualname
        ):
            atheris.instrument_func(function)
    flags = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={folder}/"]
    atheris.Setup([name, *flags, "-max_len=8192", str(folder / "corpus")], partial(attempt, name))
    atheris.Fuzz()


if __name__ == "__main__":
    seconds, *names = sys.argv[1:]
    if len(names) == 1:
        fuzz(names[0], seconds)
    else:
        # libFuzzer ends its process, so each target has its own.
        for name in names or TARGETS:
            subprocess.run([sys.executable, "-m", "tests.fuzz.run", seconds, name], check=True)
