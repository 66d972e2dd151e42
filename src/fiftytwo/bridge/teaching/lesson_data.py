"""What the lesson's page is told about a board. `pages/draw.js` has the same shapes as types."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from fiftytwo.bridge.auction import Call, final_contract
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.play import tricks_won, turns
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.position import Position, Values, best_line
from fiftytwo.bridge.teaching.calls import places_of, reasons_for
from fiftytwo.bridge.teaching.material import UnsuitableError, remarks
from fiftytwo.bridge.teaching.tutor import Tutor
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, listed
from fiftytwo.progress import Monitor

Json = dict[str, Any]
OtherCalls = Callable[[Board, int], Mapping[str, str]] | None

_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in Strain]
CALLS = [wording.with_symbols(name) for name in (*_BIDS, "Pass", "X", "XX")]


def of_board(
    board: Board, seats: Sequence[Seat], tutor: Tutor, others: OtherCalls, monitor: Monitor
) -> Json:
    asked = {place for seat in seats for place in places_of(board, seat)}
    line = _whole_play(board, monitor)
    if not (asked or line):
        who = listed(list(map(str, seats)), "or")
        raise UnsuitableError(f"no hand or no call for {who}, and no play")
    auction = [
        {
            "seat": board.dealer.clockwise(place),
            "name": wording.with_symbols(call.name),
            "alerted": call.alerted,
            "reasons": reasons_for(board, place),
        }
        | ({"ask": _choices(board, place, tutor, others)} if place in asked else {})
        for place, call in enumerate(board.auction)
    ]
    contract = board.contract
    return {
        "number": board.number,
        "dealer": board.dealer,
        "vulnerable": [board.vulnerability.includes(seat) for seat in Seat],
        "facts": f"Dealer {board.dealer} · {wording.VULNERABLE[board.vulnerability]}",
        "title": one_line(board.case_title),
        "hands": [
            hand and {"cards": list(map(wording.card_name, hand)), "points": hcp(hand)}
            for hand in board.deal
        ],
        "auction": auction,
        "contract": wording.contract_name(contract) if contract else wording.outcome(board),
        "commentary": remarks(board),
        "play": list(_steps(board, line)),
        "recorded": len(board.play),
        "result": _result(board, line),
    }


def _choices(board: Board, place: int, tutor: Tutor, others: OtherCalls) -> Json:
    """The legal calls are the bids from `lowest` up, and those of `also`.

    `wrong` says what some of them would mean, and `otherwise` serves for the rest.
    """
    before = board.auction[:place]
    bids = [call.name for call in before if call.name in _BIDS]
    also = ["Pass"]
    for name in ("X", "XX"):
        with suppress(FiftyTwoError):
            final_contract([*before, Call(name)], board.dealer)
            also.append(name)
    objections = tutor.objections(board, place)
    reasons = {**(objections or {}), **(others(board, place) if others else {})}
    wrong = {
        wording.with_symbols(Call.parse(str(call)).name): wording.prose(reason)
        for call, reason in reasons.items()
        if reason
    }
    return {
        "lowest": _BIDS.index(bids[-1]) + 1 if bids else 0,
        "also": also,
        "wrong": wrong,
        "otherwise": "" if objections is None else "Our system has no use for that call here.",
    }


def _whole_play(board: Board, monitor: Monitor) -> tuple[Card, ...]:
    """The record and then perfect play, unless a hand is unknown or the record has a revoke."""
    if board.strain is None:
        return ()
    try:
        position = Position.of(board, after=len(board.play))
    except FiftyTwoError:
        return board.play
    return (*board.play, *best_line(Values(Solver(monitor.check)), position))


def _seats(board: Board, line: Sequence[Card]) -> list[Seat]:
    leader = board.turns[0] if board.play else board.holder(line[0])
    assert leader is not None and board.strain is not None
    return turns(line, leader, board.strain)


def _steps(board: Board, line: Sequence[Card]) -> Iterator[Json]:
    seats = _seats(board, line) if line else []
    for count, card in enumerate(line, 1):
        step: Json = {"seat": seats[count - 1], "card": wording.card_name(card)}
        if count % 4 == 0:
            step["winner"] = seats[count]
        if board.commentary and (said := remarks(board, "Play", count)):
            step["remarks"] = said
        yield step


def _result(board: Board, line: Sequence[Card]) -> str:
    if not (board.contract and len(line) == 52):
        return ""
    taken = tricks_won(line, _seats(board, line)[0], board.contract)
    return f"Declarer took {taken} of the 13 tricks: {wording.result(board.contract, taken)}."
