"""A session as its files record it: who played, and each board's traveller."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.bridge.traveller import TableResult
from fiftytwo.errors import FiftyTwoError, quoted


class Scoring(StrEnum):
    """What a result is compared with, and how. PAR needs no other table."""

    MATCHPOINTS = "matchpoints"
    CROSS_IMPS = "cross-imps"
    BUTLER = "butler"
    TEAMS = "teams"
    PAR = "par"

    @classmethod
    @checked
    def parse(cls, text: str) -> "Scoring":
        """Read a name, or a usual short form such as `MP` or `XIMP`."""
        word = re.sub(r"[\s_-]", "", text.lower())
        for scoring, spellings in _SPELLINGS.items():
            if re.fullmatch(spellings, word):
                return scoring
        raise FiftyTwoError(f"{quoted(text)} is not a scoring: use one of {', '.join(cls)}")


_SPELLINGS = {
    Scoring.MATCHPOINTS: "mps?|matchpoints?|pairs",
    Scoring.CROSS_IMPS: "(cross|x)imps?|cross",
    Scoring.BUTLER: "butler(imps?)?",
    Scoring.TEAMS: "teams?(imps?)?|imps?",
    Scoring.PAR: "par",
}


@dataclass(frozen=True, kw_only=True)
class Pair:
    """Two players. `direction` is `NS` or `EW` for a pair that belongs to one of them.

    `published` is the percentage or the IMPs that the file itself gave the pair.
    """

    id: str
    names: tuple[str, ...] = ()
    direction: str = ""
    published: float | None = None


@dataclass(frozen=True, kw_only=True)
class TravellerLine:
    """One table's `result`, which has a score or an award, and names its pairs by their ids.

    `record` has that table's players, auction and play. `teams` sat North-South and East-West.
    """

    result: TableResult
    record: Board | None = None
    teams: tuple[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class Traveller:
    """The results of one board. `board` has the cards, if a file gave them."""

    number: int
    vulnerability: Vulnerability
    board: Board | None
    lines: tuple[TravellerLine, ...]


@dataclass(frozen=True, kw_only=True)
class Session:
    """`scoring` and `winners` are those that the files state or imply. `pairs` go by their ids."""

    event: str = ""
    club: str = ""
    date: str = ""
    scoring: Scoring = Scoring.MATCHPOINTS
    winners: int = 1
    pairs: Mapping[str, Pair]
    travellers: tuple[Traveller, ...]
    carry_over: Mapping[str, float] = field(default_factory=dict)
