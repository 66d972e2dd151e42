"""Deal, count and analyse bridge hands; play and solve FreeCell.

The library is in `fiftytwo.cards`, `fiftytwo.bridge` and `fiftytwo.freecell`.
"""

from fiftytwo.errors import FiftyTwoError, NotationError, UnfinishedError

__all__ = ["FiftyTwoError", "NotationError", "UnfinishedError"]
