"""Boards and positions as the pages' components draw them, and links that hold a whole board."""

import base64
import io
import zlib
from dataclasses import replace

from fiftytwo.bridge import (
    Board,
    Call,
    Contract,
    Deal,
    Hand,
    PartialDeal,
    Position,
    Seat,
    Strain,
    TrickTable,
    Vulnerability,
    points,
)
from fiftytwo.bridge.formats import Format, read_boards, readable, write_boards
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.web import limits
from fiftytwo.web.asked import Asked, Json


def board_json(board: Board) -> Json:
    """The type `Board` of `types.js`."""
    hands = {seat.letter: board.deal[seat] for seat in Seat}
    return {
        "number": board.number,
        "dealer": board.dealer.letter,
        "vulnerable": "".join(seat.letter for seat in Seat if board.vulnerability.includes(seat)),
        "hands": {at: list(map(str, hand)) if hand else None for at, hand in hands.items()},
        "points": {at: points.hcp(hand) if hand else None for at, hand in hands.items()},
        "names": {seat.letter: board.tag(str(seat)) for seat in Seat},
        "auction": list(map(call_json, board.auction)),
        "contract": board.contract and contract_json(board.contract),
        "passedOut": board.passed_out,
        "play": list(map(str, board.play)),
        "result": board.result,
        "title": board.case_title,
        "text": "\n\n".join(comment.text for comment in board.commentary),
        "table": board.tricks and table_json(board.tricks),
        "par": board.par and {"score": board.par.score, "contracts": board.par.contracts},
    }


def call_json(call: Call) -> Json:
    return {"call": call.name, "alert": call.alerted, "explanation": readable(call.explanation)}


def contract_json(contract: Contract) -> Json:
    return {"name": contract.name, "declarer": contract.declarer.letter}


def table_json(table: TrickTable) -> Json:
    return {seat.letter: {str(strain): table[seat, strain] for strain in Strain} for seat in Seat}


def position_json(position: Position) -> Json:
    """What `<card-table>` shows. A finished trick stays on the table until the next lead.

    All four hands are in it: put the number of its cards in place of one that is hidden.
    """
    shown = position.trick or position.played[-4:]
    holders = {card: seat for seat in Seat for card in position.hands[seat]}
    return {
        "hands": {seat.letter: list(map(str, position.held(seat))) for seat in Seat},
        "trick": [{"seat": holders[card].letter, "card": str(card)} for card in shown],
        "winner": position.turn.letter if len(shown) == 4 else None,
        "turn": position.turn.letter if position.tricks_left else None,
        "legal": list(map(str, position.legal_cards)),
        "won": {"NS": position.tricks_won(Seat.NORTH), "EW": position.tricks_won(Seat.EAST)},
        "trumps": str(position.strain),
    }


def entered_board(asked: Asked, number: int = 1) -> Board:
    """The board whose `hands`, `dealer` and `vulnerable` a page has sent."""
    hands: list[Hand | None] = []
    for seat in Seat:
        cards = asked.part("hands").items(seat.letter, str)
        if len(cards) not in (0, 13):
            raise FiftyTwoError(f"{seat} has {counted(len(cards), 'card')}, and needs 13 or none")
        hands.append(Hand.parse(" ".join(cards)) if cards else None)
    known = PartialDeal(tuple(hands))
    deal = Deal.parse(str(known)) if all(hands) else known
    sides = Vulnerability.parse(asked.text("vulnerable", "none"))
    return Board(number, deal, Seat.parse(asked.text("dealer")), sides)


def study_link(board: Board, after: int = 0) -> str:
    """The study page for this board, `after` so many cards of its play. Nothing is stored."""
    return f"/study?board={packed(board)}" + f"&after={after}" * bool(after)


def packed(board: Board) -> str:
    """The board in letters that an address can hold, without its traveller and other tables."""
    stream, tags = io.BytesIO(), tuple(tag for tag in board.tags if not tag.rows)
    write_boards([replace(board, tags=tags, review=None)], stream, format="jsonl")
    return base64.urlsafe_b64encode(zlib.compress(stream.getvalue())).decode().rstrip("=")


def unpacked(text: str) -> Board:
    try:
        squeezed = base64.urlsafe_b64decode(text + "==")
        whole = zlib.decompressobj().decompress(squeezed, 10 * limits.TEXT_LENGTH)
        return next(read_boards(io.BytesIO(whole), format=Format.JSONL, warn=lambda _: None))
    except (ValueError, zlib.error):
        raise FiftyTwoError("this link is damaged or cut short, so it holds no board") from None
