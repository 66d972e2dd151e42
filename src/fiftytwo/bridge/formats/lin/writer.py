"""Writing Bridge Base Online's LIN: a line a board, made of `key|value|` pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from fiftytwo.bridge.auction import final_contract
from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.play import tricks_won
from fiftytwo.bridge.seats import Seat, Vulnerability

# The order of hands and names. A dealer's digit is its place here, from 1.
SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
VULNERABILITIES = dict(zip(Vulnerability, "0neb", strict=True))

_CALLS = {"Pass": "p", "X": "d", "XX": "r"}
_LEAD_IN = re.compile(r"After (call|card) ([0-9]{1,3}): ")


def comment_of(remark: str, calls: int, cards: int) -> Comment:
    """A remark made during a board says when in words, since few PBN readers take it in place."""
    moment = f"After card {cards}: " if cards else f"After call {calls}: " if calls else ""
    return Comment(moment + re.sub(r"!([SHDC])(?![a-wyz])", r"\\\1", remark))


def _remarks(board: Board, calls: int, cards: int) -> dict[int, list[str]]:
    """The commentary, by the number of calls and cards that come before each remark."""
    remarks: dict[int, list[str]] = defaultdict(list)
    for text, after, place in board.commentary:
        if lead_in := _LEAD_IN.match(text):
            text, place = text[lead_in.end() :], int(lead_in[2])
            after = "Auction" if lead_in[1] == "call" else "Play"
        moment = {"Auction": min(place, calls), "Play": calls + min(place, cards)}.get(after, 0)
        paragraphs = re.split(r"\n\s*\n", re.sub(r"\\([SHDC])", r"!\1", text))
        remarks[moment] += filter(str.strip, paragraphs)
    return remarks


class LinWriter(Writer):
    def write(self, board: Board) -> None:
        self.put(self.line(board) + "\n")

    def line(self, board: Board) -> str:
        text = ""
        for key, value in self._pairs(board):
            if "|" in value:
                self.lose(board, "cannot hold a | in text, so it has a ¦ instead in {}")
            text += f"{key}|{one_line(value).replace('|', '¦')}|"
        return text

    def _pairs(self, board: Board) -> Iterator[tuple[str, str]]:
        yield "qx", f"{'c' if board.tag('Room').lower() == 'closed' else 'o'}{board.number}"
        names = [board.tag(str(seat)) for seat in SEATS]
        # Boards yet to be played keep to BigDeal's layout, which players use for uploading.
        played = board.auction or any(names)
        if played and board.tag("Event"):
            yield "mn", board.tag("Event")
        if any("," in name for name in names):
            self.lose(board, "cannot hold a comma in a name, so it has a semicolon instead in {}")
        if any(names):
            yield "pn", ",".join(name.replace(",", ";") for name in names)
        given = SEATS[:3] if isinstance(board.deal, Deal) else SEATS
        hands = ",".join(_hand(board.deal[seat]) for seat in given)
        yield "md", f"{SEATS.index(board.dealer) + 1}{hands}"
        yield "rh", ""
        yield "ah", f"Board {board.number}"
        yield "sv", VULNERABILITIES[board.vulnerability].replace("0", "o" if played else "0")
        yield from self._record(board)
        yield "pg", ""

    def _record(self, board: Board) -> Iterator[tuple[str, str]]:
        """LIN knows a contract only from its auction, and cannot follow the play without one."""
        reached = final_contract(board.auction, board.dealer)
        contract = board.contract if board.contract == reached else None
        followed = reached and board.contract and reached.strain is board.contract.strain
        play = board.play if followed else ()
        if board.contract and not contract:
            self.lose(board, "cannot hold the contract and result of {}: no auction leads to them")
        held = {"commentary": True, "contract": True, "auction": board.auction, "play": play}
        self.lose_details(board, held=[name for name, there in held.items() if there])

        remarks = _remarks(board, len(board.auction), len(play))
        yield from (("nt", remark) for remark in remarks[0])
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
    return "S{}H{}D{}C{}".format(*hand.holdings) if hand else ""
