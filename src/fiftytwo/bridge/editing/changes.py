"""The changes that a teacher makes by hand."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.auction import Call, completed, final_contract, read_calls, read_written_calls
from fiftytwo.bridge.bidding.system import System, SystemLike, as_system
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import CASE_TITLE, Board, Comment, PartialDeal, deal_of
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.editing.revising import has_auction, revised, shared_start
from fiftytwo.bridge.hand import card_bit
from fiftytwo.bridge.play import IllegalCardError, turns
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, NotationError, Warn, quoted

_REASON = re.compile(r"\{([^{}]*)\}")


@checked
def edited(
    board: Board,
    *,
    swap: Sequence[Card] = (),
    dealer: Seat | None = None,
    vulnerability: Vulnerability | None = None,
    auction: str | Sequence[Call] | None = None,
    contract: Contract | None = None,
    lead: Card | None = None,
    play: Sequence[Card] | None = None,
    text: str | None = None,
    title: str | None = None,
    bid: bool = False,
    system: SystemLike = None,
    warn: Warn = warnings.warn,
) -> Board:
    """The board with whichever of these are given. An empty one clears what was there.

    `swap` lists cards two by two. In an `auction`, a call's explanation may follow it in braces.
    `play` starts with the opening `lead`. `text` is the commentary, and `title` is the case's.
    With `bid`, the `system` bids the board afresh, or on from `auction`, and chooses a lead.
    The table and par are worked out again; `warn` is told what else has gone or needs a look.

    >>> deal = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
    >>> board = edited(Board(4, deal), auction="1D P 1H P 4H {19 points} AP", lead="S2")
    >>> board.contract, board.auction[4].explanation
    (Contract.parse('4H-E'), '19 points')
    >>> edited(board, dealer="north", warn=print).auction
    board 4: removed what no longer fits: the auction, contract and play
    ()
    """
    if lead and play is not None:
        raise FiftyTwoError("the play starts with the lead, so give only one of them")
    if bid and contract:
        raise FiftyTwoError("the bidding decides the contract, so ask for only one of them")
    try:
        new = Board(
            board.number,
            _swapped(board.deal, swap),
            board.dealer if dealer is None else dealer,
            vulnerability or board.vulnerability,
            tags=board.tags,
        )
        new = _with_bidding(board, new, auction, contract)
        if bid:
            new = _bid(new, new.auction if auction else (), as_system(system))
        # A lead on its own goes with the bidding, but a longer play is kept if it can be.
        kept = _surviving_play(board, new)
        usual = kept if kept[1:] or not bid else new.play
        new = replace(new, play=usual if play is None else _play(new, play))
        if lead and new.play[:1] != (lead,):
            new = replace(new, play=_play(new, [lead]))
    except FiftyTwoError as error:
        raise type(error)(f"board {board.number}: {error}") from None
    asked = {"auction": auction, "lead": lead, "play": play, "commentary": text, "case": title}
    asked["contract"] = auction if contract is None else str(contract)
    given = {part for part, value in asked.items() if value is not None}
    if bid:
        given |= {"auction", "contract", "lead"}
    if bid and board.play[1:] and not kept[1:] and play is None:
        warn(f"board {board.number}: removed what no longer fits: the play")
    if bid and not kept[1:]:
        given.add("play")
    if text is not None:
        board = replace(board, commentary=(Comment(text.strip()),) if text.strip() else ())
    if title is not None:
        others = tuple(tag for tag in board.tags if tag.name != CASE_TITLE)
        board = board.with_tag(CASE_TITLE, title) if title else replace(board, tags=others)
    return revised(board, new, given, warn)


def _swapped(deal: Deal | PartialDeal, cards: Sequence[Card]) -> Deal | PartialDeal:
    """A card that no known hand has can be swapped in too."""
    if len(cards) % 2:
        raise FiftyTwoError(f"cards are swapped in twos, so {cards[-1]} is one too many")
    hands = list(deal)
    for one, other in zip(cards[::2], cards[1::2], strict=True):
        holders = [
            next((seat for seat in Seat if card in (hands[seat] or ())), None)
            for card in (one, other)
        ]
        if holders[0] is holders[1]:
            who = "no known hand has either" if holders[0] is None else f"{holders[0]} has both"
            raise FiftyTwoError(f"{one} and {other} cannot be swapped: {who}")
        for seat in holders:
            if seat is not None and (hand := hands[seat]):
                hands[seat] = type(hand)(hand.bits ^ card_bit(one) ^ card_bit(other))
    return deal_of(hands) if cards else deal


def _with_bidding(
    old: Board, new: Board, auction: str | Sequence[Call] | None, contract: Contract | None
) -> Board:
    if auction is not None:
        calls = _read_auction(auction) if isinstance(auction, str) else list(auction)
        # A call means what it did for as long as the auction runs as it did.
        same = shared_start(old.auction, calls) if new.dealer is old.dealer else 0
        for place, (was, call) in enumerate(zip(old.auction[:same], calls, strict=False)):
            alerted, reason = call.alerted or was.alerted, call.explanation or was.explanation
            calls[place] = replace(was, alerted=alerted, explanation=reason)
        reached = final_contract(calls, new.dealer)
        if calls and contract not in (None, reached):
            raise FiftyTwoError(f"the auction ends in {reached or 'no contract'}, not {contract}")
        return replace(new, auction=tuple(calls), contract=contract)
    # With another dealer, every call would be another hand's.
    if contract not in (None, old.contract) or (new.dealer is not old.dealer and has_auction(old)):
        return replace(new, contract=contract)
    return replace(new, auction=old.auction, contract=old.contract)


def _bid(board: Board, start: Sequence[Call], system: System) -> Board:
    bare = Board(board.number, board.deal, board.dealer, board.vulnerability)
    bid = system.bid(bare, Auction(tuple(start), board.dealer))
    if not bid.auction:
        raise FiftyTwoError(f"{board.dealer} deals, and has no whole hand to bid with")
    return replace(bid, tags=board.tags)


def _read_auction(text: str) -> list[Call]:
    bare = _REASON.sub(" ", text)
    if re.search("[{}]", bare):
        raise NotationError(f"the braces of {quoted(text)} do not match")
    read_written_calls(bare)
    words: list[Call | str] = []
    for place, piece in enumerate(_REASON.split(text)):
        if place % 2 == 0:
            words += read_calls(piece)
        elif words and isinstance(words[-1], Call):
            words[-1] = replace(words[-1], explanation=" ".join(piece.split()))
        elif not words or words[-1] == "AP":
            raise NotationError(f"the explanation {quoted(piece)} follows no single call")
    return [each if isinstance(each, Call) else Call(each) for each in completed(words)]


def _play(board: Board, cards: Sequence[Card]) -> tuple[Card, ...]:
    if not cards:
        return ()
    if board.contract:
        leader = board.contract.declarer.clockwise()
    elif board.strain is not None and board.tag("Leader"):  # an ending
        leader = Seat.parse(board.tag("Leader"))
    else:
        raise FiftyTwoError("there is no contract, so nobody is on lead")
    if fault := _first_fault(board, leader, cards):
        raise IllegalCardError(fault[1])
    return tuple(cards)


def _surviving_play(old: Board, new: Board) -> tuple[Card, ...]:
    """As much of the old play as could have gone the same way."""
    games = [(each.strain, each.contract and each.contract.declarer) for each in (old, new)]
    if not old.play or games[0] != games[1]:
        return ()
    fault = None if new.deal == old.deal else _first_fault(new, old.turns[0], old.play)
    return old.play[: fault[0]] if fault else old.play


def _first_fault(board: Board, leader: Seat, cards: Sequence[Card]) -> tuple[int, str] | None:
    """Unlike the solver's check, this one does with only some of the hands."""
    strain = board.strain
    seats = turns(cards, leader, strain) if strain is not None else map(leader.clockwise, range(4))
    for place, (card, seat) in enumerate(zip(cards, seats, strict=False)):
        hand, led = board.deal[seat], cards[place - place % 4].suit
        turn = f"{seat} is on lead" if place % 4 == 0 else f"it is {seat}'s turn"
        if card in cards[:place]:
            return place, f"{card} is played twice"
        if board.holder(card) is not (seat if hand else None):
            return place, f"{turn} at trick {place // 4 + 1}, and does not hold {card}"
        unplayed = (each for each in hand or () if each not in cards[:place])
        if card.suit is not led and any(each.suit is led for each in unplayed):
            return place, f"{seat} cannot play {card}, and must follow to {led.name.lower()}"
    return None
