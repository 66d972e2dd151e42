"""How soon short commands finish, as a share of the time that `import endplay` takes."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import FIFTYTWO, Figure, timed

SHORT = {
    "bridge game": "bridge game --seed 1 --games 1",
    "deal": "deal bridge North East South West --seed 1",
    "bridge count": "bridge count KQJ.Q8642.AJT.75",
}


def doubling_script() -> str:
    """500 lines, each of which uses the one before it twice."""
    lines = [f"v{n} = v{n - 1} + v{n - 1}" for n in range(1, 499)]
    return "\n".join(["v0 = hcp(north)", *lines, "condition v498 >= 0\n"])


def long_script() -> str:
    """500 lines of 23 tokens, each of which uses the two before it."""
    lines = ["v0 = hcp(north) > 3", "v1 = losers(south) < 11"]
    for n in range(2, 499):
        seat, suit = ("north", "east", "south", "west")[n % 4], ("spades", "hearts", "clubs")[n % 3]
        test = f"shape({seat}, any {n % 6}xxx)" if n % 16 == 0 else f"{suit}({seat}) > {n % 5}"
        lines.append(f"v{n} = (v{n - 1} and {test}) or (v{n - 2} and hcp({seat}) >= {n % 9})")
    return "\n".join([*lines, "condition v498 or v250\n"])


def run() -> Iterator[Figure]:
    endplay = timed(sys.executable, "-c", "import endplay", repeats=9).seconds

    def share(name: str, target: float, *arguments: object) -> Figure:
        seconds = timed(FIFTYTWO, *arguments, repeats=9).seconds
        return Figure(
            name, seconds / endplay, f"{seconds:.2f} s against {endplay:.2f} s", at_most=target
        )

    for name, arguments in SHORT.items():
        yield share(name, 0.25, *arguments.split())
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "long.dlr")
        for name, text in {"short": doubling_script(), "long": long_script()}.items():
            script.write_text(text)
            yield share(f"500 {name} lines: check", 0.5, "bridge", "check", script)
            deal = ("bridge", "deal", script, "-n", 1, "--seed", 1)
            yield share(f"500 {name} lines: compile and deal a board", 0.5, *deal)
