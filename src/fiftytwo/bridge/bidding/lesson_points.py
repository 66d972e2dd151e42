"""Whether the point of a lesson in play or defence decides a board's contract, double dummy.

Each test is given a board that South declares, with its opening lead. It says what decides the
contract there, or gives nothing if the board does not make the point.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand, card_bit
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.position import Position, natural_card
from fiftytwo.cards import Card, Rank, Suit

NORTH, EAST, SOUTH, WEST = Seat


class _Play:
    def __init__(self, board: Board) -> None:
        assert board.contract is not None
        self.deal, self.lead = board.full_deal, board.play[0]
        self.goal, strain = board.contract.level + 6, board.contract.strain
        self.trumps = None if strain > 3 else Suit(3 - strain)
        self.start = Position.of(board)
        self.led = self.start.play(self.lead)

    def making(self, at: Position) -> dict[Card, bool]:
        """Whether the contract is made after each legal card."""
        short, ours = self.goal - at.tricks_won(SOUTH), at.turn in (NORTH, SOUTH)
        if not 0 < short <= at.tricks_left:
            return dict.fromkeys(at.legal_cards, short <= 0)
        enough = short if ours else at.tricks_left - short + 1
        tricks = Solver().cards(at._state, (enough - 1, enough))
        return {card: (tricks[card] >= enough) == ours for card in at.legal_cards}

    def makes(self, at: Position) -> bool:
        return (any if at.turn in (NORTH, SOUTH) else all)(self.making(at).values())

    def best(self, at: Position, cards: Iterable[Card] | None = None) -> Position:
        tricks = at.card_tricks()
        among = list(tricks if cards is None else cards)
        most = max(tricks[card] for card in among)
        return at.play(natural_card([c for c in among if tricks[c] == most], at.trick, at.strain))

    def on_lead(self, at: Position) -> Position:
        """After best play until declarer's side has to lead."""
        while at.tricks_left and (at.trick or at.turn in (EAST, WEST)):
            at = self.best(at)
        return at

    def only_suit(self) -> Suit | None:
        """The one suit that declarer must lead on first getting in."""
        if not self.makes(self.led):
            return None
        suits = {card.suit for card, made in self.making(self.on_lead(self.led)).items() if made}
        return suits.pop() if len(suits) == 1 else None

    def ours(self, suit: Suit) -> list[Rank]:
        return [*self.deal[NORTH][suit], *self.deal[SOUTH][suit]]

    def third_hand(self) -> Position:
        return self.led.play(min(self.led.legal_cards, key=lambda card: card.rank))


def _name(suit: Suit) -> str:
    return suit.name.lower()


def _finesse(board: Board) -> str:
    play = _Play(board)
    for suit in Suit:
        holder = next((s for s in (NORTH, SOUTH) if str(play.deal[s][suit])[:2] == "AQ"), None)
        if holder is None or suit is play.lead.suit:
            continue
        onside, offside = holder.clockwise(3), holder.clockwise()
        held, other = (list(play.deal[seat][suit]) for seat in (onside, offside))
        if Rank.KING not in held or min(len(held), len(other)) < 2 or not play.makes(play.led):
            continue
        swap = card_bit(Card(Rank.KING, suit)) | card_bit(Card(other[-1], suit))
        hands = [Hand(play.deal[seat].bits ^ swap * (seat % 2)) for seat in Seat]
        moved = _Play(replace(board, deal=Deal(*hands)))
        if not moved.makes(moved.led):
            return f"The finesse in {_name(suit)} wins. With the king offside, the contract fails."
    return ""


def _hold_up(board: Board) -> str:
    play = _Play(board)
    suit = play.lead.suit
    ranks = sorted(play.ours(suit), reverse=True)
    ace, own = Card(Rank.ACE, suit), play.deal[SOUTH]
    if ace not in own or len(own[suit]) < 2 or ranks[1] > Rank.TEN or not play.deal[EAST][suit]:
        return ""
    at = play.third_hand()
    making = play.making(at.play(max(at.legal_cards, key=lambda card: card.rank)))
    if making[ace] or not any(making.values()):
        return ""
    return f"Taking the ace of {_name(suit)} at once loses the contract. Holding up makes it."


def _ruff_in_dummy(board: Board) -> str:
    play = _Play(board)
    dummy, own = play.deal[NORTH].shape, play.deal[SOUTH].shape
    short = [suit for suit in Suit if dummy[suit] <= 2 and own[suit] > dummy[suit]]
    if play.trumps is None or len(short) != 1 or not play.makes(at := play.led):
        return ""
    while (at := play.on_lead(at)).tricks_left:
        trumps = [card for card in at.legal_cards if card.suit is play.trumps]
        if not trumps or all(c.suit is not play.trumps for c in at.held(EAST) + at.held(WEST)):
            break
        at = play.best(at, trumps)
    if not at.tricks_left or play.makes(at) or any(c.suit is play.trumps for c in at.held(NORTH)):
        return ""
    return f"Drawing trumps first loses the contract: dummy's are needed to ruff {_name(short[0])}."


def _draw_trumps(board: Board) -> str:
    play = _Play(board)
    threat = min(min(play.deal[seat].shape) for seat in (EAST, WEST)) <= 1
    if not threat or play.trumps is None or play.only_suit() is not play.trumps:
        return ""
    return "On getting in, declarer must lead trumps. Any other suit loses the contract."


def _establish(board: Board) -> str:
    play = _Play(board)
    suit = max(Suit, key=lambda suit: len(play.ours(suit)))
    ours = play.ours(suit)
    if len(ours) < 8 or {Rank.ACE, Rank.KING} <= set(ours) or play.only_suit() is not suit:
        return ""
    return (
        f"On getting in, declarer must start on {_name(suit)}. Any other suit loses the contract."
    )


def _opening_lead(board: Board) -> str:
    play = _Play(board)
    if play.makes(play.led):
        return ""
    if any(
        c.suit is not play.lead.suit and not made for c, made in play.making(play.start).items()
    ):
        return ""
    return f"A lead of {_name(play.lead.suit)} beats the contract, and no other suit does."


def _third_hand_high(board: Board) -> str:
    play = _Play(board)
    suit = play.lead.suit
    ranks = list(play.deal[EAST][suit])
    if play.lead.rank > Rank.NINE or len(ranks) < 2 or ranks[0] < Rank.JACK or ranks[1] > Rank.NINE:
        return ""
    making = play.making(play.third_hand())
    if [card.rank for card, made in making.items() if not made] != ranks[:1]:
        return ""
    return f"Only the {ranks[0].name.lower()} of {_name(suit)} beats the contract."


def _return_the_suit(board: Board) -> str:
    play = _Play(board)
    ace = Card(Rank.ACE, play.lead.suit)
    if ace not in play.deal[EAST] or len(play.deal[EAST][ace.suit]) < 2:
        return ""
    making = play.making(play.best(play.third_hand().play(ace)))
    if {card.suit for card, made in making.items() if not made} != {ace.suit}:
        return ""
    return f"After winning the ace, only a return of {_name(ace.suit)} beats the contract."


POINTS: dict[str, Callable[[Board], str]] = {
    "finesse": _finesse,
    "hold-up": _hold_up,
    "ruff in dummy": _ruff_in_dummy,
    "draw trumps": _draw_trumps,
    "establish": _establish,
    "opening lead": _opening_lead,
    "third hand high": _third_hand_high,
    "return the suit": _return_the_suit,
}
