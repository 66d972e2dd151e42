"""The bidder: its speed on one thread, its distance from par, and its agreement with a sample.

The sample is `bidding/sayc.tsv` in the folder that FIFTYTWO_SAMPLES names. Every sixth row is set
aside: no rule was written with those in view, and none may be changed to suit them.
"""

import csv
import os
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from time import process_time

from benchmarks.measure import Figure
from fiftytwo.bridge import (
    Auction,
    Board,
    Call,
    System,
    Vulnerability,
    analyse_boards,
    bid_boards,
    deal_boards,
    imps,
    score,
)

DEALS, SEED = 1000, 2027  # no rule was tuned on these


def boards_a_second(n: int, seed: int) -> float:
    boards, system = list(deal_boards(n=n, seed=seed)), System.load()
    started = process_time()
    for board in boards:
        system.bid(board)
    return n / (process_time() - started)


def imps_from_par(board: Board) -> int:
    assert board.tricks is not None
    assert board.par is not None
    north_south = 0
    if contract := board.contract:
        declarer = contract.declarer
        tricks = board.tricks[declarer, contract.strain]
        made = score(contract, tricks, vulnerable=board.vulnerability.includes(declarer))
        north_south = -made if declarer % 2 else made
    return abs(imps(north_south - board.par.score))


def agreements(path: Path) -> list[bool]:
    system, agreed = System.load(), []
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            auction = Auction(tuple(map(Call.parse, row["auction"].split())))
            call = system.call(row["hand"], auction, Vulnerability.parse(row["vulnerable"]))
            agreed.append(call.name == row["call"])
    return agreed


def run() -> Iterator[Figure]:
    # The bidder remembers the auctions that it meets, so it gains speed.
    yield Figure("boards a second, the first 1,000", boards_a_second(1000, 1), at_least=1000)
    yield Figure("boards a second, the next 20,000", boards_a_second(20_000, 2), at_least=1000)
    if folder := os.environ.get("FIFTYTWO_SAMPLES"):
        agreed = agreements(Path(folder, "bidding", "sayc.tsv"))
        seen = [each for at, each in enumerate(agreed) if at % 6 != 5]
        yield Figure(f"% of the {len(seen)} calls in view", 100 * fmean(seen))
        aside = agreed[5::6]
        yield Figure(f"% of the {len(aside)} calls set aside", 100 * fmean(aside), at_least=72)
    solved = analyse_boards(bid_boards(deal_boards(n=DEALS, seed=SEED)))
    distance = fmean(map(imps_from_par, solved))
    yield Figure(f"IMPs from par, mean of {DEALS:,} deals", distance, at_most=4.4)
