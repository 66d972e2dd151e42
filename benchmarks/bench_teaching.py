"""Ten times the boards should take about ten times as long to edit, turn and set questions on.

These are processor times within one process, since starting up would hide a small set's work.
"""

import io
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from benchmarks.measure import Figure
from fiftytwo import bridge
from fiftytwo.bridge import Board, Script, arranging, editing, teaching

STAYMAN = Script.example("stayman")
CASES = bridge.mix_cases("fit,nofit", STAYMAN)
AUCTIONS = ("1NT {15-17} P 2C! {Stayman} P 2D {No major} P 3NT AP", "1NT {15-17} P 4S AP")


def _quiet(_message: str) -> None:
    pass


def _sheets(ask: Callable, format: str) -> Callable:
    return lambda boards: teaching.write_sheets(
        ask(boards, warn=_quiet), io.BytesIO(), keys=[io.BytesIO()], format=format
    )


def _each(change: Callable, *arguments: object, **options: object) -> Callable:
    return lambda boards: [change(board, *arguments, **options, warn=_quiet) for board in boards]


# The smaller number of boards, and the work.
WORK = {
    "mix": (3000, lambda boards: list(bridge.mix_boards(CASES, len(boards), seed=1))),
    "edit": (300, _each(editing.edited, vulnerability="all", auction="1NT P 3NT AP")),
    "deal again": (20, _each(editing.redealt, STAYMAN, keep="south", seed=1)),
    "order": (3000, lambda boards: arranging.reordered(boards, [b.number for b in boards[::-1]])),
    "declare in turn": (
        300,
        lambda boards: list(arranging.turned(boards, declarer="NESW", fit=True, warn=_quiet)),
    ),
    "counting, PDF": (200, _sheets(teaching.counting_questions, "pdf")),
    "counting, HTML": (200, _sheets(teaching.counting_questions, "html")),
    "bidding, PDF": (200, _sheets(teaching.bidding_questions, "pdf")),
    "bidding, HTML": (200, _sheets(teaching.bidding_questions, "html")),
    "leads, PDF": (40, _sheets(teaching.lead_questions, "pdf")),
    "play, HTML": (40, _sheets(teaching.play_questions, "html")),
    "lesson": (40, lambda boards: teaching.write_lesson(boards, io.BytesIO(), warn=_quiet)),
}


def run() -> Iterator[Figure]:
    sample = [
        editing.edited(board, auction=AUCTIONS[board.number % 3 == 0], warn=_quiet)
        for board in bridge.mix_boards(CASES, 20, seed=1)
    ]
    for name, (few, work) in WORK.items():
        work(sample[:2])  # loads what it needs
        short, long = (_seconds(work, _repeated(sample, count)) for count in (few, 10 * few))
        rate = f"{10 * few / long:,.0f} boards a second"
        yield Figure(f"{name}: time for 10 times the boards", long / short, rate, at_most=12)


def _repeated(sample: list[Board], count: int) -> list[Board]:
    """The same deals over again, as some take the solver far longer than others."""
    return [replace(sample[at % len(sample)], number=at + 1) for at in range(count)]


def _seconds(work: Callable, boards: list[Board]) -> float:
    def once() -> float:
        started = time.process_time()
        work(boards)
        return time.process_time() - started

    return min(once(), once())
