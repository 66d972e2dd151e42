"""Checking boards against a commitment, once the key is out."""

from collections.abc import Iterable
from dataclasses import fields

from fiftytwo.arguments import checked
from fiftytwo.bridge.arranging import name_boards
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.tournament.scheme import Commitment, Key, Terms
from fiftytwo.errors import FiftyTwoError, quoted

_OTHER_CARDS = "with other cards"


class VerificationError(FiftyTwoError):
    """A key, or boards, that are not what was committed."""


@checked
def verify(
    boards: Iterable[Board],
    key: Key,
    commitment: Commitment | str,
    value: str,
    set_name: str | None = None,
    *,
    partial: bool = False,
) -> list[int]:
    """Raise unless the boards are exactly those of the committed set; return their numbers.

    `commitment` is what was published, or only its digest. With `partial`, some of the set's
    boards may be absent.
    """
    check_key(key, commitment)
    chosen = key.terms.set_named(set_name)
    committed = {board.number: board for board in key.boards(value, set_name)}
    faults: dict[str, set[int]] = {}
    seen = set()
    for place, board in enumerate(boards, 1):
        # A dealing machine's file counts from 1, whichever boards it was made for.
        if board.numbered_by_place and board == Board(place, board.deal):
            board = Board(chosen.first + place - 1, board.deal)
        seen.add(board.number)
        if fault := _fault(board, committed.get(board.number)):
            faults.setdefault(fault, set()).add(board.number)
    if (absent := committed.keys() - seen) and not (partial and seen):
        faults["missing"] = absent
    if faults:
        found = "; ".join(f"{name_boards(numbers)} {fault}" for fault, numbers in faults.items())
        hint = "; are the value and the set right?" if faults.get(_OTHER_CARDS) == seen else ""
        raise VerificationError(f"these are not the boards of {quoted(chosen.name)}: {found}{hint}")
    return sorted(seen)


def check_key(key: Key, commitment: Commitment | str) -> None:
    digest = commitment.strip().lower() if isinstance(commitment, str) else commitment.digest
    if isinstance(commitment, Commitment):
        for term in (each.name for each in fields(Terms)):
            if getattr(key.terms, term) != getattr(commitment.terms, term):
                raise VerificationError(f"the key and the commitment differ in their {term}")
    if key.commitment.digest != digest:
        raise VerificationError("this is not the key that was committed")


def _fault(board: Board, committed: Board | None) -> str:
    if committed is None:
        return "not committed"
    if board.deal != committed.deal:
        return _OTHER_CARDS
    if (board.dealer, board.vulnerability) != (committed.dealer, committed.vulnerability):
        return "with another dealer or vulnerability"
    return ""
