from . import (
    arranging as arranging,
    editing as editing,
    formats as formats,
    numbering as numbering,
    points as points,
    practice as practice,
    reports as reports,
    sets as sets,
    teaching as teaching,
    tournament as tournament,
)
from .analysis.auctions import (
    auction_contract as auction_contract,
    auction_names as auction_names,
    auction_script as auction_script,
    last_bid as last_bid,
)
from .analysis.boards import analyse_boards as analyse_boards
from .analysis.intervals import Estimate as Estimate
from .analysis.randomness.check import (
    Randomness as Randomness,
    Tally as Tally,
    check_randomness as check_randomness,
)
from .analysis.ranking import (
    Choice as Choice,
    Comparison as Comparison,
    Measure as Measure,
    Standing as Standing,
    Verdict as Verdict,
)
from .analysis.session.result import (
    Placing as Placing,
    Player as Player,
    Role as Role,
    ScoredBoard as ScoredBoard,
    ScoredLine as ScoredLine,
    SessionResult as SessionResult,
    Slip as Slip,
    TeamMatch as TeamMatch,
)
from .analysis.session.rules import ClubRules as ClubRules, Divisor as Divisor, Halves as Halves
from .analysis.session.scoring import score_session as score_session
from .analysis.strategy import Strategy as Strategy
from .analysis.trials import (
    choose_card as choose_card,
    compare_contracts as compare_contracts,
    rank_cards as rank_cards,
    rank_leads as rank_leads,
)
from .analysis.view import View as View, next_to_play as next_to_play
from .auction import Call as Call
from .bidding.assumptions import Assumptions as Assumptions
from .bidding.lessons import Lesson as Lesson, LessonCase as LessonCase, lessons as lessons
from .bidding.meaning import Advice as Advice, Meaning as Meaning
from .bidding.situation import Basis as Basis
from .bidding.system import (
    System as System,
    bid_boards as bid_boards,
    read_source as read_source,
    system_names as system_names,
    system_text as system_text,
)
from .bidding.typed import Auction as Auction
from .board import Board as Board, Comment as Comment, PartialDeal as PartialDeal
from .conditions.diagnostics import (
    Place as Place,
    Remark as Remark,
    ScriptError as ScriptError,
    ScriptText as ScriptText,
)
from .conditions.expression import (
    Expression as Expression,
    Holder as Holder,
    east as east,
    ew as ew,
    north as north,
    ns as ns,
    rnd as rnd,
    south as south,
    west as west,
)
from .contract import Contract as Contract, Strain as Strain
from .deal import Deal as Deal
from .dealing.batch import Batch as Batch
from .dealing.diagnosis import ImpossibleError as ImpossibleError
from .dealing.library import (
    deal_batches as deal_batches,
    deal_boards as deal_boards,
    deals as deals,
    filter_boards as filter_boards,
    mix_boards as mix_boards,
    simulate as simulate,
)
from .dealing.mix import mix_cases as mix_cases
from .dealing.probability import Odds as Odds, odds as odds
from .dealing.request import DEFAULT_BUDGET as DEFAULT_BUDGET
from .dealing.run import Dealing as Dealing
from .dealing.saved_jobs import job_boards as job_boards, job_statistics as job_statistics
from .dealing.statistics import Average as Average, Frequency as Frequency, Simulation as Simulation
from .double_dummy import Par as Par, TrickTable as TrickTable
from .formats.results.session import (
    Pair as Pair,
    Scoring as Scoring,
    Session as Session,
    Traveller as Traveller,
    TravellerLine as TravellerLine,
)
from .game import games as games
from .hand import Hand as Hand, Shape as Shape, ShortHand as ShortHand
from .holding import Holding as Holding
from .play import IllegalCardError as IllegalCardError
from .points import PointCount as PointCount, point_count as point_count
from .reports.charts import plot as plot
from .review import Mistake as Mistake, Review as Review
from .scoring import imps as imps, matchpoints as matchpoints, score as score
from .script.model import (
    Script as Script,
    example_names as example_names,
    example_text as example_text,
)
from .seats import Seat as Seat, Vulnerability as Vulnerability
from .solver.cardplay import review_play as review_play
from .solver.dds import SolverError as SolverError
from .solver.par import par as par
from .solver.position import Position as Position, Solution as Solution
from .solver.tables import trick_table as trick_table
from .tags import Tag as Tag
from .traveller import TableResult as TableResult
