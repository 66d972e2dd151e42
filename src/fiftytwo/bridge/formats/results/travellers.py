"""Putting the lines of all the files on their boards, each with a score."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.results.gathering import Line, ResultsFile
from fiftytwo.bridge.scoring import score_for_north_south
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.errors import FiftyTwoError

_BEST_SCORE = 7600  # thirteen down, redoubled and vulnerable


@dataclass
class Sheet:
    """A traveller that is being filled in."""

    number: int
    vulnerability: Vulnerability
    board: Board | None
    lines: list[Line] = field(default_factory=list)


def sheets_of(files: Sequence[ResultsFile]) -> list[Sheet]:
    """Boards with the same number and other cards, as in two sessions, are scored apart."""
    dealt: defaultdict[tuple[object, int], dict[object, Board]] = defaultdict(dict)
    for file in files:
        for each in [*file.boards, *(line.board for line in file.lines if line.board)]:
            for owner in (file, None):
                dealt[owner, each.number].setdefault(each.deal, each)
    sheets: dict[object, Sheet] = {}
    for line in (line for file in files for line in file.lines):
        known = dealt[line.file, line.number] or dealt[None, line.number]
        if not line.board and len(known) > 1:
            raise FiftyTwoError(
                f"{line.file.source.name} has results for board {line.number}, "
                f"and the files have {len(known)} different deals with that number"
            )
        board = line.board or next(iter(known.values()), None)
        usual = board.vulnerability if board else Vulnerability.of_board(line.number)
        if (key := (line.number, board and board.deal)) not in sheets:
            sides = line.vulnerability or usual
            cards = board and Board(line.number, board.deal, board.dealer, sides)
            sheets[key] = Sheet(line.number, sides, cards)
        sheets[key].lines.append(line)
    for sheet in sheets.values():
        lines = _without_repeats(_with_records(sheet.lines))
        sheet.lines = [line for line in lines if _scored(line, sheet.vulnerability)]
    filled = [sheet for sheet in sheets.values() if sheet.lines]
    numbers = {sheet.number for sheet in filled}
    return sorted(filled, key=lambda sheet: sheet.number) if len(numbers) == len(filled) else filled


def _with_records(lines: list[Line]) -> list[Line]:
    """Where a board has a traveller, a table's own record only adds its auction and play."""
    listed = [line for line in lines if not line.of_table]
    alike = defaultdict(list)
    for line in listed:
        result = line.result
        for name in {"", *result.ns_names, *result.ew_names}:
            alike[result.contract, result.tricks, name].append(line)
    for line in lines:
        result = line.result
        if listed and line.of_table and line.record and (line.record.auction or line.record.play):
            names = (*result.ns_names, *result.ew_names, "")
            fits = (alike[result.contract, result.tricks, name] for name in names)
            if only := next((found[0] for found in fits if len(found) == 1), None):
                only.record = only.record or line.record
            else:
                line.warn("a table's record fits no one line of the traveller", "it is left out")
    return listed or lines


def _without_repeats(lines: list[Line]) -> list[Line]:
    """The same table's record may be in two files, or twice in one."""
    first: dict[object, Line] = {}
    kept = []
    for line in lines:
        record = line.record
        if line.of_table and record and (line.table or line.room or record.play[12:]):
            key = line.table, line.room, line.home_and_visitors, line.result, record.play
            if first.setdefault((*key, record.auction), line) is not line:
                line.warn("a table's record is given again", "it counts once")
                continue
        kept.append(line)
    return kept


def _scored(line: Line, vulnerability: Vulnerability) -> bool:
    """Whether the line has a result, which is then given its score."""
    result, is_typed = line.result, line.file.is_typed
    contract, tricks, given = result.contract, result.tricks, result.score
    if result.awarded:
        return True
    if line.vulnerability not in (None, vulnerability):
        cause = f"the vulnerability is {line.vulnerability}, but {vulnerability} at another table"
        if is_typed:
            line.refuse(cause)
            return False
        line.warn(cause, "the table's own stands")
    due = 0 if result.passed_out else None
    if contract and tricks is not None:
        due = score_for_north_south(contract, tricks, line.vulnerability or vulnerability)
    if given is None and due is None:
        if is_typed:
            lack = "neither tricks nor a score" if contract else "no contract and no score"
            line.refuse(f"the row has {lack}; write NP for a board that was not played")
        else:
            line.warn("there is no result", "a table counts as not having played")
        return False
    if given is None:
        line.result = replace(result, score=due)
    elif abs(given) > _BEST_SCORE or (given % 10 and is_typed and not line.is_ruling):
        line.refuse(f"{given} is not a score at bridge")
        return False
    elif due not in (None, given) and not line.is_ruling:
        what = f"{contract} with {tricks} tricks" if contract else "a pass"
        cause = f"{what} scores {due} for North-South, not {given}"
        if is_typed:
            line.refuse(f"{cause}; write ^{given} if the director ruled so")
            return False
        line.warn(cause, "the file's score stands")
    return True
