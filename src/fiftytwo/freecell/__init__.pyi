from .play.coach import Coach as Coach, Mistake as Mistake
from .play.export import export_game as export_game
from .play.game import Game as Game, Turn as Turn
from .play.obvious import obvious_move as obvious_move
from .play.picking import (
    Difficulty as Difficulty,
    daily_deal as daily_deal,
    random_deal as random_deal,
)
from .play.replaying import read_game as read_game
from .play.rules import Rules as Rules
from .rules.choosing import (
    ANY_CELL as ANY_CELL,
    move_between as move_between,
    moves_from as moves_from,
)
from .rules.deals import deal as deal, typed_number as typed_number
from .rules.drawing import draw_board as draw_board
from .rules.moves import (
    CELLS as CELLS,
    COLUMNS as COLUMNS,
    HOME as HOME,
    IllegalMoveError as IllegalMoveError,
    Move as Move,
    place_name as place_name,
)
from .rules.notation import (
    Replay as Replay,
    read_notation as read_notation,
    write_notation as write_notation,
)
from .rules.position import FOUNDATION_ORDER as FOUNDATION_ORDER, Position as Position
from .rules.variants import FREECELL as FREECELL, VARIANTS as VARIANTS, Variant as Variant
from .saves.database import SavedGamesError as SavedGamesError
from .saves.games import Outcome as Outcome, Record as Record, SavedGames as SavedGames
from .saves.settings import Settings as Settings
from .saves.stats import Stats as Stats, stats_json as stats_json
from .session.pages import (
    clock as clock,
    game_progress as game_progress,
    solution_steps as solution_steps,
    stats_page as stats_page,
    titled as titled,
)
from .session.reply import Reply as Reply
from .session.session import Session as Session
from .solver.kernel import (
    DEFAULT_BUDGET as DEFAULT_BUDGET,
    DEFAULT_EFFORT as DEFAULT_EFFORT,
    Verdict as Verdict,
)
from .solver.search import (
    FewestCells as FewestCells,
    Solution as Solution,
    Stop as Stop,
    fewest_cells as fewest_cells,
    solve as solve,
)
from .solver.shortest import (
    SHORTEST_BUDGET as SHORTEST_BUDGET,
    ShortestWin as ShortestWin,
    shortest_win as shortest_win,
)
from .sweeps.checkpoints import job_results as job_results
from .sweeps.chunks import DealResult as DealResult
from .sweeps.run import Sweep as Sweep, SweepTotals as SweepTotals, sweep as sweep
from .sweeps.writers import ResultFormat as ResultFormat, write_results as write_results
from .typed.reader import load_position as load_position, parse_position as parse_position
