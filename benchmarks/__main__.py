"""Run the suites named on the command line, or all of them.

A suite is a module `bench_NAME` whose function `run` yields its figures.
"""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

suites = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure beside peers.")
parser.add_argument("suite", nargs="*", help=f"any of: {', '.join(suites)}")
chosen = parser.parse_args().suite or suites
if unknown := set(chosen).difference(suites):
    parser.error(f"no such suite: {', '.join(unknown)}")

print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for suite in chosen:
    print(f"\n{suite}")
    for figure in import_module(f"benchmarks.bench_{suite}").run():
        print(f"  {figure}", flush=True)
os._exit(0)  # Debian's DDS, which some suites load, crashes in its own clean-up
