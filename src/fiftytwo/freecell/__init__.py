"""FreeCell: positions and rules, numbered deals, games and the solver."""

from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.moves import IllegalMoveError, Move
from fiftytwo.freecell.position import Position

__all__ = [
    "IllegalMoveError",
    "Move",
    "Position",
    "deal",
]
