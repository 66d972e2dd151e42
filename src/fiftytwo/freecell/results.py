"""The solver's answers as JSON Lines and CSV."""

import json
from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.moves import Move
from fiftytwo.freecell.notation import write_notation
from fiftytwo.freecell.sweeps import DealResult, Sweep


class ResultFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"

    def heading(self, work: Sweep) -> str:
        return (
            "deal,verdict,length" + ",moves" * work.moves + "\n" if self is ResultFormat.CSV else ""
        )

    def lines(self, work: Sweep, results: Iterable[DealResult]) -> str:
        line = _csv_line if self is ResultFormat.CSV else _json_line
        return "".join([line(work, result) for result in results])


def move_record(move: Move) -> dict[str, str | bool]:
    return {"card": str(move.card), "from": move.source, "to": move.target, "auto": move.auto}


# Lines are put together from parts, as the json and csv modules would hold up a second thread.
# Nothing in them needs quoting.


def _json_line(work: Sweep, result: DealResult) -> str:
    number, verdict, length, moves = result
    rest = f', "moves": [{", ".join(map(_json_move, moves))}]' if work.moves else ""
    shown = "null" if length is None else length
    return f'{{"deal": {number}, "verdict": "{verdict}", "length": {shown}{rest}}}\n'


@cache
def _json_move(move: Move) -> str:
    return json.dumps(move_record(move))


def _csv_line(work: Sweep, result: DealResult) -> str:
    number, verdict, length, moves = result
    rest = ""
    if work.moves:
        start = deal(number, work.cells, relaxed=work.relaxed)
        rest = "," + " ".join(write_notation(start, moves).split())
    return f"{number},{verdict},{'' if length is None else length}{rest}\n"
