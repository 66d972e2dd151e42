"""Reading a session from its files."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence

from fiftytwo.arguments import checked
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.catalogue import READERS, detect
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.input_file import BadBoardError, InputFile
from fiftytwo.bridge.formats.reading import open_input
from fiftytwo.bridge.formats.results import boards, csv, usebio
from fiftytwo.bridge.formats.results.gathering import ResultsFile, decimal
from fiftytwo.bridge.formats.results.pairs import name_pairs
from fiftytwo.bridge.formats.results.session import Scoring, Session, Traveller, TravellerLine
from fiftytwo.bridge.formats.results.teams import seat_teams, seat_two_tables
from fiftytwo.bridge.formats.results.travellers import Sheet, sheets_of
from fiftytwo.errors import FiftyTwoError, Warn, quoted
from fiftytwo.files import File

_MOST_BYTES = 1 << 28  # a session is held whole


@checked
def read_results(
    *files: File,
    on_bad: Callable[[BadBoardError], None] | None = None,
    warn: Warn = warnings.warn,
) -> Session:
    """The session that these files record: PBN, LIN, USEBIO, a CSV of results, or any of boards.

    One file may have the results and another the hands. A bad row raises `BadBoardError`, which
    has its line, unless `on_bad` is there to be told, and then the row is left out.
    """
    if not files:
        raise FiftyTwoError("name a file of results")
    read = [_gathered(file, on_bad, warn) for file in files]
    sheets = sheets_of(read)
    facts = {name: value for file in reversed(read) for name, value in file.facts.items()}
    has_teams = seat_teams(sheets)
    scoring = _scoring(facts, sheets, has_teams, warn)
    pairs = name_pairs(sheets, percentages=scoring is Scoring.MATCHPOINTS)
    if not has_teams:
        seat_two_tables(sheets)
    for file in read:
        file.source.finish()
    if not any(sheet.lines for sheet in sheets):
        names = " and ".join(file.source.name for file in read)
        raise FiftyTwoError(f"there are no results in {names}: no score, or contract with tricks")
    ways = {pair.direction for pair in pairs.values()}
    has_two_fields = ways == {"NS", "EW"} and len(pairs) > 2 and not has_teams
    carried = {
        facts.get(f"{side}Team", ""): decimal(facts.get(f"{side}CarryOver", ""))
        for side in ("Home", "Visit")
    }
    return Session(
        event=one_line(facts.get("Event", "")),
        club=one_line(facts.get("Site", "")),
        date=re.sub(r"^(\d{4})\.(\d\d)\.(\d\d)$|.*\?.*", _iso, one_line(facts.get("Date", ""))),
        scoring=scoring,
        winners=2 if has_two_fields and facts.get("Winners") != "1" else 1,
        pairs=pairs,
        travellers=tuple(_traveller(sheet) for sheet in sheets if sheet.lines),
        carry_over={team: points for team, points in carried.items() if points},
    )


def _iso(date: re.Match[str]) -> str:
    return "-".join(filter(None, date.groups()))


def _traveller(sheet: Sheet) -> Traveller:
    lines = (
        TravellerLine(result=line.result, record=line.record, teams=line.teams)
        for line in sheet.lines
    )
    return Traveller(
        number=sheet.number,
        vulnerability=sheet.vulnerability,
        board=sheet.board,
        lines=tuple(lines),
    )


def _gathered(
    given: File, on_bad: Callable[[BadBoardError], None] | None, warn: Warn
) -> ResultsFile:
    name, opened = open_input(given)
    with opened as stream:
        data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise FiftyTwoError(f"{name} is over the limit of {_MOST_BYTES:,} bytes for results")
    source = InputFile(name, io.BytesIO(data), warn)
    file = ResultsFile(source, on_bad)
    if csv.holds_results(source):
        csv.gather(file)
    elif (format := detect(source)) is Format.PBN:
        boards.gather_pbn(file)
    elif format is Format.USEBIO:
        usebio.gather(file)
    else:
        boards.gather_boards(file, READERS[format]()(source))
        if format is Format.LIN:
            boards.gather_listed(file, InputFile(name, io.BytesIO(data), lambda _: None))
        elif format is Format.CSV and not file.boards:
            raise FiftyTwoError(f"{name} has no header such as: board, ns, ew, contract, score")
    return file


def _scoring(
    facts: Mapping[str, str], sheets: Sequence[Sheet], has_teams: bool, warn: Warn
) -> Scoring:
    said, columns = facts.get("Scoring", "").lower(), facts.get("Columns", "").lower()
    if all(sum(line.result.tables for line in sheet.lines) < 2 for sheet in sheets):
        return Scoring.PAR if all(sheet.board for sheet in sheets) else Scoring.MATCHPOINTS
    if re.match("mp|match|bam", said):
        return Scoring.MATCHPOINTS
    if "cross" in said or "ximp" in said:
        return Scoring.CROSS_IMPS
    if "butler" in said + columns:
        return Scoring.BUTLER
    if has_teams:
        return Scoring.TEAMS
    if "imp" in said + columns:
        are_two = all(len(sheet.lines) <= 2 for sheet in sheets)
        is_match = are_two and all(line.of_table for sheet in sheets for line in sheet.lines)
        return Scoring.TEAMS if is_match else Scoring.CROSS_IMPS
    if said:
        warn(f"the scoring {quoted(facts['Scoring'])} is unknown, so the usual is matchpoints")
    return Scoring.MATCHPOINTS
