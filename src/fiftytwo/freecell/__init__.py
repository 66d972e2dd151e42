"""FreeCell: positions and rules, numbered deals, games and the solver."""

from fiftytwo.freecell.database import SavedGamesError
from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.game import Game, Rules
from fiftytwo.freecell.moves import IllegalMoveError, Move
from fiftytwo.freecell.position import Position
from fiftytwo.freecell.saves import SavedGames
from fiftytwo.freecell.stats import Stats

__all__ = [
    "Game",
    "IllegalMoveError",
    "Move",
    "Position",
    "Rules",
    "SavedGames",
    "SavedGamesError",
    "Stats",
    "deal",
]
