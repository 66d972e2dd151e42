"""Results in files of boards: a traveller with each board, or a record of each table."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import read_number
from fiftytwo.bridge.formats.input_file import BadBoardError, InputFile
from fiftytwo.bridge.formats.lin.match import Match
from fiftytwo.bridge.formats.lin.pairs import pairs
from fiftytwo.bridge.formats.pbn.reader import read_records
from fiftytwo.bridge.formats.pbn.records import Entry
from fiftytwo.bridge.formats.results.gathering import SIDES, Entrant, Line, ResultsFile, decimal
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.bridge.tags import UNKNOWN, Tag, cells_of, row_starts
from fiftytwo.bridge.traveller import TAG as TRAVELLER, read_names
from fiftytwo.errors import FiftyTwoError

_FACTS = ("Event", "Site", "Date", "Scoring", "Winners", "Competition")
_FACTS_OF_A_MATCH = ("HomeTeam", "VisitTeam", "HomeCarryOver", "VisitCarryOver")
_SEATS = {"NS": ("North", "South"), "EW": ("East", "West")}
_BY_SIDE = re.compile(r"(?:(NS|EW)\s*)?(\S+)(?:\s+(?:NS|EW)\s*\S+)?")


def gather_pbn(file: ResultsFile) -> None:
    """Results need no cards, so a record without a deal is read too."""
    records = _Records(file)
    for record, found in read_records(file.source, check_travellers=False):
        file.source.since_board = 0
        entries = {entry.name: entry for entry in record.entries}
        if isinstance(found, Board):
            records.add(found.number, found.vulnerability, found, entries)
        elif not found.cause.endswith("the record has no deal"):
            file.refuse(None, found)
        else:
            values = _values(entries)
            try:
                number = read_number(values.get("Board", ""), "a board's number")
                said = values.get("Vulnerable")
                records.add(number, Vulnerability.parse(said) if said else None, None, entries)
            except BadBoardError:
                raise
            except FiftyTwoError as error:
                file.refuse(found.line, error)
    records.finish()


def gather_boards(file: ResultsFile, boards: Iterable[Board | BadBoardError]) -> None:
    records = _Records(file)
    for found in boards:
        file.source.since_board = 0
        if isinstance(found, Board):
            entries = {
                tag.name: Entry(tag.name, tag.value, 0, [*tag.rows], []) for tag in found.tags
            }
            records.add(found.number, found.vulnerability, found, entries)
        else:
            file.refuse(None, found)
    records.finish()


def gather_listed(file: ResultsFile, again: InputFile) -> None:
    """A LIN match's header also lists the results of tables that were not broadcast."""
    shown = {(line.number, line.room): line for line in file.lines}
    in_room = {line.room: line.result for line in file.lines}
    match = Match()
    for pair in pairs(again, again.chunks()):
        again.since_board = 0
        if pair.key == "vg":
            match = Match.parse(pair.value)
        elif pair.key == "rs" and (home := match.tags.get("HomeTeam")):
            match.results = pair.value.split(",")
            file.note(match.tags)
            for place in range(len(match.results)):
                number, room = match.first_board + place // 2, ("Open", "Closed")[place % 2]
                contract, result = match.listed(number, room == "Closed")
                if (number, room) in shown or not result:
                    continue
                cells = {"contract": f"{contract} {result}" if contract else result}
                if line := file.add(pair.line, number, cells):
                    if seated := in_room.get(room):
                        names = seated.ns_names, seated.ew_names
                        line.result = replace(line.result, ns_names=names[0], ew_names=names[1])
                    line.of_table, line.room = True, room
                    line.home_and_visitors = home, match.tags.get("VisitTeam", "")


def _values(entries: Mapping[str, Entry]) -> dict[str, str]:
    given = {name: entry.value.strip() for name, entry in entries.items()}
    return {name: value for name, value in given.items() if value not in UNKNOWN}


def _for_north_south(text: str, usual_side: str) -> str:
    """A figure such as `NS 120`, `EW 50` or `-100`, as North-South's."""
    if not (found := _BY_SIDE.fullmatch(text.upper())):
        return text
    figure = found[2]
    if (found[1] or usual_side) == "NS" or (value := decimal(figure)) is None:
        return figure
    return "^" * figure.startswith("^") + f"{-value:g}"


class _Records:
    def __init__(self, file: ResultsFile) -> None:
        self._file = file
        self._travellers: set[object] = set()
        self._bare_passes: set[Line] = set()
        self._has_full_records = False

    def add(
        self,
        number: int,
        vulnerability: Vulnerability | None,
        board: Board | None,
        entries: Mapping[str, Entry],
    ) -> None:
        file, values = self._file, _values(entries)
        file.note({name: values.get(name, "") for name in _FACTS + _FACTS_OF_A_MATCH})
        file.boards += filter(None, [board])
        if totals := entries.get("TotalScoreTable"):
            self._totals(Tag(totals.name, totals.value, tuple(totals.rows)))
        lines = self._traveller(number, board, entries[TRAVELLER]) if TRAVELLER in entries else []
        for line in filter(None, [*lines, self._table(number, board, entries, values)]):
            line.board, line.vulnerability = board, vulnerability
            line.section = values.get("Section", "")

    def finish(self) -> None:
        """RealBridge writes a board that was never played as a pass with no auction or score."""
        if self._has_full_records:
            lines = self._file.lines
            for line in (line for line in lines if line in self._bare_passes):
                line.warn(
                    "a pass has no auction and no score", "a table counts as not having played"
                )
            lines[:] = [line for line in lines if line not in self._bare_passes]

    def _traveller(self, number: int, board: Board | None, entry: Entry) -> list[Line | None]:
        tag = Tag(entry.name, entry.value, tuple(entry.rows))
        # Each table's record may repeat the whole traveller.
        if (key := (number, board and board.deal, tag)) in self._travellers:
            return []
        self._travellers.add(key)
        rows, heading = cells_of(tag), tag.value.lower()
        hint = "Butler" if "butler" in heading else "IMP" if "imp_" in heading else ""
        self._file.note({"Columns": hint})
        top = max((sum(_matchpoints(cells)) for cells in rows if "contract" in cells), default=0)
        lines = []
        for cells, place in zip(rows, row_starts(tag), strict=True):
            # An average may show only in the matchpoints that it earned.
            if any(earned := _matchpoints(cells)) and "percentage_ns" not in cells and top > 0:
                for side, points in zip(("ns", "ew"), earned, strict=True):
                    cells[f"percentage_{side}"] = f"{100 * points / top:.2f}"
            line = entry.row_lines[place] if entry.row_lines else None
            lines.append(self._file.add(line, number, cells))
        return lines

    def _totals(self, tag: Tag) -> None:
        for cells in cells_of(tag):
            way = re.sub("[^NSEW]", "", cells.get("direction", "").upper())
            way = way if way in SIDES else ""
            total = (cells.get(name) for name in ("totalimp", "totalscoreimp", "totalscore"))
            self._file.entrants["", cells.get("pairid", ""), way] = Entrant(
                read_names(cells.get("names", "")),
                way,
                decimal(cells.get("totalpercentage") or cells.get("meanpercentage", "")),
                decimal(next(filter(None, total), "")),
            )

    def _table(
        self,
        number: int,
        board: Board | None,
        entries: Mapping[str, Entry],
        values: Mapping[str, str],
    ) -> Line | None:
        cells = {name.lower(): values.get(name, "") for name in ("Contract", "Declarer", "Result")}
        if board and board.contract:
            cells |= {"contract": str(board.contract), "declarer": ""}
            if board.result is not None:
                cells["result"] = "^" * cells["result"].startswith("^") + str(board.result)
            elif "Play" in entries and "+" in "".join(entries["Play"].rows):
                cells["result"] = ""  # the tricks so far
        elif board and board.passed_out:
            cells["contract"] = "Pass"
        if not cells["contract"] and "Score" not in values:
            return None
        declarer = board.contract.declarer.letter if board and board.contract else cells["declarer"]
        side = "EW" if declarer[:1].upper() in ("E", "W") else "NS"
        cells["score_ns"] = _for_north_south(values.get("Score", ""), side)
        cells["lead"] = str(board.play[0]) if board and board.play else ""
        for way in SIDES:
            cells[f"pairid_{way.lower()}"] = values.get(f"Pair{way}", "")
        at = next((entries[name].line for name in ("Result", "Contract") if name in entries), 0)
        if not (line := self._file.add(at or None, number, {k: v for k, v in cells.items() if v})):
            return None
        ns, ew = ([values[seat] for seat in _SEATS[way] if seat in values] for way in SIDES)
        line.result = replace(line.result, ns_names=tuple(ns), ew_names=tuple(ew))
        line.record, line.of_table = board, True
        line.table, line.room = values.get("Table", ""), values.get("Room", "").title()
        if "HomeTeam" in values or "VisitTeam" in values:
            line.home_and_visitors = values.get("HomeTeam", ""), values.get("VisitTeam", "")
        line.published = decimal(_for_north_south(values.get("ScoreIMP", ""), "NS"))
        has_auction = bool(board and board.auction)
        self._has_full_records |= has_auction and "Score" in values and "ScoreIMP" in values
        if line.result.passed_out and not (has_auction or "Score" in values or line.published):
            self._bare_passes.add(line)
        return line


def _matchpoints(cells: Mapping[str, str]) -> list[float]:
    return [decimal(cells.get(f"mp_{side}", "")) or 0 for side in ("ns", "ew")]
