"""A session's tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from fiftytwo.bridge.analysis.session.result import Role, SessionResult
from fiftytwo.bridge.formats.results.session import Scoring
from fiftytwo.bridge.formats.tabular.csv import guarded
from fiftytwo.bridge.scoring import score_for_north_south

Row = dict[str, Any]


class Rows(StrEnum):
    """What a CSV file of results has a row for. TRAVELLERS can be read again as results."""

    RANKING = "ranking"
    TRAVELLERS = "travellers"
    PLAYERS = "players"
    CARDS = "cards"


_ROLES = tuple(role.value for role in Role)
_COLUMNS = {
    Rows.RANKING: (
        *("place", "pair", "names", "direction", "boards", "matchpoints", "percentage", "imps"),
        *("bidding", "play", "against_par", *_ROLES),
    ),
    Rows.TRAVELLERS: (
        *("board", "vulnerable", "ns", "ew", "ns_names", "ew_names", "ns_team", "ew_team"),
        *("contract", "declarer", "lead", "tricks", "score", "tables", "ns_earned", "ew_earned"),
        *("double_dummy", "par", "against_par", "bidding", "play", "dealer", "deal"),
    ),
    Rows.PLAYERS: ("name", "pair", "boards", "declared", *_ROLES),
    Rows.CARDS: (
        *("board", "pair", "player", "name", "role", "trick", "card", "from_dummy", "better"),
        *("cost", "points"),
    ),
}


def as_csv(result: SessionResult, rows: Rows) -> bytes:
    is_percent = result.scoring is Scoring.MATCHPOINTS
    unused = ("imps",) if is_percent else ("matchpoints", "percentage")
    columns = [name for name in _COLUMNS[rows] if name not in unused]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in _rows(result, rows):
        writer.writerow(guarded(_cell(name, row.get(name))) for name in columns)
    # Excel reads accents only after this mark.
    return ("\ufeff" * (not text.getvalue().isascii()) + text.getvalue()).encode(errors="replace")


def _cell(column: str, value: object) -> object:
    if isinstance(value, list):
        return (" " if column == "better" else "; ").join(value)
    return round(value, 2) + 0 if isinstance(value, float) else value


def _rows(result: SessionResult, rows: Rows) -> Iterator[Row]:
    if rows is Rows.TRAVELLERS:
        return _travellers(result)
    if rows is Rows.CARDS:
        lines = (each for board in result.boards for each in board.lines)
        return (slip.to_json() for each in lines for slip in each.slips)
    people = result.ranking if rows is Rows.RANKING else result.players
    return ((fields := each.to_json()) | fields.get("tricks_dropped", {}) for each in people)


def _travellers(result: SessionResult) -> Iterator[Row]:
    for board in result.boards:
        common: Row = {"board": board.number, "vulnerable": board.vulnerability.value}
        if cards := board.board:
            common |= {"dealer": cards.dealer.letter, "deal": str(cards.deal)}
            common["par"] = cards.par and cards.par.score
        for each in board.lines:
            row, line = common | each.to_json(), each.line.result
            row["ns_earned"], row["ew_earned"] = each.points or (None, None)
            if result.scoring is Scoring.TEAMS and each.line.teams:
                row["ns_team"], row["ew_team"] = each.line.teams
            due = line.score and line.score - line.score % 10
            if line.contract and line.tricks is not None:
                due = score_for_north_south(line.contract, line.tricks, board.vulnerability)
            if line.awarded:
                row["score"] = "{:g}%/{:g}%".format(*line.awarded)
            elif line.score != due:
                row["score"] = f"^{line.score}"
            yield row
