"""A team match's header: `vg` names the teams, and `rs` lists each room's results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat

# The fields of `vg` as tags. The two with no name are the first and last boards.
_FIELDS = (
    "Event",
    "Stage",
    "Scoring",
    "",
    "",
    "HomeTeam",
    "HomeCarryOver",
    "VisitTeam",
    "VisitCarryOver",
)
_SCORING = {"I": "IMP", "P": "MP", "B": "BAM"}
_RESULT = re.compile(r"([1-7][NSHDC])T?([NESW])(X{0,2})(=|[+-][0-9]{1,2})?")
_MOST_BOARDS = 128  # under one header, all of which a writer must hold back


@dataclass
class Match:
    """What carries over from one board to the next."""

    tags: dict[str, str] = field(default_factory=dict)
    first_board: int = 1
    names: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, header: str) -> "Match":
        fields = header.split(",")
        while fields[len(_FIELDS) :] and len(fields[2]) > 1:  # a comma in the event's name
            fields[:2] = [",".join(fields[:2])]
        first = "".join(fields[3:4])
        tags = dict(zip(_FIELDS, fields, strict=False))
        # Lessons have a header too, in which the rest is filler.
        has_teams = tags.get("HomeTeam") or tags.get("VisitTeam")
        tags["Scoring"] = _SCORING.get(tags.get("Scoring", ""), "") if has_teams else ""
        return cls(
            {name: text for name, text in tags.items() if name and (text != "0" or "Team" in name)},
            int(first) if re.fullmatch("[0-9]{1,9}", first) else 1,
        )

    def listed(self, number: int, closed: bool) -> tuple[Contract | None, str]:
        """The contract and result of a board and room. Passed out, the result is `Pass`."""
        place = 2 * (number - self.first_board) + closed
        text = self.results[place].strip().upper() if 0 <= place < len(self.results) else ""
        if found := _RESULT.fullmatch(text):
            return Contract.parse(found[1] + found[3], Seat.parse(found[2])), found[4] or ""
        return None, "Pass" * (text in ("P", "PASS"))


def is_closed(board: Board) -> bool:
    return board.tag("Room").lower() == "closed"


def has_teams(board: Board) -> bool:
    return bool(board.tags and (board.tag("HomeTeam") or board.tag("VisitTeam")))


def belongs(board: Board, match: Sequence[Board]) -> bool:
    """Whether one header can speak for this board too."""
    return (
        abs(board.number - match[0].number) < _MOST_BOARDS
        and all(board.tag(name) == match[0].tag(name) for name in _FIELDS)
        and (board.number, is_closed(board)) not in {(b.number, is_closed(b)) for b in match}
    )


def header_of(match: Sequence[Board]) -> list[tuple[str, str]]:
    first, last = min(board.number for board in match), max(board.number for board in match)
    event, stage, scoring, _, _, home, ours, away, theirs = (
        match[0].tag(name).replace(",", ";") for name in _FIELDS
    )
    letter = next((key for key, name in _SCORING.items() if scoring.upper().startswith(name)), "I")
    results = [""] * 2 * (last - first + 1)
    for board in match:
        results[2 * (board.number - first) + is_closed(board)] = _result(board)
    return [
        ("vg", f"{event},{stage},{letter},{first},{last},{home},{ours or 0},{away},{theirs or 0}"),
        ("rs", ",".join(results)),
    ]


def _result(board: Board) -> str:
    if not (contract := board.contract):
        return "PASS" * board.passed_out
    over = "" if board.result is None else f"{board.result - 6 - contract.level:+}"
    doubles = "x" * contract.name.count("X")
    return f"{contract.name[:2]}{contract.declarer.letter}{doubles}{over.replace('+0', '=')}"
