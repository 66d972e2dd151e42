"""What is known of the auction and play at one table."""

from dataclasses import replace

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.results.session import TravellerLine
from fiftytwo.cards import Card


def has_stray_lead(board: Board | None, line: TravellerLine) -> bool:
    """Whether the lead is not a card of the leader's, as when either was entered wrongly."""
    contract, lead = line.result.contract, line.result.lead
    if not (board and contract and lead) or (line.record and line.record.play):
        return False
    return board.holder(lead) is not contract.declarer.clockwise()


def known_cards(board: Board, line: TravellerLine) -> tuple[Card, ...]:
    """The recorded play of the line's contract, or else its lead."""
    record, contract, lead = line.record, line.result.contract, line.result.lead
    if not contract:
        return ()
    if record and record.play and (own := record.contract):
        # A ruling may have changed the contract from the one that was played.
        is_same = (own.strain, own.declarer) == (contract.strain, contract.declarer)
        return record.play if is_same else ()
    return (lead,) if lead and not has_stray_lead(board, line) else ()


def as_played(board: Board, line: TravellerLine) -> Board:
    """`board` has only the cards and their analysis."""
    result, record = line.result, line.record
    if record and (record.play or (record.auction and not result.lead)):
        return replace(record, tricks=board.tricks, par=board.par)
    return replace(
        board,
        auction=record.auction if record and record.contract == result.contract else (),
        contract=result.contract,
        play=known_cards(board, line),
        result=result.tricks if result.contract else None,
    )
