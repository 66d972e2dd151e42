"""Reading LIN: making a board of each table that its pages lay out."""

import re
from collections.abc import Iterable
from dataclasses import replace

from fiftytwo.bridge.auction import is_over
from fiftytwo.bridge.board import Board, Comment, PartialDeal
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import deal_with
from fiftytwo.bridge.formats.input_file import BadBoardError, BoardsRead, InputFile
from fiftytwo.bridge.formats.lin.hands import (
    LEFT_OUT,
    SEATS,
    deal_shown,
    is_meant_whole,
    whole,
    whole_hands,
)
from fiftytwo.bridge.formats.lin.match import Match
from fiftytwo.bridge.formats.lin.pages import Pages
from fiftytwo.bridge.formats.lin.pairs import Pair, pairs
from fiftytwo.bridge.formats.lin.table import Remark, Table
from fiftytwo.bridge.formats.lin.text import comment_of
from fiftytwo.bridge.formats.lin.writer import VULNERABILITIES, played_result
from fiftytwo.bridge.salvage import Salvage
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_SIDES = {letter: sides for sides, letter in VULNERABILITIES.items()}
_SIDES |= dict.fromkeys("o-", Vulnerability.NONE)
_KEYS = {"deal": "md", "auction": "mb", "play": "pc", "result": "mc", "vulnerability": "sv"}
_NUMBER = re.compile(r"\bboard[\s+]*#?([0-9]{1,18})|^([0-9]{1,18})$", re.IGNORECASE)


def read(source: InputFile) -> BoardsRead:
    return read_pairs(source, pairs(source, source.chunks()))


def read_pairs(source: InputFile, stream: Iterable[Pair], number: int = 0) -> BoardsRead:
    reader = _Reader(source, number)
    held: Board | None = None  # until the next shows if it was an open room, or had the last word
    for table in reader.pages.tables(stream):
        found = reader.board(table)
        if found is None:
            continue
        is_room = (
            held and isinstance(found, Board) and held.number == found.number and found.tag("Room")
        )
        if held:
            yield held.with_tag("Room", "Open") if is_room and not held.tag("Room") else held
        held = found if isinstance(found, Board) else None
        if not held:
            yield found
    if held:
        said = reader.comments([])
        yield replace(held, commentary=(*held.commentary, *said)) if said else held


class _Reader:
    def __init__(self, source: InputFile, number: int) -> None:
        self._source = source
        self._number = number
        self.pages = Pages()
        self._match = Match()
        self._unplaced: list[Remark] = []  # of pages that turned out to have no deal

    def board(self, table: Table) -> Board | BadBoardError | None:
        """None for a table with no cards on it, whose text is kept for the next."""

        def line_of(item: str) -> int:
            pair = table.unread.get(item) or table.named.get(_KEYS.get(item, item))
            return (pair or next(iter(table.named.values()))).line

        tags, caption = self._header(table), self._read_number(table)
        salvage = self._source.salvage(line_of, lambda: f"board {self._number}: ")
        try:
            for stray in table.strays:
                table.unread["text"] = stray
                salvage.flaw("text", stray.value, "that much is passed over")
            if (deal := self._deal(table, salvage)) is None:
                self._unplaced += (Remark(remark.text, 0, 0) for remark in table.remarks)
                return None
            return self._board(table, deal, salvage, tags, caption)
        except BadBoardError as error:
            return error
        except FiftyTwoError as error:
            return self._source.bad(line_of("deal"), f"board {self._number}: {error}")

    def comments(self, remarks: list[Remark]) -> list[Comment]:
        remarks, self._unplaced = self._unplaced + remarks, []
        said = (
            comment_of(each.text, each.calls, each.cards, self.pages.is_lesson) for each in remarks
        )
        return [comment for comment in said if comment]

    def _deal(self, table: Table, salvage: Salvage) -> Deal | PartialDeal | None:
        layout, is_amended = table.layout, table.held is not table.layout.held
        held = whole(table.held) if is_amended or self.pages.is_lesson else None
        if held := held or table.was_whole:
            return deal_with(held)
        is_diagram = is_amended or (
            self.pages.is_taught and not is_meant_whole(table.held, self.pages.is_lesson)
        )
        if layout.fault and not (is_diagram and layout.is_vague):
            raise NotationError(layout.fault)
        if layout.fault:
            salvage.flaw("deal", layout.fault, LEFT_OUT)
            return whole_hands(table.held)
        if not (
            any(table.held) or self.pages.is_lesson or (self.pages.is_taught and not table.calls)
        ):
            salvage.flaw("deal", "there is no deal", "the board is left out")
        return deal_shown(table.held, is_diagram, salvage)

    def _board(
        self,
        table: Table,
        deal: Deal | PartialDeal,
        salvage: Salvage,
        tags: dict[str, str],
        caption: list[Comment],
    ) -> Board:
        number, dealer = self._number, table.layout.dealer
        dealer = Seat.dealer_of_board(number) if dealer is None else dealer
        vulnerability = salvage.read("vulnerability", _vulnerability, table.value("sv"))
        calls, reached = salvage.auction(table.calls, dealer)
        listed, result = self._match.listed(number, tags["Room"] == "Closed")
        contract: Contract | None = reached if is_over(calls) else table.contract or listed
        if result == "Pass" and not (contract or calls):
            tags["Contract"] = result
        if table.ending:
            tags |= {"Leader": table.ending[0].letter, "Trumps": str(table.ending[1])}
        result = table.value("mc") or (result if contract == listed else "")
        for remark in table.remarks:
            remark.calls = min(remark.calls, len(calls))
        board = salvage.board(
            number,
            deal,
            dealer,
            vulnerability,
            auction=calls,
            contract=contract,
            play=table.cards,
            result=result if contract else None,
            tags=tuple(Tag(name, value.strip()) for name, value in tags.items() if value.strip()),
            commentary=(*caption, *self.comments(table.remarks)),
        )
        played = None if table.value("mc") else played_result(board)
        return board if played in (None, board.result) else replace(board, result=played)

    def _header(self, table: Table) -> dict[str, str]:
        named, closed = table.named, table.value("qx").lower().startswith("c")
        if "vg" in named:
            self._match = Match.parse(table.value("vg"))
        match = self._match
        if "rs" in named:
            match.results = table.value("rs").split(",")
        names = table.value("pn").split(",") if "pn" in named else match.names
        if len(names) > 4 or ("vg" in named and table.value("vg").strip(",")):
            match.names = names
        seated = names[4:] if closed and len(names) > 4 else names
        tags = match.tags | dict(zip(map(str, SEATS), seated, strict=False))
        tags["Event"] = table.value("mn") or tags.get("Event", "")
        is_open = len(names) > 4 or tags.get("HomeTeam")
        tags["Room"] = "Closed" if closed else "Open" if is_open else ""
        return tags

    def _read_number(self, table: Table) -> list[Comment]:
        """The caption has the number that players saw; `qx` may only count the boards.

        A caption that says more is kept as a comment.
        """
        caption = table.value("ah")
        found = _NUMBER.search(caption)
        more = (
            [Comment(caption, after="")] if caption and not (found and found[0] == caption) else []
        )
        found = found or re.match(r"[oc]?([0-9]{1,18})", table.value("qx"), re.IGNORECASE)
        self._number = int(found[found.lastindex or 0]) if found else self._number + 1
        return more


def _vulnerability(letter: str) -> Vulnerability:
    try:
        return _SIDES[letter.lower()] if letter.lower() in _SIDES else Vulnerability.parse(letter)
    except FiftyTwoError:
        raise NotationError(f"{quoted(letter)} is not a vulnerability: use o, n, e or b") from None
