"""The move that a double click means."""

from fiftytwo.arguments import checked
from fiftytwo.cards import Card
from fiftytwo.freecell.rules.choosing import moves_from
from fiftytwo.freecell.rules.moves import HOME, IllegalMoveError, Move, place_name
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.freecell.solver.search import solve

_POSITIONS = 30_000  # for each choice, since a click must not wait


@checked
def obvious_move(position: Position, source: str, card: Card | None = None) -> Move:
    """Home, else onto another column, else to a cell or an empty column.

    A move is passed over for a later one if a brief search wins only after the later. If it wins
    after none, a move that is not proven to lose comes first, and one that can be taken back by
    another move comes before sending home a card that may be needed.
    """
    if not (run := position.run_at(source)):
        raise IllegalMoveError(f"{place_name(source)} is empty")
    choices: dict[tuple[Card, str], Move] = {}
    for move in moves_from(position, source, card):
        if card in (None, move.card):
            choices.setdefault((move.card, _kind_of(position, move.target)), move)
    if not (moves := list(choices.values())):
        raise IllegalMoveError(f"{card or run[-1]} has nowhere to go")
    if len(moves) == 1 or (moves[0].target == HOME and position.is_safe_home(moves[0].card)):
        return moves[0]
    undecided = []
    for move in moves:
        verdict = solve(position.play(move), budget=_POSITIONS).verdict
        if verdict is Verdict.SOLVED:
            return move
        if verdict is Verdict.UNKNOWN:
            undecided.append(move)
    return min(undecided, key=lambda move: move.target == HOME, default=moves[0])


def _kind_of(position: Position, target: str) -> str:
    """One free cell is as good as another, and so is one empty column."""
    alike = (position.free_cells, position.empty_columns)
    return next((places[0] for places in alike if target in places), target)
