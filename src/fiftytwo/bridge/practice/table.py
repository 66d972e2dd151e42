"""The rules of the practice table: whose turn it is, what the pupil sees, and taking back."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.view import View
from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.lessons import Lesson
from fiftytwo.bridge.bidding.meaning import Meaning
from fiftytwo.bridge.bidding.situation import Basis
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.practice.computer import computer_card
from fiftytwo.bridge.practice.review import PracticeReview, reviewed
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.position import Position
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.progress import Monitor, Stop


@checked
@dataclass(frozen=True)
class Practice:
    """A board part-way through, with the pupil South. If North declares, the pupil plays it.

    The board gives the cards, the dealer and the vulnerability. The first `given` of the `calls`
    were made for the pupil, and cannot be taken back.

    >>> table = Practice.of_lesson(Lesson.named("stayman"), seed=1)
    >>> table.is_pupils_turn, table.seen
    (True, (Seat.SOUTH,))
    >>> table = table.after(Call("1NT"))
    >>> while not table.is_pupils_turn:
    ...     table = table.after(table.suggestion())
    >>> print(table.auction, "|", len(table.undo().calls))
    1NT Pass 2C! Pass | 0
    """

    board: Board
    calls: tuple[Call, ...] = ()
    played: tuple[Card, ...] = ()
    given: int = 0
    system: System = field(default_factory=System.load, compare=False)

    def __post_init__(self) -> None:
        self.board.full_deal  # noqa: B018
        if not 0 <= self.given <= len(self.auction.calls):
            raise FiftyTwoError(f"{self.given} calls cannot be given, of {len(self.calls)}")
        if self.position is None and self.played:
            raise FiftyTwoError("no card can be played until there is a contract")

    @classmethod
    @checked
    def of_lesson(
        cls, lesson: Lesson, number: int = 1, *, seed: int | None = None, stop: Stop | None = None
    ) -> "Practice":
        """A new board. In play and defence it is bid already.

        In bidding, the partners change hands on even numbers, so that the pupil meets both parts.
        """
        if (board := next(lesson.boards(1, seed=seed, stop=stop), None)) is None:
            raise UnfinishedError("stopped before a board was dealt")
        board = replace(board, number=number)
        if not lesson.is_cardplay:
            return cls(board if number % 2 else board.rotated(2))
        return cls.after_auction(board)

    @classmethod
    @checked
    def after_auction(cls, board: Board) -> "Practice":
        """With the board's own calls made, as far as they go."""
        calls = tuple(Call(call.name) for call in board.auction)
        return cls(board, calls, given=len(calls))

    @property
    def auction(self) -> Auction:
        return Auction(self.calls, self.board.dealer)

    @property
    def position(self) -> Position | None:
        """The play, once there is a contract."""
        return self._position

    @property
    def turn(self) -> Seat | None:
        """Whose call or card is next, or None when the board is over."""
        if self.position:
            return self.position.turn if self.position.tricks_left else None
        return None if self.auction.is_over else self.auction.turn

    @property
    def is_pupils_turn(self) -> bool:
        return self.turn in self.pupils_seats

    @property
    def pupils_seats(self) -> tuple[Seat, ...]:
        return (Seat.SOUTH, Seat.NORTH) if self._declares else (Seat.SOUTH,)

    @property
    def seen(self) -> tuple[Seat, ...]:
        """The hands that the pupil may see."""
        if self.turn is None:
            return tuple(Seat)
        if not (self.played and (contract := self.auction.contract)):
            return (Seat.SOUTH,)
        return Seat.SOUTH, Seat.NORTH if self._declares else contract.declarer.partner

    @property
    def record(self) -> Board:
        """The board as it has gone. Each call has the meaning that it has for the other players."""
        board = self.board
        meanings = self.system.explain(self.auction, board.vulnerability)
        return Board(
            *(board.number, board.deal, board.dealer, board.vulnerability),
            auction=tuple(map(_explained, meanings)),
            play=self.played,
            case=board.case,
        )

    @checked
    def after(self, move: Call | Card) -> "Practice":
        """With the next call or card, whoever's it is."""
        if isinstance(move, Card):
            return replace(self, played=(*self.played, move))
        return replace(self, calls=(*self.calls, move))

    @checked
    def suggestion(self, *, stop: Stop | None = None) -> Call | Card:
        """What the computer would do next, knowing only what that seat's player may know."""
        if (turn := self.turn) is None:
            raise FiftyTwoError("the board is over, so there is nothing to choose")
        board = self.board
        if not (contract := self.auction.contract):
            return self.system.call(board.full_deal[turn], self.auction, board.vulnerability)
        view = View.of(replace(board, auction=(), contract=contract, play=self.played))
        card = computer_card(view, self.auction, self.system, stop)
        if Monitor(stop=stop).stopped():
            raise UnfinishedError("stopped before a card was chosen")
        return card

    def undo(self) -> "Practice":
        """The table before the pupil's last call or card, or this one if there was none."""
        table = self
        while table.played or len(table.calls) > self.given:
            calls = table.calls if table.played else table.calls[:-1]
            table = replace(table, calls=calls, played=table.played[:-1])
            if table.is_pupils_turn:
                return table
        return self

    @checked
    def review(self, *, stop: Stop | None = None) -> PracticeReview:
        """The pupil's calls and everybody's cards. The play need not be finished."""
        if not self.auction.is_over:
            raise FiftyTwoError("finish the auction before the review")
        found = reviewed(self.record, self.system, stop)
        return replace(found, calls=tuple(c for c in found.calls if c.place >= self.given))

    @cached_property
    def _position(self) -> Position | None:
        if not (contract := self.auction.contract):
            return None
        leader = contract.declarer.clockwise()
        return Position.of(self.board.full_deal, contract.strain, leader).play(self.played)

    @property
    def _declares(self) -> bool:
        contract = self.auction.contract
        return contract is not None and contract.declarer in (Seat.NORTH, Seat.SOUTH)


def _explained(meaning: Meaning) -> Call:
    if meaning.basis in (Basis.NATURAL, Basis.IGNORED):
        return Call(meaning.call.name, explanation="No agreed meaning here")
    return meaning.call
