"""FreeCell: positions and rules, numbered deals, games and the solver."""

from fiftytwo.freecell.database import SavedGamesError
from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.game import Game, Rules
from fiftytwo.freecell.moves import IllegalMoveError, Move
from fiftytwo.freecell.notation import Replay, read_notation, write_notation
from fiftytwo.freecell.position import Position
from fiftytwo.freecell.reader import parse_position
from fiftytwo.freecell.saves import SavedGames
from fiftytwo.freecell.solver import FewestCells, Solution, Stop, Verdict, fewest_cells, solve
from fiftytwo.freecell.stats import Stats
from fiftytwo.freecell.sweeps import DealResult, sweep

__all__ = [
    "DealResult",
    "FewestCells",
    "Game",
    "IllegalMoveError",
    "Move",
    "Position",
    "Replay",
    "Rules",
    "SavedGames",
    "SavedGamesError",
    "Solution",
    "Stats",
    "Stop",
    "Verdict",
    "deal",
    "fewest_cells",
    "parse_position",
    "read_notation",
    "solve",
    "sweep",
    "write_notation",
]
