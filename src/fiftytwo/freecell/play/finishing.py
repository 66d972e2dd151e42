"""Sending cards home for the player: greedily, or to finish a game that is decided."""

from fiftytwo.freecell.rules.moves import HOME, Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.solver.search import solve

_EFFORT = 5_000  # plenty for an ending of a few moves, and no wait


def home_move(position: Position) -> Move | None:
    """A move home, safe or not."""
    for place in position.places:
        if (pile := position.pile(place)) and pile[-1] == position.needed(pile[-1].suit):
            return Move(pile[-1], place, HOME)
    return None


def greedy_moves(position: Position) -> tuple[Move, ...]:
    """Every card that can go home, in turn. Only the safe moves are marked `auto`."""
    moves = []
    while move := position.safe_move() or home_move(position):
        position = position.play(move)
        moves.append(move)
    return tuple(moves)


def is_decided(position: Position) -> bool:
    """Whether sending cards home is all that is left to do."""
    return position.after(greedy_moves(position)).is_won


def finishing_moves(position: Position, *, autoplay: bool) -> list[Move]:
    """The player's part of the shortest way to finish a decided game.

    One move aside may set off auto-play, where sending cards straight home would take several.
    """
    if not autoplay:
        return list(greedy_moves(position))
    moves = _by_hand(greedy_moves(position))
    if len(moves) > 1:
        short = _by_hand(solve(position, effort=_EFFORT).moves)
        if 0 < len(short) < len(moves):
            return short
    return moves


def _by_hand(moves: tuple[Move, ...]) -> list[Move]:
    return [move for move in moves if not move.auto]
