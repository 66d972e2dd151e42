"""Bridge: hands, deals and point counts."""

from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand, Shape
from fiftytwo.bridge.holding import Holding
from fiftytwo.bridge.points import PointCount, point_count
from fiftytwo.bridge.seats import Seat, Vulnerability

__all__ = [
    "Deal",
    "Hand",
    "Holding",
    "PointCount",
    "Seat",
    "Shape",
    "Vulnerability",
    "point_count",
]
