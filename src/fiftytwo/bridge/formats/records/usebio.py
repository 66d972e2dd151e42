"""USEBIO, the XML in which clubs publish a session: its hands, and a traveller for each board."""

import re
from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import read_hands, read_number
from fiftytwo.bridge.formats.input_file import BadBoardError, BoardsRead, InputFile
from fiftytwo.bridge.formats.records.xml import XmlReader, text_of
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag, table_tag
from fiftytwo.bridge.traveller import read_traveller, traveller_tag
from fiftytwo.cards import Suit
from fiftytwo.errors import FiftyTwoError

_SCORING = {"MP_PAIRS": "MP", "MATCH_POINTS": "MP", "BUTLER_PAIRS": "Butler", "BUTLER": "Butler"}
_SCORING |= {"CROSS_IMP": "IMP;Cross", "CROSS_IMPS": "IMP;Cross", "IMPS": "IMP"}
_SCORING |= {"AGGREGATE": "Aggregate"}
_POINTS = {"MP": ["MATCH_POINTS"], "IMP": ["BUTLER_POINTS", "CROSS_IMP_POINTS", "IMPS"]}


def read(source: InputFile) -> BoardsRead:
    document = _Document(source)
    for _ in document.pieces():
        ready, document.ready = document.ready, []
        yield from ready


class _Document(XmlReader):
    """Hands follow their results, so those wait until the element that holds both has ended."""

    def __init__(self, source: InputFile) -> None:
        super().__init__(source)
        self.ready: list[Board | BadBoardError] = []
        self._lines: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)  # by board

    def ended(self, element: Element) -> None:
        if element.tag == "BOARD":
            self.source.since_board = 0
            for line in element.findall("TRAVELLER_LINE"):
                self._lines[text_of(element, "BOARD_NUMBER").lstrip("0")].append(self._result(line))
                element.remove(line)
        if element.find("HANDSET") is not None:
            self._finish(element)
        if len(self.open) == 1 and self._lines:
            if element.find(".//HANDSET") is None:
                raise FiftyTwoError(f"{self.source.name} has results, but no hands")
            numbers = ", ".join(list(self._lines)[:20])
            self.source.warn(
                None, f"the results of board {numbers} have no hands, and are left out"
            )

    def _result(self, line: Element) -> dict[str, Any]:
        def side(*names: str) -> str:
            """In a Swiss event the match names the sides, once for all its boards."""
            return next(
                filter(None, (text_of(each, *names) for each in (line, *self.open[-2:-1]))), ""
            )

        score = text_of(line, "SCORE")
        awarded = re.fullmatch(r"A([0-9]{2})([0-9]{2})", score.upper())
        played = text_of(line, "CONTRACT").upper() not in ("", "PASS")
        return {
            "ns": side("NS_PAIR_NUMBER", "TEAM"),
            "ew": side("EW_PAIR_NUMBER", "OPPOSING_TEAM"),
            "contract": text_of(line, "CONTRACT").replace("PASS", "Pass"),
            "declarer": text_of(line, "PLAYED_BY") * played,
            "lead": text_of(line, "LEAD"),
            "tricks": text_of(line, "TRICKS") * played,
            "score": None if awarded else score,
            "awarded": awarded and list(map(int, awarded.groups())),
            "more": {
                f"{column}_{way}": text_of(line, *(f"{way}_{name}" for name in names))
                for column, names in _POINTS.items()
                for way in ("NS", "EW")
            },
        }

    def _finish(self, holder: Element) -> None:
        root = self.open[0]
        pairs = holder.findall(".//PAIR") or root.findall(".//PAIR")
        names: dict[tuple[str, str], list[str]] = {}
        for pair in pairs:
            players = [text_of(player, "PLAYER_NAME") for player in pair.findall("PLAYER")]
            names[text_of(pair, "PAIR_NUMBER"), text_of(pair, "DIRECTION").lower()] = players
        common = event_tags(root)
        totals = [_totals(pairs)] if pairs else []
        for board in holder.iterfind("HANDSET/BOARD"):
            results = self._lines.pop(text_of(board, "BOARD_NUMBER").lstrip("0"), [])
            for result in results:
                for way in ("ns", "ew"):
                    found = names.get((result[way], way)) or names.get((result[way], ""))
                    result[f"{way}_names"] = found or ()
            tags = [*common, *map(traveller_tag, filter(None, [results])), *totals]
            self.ready.append(
                self.source.attempt(int(board.attrib["line"]), read_board, self.source, board, tags)
            )
            totals = []


def read_board(source: InputFile, board: Element, tags: list[Tag]) -> Board:
    number = read_number(text_of(board, "BOARD_NUMBER"), "a board's number")
    salvage = source.salvage(lambda _: int(board.attrib["line"]), lambda: f"board {number}: ")
    hands = {
        Seat.parse(text_of(hand, "DIRECTION")): ".".join(text_of(hand, suit.name) for suit in Suit)
        for hand in board.findall("HAND")
    }
    for tag in (tag for tag in tags if tag.name == "ScoreTable"):
        read_traveller(tag, lambda cause: salvage.flaw("cell of the traveller", cause))
    return salvage.board(
        number,
        read_hands(hands.get(seat, "") for seat in Seat),
        salvage.read("dealer", Seat.parse, text_of(board, "DEALER")),
        salvage.read(
            "vulnerability", Vulnerability.parse, text_of(board, "VULNERABILITY", "VULNERABLE")
        ),
        tags=tuple(tags),
    )


def event_tags(root: Element) -> list[Tag]:
    event = next(root.iter("EVENT"), root)
    date = re.sub(
        r"^(\d\d?)/(\d\d?)/(\d{4})$",
        lambda d: f"{d[3]}.{d[2]:0>2}.{d[1]:0>2}",
        text_of(event, "DATE"),
    )
    method = text_of(event, "BOARD_SCORING_METHOD") or event.get("EVENT_TYPE", "")
    values = {
        "Event": text_of(event, "EVENT_DESCRIPTION"),
        "Site": text_of(root, "CLUB/CLUB_NAME"),
        "Date": date,
        "Scoring": _SCORING.get(method.upper(), ""),
        "Winners": text_of(event, "WINNER_TYPE"),
    }
    return [Tag(name, value) for name, value in values.items() if value]


def _totals(pairs: list[Element]) -> Tag:
    """The ranking as it was published."""
    columns = {"Rank": "PLACE", "PairId": "PAIR_NUMBER", "Direction": "DIRECTION"}
    columns |= {"TotalScore": "TOTAL_SCORE", "TotalPercentage": "PERCENTAGE"}
    rows = [
        {column: text_of(pair, name) for column, name in columns.items()}
        | {"Names": ";".join(text_of(player, "PLAYER_NAME") for player in pair.findall("PLAYER"))}
        for pair in pairs
    ]
    return table_tag("TotalScoreTable", rows)
