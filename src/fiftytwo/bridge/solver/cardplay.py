"""The play of one contract: what each lead yields, a best line, and the cards that cost."""

from collections.abc import Callable, Sequence
from functools import cache

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.play import trick_winner, turns
from fiftytwo.bridge.review import Mistake, Review
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.solver.dds import Position, Solver
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError

Values = Callable[[Position], dict[Card, int]]


@checked
def review_play(board: Board, contract: Contract | None = None) -> Review:
    """Review the board's own contract and play, or else another contract on its deal."""
    if contract := contract or board.contract:
        return review_with(Solver(), board, contract)
    raise FiftyTwoError(f"board {board.number} has no contract, so name one to review")


def review_with(solver: Solver, board: Board, contract: Contract) -> Review:
    values = cache(solver.cards)
    start = Position(board.full_deal, contract.strain, contract.declarer.clockwise())
    own = board.contract or contract
    record = (
        board.play if (own.strain, own.declarer) == (contract.strain, contract.declarer) else ()
    )
    leads = tuple((card, 13 - values(start)[card]) for card in start.deal[start.leader])
    line = _best_line(values, start, record)
    if not record:
        return Review(contract, leads, line)
    # An opening lead out of turn stands.
    mistakes, revoke = _mistakes(values, start._replace(leader=board.turns[0]), record)
    return Review(contract, leads, line, mistakes, revoke)


def _best_cards(values: dict[Card, int]) -> list[Card]:
    most = max(values.values())
    return sorted((card for card in values if values[card] == most), reverse=True)


def _best_line(values: Values, start: Position, record: tuple[Card, ...]) -> tuple[Card, ...]:
    """It follows the record for as long as that was best, to show where to do otherwise."""
    line: tuple[Card, ...] = ()
    for place in range(52):
        best = _best_cards(values(start._replace(played=line)))
        following = [card for card in best if (*line, card) == record[: place + 1]]
        line += (following[0] if following else _natural(best, line, start.strain),)
    return line


def _natural(best: list[Card], line: Sequence[Card], strain: Strain) -> Card:
    """Of cards that are equally good, one that a player would choose.

    That is to lead high, to take the opponents' trick as cheaply as may be, or else to play low.
    """
    trick = line[len(line) // 4 * 4 :]
    if not trick:
        return max(best, key=lambda card: (card.rank, card.suit is strain.trumps))
    place = len(trick)
    theirs = (place - trick_winner(trick, Seat.NORTH, strain)) % 2

    def price(card: Card) -> tuple[bool, bool, int]:
        wins = trick_winner([*trick, card], Seat.NORTH, strain) == place
        wanted = theirs and (place > 1 or card.suit is not trick[0].suit)
        return wins != bool(wanted), card.suit is strain.trumps, card.rank

    return min(best, key=price)


def _mistakes(
    values: Values, start: Position, record: tuple[Card, ...]
) -> tuple[tuple[Mistake, ...], Card | None]:
    """The cards that cost, and the revoke that ended the search for them, if there was one."""
    found: list[Mistake] = []
    seats = turns(record, start.leader, start.strain)
    for place, card in enumerate(record):
        legal = values(start._replace(played=record[:place]))
        if card not in legal:
            return tuple(found), card
        best = _best_cards(legal)
        if cost := legal[best[0]] - legal[card]:
            found.append(Mistake(place // 4 + 1, seats[place], card, cost, tuple(best)))
    return tuple(found), None
