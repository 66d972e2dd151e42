"""Deal, count and analyse bridge hands; play and solve FreeCell.

The library is in `fiftytwo.cards`, `fiftytwo.bridge` and `fiftytwo.freecell`.
"""

from fiftytwo.errors import ArgumentError, FiftyTwoError, NotationError, UnfinishedError
from fiftytwo.progress import Progress, Stop

__all__ = ["ArgumentError", "FiftyTwoError", "NotationError", "Progress", "Stop", "UnfinishedError"]
