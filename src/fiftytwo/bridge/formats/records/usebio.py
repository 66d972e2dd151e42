"""USEBIO, the XML in which clubs publish a session: its hands, and a traveller for each board.

No DTD is fetched, and a file that defines an entity is refused.
"""

import re
from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import read_hands, read_number
from fiftytwo.bridge.formats.input_file import BadBoardError, BoardsRead, InputFile
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag, table_tag
from fiftytwo.bridge.traveller import read_traveller, traveller_tag
from fiftytwo.cards import Suit
from fiftytwo.errors import FiftyTwoError

# A bare & in a name, or an entity from a DTD, stays as it is written.
_NO_ESCAPE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)")
_SCORING = {"MP_PAIRS": "MP", "MATCH_POINTS": "MP", "BUTLER_PAIRS": "Butler", "BUTLER": "Butler"}
_SCORING |= {"CROSS_IMP": "IMP;Cross", "CROSS_IMPS": "IMP;Cross", "IMPS": "IMP"}
_POINTS = {"MP": ["MATCH_POINTS"], "IMP": ["BUTLER_POINTS", "CROSS_IMP_POINTS", "IMPS"]}
_MOST_NESTED = 100


def read(source: InputFile) -> BoardsRead:
    document = _Document(source)
    for chunk in source.chunks():
        yield from document.fed(chunk)
    yield from document.fed("", final=True)


def _text(element: Element, *names: str) -> str:
    """That of the first of these children to have any."""
    return next(filter(None, ((element.findtext(name) or "").strip() for name in names)), "")


class _Document:
    """Hands follow their results, so those wait until the element that holds both has ended."""

    def __init__(self, source: InputFile) -> None:
        self._source = source
        self._tree = TreeBuilder()
        self._open: list[Element] = []
        self._ready: list[Board | BadBoardError] = []
        self._lines: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)  # by board
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._tree.data
        parser.EntityDeclHandler = self._entity

    def fed(self, text: str, final: bool = False) -> BoardsRead:
        text = _NO_ESCAPE.sub("&amp;", text)
        try:
            self._parser.Parse(text if self._open else text.lstrip(), final)
        except expat.ExpatError as error:
            cause = f"this is not sound XML: {expat.ErrorString(error.code)}"
            raise self._source.bad(error.lineno, cause) from None
        ready, self._ready = self._ready, []
        yield from ready

    def _entity(self, name: str, *_: object) -> None:
        raise self._source.bad(self._parser.CurrentLineNumber, f"the entity {name[:40]} is refused")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber
        if len(self._open) > _MOST_NESTED:
            raise self._source.bad(line, f"elements nest deeper than the limit of {_MOST_NESTED}")
        self._open.append(self._tree.start(name.upper(), attributes | {"line": str(line)}))

    def _end(self, name: str) -> None:
        element = self._tree.end(name.upper())
        if element.tag == "BOARD":
            self._source.since_board = 0
            for line in element.findall("TRAVELLER_LINE"):
                self._lines[_text(element, "BOARD_NUMBER").lstrip("0")].append(self._result(line))
                element.remove(line)
        if element.find("HANDSET") is not None:
            self._finish(element)
        if len(self._open) == 1 and self._lines:
            if element.find(".//HANDSET") is None:
                raise FiftyTwoError(f"{self._source.name} has results, but no hands")
            numbers = ", ".join(list(self._lines)[:20])
            self._source.warn(
                None, f"the results of board {numbers} have no hands, and are left out"
            )
        self._open.pop()

    def _result(self, line: Element) -> dict[str, Any]:
        def side(*names: str) -> str:
            """In a Swiss event the match names the sides, once for all its boards."""
            return next(
                filter(None, (_text(each, *names) for each in (line, *self._open[-2:-1]))), ""
            )

        score = _text(line, "SCORE")
        awarded = re.fullmatch(r"A([0-9]{2})([0-9]{2})", score.upper())
        played = _text(line, "CONTRACT").upper() not in ("", "PASS")
        return {
            "ns": side("NS_PAIR_NUMBER", "TEAM"),
            "ew": side("EW_PAIR_NUMBER", "OPPOSING_TEAM"),
            "contract": _text(line, "CONTRACT").replace("PASS", "Pass"),
            "declarer": _text(line, "PLAYED_BY") * played,
            "lead": _text(line, "LEAD"),
            "tricks": _text(line, "TRICKS") * played,
            "score": None if awarded else score,
            "awarded": awarded and list(map(int, awarded.groups())),
            "more": {
                f"{column}_{way}": _text(line, *(f"{way}_{name}" for name in names))
                for column, names in _POINTS.items()
                for way in ("NS", "EW")
            },
        }

    def _finish(self, holder: Element) -> None:
        root = self._open[0]
        pairs = holder.findall(".//PAIR") or root.findall(".//PAIR")
        names: dict[tuple[str, str], list[str]] = {}
        for pair in pairs:
            players = [_text(player, "PLAYER_NAME") for player in pair.findall("PLAYER")]
            names[_text(pair, "PAIR_NUMBER"), _text(pair, "DIRECTION").lower()] = players
        common = _event_tags(root)
        totals = [_totals(pairs)] if pairs else []
        for board in holder.iterfind("HANDSET/BOARD"):
            results = self._lines.pop(_text(board, "BOARD_NUMBER").lstrip("0"), [])
            for result in results:
                for way in ("ns", "ew"):
                    found = names.get((result[way], way)) or names.get((result[way], ""))
                    result[f"{way}_names"] = found or ()
            tags = [*common, *map(traveller_tag, filter(None, [results])), *totals]
            self._ready.append(
                self._source.attempt(int(board.attrib["line"]), self._board, board, tags)
            )
            totals = []

    def _board(self, board: Element, tags: list[Tag]) -> Board:
        number = read_number(_text(board, "BOARD_NUMBER"), "a board's number")
        salvage = self._source.salvage(
            lambda _: int(board.attrib["line"]), lambda: f"board {number}: "
        )
        hands = {
            Seat.parse(_text(hand, "DIRECTION")): ".".join(_text(hand, suit.name) for suit in Suit)
            for hand in board.findall("HAND")
        }
        for tag in (tag for tag in tags if tag.name == "ScoreTable"):
            read_traveller(tag, lambda cause: salvage.flaw("cell of the traveller", cause))
        return salvage.board(
            number,
            read_hands(hands.get(seat, "") for seat in Seat),
            salvage.read("dealer", Seat.parse, _text(board, "DEALER")),
            salvage.read(
                "vulnerability", Vulnerability.parse, _text(board, "VULNERABILITY", "VULNERABLE")
            ),
            tags=tuple(tags),
        )


def _event_tags(root: Element) -> list[Tag]:
    event = next(root.iter("EVENT"), root)
    date = re.sub(
        r"^(\d\d?)/(\d\d?)/(\d{4})$",
        lambda d: f"{d[3]}.{d[2]:0>2}.{d[1]:0>2}",
        _text(event, "DATE"),
    )
    method = _text(event, "BOARD_SCORING_METHOD") or event.get("EVENT_TYPE", "")
    values = {
        "Event": _text(event, "EVENT_DESCRIPTION"),
        "Site": _text(root, "CLUB/CLUB_NAME"),
        "Date": date,
        "Scoring": _SCORING.get(method.upper(), ""),
        "Winners": _text(event, "WINNER_TYPE"),
    }
    return [Tag(name, value) for name, value in values.items() if value]


def _totals(pairs: list[Element]) -> Tag:
    """The ranking as it was published."""
    columns = {"Rank": "PLACE", "PairId": "PAIR_NUMBER", "Direction": "DIRECTION"}
    columns |= {"TotalScore": "TOTAL_SCORE", "TotalPercentage": "PERCENTAGE"}
    rows = [
        {column: _text(pair, name) for column, name in columns.items()}
        | {"Names": ";".join(_text(player, "PLAYER_NAME") for player in pair.findall("PLAYER"))}
        for pair in pairs
    ]
    return table_tag("TotalScoreTable", rows)
