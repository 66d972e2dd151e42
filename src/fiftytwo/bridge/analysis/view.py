"""What one player can see of a deal in play, and the deals that fit it."""

from collections.abc import Iterable
from dataclasses import dataclass

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.play import IllegalCardError, turns
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.position import first_cards
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.errors import FiftyTwoError, NotationError


@checked
@dataclass(frozen=True, slots=True)
class View:
    """All that the player who must choose the next card may see.

    `hand` is that player's thirteen cards, and so declarer's when it is dummy's turn. `dummy` is
    None for the opening lead.

    >>> view = View.parse("3NT-S", "J95.KT62.Q84.K73", dummy="K72.Q94.AJ73.Q92", played="4S 2S")
    >>> view.player, view.legal_cards
    (Seat.EAST, (Card.parse('JS'), Card.parse('9S'), Card.parse('5S')))
    """

    contract: Contract
    hand: Hand
    dummy: Hand | None = None
    played: tuple[Card, ...] = ()
    vulnerability: Vulnerability | None = None

    def __post_init__(self) -> None:
        if any(hand and len(hand) < 13 for hand in (self.hand, self.dummy)):
            raise FiftyTwoError("an ending does not show which cards are gone, so give whole hands")
        if len(self.played) >= 52:
            raise FiftyTwoError("the play is over, so there is no card to choose")
        if bool(self.played) != bool(self.dummy):
            raise FiftyTwoError(
                "give dummy's hand too, which is seen once the lead is made"
                if self.played
                else "dummy is not seen until the lead is made"
            )
        for name, cards in (
            ("hands have", [*self.hand, *(self.dummy or ())]),
            ("play has", self.played),
        ):
            if twice := repeated(cards):
                raise NotationError(f"the {name} {spell_cards(twice)} more than once")
        self._known()

    @classmethod
    @checked
    def parse(
        cls,
        contract: Contract,
        hand: str,
        dummy: str | None = None,
        played: tuple[Card, ...] = (),
    ) -> "View":
        """The hands may be typed with or without the cards that they have played."""
        seats = _turns(contract, played)
        shown = contract.declarer.partner

        def whole(text: str, seat: Seat, elsewhere: Iterable[Card]) -> Hand:
            own = [card for card, by in zip(played, seats, strict=False) if by is seat]
            cards = read_hand(text, [*elsewhere, *(card for card in played if card not in own)])
            if len(cards) < 13:
                cards = read_hand(text, [*elsewhere, *played])
                cards += [card for card in own if card not in cards]
            try:
                return Hand.of(cards)
            except NotationError as error:
                raise NotationError(f"{seat}: {error}") from None

        table = None if dummy is None else whole(dummy, shown, ())
        return cls(contract, whole(hand, _player(contract, seats[-1]), table or ()), table, played)

    @classmethod
    @checked
    def of(cls, board: Board, *, after: int | None = None) -> "View":
        """The board `after` so many cards of its play, by default all that it has."""
        if not (contract := board.contract):
            raise FiftyTwoError(f"board {board.number} has no contract")
        played = board.play if after is None else first_cards(board, after)
        if played and board.turns[0] is not contract.declarer.clockwise():
            raise FiftyTwoError(f"board {board.number} has an opening lead out of turn")
        player = _player(contract, _turns(contract, played)[-1])
        if (hand := board.deal[player]) is None:
            raise FiftyTwoError(f"board {board.number} has no hand for {player}, who is to choose")
        dummy = board.deal[contract.declarer.partner] if played else None
        return cls(contract, hand, dummy, played, board.vulnerability)

    @property
    def turn(self) -> Seat:
        return _turns(self.contract, self.played)[-1]

    @property
    def player(self) -> Seat:
        """Who chooses. Declarer does for dummy."""
        return _player(self.contract, self.turn)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return self.played[len(self.played) // 4 * 4 :]

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        held = tuple(card for card in self._seen()[self.turn] if card not in self.played)
        return (
            tuple(card for card in held if self.trick and card.suit is self.trick[0].suit) or held
        )

    @property
    def script(self) -> Script:
        """The deals that fit: the cards seen, and the suits that a hidden hand has shown out of."""
        cards, exhausted = self._known()
        script = Script()
        for seat in Seat:
            script = script.predeal(seat, cards[seat])
        for seat, suit in exhausted:
            length = sum(card.suit is suit for card in cards[seat])
            shown = f"{suit.name.lower()}({seat.name.lower()}) == {length}"
            script = script.where(shown, name="the play")
        return script

    def _seen(self) -> dict[Seat, Hand]:
        shown = {self.contract.declarer.partner: self.dummy} if self.dummy else {}
        return {self.player: self.hand} | shown

    def _known(self) -> tuple[dict[Seat, list[Card]], list[tuple[Seat, Suit]]]:
        """Each seat's known cards, and the suits in which a hidden hand has no others."""
        seen = self._seen()
        cards = {seat: list(seen.get(seat, ())) for seat in Seat}
        exhausted: list[tuple[Seat, Suit]] = []
        seats = _turns(self.contract, self.played)
        for place, (card, seat) in enumerate(zip(self.played, seats, strict=False)):
            led = self.played[place // 4 * 4].suit
            holder = next((each for each in seen if card in seen[each]), None)
            if holder is not (seat if seat in seen else None):
                reason = f"{seat} does not hold it" if holder is None else f"it is {holder}'s"
                raise IllegalCardError(
                    f"{card} is played at {seat}'s turn in trick {place // 4 + 1}, but {reason}"
                )
            left = [each.suit for each in cards[seat] if each not in self.played[:place]]
            if (card.suit is not led and led in left) or (seat, card.suit) in exhausted:
                raise IllegalCardError(f"{seat}'s {card} in trick {place // 4 + 1} shows a revoke")
            if seat not in seen:
                cards[seat].append(card)
                if card.suit is not led and (seat, led) not in exhausted:
                    exhausted.append((seat, led))
        return cards, exhausted


@checked
def next_to_play(board: Board) -> tuple[Seat, tuple[Card, ...]]:
    """Whose card follows the board's play, and which it may be.

    A hand that is not known may have any card that is not seen, unless it has shown out.
    """
    if not (contract := board.contract):
        raise FiftyTwoError(f"board {board.number} has no contract")
    play, seats = board.play, _turns(contract, board.play)
    turn, trick = seats[-1], play[len(play) // 4 * 4 :]
    if hand := board.deal[turn]:
        held = tuple(card for card in hand if card not in play)
        return turn, tuple(card for card in held if trick and card.suit is trick[0].suit) or held
    led = {at: play[at // 4 * 4].suit for at in range(len(play)) if seats[at] is turn}
    exhausted = {suit for at, suit in led.items() if play[at].suit is not suit}
    pack = (Card(rank, suit) for suit in Suit if suit not in exhausted for rank in Rank)
    return turn, tuple(card for card in pack if card not in play and board.holder(card) is None)


def _turns(contract: Contract, played: tuple[Card, ...]) -> list[Seat]:
    return turns(played, contract.declarer.clockwise(), contract.strain)


def _player(contract: Contract, turn: Seat) -> Seat:
    return contract.declarer if turn is contract.declarer.partner else turn
