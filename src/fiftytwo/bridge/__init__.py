"""Bridge: hands, deals and point counts."""

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.board import Board, Comment, PartialDeal
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import Par, TrickTable
from fiftytwo.bridge.hand import Hand, Shape
from fiftytwo.bridge.holding import Holding
from fiftytwo.bridge.points import PointCount, point_count
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.tags import Tag

__all__ = [
    "Board",
    "Call",
    "Comment",
    "Contract",
    "Deal",
    "Hand",
    "Holding",
    "Par",
    "PartialDeal",
    "PointCount",
    "Seat",
    "Shape",
    "Strain",
    "Tag",
    "TrickTable",
    "Vulnerability",
    "point_count",
]
