"""Bridge: hands, boards and point counts, dealing to order, odds, and double-dummy analysis."""

from importlib import import_module
from typing import TYPE_CHECKING

from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.game import games
from fiftytwo.bridge.hand import Hand, Shape
from fiftytwo.bridge.holding import Holding
from fiftytwo.bridge.points import PointCount, point_count
from fiftytwo.bridge.seats import Seat, Vulnerability

if TYPE_CHECKING:
    from fiftytwo.bridge.analysis.auctions import auction_script
    from fiftytwo.bridge.analysis.cardplay import review_play
    from fiftytwo.bridge.analysis.dds import SolverError
    from fiftytwo.bridge.analysis.par import par
    from fiftytwo.bridge.analysis.ranking import Comparison
    from fiftytwo.bridge.analysis.tables import analyse_boards, trick_table
    from fiftytwo.bridge.analysis.trials import compare_contracts, rank_leads
    from fiftytwo.bridge.auction import Call
    from fiftytwo.bridge.board import Board, Comment, PartialDeal
    from fiftytwo.bridge.conditions.expression import (
        Expression,
        east,
        ew,
        north,
        ns,
        rnd,
        south,
        west,
    )
    from fiftytwo.bridge.contract import Contract, Strain
    from fiftytwo.bridge.dealing.batch import Batch
    from fiftytwo.bridge.dealing.chart import plot
    from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
    from fiftytwo.bridge.dealing.library import (
        Simulation,
        deal_batches,
        deal_boards,
        deals,
        filter_boards,
        mix_boards,
        odds,
        simulate,
    )
    from fiftytwo.bridge.dealing.probability import Odds
    from fiftytwo.bridge.dealing.statistics import Average, Frequency
    from fiftytwo.bridge.double_dummy import Par, TrickTable
    from fiftytwo.bridge.review import Review
    from fiftytwo.bridge.saved_jobs import job_boards, job_statistics
    from fiftytwo.bridge.scoring import imps, matchpoints, score
    from fiftytwo.bridge.script.diagnostics import ScriptError
    from fiftytwo.bridge.script.model import Script
    from fiftytwo.bridge.tags import Tag

__all__ = [
    "Average",
    "Batch",
    "Board",
    "Call",
    "Comment",
    "Comparison",
    "Contract",
    "Deal",
    "Expression",
    "Frequency",
    "Hand",
    "Holding",
    "ImpossibleError",
    "Odds",
    "Par",
    "PartialDeal",
    "PointCount",
    "Review",
    "Script",
    "ScriptError",
    "Seat",
    "Shape",
    "Simulation",
    "SolverError",
    "Strain",
    "Tag",
    "TrickTable",
    "Vulnerability",
    "analyse_boards",
    "auction_script",
    "compare_contracts",
    "deal_batches",
    "deal_boards",
    "deals",
    "east",
    "ew",
    "filter_boards",
    "games",
    "imps",
    "job_boards",
    "job_statistics",
    "matchpoints",
    "mix_boards",
    "north",
    "ns",
    "odds",
    "par",
    "plot",
    "point_count",
    "rank_leads",
    "review_play",
    "rnd",
    "score",
    "simulate",
    "south",
    "trick_table",
    "west",
]

# Counting a hand should not wait for these, most of which need NumPy.
_ON_FIRST_USE = {
    "auction": "Call",
    "board": "Board Comment PartialDeal",
    "contract": "Contract Strain",
    "double_dummy": "Par TrickTable",
    "review": "Review",
    "scoring": "imps matchpoints score",
    "tags": "Tag",
    "analysis.auctions": "auction_script",
    "analysis.cardplay": "review_play",
    "analysis.dds": "SolverError",
    "analysis.par": "par",
    "analysis.ranking": "Comparison",
    "analysis.tables": "analyse_boards trick_table",
    "analysis.trials": "compare_contracts rank_leads",
    "conditions.expression": "Expression east ew north ns rnd south west",
    "dealing.batch": "Batch",
    "dealing.chart": "plot",
    "dealing.diagnosis": "ImpossibleError",
    "dealing.library": (
        "Simulation deal_batches deal_boards deals filter_boards mix_boards odds simulate"
    ),
    "dealing.probability": "Odds",
    "dealing.statistics": "Average Frequency",
    "saved_jobs": "job_boards job_statistics",
    "script.diagnostics": "ScriptError",
    "script.model": "Script",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _ON_FIRST_USE.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
