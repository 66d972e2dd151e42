"""Ten times the boards should take ten times the time and no more memory, in every format."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import FIFTYTWO, Figure, Run, timed

FEW, MANY = 3_000, 30_000
FORMATS = ("pbn", "lin", "json", "csv", "bri")
ENDPLAY = """
import sys
from endplay.parsers import pbn
pbn.dump(pbn.load(open(sys.argv[1])), sys.stdout)
"""


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for count in (1, FEW, MANY):
            outputs = [word for name in FORMATS for word in ("-o", Path(folder, f"{count}.{name}"))]
            timed(FIFTYTWO, "bridge", "boards", count, *outputs)
        for name in FORMATS:
            yield from _figures(Path(folder), name)
        yield _parquet(Path(folder))


def _figures(folder: Path, name: str) -> Iterator[Figure]:
    """A file converted to its own format. One board's time stands for starting up."""
    one, few, many = (_convert(folder / f"{count}.{name}") for count in (1, FEW, MANY))
    rate = f"{MANY / many.seconds:,.0f} boards a second"
    growth = (many.seconds - one.seconds) / (few.seconds - one.seconds)
    yield Figure(f"{name}: time for 10 times the boards", growth, rate, at_most=12)
    sizes = f"{few.megabytes:.0f} MB, then {many.megabytes:.0f} MB"
    growth = many.megabytes / few.megabytes
    yield Figure(f"{name}: memory for 10 times the boards", growth, sizes, at_most=1.1)
    if name == "pbn":
        theirs = timed(sys.executable, "-c", ENDPLAY, folder / f"{MANY}.pbn", keep_output=False)
        detail = f"endplay takes {theirs.seconds:.1f} s and {theirs.megabytes:.0f} MB"
        yield Figure("pbn: times as fast as endplay", theirs.seconds / many.seconds, detail)


def _convert(path: Path) -> Run:
    command = (FIFTYTWO, "bridge", "convert", path, "--format", path.suffix[1:])
    return timed(*command, keep_output=False, repeats=2)


def _parquet(folder: Path) -> Figure:
    found = timed(FIFTYTWO, "bridge", "deal", "-n", 2_000_000, "-o", folder / "many.parquet")
    return Figure("MB to write Parquet", found.megabytes, f"{found.seconds:.1f} s", at_most=250)
