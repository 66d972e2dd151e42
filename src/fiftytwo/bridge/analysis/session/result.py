"""A scored session, and its JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.session.record import as_played
from fiftytwo.bridge.analysis.session.rules import ClubRules
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import fields_of
from fiftytwo.bridge.formats.results.session import Scoring, Session, TravellerLine
from fiftytwo.bridge.review import Mistake
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver.position import Position
from fiftytwo.errors import FiftyTwoError, quoted, suggestion

Json = dict[str, Any]


class Role(StrEnum):
    """What a player was doing. The lead is the opening lead, and dummy's cards are declarer's."""

    LEAD = "lead"
    DEFENCE = "defence"
    DECLARER = "declarer"


@dataclass(frozen=True, kw_only=True)
class Slip:
    """Tricks that a pair dropped against double-dummy play, and the `points` that they were worth.

    Without a `mistake` no card is known, and `tricks` is the balance of the unrecorded play.
    It is on `session_result.boards[place].lines[line]`.
    """

    board: int
    place: int
    line: int
    pair: str
    role: Role
    tricks: int
    points: float | None = None
    seat: Seat | None = None
    name: str = ""
    mistake: Mistake | None = None

    def to_json(self) -> Json:
        mistake = self.mistake
        return {
            **{"board": self.board, "pair": self.pair, "role": self.role.value},
            "player": None if self.seat is None else self.seat.letter,
            **{"name": self.name, "cost": self.tricks, "points": _rounded(self.points)},
            "trick": mistake and mistake.trick,
            "card": mistake and str(mistake.card),
            "from_dummy": bool(mistake and mistake.from_dummy),
            "better": list(map(str, mistake.better if mistake else ())),
        }


def dropped(slips: Iterable[Slip]) -> dict[Role, int]:
    tricks = dict.fromkeys(Role, 0)
    for slip in slips:
        tricks[slip.role] += slip.tricks
    return tricks


@dataclass(frozen=True, kw_only=True)
class ScoredLine:
    """A line of a traveller with its `points` for North-South and East-West.

    The rest are North-South's. `double_dummy` is the contract's score with perfect play, and
    `against_par` that score's IMPs against par. `bidding` is what the line would earn over
    average if every table's contract were played perfectly, and `play` is the rest.
    """

    line: TravellerLine
    points: tuple[float, float] | None
    double_dummy: int | None = None
    against_par: int | None = None
    bidding: float | None = None
    play: float | None = None
    slips: tuple[Slip, ...] = ()

    def to_json(self) -> Json:
        ns, ew = self.points or (None, None)
        return {
            **self.line.result.to_json(),
            **({"teams": list(self.line.teams)} if self.line.teams else {}),
            **{"ns_points": _rounded(ns), "ew_points": _rounded(ew)},
            **{"double_dummy": self.double_dummy, "against_par": self.against_par},
            **{"bidding": _rounded(self.bidding), "play": _rounded(self.play)},
            "slips": [slip.to_json() for slip in self.slips],
        }


@dataclass(frozen=True, kw_only=True)
class ScoredBoard:
    """`board` has the cards, with their table and par once solved. `top` is 0 at IMPs."""

    number: int
    vulnerability: Vulnerability
    board: Board | None
    lines: tuple[ScoredLine, ...]
    top: int = 0
    datum: int | None = None

    def to_json(self) -> Json:
        known = fields_of(self.board) if self.board else {}
        return {
            **{"number": self.number, "vulnerable": self.vulnerability.value, **known},
            **({"top": self.top} if self.top else {}),
            **({} if self.datum is None else {"datum": self.datum}),
            "results": [line.to_json() for line in self.lines],
        }


@dataclass(frozen=True, kw_only=True)
class Placing:
    """A pair's or a team's session. It has a `percentage` at matchpoints, and otherwise `imps`.

    `bidding` and `play` are in the same units, above or below average. `against_par` is the IMPs
    by which its contracts, played perfectly, beat par. They are None if no board was solved.
    """

    place: int = 0
    is_tied: bool = False
    pair: str
    names: tuple[str, ...]
    direction: str = ""
    team: str = ""
    boards: int
    matchpoints: float | None = None
    percentage: float | None = None
    imps: float | None = None
    published: float | None = None
    bidding: float | None = None
    play: float | None = None
    against_par: int | None = None
    slips: tuple[Slip, ...] = ()

    @property
    def score(self) -> float:
        """What it is ranked by."""
        return (self.imps if self.percentage is None else self.percentage) or 0

    @property
    def tricks_dropped(self) -> dict[Role, int]:
        return dropped(self.slips)

    def to_json(self) -> Json:
        figures = ("matchpoints", "percentage", "imps", "published", "bidding", "play")
        fields = {
            **{"place": self.place, "tied": self.is_tied, "pair": self.pair},
            **{"names": list(self.names), "direction": self.direction or None},
            **{"team": self.team or None, "boards": self.boards},
            **{name: _rounded(getattr(self, name)) for name in figures},
            "against_par": self.against_par,
        }
        if self.against_par is not None:
            fields["tricks_dropped"] = _by_role(self.slips)
        return {name: value for name, value in fields.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Player:
    """One of a pair whose play was recorded, on so many `boards`, with the cards that cost."""

    name: str
    pair: str
    boards: int
    declared: int
    slips: tuple[Slip, ...]

    @property
    def tricks_dropped(self) -> dict[Role, int]:
        return dropped(self.slips)

    def to_json(self) -> Json:
        return {
            **{"name": self.name, "pair": self.pair, "boards": self.boards},
            **{"declared": self.declared, "tricks_dropped": _by_role(self.slips)},
            "cards": [slip.to_json() for slip in self.slips],
        }


@dataclass(frozen=True, kw_only=True)
class TeamMatch:
    """The IMPs that each of two teams won on these boards, and any that it brought to them."""

    teams: tuple[str, str]
    imps: tuple[float, float]
    carry_over: tuple[float, float]
    boards: int


@dataclass(frozen=True, kw_only=True)
class SessionResult:
    """`ranking` has pairs, North-South first if there are two winners, or else teams.

    `pairs` has the pairs in either case. `notes` say what a reader of the figures should know.
    """

    session: Session
    scoring: Scoring
    rules: ClubRules
    winners: int
    ranking: tuple[Placing, ...]
    pairs: tuple[Placing, ...]
    players: tuple[Player, ...]
    matches: tuple[TeamMatch, ...]
    boards: tuple[ScoredBoard, ...]
    notes: tuple[str, ...]
    _dropped: Mapping[int, Any] = field(default_factory=dict, compare=False, repr=False)

    @checked
    def pairs_called(self, name: str) -> list[Placing]:
        """By a pair's id, its team, or part of a player's name."""
        wanted, pairs = name.casefold().strip(), self.pairs
        ids = {"".join(wanted.split()) + side for side in ("", "ns", "ew")}
        found = [
            each
            for each in pairs
            if "".join(each.pair.casefold().split()) in ids or wanted == each.team.casefold()
        ] or [each for each in pairs if any(wanted in one.casefold() for one in each.names)]
        if not (found and wanted):
            known = [word for each in pairs for word in (each.pair, *each.names)]
            raise FiftyTwoError(
                f"there is no pair or player {quoted(name)}{suggestion(name, known)}"
            )
        return found

    @checked
    def played(self, place: int, line: int) -> Board:
        """`boards[place]` as it went on one line: the contract, and any auction, lead and play."""
        if not (0 <= place < len(self.boards) and 0 <= line < len(self.boards[place].lines)):
            raise FiftyTwoError(f"the session has no line {line} on a board at place {place}")
        scored = self.boards[place]
        if not scored.board:
            raise FiftyTwoError(f"the files do not give the hands of board {scored.number}")
        return as_played(scored.board, scored.lines[line].line)

    @checked
    def position_before(self, slip: Slip) -> Position:
        """Where the costly card was to be chosen, or the end of the known play if there is none."""
        board = self.played(slip.place, slip.line)
        cards = board.play.index(slip.mistake.card) if slip.mistake else len(board.play)
        return Position.of(board, after=cards)

    def to_json(self) -> Json:
        session, is_teams = self.session, self.scoring is Scoring.TEAMS
        teams = {
            "matches": [asdict(match) for match in self.matches],
            "pairs": [pair.to_json() for pair in self.pairs],
        }
        return {
            **{"event": session.event, "club": session.club, "date": session.date},
            **{"scoring": self.scoring.value, "rules": asdict(self.rules)},
            "winners": self.winners,
            "ranking": [placing.to_json() for placing in self.ranking],
            **(teams if is_teams else {}),
            "players": [player.to_json() for player in self.players],
            "boards": [board.to_json() for board in self.boards],
            "notes": list(self.notes),
        }


def _by_role(slips: Iterable[Slip]) -> dict[str, int]:
    return {role.value: tricks for role, tricks in dropped(slips).items()}


def _rounded(value: float | None) -> float | None:
    """Without the noise of floating point, or a negative zero."""
    return None if value is None else round(value, 6) + 0
