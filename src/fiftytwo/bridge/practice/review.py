"""How a pupil's calls and cards compare with the system's and with best play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fiftytwo.bridge.analysis.boards import analyse_boards
from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.system import System
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.review import Mistake
from fiftytwo.bridge.scoring import score_for_north_south
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.position import Position
from fiftytwo.errors import UnfinishedError
from fiftytwo.progress import Stop


@dataclass(frozen=True, slots=True)
class CallCheck:
    """The call `made` at a `place` in the auction, and the system's `advice` for that hand."""

    place: int
    made: Call
    advice: Call

    @property
    def agrees(self) -> bool:
        return self.made.name == self.advice.name


@dataclass(frozen=True, slots=True)
class PracticeReview:
    """`board` is as it went, with its table and par, and `model` as the system bids it.

    Cards that were not played count as played best. `score` is North-South's, and `mistakes` are
    those of all four players.
    """

    board: Board
    model: Board
    calls: tuple[CallCheck, ...]
    mistakes: tuple[Mistake, ...]
    score: int


def reviewed(board: Board, system: System, stop: Stop | None) -> PracticeReview:
    solved = next(analyse_boards([board], review=bool(board.play), stop=stop), None)
    if solved is None:
        raise UnfinishedError("stopped before the board was solved")
    points = 0
    if contract := board.contract:
        end = Position.of(board, after=len(board.play))
        rest = (
            end.tricks()
            if end.turn % 2 == contract.declarer % 2
            else end.tricks_left - end.tricks()
        )
        tricks = end.tricks_won(contract.declarer) + rest
        points = score_for_north_south(contract, tricks, board.vulnerability)
        solved = replace(solved, result=tricks)
    mistakes = solved.review.mistakes if solved.review else ()
    model = system.bid(board, Auction())
    return PracticeReview(solved, model, tuple(_checks(board, system)), mistakes, points)


def _checks(board: Board, system: System) -> Iterator[CallCheck]:
    for place, call in enumerate(board.auction):
        before = Auction(board.auction[:place], board.dealer)
        if before.turn is Seat.SOUTH:
            yield CallCheck(
                place, call, system.call(board.full_deal.south, before, board.vulnerability)
            )
