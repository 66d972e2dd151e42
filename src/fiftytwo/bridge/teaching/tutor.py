"""What a bidding system adds to a teacher's boards: auctions, and the reasons for and against."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from fiftytwo.bridge.auction import Call, is_over
from fiftytwo.bridge.bidding.meaning import Meaning
from fiftytwo.bridge.bidding.system import SystemLike, as_system
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching.material import UnsuitableError, remarks, some_boards
from fiftytwo.cards import Suit
from fiftytwo.errors import Warn, counted, listed


class Tutor:
    """It never changes a call of the teacher's, and explains only those that it would make too."""

    def __init__(self, system: SystemLike) -> None:
        self._system, self._is_chosen = as_system(system), system is not None
        self._notes: dict[str, list[int]] = defaultdict(list)

    def for_play(self, board: Board) -> Board:
        """With an auction and a lead, as far as they agree with any contract that it has."""
        if board.strain is None:
            return board if board.passed_out else self._bid(board, self._system.bid(board))
        if not (board.auction or board.tag("Auction")) and board.contract:
            bid = self._system.bid(board, Auction())
            if bid.contract == board.contract:
                return self._bid(board, replace(board, auction=bid.auction))
            self._note(board, "shown with no auction, as {} does not reach the contract")
        return board

    def for_bidding(self, board: Board, seats: Collection[Seat]) -> Board:
        """An auction that stops at a pupil's turn asks for that call."""
        if board.tag("Auction") and not board.auction:
            raise UnsuitableError("an irregular auction")
        if not board.auction:
            return self._bid(board, self._system.bid(board, Auction()))
        turn = board.dealer.clockwise(len(board.auction))
        if turn in seats and not (is_over(board.auction) or board.contract):
            call = self._own_call(board, len(board.auction))
            return (
                self._bid(board, replace(board, auction=(*board.auction, call))) if call else board
            )
        return board

    def explained(self, board: Board) -> Board:
        """With the system's reason for each call that has none."""
        calls = list(board.auction)
        for place, call in enumerate(calls):
            has_reason = call.explanation or remarks(board, "Auction", place + 1)
            if not has_reason and (own := self._agreed(board, place)):
                alerted = call.alerted or own.alerted
                calls[place] = replace(call, alerted=alerted, explanation=own.explanation)
                if not self._is_chosen and call.name != "Pass":
                    self._note(board, "some calls had no reason, and have that of {}")
        return replace(board, auction=tuple(calls))

    def objections(self, board: Board, place: int) -> dict[str, str] | None:
        """What each other call would have shown, if the side has kept to the system so far."""
        hand = board.deal[board.dealer.clockwise(place)]
        if not (hand and self._agreed(board, place)):
            self._note(board, "not bid as in {}, so some wrong calls get no explanation")
            return None
        choices = self._system.choices(_before(board, place), board.vulnerability)
        right = board.auction[place].name
        found = {"Pass": "Our system never passes here."}
        found |= {each.call.name: _objection(each, hand) for each in choices}
        return {name: reason for name, reason in found.items() if name != right}

    def report(self, warn: Warn) -> None:
        for note, numbers in self._notes.items():
            warn(f"{some_boards(numbers)}: {note.format(self._system.title)}")

    def _note(self, board: Board, note: str) -> None:
        self._notes[note].append(board.number)

    def _bid(self, old: Board, new: Board) -> Board:
        if len(new.auction) > len(old.auction) and not self._is_chosen:
            self._note(new, "the auction is carried on in {}" if old.auction else "bid in {}")
        return new

    def _own_call(self, board: Board, place: int) -> Call | None:
        hand = board.deal[board.dealer.clockwise(place)]
        if not hand or len(hand) < 13:
            return None
        return self._system.call(hand, _before(board, place), board.vulnerability)

    def _agreed(self, board: Board, place: int) -> Call | None:
        """The system's call, if it is the board's, as are the side's earlier ones."""
        own = None
        for at in range(place % 2, place + 1, 2):
            if (own := self._own_call(board, at)) and own.name != board.auction[at].name:
                return None
        return own


def _before(board: Board, place: int) -> Auction:
    return Auction(board.auction[:place], board.dealer)


def _objection(meaning: Meaning, hand: Hand) -> str:
    """What the call says, and where the hand plainly differs."""
    held = {"point": (hcp(hand), meaning.points)}
    for suit, limits in zip(Suit, meaning.lengths, strict=True):
        if limits[0] >= 3 or limits[1] <= 3:
            held[suit.name.lower()[:-1]] = len(hand[suit]), limits
    amiss = [counted(n, noun) for noun, (n, (low, high)) in held.items() if not low <= n <= high]
    # Of several meanings, the first is the usual one, and the ranges cover them all.
    usual = meaning.call.explanation.partition("; or ")[0].rstrip(".")
    said = f"That would say “{usual}”, and show" if usual else "That would show"
    return f"{said} {meaning.shows}." + (f" You have {listed(amiss)}." if amiss else "")
