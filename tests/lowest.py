"""Prints a pin for each lower bound in pyproject.toml, for `make lowest`."""

import re
import tomllib

from tests.support import ROOT

if __name__ == "__main__":
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    bounds = (re.match(r"([\w-]+)>=([\d.]+)", each) for each in project["dependencies"] + extras)
    print(*sorted({f"{found[1]}=={found[2]}" for found in bounds if found}), sep="\n")
