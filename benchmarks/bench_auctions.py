"""Dealing to the auctions that the system bids on random deals: whole commands, in CPU time.

`AUCTIONS=1000` tries every auction, in place of an even sample from the shortest to the longest.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import FIFTYTWO, Figure, timed
from fiftytwo.bridge import Auction, Board, bid_boards, deal_boards
from fiftytwo.bridge.formats import read_boards

DEALS, BOARDS = 1000, 16


def calls(board: Board) -> str:
    return " ".join(call.name for call in board.auction)


def seconds_to_deal(board: Board, path: Path) -> float:
    """The time for boards with this one's auction, which they must get when bid afresh."""
    run = timed(
        *(FIFTYTWO, "bridge", "deal", "--auction", calls(board), "-n", BOARDS, "--seed", 1),
        *("--dealer", board.dealer.name, "--vulnerable", board.vulnerability.name),
        *("--threads", 1, "--format", "pbn"),
    )
    path.write_text(run.output, encoding="utf-8")
    again = [calls(each) for each in bid_boards(read_boards(path), start=Auction())]
    if again != [calls(board)] * BOARDS:
        sys.exit(f"the boards dealt for {calls(board)} are bid {again}")
    return run.cpu_seconds


def run() -> Iterator[Figure]:
    boards = sorted(bid_boards(deal_boards(n=DEALS, seed=1)), key=lambda board: len(board.auction))
    size = min(DEALS, int(os.environ.get("AUCTIONS", "100")))
    sample = [boards[(at + 1) * DEALS // size - 1] for at in range(size)]
    with tempfile.TemporaryDirectory() as folder:
        times = [seconds_to_deal(board, Path(folder, "boards.pbn")) for board in sample]
    slowest = calls(sample[times.index(max(times))])
    name = f"seconds for {BOARDS} boards"
    yield Figure(f"{name}, median of {size} auctions", median(times), at_most=1)
    yield Figure(f"{name}, slowest", max(times), slowest, at_most=3)
    start = timed(FIFTYTWO, "bridge", "deal", "-n", BOARDS, "--format", "pbn", repeats=3)
    yield Figure(f"{name}, with no condition", start.cpu_seconds)
