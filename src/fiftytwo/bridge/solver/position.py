"""A position with all four hands in view, which can be played, taken back and solved."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.play import IllegalCardError, trick_winner
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.state import CARDS, NUMBERS, State
from fiftytwo.cards import Card, Suit
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.errors import FiftyTwoError, NotationError, UnfinishedError, counted, quoted
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop, StoppedError


@checked
@dataclass(frozen=True, repr=False)
class Position:
    """Four equal `hands`, clockwise from North, and the cards `played` from them since.

    Tricks are counted for the side whose turn it is, from the present trick on. The solver keeps
    what it has learnt while the questions are about one play.

    >>> ending = Position.parse("N:AQ... J.2.. 32... K4...", "NT", "south")
    >>> later = ending.play("2S 4S")
    >>> later.turn, later.card_tricks()
    (Seat.NORTH, {Card.parse('AS'): 1, Card.parse('QS'): 2})
    >>> later.undo(2) == ending
    True
    """

    hands: tuple[tuple[Card, ...], ...]
    strain: Strain
    leader: Seat
    played: tuple[Card, ...] = ()
    _state: State = field(init=False, compare=False)
    _winners: tuple[Seat, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        hands = tuple(tuple(sorted(hand, reverse=True)) for hand in self.hands)
        _check_hands(hands)
        bits = [sum(1 << NUMBERS[card] for card in hand) for hand in hands]
        played = self.played
        vars(self).update(hands=hands, played=(), _winners=())
        vars(self)["_state"] = State.of(bits, self.strain, self.leader)
        vars(self).update(vars(self._after(played)))

    @classmethod
    @checked
    def parse(
        cls, text: str, strain: Strain, leader: Seat, played: Sequence[Card] = ()
    ) -> "Position":
        """Read a deal or an ending, as in `N:AQ... J.2.. 32... K4...`.

        The cards `played` are from `leader` on. Those of the first trick may be left out of the
        hands.
        """
        hands = _read_hands(text)
        longest, given = max(map(len, hands)), {card for hand in hands for card in hand}
        for place, card in enumerate(played[:3]):
            if card not in given and len(hand := hands[leader.clockwise(place)]) < longest:
                hand.append(card)
        return cls(tuple(map(tuple, hands)), strain, leader, tuple(played))

    @classmethod
    @checked
    def of(
        cls,
        board: Board | Deal,
        strain: Strain | None = None,
        leader: Seat | None = None,
        *,
        after: int | None = None,
    ) -> "Position":
        """A board in its own contract, `after` so many cards of its play, by default none.

        A deal, or a board without a contract, needs the strain and the leader.
        """
        board = board if isinstance(board, Board) else Board(1, board)
        hands = [hand for hand in board.deal if hand is not None]
        if len(hands) < 4:
            raise FiftyTwoError(f"board {board.number} does not give all four hands")
        strain = board.strain if strain is None else strain
        leader = _leader(board) if leader is None else leader
        if strain is None or leader is None:
            raise FiftyTwoError(
                f"board {board.number} has no contract, so give trumps and a leader"
            )
        played = first_cards(board, after or 0)
        if played and (leader is not _leader(board) or board.strain not in (None, strain)):
            raise FiftyTwoError(f"board {board.number} was played with other trumps or leader")
        return cls(tuple(map(tuple, hands)), strain, leader, played)

    @property
    def turn(self) -> Seat:
        return Seat((self._state.leader + len(self._state.table)) % 4)

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return tuple(CARDS[number] for number in self._state.table)

    @property
    def tricks_left(self) -> int:
        """With the present one."""
        return self._state.tricks

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        held, trick = self.held(self.turn), self.trick
        return tuple(card for card in held if trick and card.suit is trick[0].suit) or held

    @checked
    def held(self, seat: Seat) -> tuple[Card, ...]:
        """What the seat has yet to play."""
        bits = self._state.hands[seat] & ~sum(1 << number for number in self._state.table)
        return tuple(card for card in self.hands[seat] if bits >> NUMBERS[card] & 1)

    @checked
    def tricks_won(self, seat: Seat) -> int:
        """How many of the finished tricks went to this seat's side."""
        return sum(winner % 2 == seat % 2 for winner in self._winners)

    @checked
    def play(self, cards: Card | Sequence[Card]) -> "Position":
        """The position after one card, or several."""
        return self._after([cards] if isinstance(cards, Card) else cards)

    @checked
    def undo(self, cards: int = 1) -> "Position":
        if not 0 <= cards <= len(self.played):
            done = counted(len(self.played), "card")
            raise FiftyTwoError(f"{cards} cannot be taken back, with {done} played")
        return Position(
            self.hands, self.strain, self.leader, self.played[: len(self.played) - cards]
        )

    def tricks(self) -> int:
        """What the side to play takes, if everyone plays best."""
        return Solver().value(self._state) if self.tricks_left else 0

    @checked
    def can_take(self, tricks: int) -> bool:
        """Much sooner answered than `tricks`."""
        if not 0 < tricks <= self.tricks_left:
            return tricks <= 0
        return Solver().value(self._state, (tricks - 1, tricks)) == tricks

    @checked
    def card_tricks(self, *, stop: Stop | None = None) -> dict[Card, int]:
        """What the side to play takes after each legal card."""
        try:
            return Values(Solver(Monitor(stop=stop).check))(self)
        except StoppedError:
            raise UnfinishedError("stopped before any card was solved") from None

    @checked
    def solve(self, *, progress: OnProgress | None = None, stop: Stop | None = None) -> "Solution":
        """The tricks for each card, and a best line. A stop cuts the line short."""
        monitor = Monitor(progress, stop)
        values, line = Values(Solver(monitor.check)), list[Card]()
        total = 4 * self.tricks_left - len(self.trick)
        try:
            cards = values(self)
        except StoppedError:
            raise UnfinishedError("stopped before any card was solved") from None
        with suppress(StoppedError):
            for card in best_line(values, self):
                line.append(card)
                monitor.progress(Progress(len(line), total))
        return Solution(self, cards, tuple(line))

    def __str__(self) -> str:
        """The hands as they are now."""
        return _spell(map(self.held, Seat))

    def __repr__(self) -> str:
        words = [_spell(self.hands), str(self.strain), self.leader.letter]
        words += [spell_cards(self.played)] * bool(self.played)
        return f"Position.parse({', '.join(map(repr, words))})"

    def _after(self, cards: Sequence[Card]) -> "Position":
        later = object.__new__(Position)  # the hands need no second check
        vars(later).update(vars(self))
        for card in cards:
            later._check(card)
            hands, trumps, leader, table = later._state
            if len(table := (*table, NUMBERS[card])) == 4:
                leader = trick_winner((*later.trick, card), Seat(leader), self.strain)
                gone = sum(1 << number for number in table)
                hands, table = tuple(hand & ~gone for hand in hands), ()
                vars(later)["_winners"] = (*later._winners, leader)
            state = State(hands, trumps, leader, table)
            vars(later).update(played=(*later.played, card), _state=state)
        return later

    def _check(self, card: Card) -> None:
        state, number = self._state, NUMBERS[card]
        hand = state.hands[(state.leader + len(state.table)) % 4]
        if not state.tricks:
            raise IllegalCardError(f"{card} cannot be played: the last trick is over")
        if not hand >> number & 1:
            raise IllegalCardError(
                f"it is {self.turn}'s turn, and {self.turn} does not hold {card}"
            )
        led = state.table[0] // 13 if state.table else card.suit
        if card.suit != led and hand >> 13 * led & 8191:
            suit = Suit(led).name.lower()
            raise IllegalCardError(f"{self.turn} cannot play {card}, and must follow to {suit}")


@dataclass(frozen=True, slots=True)
class Solution:
    """The tricks that each legal card gives its side from the present trick on, and a best line."""

    position: Position
    cards: Mapping[Card, int]
    best_line: tuple[Card, ...]

    @property
    def tricks(self) -> int:
        return max(self.cards.values(), default=0)

    def to_json(self) -> dict[str, Any]:
        position = self.position
        return {
            "turn": position.turn.letter,
            "cards": {str(card): tricks for card, tricks in self.cards.items()},
            "tricks": self.tricks,
            "best_line": list(map(str, self.best_line)),
            "hands": str(position),
            "trumps": str(position.strain),
            "trick": list(map(str, position.trick)),
            "tricks_left": position.tricks_left,
            "won": {"NS": position.tricks_won(Seat.NORTH), "EW": position.tricks_won(Seat.EAST)},
        }


def _leader(board: Board) -> Seat | None:
    if board.play:
        return board.turns[0]
    if named := board.tag("Leader"):  # as an ending has
        return Seat.parse(named)
    return board.contract.declarer.clockwise() if board.contract else None


def first_cards(board: Board, count: int) -> tuple[Card, ...]:
    if not 0 <= count <= len(board.play):
        recorded = counted(len(board.play), "card")
        raise FiftyTwoError(f"board {board.number} has {recorded} of play, so not {count}")
    return board.play[:count]


class Values:
    """The tricks for each card along a play. Each answer is the guess for the next."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._known: dict[State, dict[Card, int]] = {}
        self._north_south: int | None = None  # their tricks in all, at the last question

    def __call__(self, position: Position) -> dict[Card, int]:
        state, left = position._state, position.tricks_left
        if left and state not in self._known:
            won, theirs, guess = position.tricks_won(Seat.NORTH), position.turn % 2, None
            if self._north_south is not None:
                guess = left - (self._north_south - won) if theirs else self._north_south - won
            found = self._solver.cards(state, guess=guess)
            best = max(found.values())
            self._north_south = won + (left - best if theirs else best)
            self._known[state] = {card: found[card] for card in position.legal_cards}
        return self._known.get(state, {})


def best_cards(values: Mapping[Card, int]) -> list[Card]:
    most = max(values.values())
    return [card for card in values if values[card] == most]


def best_line(values: Values, position: Position, record: Sequence[Card] = ()) -> Iterable[Card]:
    """It follows the record for as long as that was best, to show where to do otherwise."""
    while position.tricks_left:
        best = best_cards(values(position))
        if record and record[0] in best:
            card, record = record[0], record[1:]
        else:
            card, record = natural_card(best, position.trick, position.strain), ()
        yield card
        position = position._after([card])


def natural_card(cards: Sequence[Card], trick: Sequence[Card], strain: Strain) -> Card:
    """Of cards that are equally good, one that a player would choose.

    That is to lead high, to take the opponents' trick as cheaply as may be, or else to play low.
    """
    if not trick:
        return max(cards, key=lambda card: (card.rank, card.suit is strain.trumps))
    place = len(trick)
    theirs = (place - trick_winner(trick, Seat.NORTH, strain)) % 2

    def price(card: Card) -> tuple[bool, bool, int]:
        wins = trick_winner([*trick, card], Seat.NORTH, strain) == place
        wanted = theirs and (place > 1 or card.suit is not trick[0].suit)
        return wins != bool(wanted), card.suit is strain.trumps, card.rank

    return min(cards, key=price)


def _check_hands(hands: Sequence[Sequence[Card]]) -> None:
    if len(hands) != 4:
        raise NotationError(f"a position has four hands, not {len(hands)}")
    if twice := repeated(card for hand in hands for card in hand):
        raise NotationError(f"the position has {spell_cards(twice)} more than once")
    if len({*map(len, hands)}) > 1 or not hands[0]:
        counts = ", ".join(f"{seat} {len(hand)}" for seat, hand in zip(Seat, hands, strict=True))
        raise NotationError(f"each hand needs the same number of cards, but they are {counts}")


def _read_hands(text: str) -> list[list[Card]]:
    first, colon, typed = text.rpartition(":")
    if len(words := typed.split()) != 4 or ":" in first:
        if "\n" in text.strip():  # four hands under their seats' names
            return [list(hand) for hand in Deal.parse(text)]
        raise NotationError(f"a position has four hands, but {quoted(text)} has {len(words)}")
    start = Seat.parse(first) if colon else Seat.NORTH
    hands: list[list[Card]] = [[], [], [], []]
    # An x is the lowest card that no hand has, so hands with named cards go first.
    for place in sorted(range(4), key=lambda place: words[place].lower().count("x")):
        seat, taken = start.clockwise(place), [card for hand in hands for card in hand]
        try:
            hands[seat] = [] if words[place] == "-" else read_hand(words[place], taken)
        except NotationError as error:
            raise NotationError(f"{seat}: {error}") from None
    return hands


def _spell(hands: Iterable[Sequence[Card]]) -> str:
    return "N:" + " ".join(
        ".".join("".join(card.rank.letter for card in hand if card.suit is suit) for suit in Suit)
        for hand in hands
    )
