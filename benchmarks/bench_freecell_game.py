"""Key to redraw in the full-screen game, on a pseudo-terminal, with the solver idle and busy."""

import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pexpect

from benchmarks.measure import FIFTYTWO, Figure

# The aces lie so deep that the solver searches this for seconds, before and after the move below.
_HARD_POSITION = """\
Freecells: - - - -
: AS AH AD AC KS KH KD KC JS JH JD JC 9S 9H 9D 9C 7S 7H 7D
: 2S 5H 2H 4S QC
: 4H 2C 8D TC QS
: 8H TD 3H TS 6S
: 4C 2D 6C QH QD
: TH 5D 3C 6H 4D
: 3D 6D 5C 5S
: 8S 7C 3S 8C
"""
_MOVE = "67"
# Undo and redo each change the position, save it, cancel one search and start the next.
_KEYS = {"u": "Took back", "r": "again."}
_ROUNDS, _PAIRS_A_ROUND = 5, 10


def run() -> Iterator[Figure]:
    for width, height in ((80, 24), (140, 45)):
        idle, busy = _measure(width, height)
        for name, average in (("median", statistics.median), ("95th percentile", _slow_end)):
            yield Figure(
                f"key to redraw, busy / idle, {width}x{height}, {name}",
                average(busy) / average(idle),
                f"{average(busy):.1f} ms searching, {average(idle):.1f} ms idle",
                at_most=1.5,
            )


def _slow_end(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _measure(width: int, height: int) -> tuple[list[float], list[float]]:
    """Milliseconds a key with the verdict off and on, in alternate rounds of one game."""
    idle, busy = [], []
    with tempfile.TemporaryDirectory() as home:
        (position := Path(home, "position.txt")).write_text(_HARD_POSITION)
        game = pexpect.spawn(
            FIFTYTWO,
            ["freecell", "play", str(position), "--no-verdict"],
            env={**os.environ, "FIFTYTWO_HOME": home, "TERM": "xterm-256color"},
            dimensions=(height, width),
            encoding="utf-8",
            maxread=1 << 16,
        )
        game.delaybeforesend = game.delayafterread = None
        with game:
            game.expect_exact("Verdict")
            game.send(_MOVE)
            for _ in range(_ROUNDS):
                for times, switched in ((idle, "verdict is on"), (busy, "verdict is off")):
                    times += [_press(game, key) for key in [*_KEYS] * _PAIRS_A_ROUND]
                    game.send("v")
                    game.expect_exact(switched)
    return idle, busy


def _press(game: pexpect.spawn, key: str) -> float:
    """Until the key's message arrives. It is the last row of the frame that changes."""
    time.sleep(random.uniform(0.08, 0.16))  # long enough for the search to be well under way
    started = time.perf_counter()
    game.send(key)
    game.expect_exact(_KEYS[key])
    milliseconds = 1000 * (time.perf_counter() - started)
    if re.search("Winnable|Lost|Unknown", game.before):
        sys.exit("the solver has finished, so this benchmark needs a harder position")
    return milliseconds
