"""The play of one contract: what each lead yields, a best line, and the cards that cost."""

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.review import Mistake, Review
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.engines import Solver
from fiftytwo.bridge.solver.position import Position, Values, best_cards, best_line
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError


@checked
def review_play(board: Board, contract: Contract | None = None) -> Review:
    """Review the board's own contract and play, or else another contract on its deal."""
    if contract := contract or board.contract:
        return review_with(Solver(), board, contract)
    raise FiftyTwoError(f"board {board.number} has no contract, so name one to review")


def review_with(solver: Solver, board: Board, contract: Contract) -> Review:
    values = Values(solver)
    start = Position.of(board.full_deal, contract.strain, contract.declarer.clockwise())
    own = board.contract or contract
    record = (
        board.play if (own.strain, own.declarer) == (contract.strain, contract.declarer) else ()
    )
    leads = tuple((card, 13 - tricks) for card, tricks in values(start).items())
    line = tuple(best_line(values, start, record))
    if not record:
        return Review(contract, leads, line)
    # An opening lead out of turn stands.
    start = Position(start.hands, contract.strain, board.turns[0])
    return Review(contract, leads, line, *costly_cards(values, start, record, contract.declarer))


def costly_cards(
    values: Values, position: Position, record: tuple[Card, ...], declarer: Seat
) -> tuple[tuple[Mistake, ...], Card | None]:
    """The cards that cost, and the revoke that ended the search for them, if there was one."""
    found: list[Mistake] = []
    for place, card in enumerate(record):
        legal = values(position)
        if card not in legal:
            return tuple(found), card
        best = best_cards(legal)
        if cost := legal[best[0]] - legal[card]:
            trick, seat = place // 4 + 1, position.turn
            found.append(Mistake(trick, seat, card, cost, tuple(best), seat is declarer.partner))
        position = position.play(card)
    return tuple(found), None
