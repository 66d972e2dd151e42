"""Writing Bridge Base Online's LIN: a line a board, made of `key|value|` pairs."""

from collections.abc import Iterable, Iterator
from typing import IO

from fiftytwo.bridge.auction import final_contract
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.lin.hands import SEATS
from fiftytwo.bridge.formats.lin.match import belongs, has_teams, header_of, is_closed
from fiftytwo.bridge.formats.lin.text import remarks_of
from fiftytwo.bridge.formats.writer import Style, Writer
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.play import tricks_won
from fiftytwo.bridge.seats import Vulnerability

VULNERABILITIES = dict(zip(Vulnerability, "0neb", strict=True))

_CALLS = {"Pass": "p", "X": "d", "XX": "r"}


class LinWriter(Writer):
    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        self._match: list[Board] = []  # held back until their results can head them

    def write(self, board: Board) -> None:
        if self._match and not belongs(board, self._match):
            self.finish()
            self.put("" if has_teams(board) else "vg|,,,,,,,,|\n")
        if has_teams(board):
            self._match.append(board)
        else:
            self.put(self.line(board) + "\n")

    def finish(self) -> None:
        match, self._match = self._match, []
        for pair in header_of(match) if match else ():
            self.put(self._spelt(match[0], [pair]) + "\n")
        for board in match:
            self.put(self.line(board, is_listed=True) + "\n")

    def line(self, board: Board, is_listed: bool = False) -> str:
        """`is_listed` if a match's header has the contract and result."""
        return self._spelt(board, self._pairs(board, is_listed))

    def _spelt(self, board: Board, pairs: Iterable[tuple[str, str]]) -> str:
        text = ""
        for key, value in pairs:
            if "|" in value:
                self.lose(board, "cannot hold a | in text, so it has a ¦ instead in {}")
            text += f"{key}|{one_line(value).replace('|', '¦')}|"
        return text

    def _pairs(self, board: Board, is_listed: bool) -> Iterator[tuple[str, str]]:
        yield "qx", f"{'c' if is_closed(board) else 'o'}{board.number}"
        names = [board.tag(str(seat)) for seat in SEATS]
        # Boards yet to be played keep to BigDeal's layout, which players use for uploading.
        played = board.auction or any(names)
        if played and board.tag("Event"):
            yield "mn", board.tag("Event")
        if "," in "".join(names) + is_listed * (board.tag("HomeTeam") + board.tag("VisitTeam")):
            self.lose(board, "cannot hold a comma in a name, so it has a semicolon instead in {}")
        if any(names) or is_listed:
            yield "pn", ",".join(name.replace(",", ";") for name in names)
        given = SEATS[:3] if isinstance(board.deal, Deal) else SEATS
        hands = ",".join(_hand(board.deal[seat]) for seat in given)
        yield "md", f"{SEATS.index(board.dealer) + 1}{hands}"
        yield "rh", ""
        yield "ah", f"Board {board.number}"
        yield "sv", VULNERABILITIES[board.vulnerability].replace("0", "o" if played else "0")
        yield from self._record(board, is_listed)
        yield "pg", ""

    def _record(self, board: Board, is_listed: bool) -> Iterator[tuple[str, str]]:
        """LIN knows a contract only from its auction, and cannot follow the play without one."""
        reached = final_contract(board.auction, board.dealer)
        contract = board.contract if board.contract == reached else None
        followed = reached and board.contract and reached.strain is board.contract.strain
        is_ending = board.tag("Leader") and board.strain is not None and not board.contract
        play = board.play if followed or is_ending or (is_listed and not reached) else ()
        if board.contract and not contract and (reached or not is_listed):
            self.lose(board, "cannot hold the contract and result of {}: no auction leads to them")
        held = {"commentary": True, "contract": True, "auction": board.auction, "play": play}
        self.lose_details(board, held=[name for name, there in held.items() if there])

        remarks = remarks_of(board, len(board.auction), len(play))
        yield from (("nt", remark) for remark in remarks[0])
        if is_ending:
            yield "mb", f"-{board.tag('Leader')}{str(board.strain)[0]}".lower()
        for moment, call in enumerate(board.auction, 1):
            yield "mb", _CALLS.get(call.name, call.name[:2]) + "!" * call.alerted
            if call.explanation:
                yield "an", call.explanation
            yield from (("nt", remark) for remark in remarks[moment])
        for count, card in enumerate(play):
            if count % 4 == 0:
                yield "pg", ""
            yield "pc", card.suit.letter + card.rank.letter
            yield from (("nt", remark) for remark in remarks[len(board.auction) + count + 1])
        if contract and board.result not in (None, played_result(board)):
            yield "mc", str(board.result)


def played_result(board: Board) -> int | None:
    """Declarer's tricks, if the play went to the end."""
    if board.contract and len(board.play) == 52:
        return tricks_won(board.play, board.turns[0], board.contract)
    return None


def _hand(hand: Hand | None) -> str:
    return "S{}H{}D{}C{}".format(*str(hand).split(".")) if hand else ""
