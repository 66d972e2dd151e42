"""What each reader of results fills in: lines of travellers as one file has them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.input_file import BadBoardError, InputFile
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.bridge.traveller import TableResult, read_line

SIDES = ("NS", "EW")


@dataclass(eq=False)
class Line:
    """One table's result, before it is known who its pairs are across the session."""

    file: "ResultsFile"
    line: int | None
    number: int
    result: TableResult
    board: Board | None = None  # the cards
    vulnerability: Vulnerability | None = None
    record: Board | None = None
    of_table: bool = False  # a table's own record, and not a line of a traveller
    is_ruling: bool = False  # whose score need not be that of its contract
    section: str = ""
    table: str = ""
    room: str = ""
    home_and_visitors: tuple[str, str] | None = None
    teams: tuple[str, str] | None = None
    published: float | None = None  # North-South's IMPs

    def refuse(self, cause: str) -> None:
        self.file.refuse(self.line, f"board {self.number}: {cause}")

    def warn(self, cause: str, outcome: str) -> None:
        self.file.source.warn(self.line, f"board {self.number}: {cause}; {outcome}", kind=outcome)


@dataclass
class Entrant:
    """What a file's own list of pairs says of one."""

    names: tuple[str, ...] = ()
    direction: str = ""
    percentage: float | None = None
    imps: float | None = None


@dataclass(eq=False)
class ResultsFile:
    """`facts` are under PBN's names. `entrants` go by section, number and direction."""

    source: InputFile
    on_bad: Callable[[BadBoardError], None] | None
    is_typed: bool = False  # by a person, so that what does not add up is a slip
    facts: dict[str, str] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    entrants: dict[tuple[str, str, str], Entrant] = field(default_factory=dict)

    def refuse(self, line: int | None, cause: object) -> None:
        error = cause if isinstance(cause, BadBoardError) else self.source.bad(line, cause)
        if not self.on_bad:
            raise error
        self.on_bad(error)

    def note(self, facts: Mapping[str, str]) -> None:
        """The first value of each fact stands."""
        self.facts = {name: value for name, value in facts.items() if value} | self.facts

    def add(self, line: int | None, number: int, cells: Mapping[str, str]) -> Line | None:
        """The line that these cells of a `ScoreTable` make, unless they are bad."""
        flaws: dict[str, str] = {}
        made = Line(self, line, number, read_line(cells, flaws.setdefault))
        result, contract = made.result, cells.get("contract", "")
        made.is_ruling = any(cell[:1] == "^" for cell in cells.values())
        is_scored = result.score is not None or bool(result.awarded)
        if not is_scored and result.tricks is None and (award := _award_in_points(cells)):
            made.result, is_scored = replace(result, awarded=award), True
        # Scorers put words where a contract should be, and often do not record its declarer.
        is_vague = (not self.is_typed and not contract[:1].isdigit()) or (
            "has no declarer" in flaws.get("contract", "") and "declarer" not in flaws
        )
        for column, cause in flaws.items():
            if column == "lead":
                made.warn(cause, "the lead is left out")
            elif is_scored and is_vague and not column.startswith(("score", "sides")):
                if column == "contract":
                    made.warn(cause, "only the score is used")
            elif column == "sides" and not self.is_typed:
                made.warn(cause, "North-South's score is used for both")
            else:
                made.refuse(cause)
                return None
        self.lines.append(made)
        return made


def decimal(text: str) -> float | None:
    """A published figure, which is only ever compared with ours, so a bad one is just unknown."""
    plain = text.strip().strip("^%").replace(",", ".").replace("−", "-")
    return float(plain) if re.fullmatch(r"[+-]?[0-9]{0,9}\.?[0-9]{1,20}", plain) else None


def _award_in_points(cells: Mapping[str, str]) -> tuple[float, float] | None:
    """An average that shows only in the IMPs that it earned."""
    ns, ew = (decimal(cells.get(f"imp_{side}", "")) for side in ("ns", "ew"))
    if ns is None or ew is None or not (ns or ew):
        return None
    return 50.0 + 10 * ((ns > 0) - (ns < 0)), 50.0 + 10 * ((ew > 0) - (ew < 0))
