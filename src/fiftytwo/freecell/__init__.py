"""FreeCell: positions and rules, numbered deals, games and the solver."""

from fiftytwo.freecell.coach import Coach
from fiftytwo.freecell.database import SavedGamesError
from fiftytwo.freecell.deals import deal
from fiftytwo.freecell.export import export_game
from fiftytwo.freecell.game import Game, Rules
from fiftytwo.freecell.moves import IllegalMoveError, Move
from fiftytwo.freecell.notation import Replay, read_notation, write_notation
from fiftytwo.freecell.picking import Difficulty, random_deal
from fiftytwo.freecell.position import Position
from fiftytwo.freecell.reader import parse_position
from fiftytwo.freecell.results import write_results
from fiftytwo.freecell.saves import SavedGames
from fiftytwo.freecell.solver import FewestCells, Solution, Stop, Verdict, fewest_cells, solve
from fiftytwo.freecell.stats import Stats
from fiftytwo.freecell.sweeps import DealResult, job_results, sweep

__all__ = [
    "Coach",
    "DealResult",
    "Difficulty",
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
    "export_game",
    "fewest_cells",
    "job_results",
    "parse_position",
    "random_deal",
    "read_notation",
    "solve",
    "sweep",
    "write_notation",
    "write_results",
]
