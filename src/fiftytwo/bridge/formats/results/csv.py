"""Results in a spreadsheet: a row for each table's result on each board."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import field_name
from fiftytwo.bridge.contract import Contract, read_result, split_result
from fiftytwo.bridge.deal_notation import one_line, read_deal, read_hands, read_number
from fiftytwo.bridge.formats.input_file import BadBoardError, InputFile
from fiftytwo.bridge.formats.results.gathering import ResultsFile, decimal
from fiftytwo.bridge.formats.tabular.csv import read_rows, unguarded
from fiftytwo.bridge.scoring import score
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_SEATS = ("north", "east", "south", "west")
# Each column, by the headings that it may have once their blanks and signs are gone.
_HEADINGS = {
    "number": "number|boardnum|boardnr",
    "contract": "contract|cont|bid",
    "declarer": "declarer|by|decl?|playedby",
    "lead": "(opening)?lead(card)?|ld",
    "tricks": "tricks(taken|made|won)?|tks",
    "multiplicity": "tables|multiplicity",
    "result": "result|res|made",
    "score_ns": "scorens|nsscore|score|ns(points|plus)",
    "score_ew": "scoreew|ewscore|ew(points|plus)",
    **{f"pairid_{side}": f"(pair(id|no)?)?{side}(pair)?(id|no|number)?" for side in ("ns", "ew")},
    **{f"names_{side}": f"(names?|players){side}|{side}(names?|players)" for side in ("ns", "ew")},
    **{f"team_{side}": f"team{side}|{side}team" for side in ("ns", "ew")},
    **{"home": "home(team)?", "visitors": "(visit|visitors?|away)(team)?"},
    **{name: name for name in (*_SEATS, "deal", "dealer", "vulnerable", "table", "room")},
    **{name: name for name in ("section", "event", "date", "scoring")},
}
_HAND = re.compile(r"[\dTJQKA -]*(\.[\dTJQKA -]*){3}", re.IGNORECASE)
_NOT_PLAYED = re.compile(r"n/?p|not played|bye|sit[ -]?out|-+", re.IGNORECASE)
_TITLES = 50  # lines that may stand above the header

Row = dict[str, str]


def _column(heading: str) -> str:
    word = (
        field_name(heading).replace("_", "").replace("northsouth", "ns").replace("eastwest", "ew")
    )
    return next((name for name, forms in _HEADINGS.items() if re.fullmatch(forms, word)), "")


def _header(lines: Iterator[tuple[int, str]]) -> tuple[int, str, list[str]] | None:
    """Its line, delimiter and columns."""
    for line, text in islice(lines, _TITLES):
        for delimiter in ",;\t|":
            cells = next(csv.reader([text[:10_000]], delimiter=delimiter, skipinitialspace=True))
            columns = list(map(_column, cells[:200]))
            is_tag = text.lstrip()[:1] in ("[", "{", "<", "%")
            if len(set(columns) - {""}) > 1 + ("number" not in columns) and not is_tag:
                return line, delimiter, columns
    return None


def holds_results(source: InputFile) -> bool:
    """A sheet of boards has hands, and neither pairs nor scores."""
    found = _header(enumerate(source.head_text.split("\n"), 1))
    if not found:
        return False
    if any(column.endswith(("_ns", "_ew")) for column in found[2]):
        return True
    return "deal" not in found[2] and not re.search(r"(\.[\dTJQKA-]*){3}", source.head_text)


def gather(file: ResultsFile) -> None:
    source, lines = file.source, file.source.lines()
    file.is_typed = True
    if not (found := _header(lines)):
        raise FiftyTwoError(f"{source.name} has no header such as: board, ns, ew, contract, score")
    above, delimiter, columns = found
    _check_columns(source, above, columns)
    rows: list[tuple[int, Row]] = []
    for line, cells in read_rows(source, (text for _, text in lines), delimiter, above + 1):
        source.since_board = 0
        row = {name: _tidy(cell) for name, cell in zip(columns, cells, strict=False) if name}
        if any(map(str.strip, cells[len(columns) :])):
            file.refuse(line, f"the row has {len(cells)} cells, but the header has {len(columns)}")
        elif any(row.values()) and _column(row.get("number", "")) != "number":
            rows.append((line, {name: cell for name, cell in row.items() if cell}))
    results = {row.get("result", "") for _, row in rows}
    # A column that counts from the contract, and never shows that it counts tricks too.
    is_relative = any(re.match("[=+−–-]", each) for each in results) and not any(
        each.isdecimal() and int(each[:9]) > 7 for each in results
    )
    for line, row in rows:
        try:
            _add(file, line, row, is_relative)
        except BadBoardError:
            raise
        except FiftyTwoError as error:
            file.refuse(line, error)


def _tidy(cell: str) -> str:
    return " ".join(one_line(unguarded(cell)).split())


def _check_columns(source: InputFile, line: int, columns: list[str]) -> None:
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        name = twice[0].replace("pairid_", "").replace("number", "board")
        raise source.bad(line, f"there are two columns for {quoted(name)}")
    if "number" not in columns:
        raise source.bad(line, "there is no column for the board's number: head one 'board'")
    if not {"contract", "score_ns", "score_ew"}.intersection(columns):
        raise source.bad(line, "there is no column headed 'contract' or 'score'")


def _add(file: ResultsFile, at: int, row: Row, is_relative: bool) -> None:
    if "number" not in row:
        raise NotationError("the row has no board number")
    number = read_number(row["number"], "a board's number")
    vulnerability = Vulnerability.parse(row["vulnerable"]) if "vulnerable" in row else None
    board = _board(number, row, vulnerability)
    file.note({name.title(): row.get(name, "") for name in ("event", "date", "scoring")})
    for side, seats in (("ns", _SEATS[::2]), ("ew", _SEATS[1::2])):
        players = [name for seat in seats if not _HAND.fullmatch(name := row.get(seat, "..."))]
        row[f"names_{side}"] = ";".join(players) or row.get(f"names_{side}", "").replace(" & ", ";")
        if pair := row.get(f"pairid_{side}"):
            row[f"pairid_{side}"] = re.sub(r"^([0-9]+)[.,]0+$", r"\1", pair)
    outcome = [row[name] for name in ("contract", "score_ns", "score_ew") if name in row]
    if outcome and all(map(_NOT_PLAYED.fullmatch, outcome)):
        return
    row = {name: cell for name, cell in row.items() if cell.strip("-–?")}
    if "result" in row and (decimal(row["result"]) or 0) ** 2 >= 400 and "score_ns" not in row:
        row["score_ns"] = row.pop("result")
    if "tricks" in row:
        row["result"] = row["tricks"]
    elif (
        is_relative and row.get("result", "").isdecimal() and row.get("contract", "")[:1].isdigit()
    ):
        row["result"] = _bare_result(row, vulnerability or Vulnerability.of_board(number))
    if line := file.add(at, number, row):
        line.board, line.vulnerability = board, vulnerability
        line.section, line.table = row.get("section", ""), row.get("table", "")
        line.room = row.get("room", "").title()
        if "team_ns" in row and "team_ew" in row:
            line.teams = row["team_ns"], row["team_ew"]
        elif "home" in row and "visitors" in row:
            line.home_and_visitors = row["home"], row["visitors"]


def _board(number: int, row: Row, vulnerability: Vulnerability | None) -> Board | None:
    hands = ["".join(row.get(seat, "").split()) for seat in _SEATS]
    if "deal" not in row and not all(map(_HAND.fullmatch, hands)):
        return None
    deal = read_deal(row["deal"]) if "deal" in row else read_hands(hands)
    dealer = Seat.parse(row["dealer"]) if "dealer" in row else Seat.dealer_of_board(number)
    return Board(number, deal, dealer, vulnerability or Vulnerability.of_board(number))


def _bare_result(row: Row, vulnerability: Vulnerability) -> str:
    """Among results such as -1, a 2 may be a +2 that a spreadsheet has tidied, or "made 2"."""
    declarer = Seat.parse(row["declarer"]) if "declarer" in row else None
    scores = {abs(decimal(row.get(f"score_{side}", "")) or 0) for side in ("ns", "ew")} - {0}
    if declarer is None and scores:
        return ""
    contract, given = Contract.parse(split_result(row["contract"])[0], declarer), row["result"]
    readings = {read_result(given, None), 6 + contract.level + int(given)}
    readings |= {6 + int(given)} if int(given) >= contract.level else set()
    readings = {tricks for tricks in readings if tricks <= 13}
    if scores:
        readings = {n for n in readings if abs(score(contract, n, vulnerability)) in scores}
    elif not int(given):
        return "="
    if len(readings) > 1:
        raise NotationError(
            f"the result {quoted(given)} could mean {' or '.join(map(str, sorted(readings)))} "
            f"tricks: write +{given}, give the score, or head the column 'tricks'"
        )
    return str(readings.pop()) if readings else given
