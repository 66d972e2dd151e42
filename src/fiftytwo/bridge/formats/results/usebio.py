"""Results in USEBIO: pairs or teams, in sections and matches or not, with or without hands."""

import io
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import read_number
from fiftytwo.bridge.formats.input_file import InputFile
from fiftytwo.bridge.formats.lin import reader as lin
from fiftytwo.bridge.formats.records.usebio import event_tags, read_board
from fiftytwo.bridge.formats.records.xml import XmlReader, text_of
from fiftytwo.bridge.formats.results.gathering import SIDES, Entrant, Line, ResultsFile, decimal
from fiftytwo.errors import FiftyTwoError

_CELLS = {"contract": "CONTRACT", "declarer": "PLAYED_BY", "lead": "LEAD", "result": "TRICKS"}
_CELLS |= {"score_ns": "SCORE"}


def gather(file: ResultsFile) -> None:
    root = XmlReader(file.source).root()
    file.note({tag.name: tag.value for tag in event_tags(root)})
    event = next(root.iter("EVENT"), root)
    if event.get("EVENT_TYPE", "").upper() == "INDIVIDUAL":
        raise FiftyTwoError(
            f"{file.source.name} is an individual event, which has no pairs to rank"
        )
    _Event(file, root).walk(root, "", {})


def _line_of(element: Element) -> int:
    return int(element.attrib["line"])


def _players(element: Element) -> tuple[str, ...]:
    names = (text_of(player, "PLAYER_NAME") for player in element.findall("PLAYER"))
    return tuple(filter(None, names))


class _Event:
    def __init__(self, file: ResultsFile, root: Element) -> None:
        self._file = file
        self._teams = {
            number: team.get("TEAM_NAME") or text_of(team, "TEAM_NAME") or number
            for team in root.iter("TEAM")
            if (number := team.get("TEAM_ID") or text_of(team, "TEAM_ID", "TEAM_NUMBER"))
        }
        if len(set(self._teams.values())) < len(self._teams):
            self._teams = {number: f"{number} {name}" for number, name in self._teams.items()}

    def walk(self, element: Element, section: str, hands: dict[int, Board]) -> None:
        """The hands of a session or a section serve all that is within it."""
        if element.tag == "SECTION":
            section = element.get("SECTION_ID") or text_of(element, "SECTION_ID")
        if own := list(self._hands(element)):
            hands = {board.number: board for board in own}
            self._file.boards += own
        for child in element:
            if child.tag == "PAIR":
                self._pair(child, section)
            elif child.tag == "BOARD":
                self._board(child, element, section, hands)
            elif child.tag != "HANDSET":
                self.walk(child, section, hands)

    def _hands(self, holder: Element) -> Iterator[Board]:
        source = self._file.source
        for board in holder.iterfind("HANDSET/BOARD"):
            if any(suit.tag != "DIRECTION" and suit.text for suit in board.iterfind("HAND/*")):
                found = source.attempt(_line_of(board), read_board, source, board, [])
                if isinstance(found, Board):
                    yield found
                else:
                    self._file.refuse(None, found)

    def _pair(self, pair: Element, section: str) -> None:
        way = text_of(pair, "DIRECTION").upper()
        way = way if way in SIDES else ""
        self._file.entrants[section, text_of(pair, "PAIR_NUMBER"), way] = Entrant(
            _players(pair),
            way,
            decimal(text_of(pair, "PERCENTAGE")),
            decimal(text_of(pair, "TOTAL_SCORE")),
        )

    def _board(self, board: Element, match: Element, section: str, hands: dict[int, Board]) -> None:
        try:
            number = read_number(text_of(board, "BOARD_NUMBER"), "a board's number")
        except FiftyTwoError as error:
            self._file.refuse(_line_of(board), error)
            return
        for place, element in enumerate(board.findall("TRAVELLER_LINE")):
            cells = {column: text_of(element, name) for column, name in _CELLS.items()}
            for side in SIDES:
                name = f"{side}_PAIR_NUMBER"  # which a Swiss match gives once, for all its boards
                cells[f"pairid_{side.lower()}"] = text_of(element, name) or text_of(match, name)
            given = {column: cell for column, cell in cells.items() if cell}
            if line := self._file.add(_line_of(element), number, given):
                line.section, line.board = section, hands.get(number)
                self._seat_teams(line, match, text_of(element, "DIRECTION").upper(), place)
                self._record(line, text_of(element, "LIN_DATA"))

    def _seat_teams(self, line: Line, match: Element, direction: str, place: int) -> None:
        """`direction` is that of the match's first team, whose line comes first if none is said."""
        ours, theirs = text_of(match, "TEAM"), text_of(match, "OPPOSING_TEAM")
        if not (ours and theirs):
            ours, theirs, direction = line.result.ns, line.result.ew, "NS"
            if not (ours in self._teams and theirs in self._teams):
                return
        if direction == "EW" or (not direction and place):
            ours, theirs = theirs, ours
        line.teams = self._teams.get(ours, ours), self._teams.get(theirs, theirs)
        if not (line.result.ns or line.result.ew):
            line.result = replace(line.result, ns=ours, ew=theirs)

    def _record(self, line: Line, text: str) -> None:
        """The auction and play, which an online game adds to a line."""
        if not text:
            return
        source = InputFile("its LIN", io.BytesIO(text.encode()), lambda _: None)
        found = next(lin.read(source), None)
        if not isinstance(found, Board):
            line.warn("its LIN cannot be read", "the play is left out")
        elif line.board and line.board.deal != found.deal:
            line.warn("its LIN has other cards", "the play is left out")
        else:
            line.record, line.board = found, line.board or replace(found, number=line.number)
