"""Adding up the boards for each pair, team and player, and putting them in order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from fiftytwo.bridge.analysis.session.result import (
    Placing,
    Player,
    Role,
    ScoredBoard,
    ScoredLine,
    Slip,
    TeamMatch,
)
from fiftytwo.bridge.analysis.session.rules import ClubRules
from fiftytwo.bridge.formats.results.session import Scoring, Session
from fiftytwo.bridge.seats import Seat


@dataclass
class _Tally:
    boards: int = 0
    points: float = 0
    tops: int = 0
    bidding: float = 0
    play: float = 0
    against_par: int | None = None
    slips: list[Slip] = field(default_factory=list)
    names: dict[str, None] = field(default_factory=dict)
    sides: Counter[str] = field(default_factory=Counter)
    team: str = ""

    def earn(self, each: ScoredLine, side: int, top: int) -> None:
        if each.points:
            self.boards += 1
            self.points += each.points[side]
            self.tops += top
            self.bidding += (each.bidding or 0) * (1, -1)[side]
            self.play += (each.play or 0) * (1, -1)[side]

    def sit(self, each: ScoredLine, side: int) -> None:
        result = each.line.result
        self.sides[("NS", "EW")[side]] += 1
        self.names |= dict.fromkeys((result.ns_names, result.ew_names)[side])
        if each.against_par is not None:
            self.against_par = (self.against_par or 0) + each.against_par * (1, -1)[side]
        if contract := result.contract:
            declares = contract.declarer % 2 == side
            self.slips += (slip for slip in each.slips if (slip.role is Role.DECLARER) == declares)

    def placing(self, name: str, scale: float, top: float | None) -> Placing:
        """`top` is the most that anyone could score, at matchpoints."""
        if top is not None:
            scale = 100 / self.tops if self.tops else 0
        total, is_solved = self.points * scale, self.against_par is not None
        percentage = None if top is None else total if self.tops else 50
        return Placing(
            pair=name,
            names=tuple(self.names),
            team=self.team,
            boards=self.boards,
            matchpoints=None if top is None else total * top / 100,
            percentage=percentage,
            imps=total if top is None else None,
            bidding=self.bidding * scale if is_solved else None,
            play=self.play * scale if is_solved else None,
            against_par=self.against_par,
            slips=tuple(self.slips),
        )


def pair_totals(
    session: Session, boards: Sequence[ScoredBoard], scoring: Scoring, rules: ClubRules
) -> list[Placing]:
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for board in boards:
        for each in board.lines:
            for side, pair in enumerate((each.line.result.ns, each.line.result.ew)):
                if pair:
                    tallies[pair].earn(each, side, board.top)
                    tallies[pair].sit(each, side)
                    if scoring is Scoring.TEAMS and each.line.teams:
                        tallies[pair].team = each.line.teams[side]
    most = max((tally.boards for tally in tallies.values()), default=0)
    top = max((tally.tops for tally in tallies.values()), default=0)
    return [
        replace(
            tally.placing(
                pair,
                most / tally.boards if rules.factored and tally.boards else 1,
                top if scoring is Scoring.MATCHPOINTS else None,
            ),
            names=session.pairs[pair].names,
            direction=session.pairs[pair].direction or tally.sides.most_common(1)[0][0],
            published=session.pairs[pair].published if scoring is session.scoring else None,
        )
        for pair, tally in tallies.items()
    ]


def team_totals(boards: Sequence[ScoredBoard]) -> list[Placing]:
    """Both tables show a board's IMPs, so they are counted where the team sat North-South."""
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for each in (each for board in boards for each in board.lines):
        if teams := each.line.teams:
            tallies[teams[0]].earn(each, 0, 0)
            for side, team in enumerate(teams):
                tallies[team].sit(each, side)
    return [tally.placing(team, 1, None) for team, tally in tallies.items() if tally.boards]


def matches(boards: Sequence[ScoredBoard], carry_over: Mapping[str, float]) -> list[TeamMatch]:
    swings: dict[tuple[str, str], list[float]] = {}
    for each in (each for board in boards for each in board.lines):
        if (teams := each.line.teams) and each.points:
            swings.setdefault(teams, []).append(each.points[0])
    found: dict[frozenset[str], TeamMatch] = {}
    for (home, visitors), ours in swings.items():
        won = (sum(max(0, n) for n in each) for each in (ours, swings.get((visitors, home), [])))
        match = TeamMatch(
            teams=(home, visitors),
            imps=(next(won), next(won)),
            carry_over=(carry_over.get(home, 0), carry_over.get(visitors, 0)),
            boards=len(ours),
        )
        found.setdefault(frozenset(match.teams), match)
    return list(found.values())


def players(boards: Sequence[ScoredBoard]) -> list[Player]:
    """Only a table's own record says who sat where. Without a name, a player goes by the seat."""
    sat, declared = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    slips = defaultdict[tuple[str, str], list[Slip]](list)
    for each in (each for board in boards for each in board.lines):
        record, result = each.line.record, each.line.result
        if not (record and record.play and result.contract and each.double_dummy is not None):
            continue
        for seat in (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST):
            name = record.tag(str(seat))
            if not name or name == record.tag(str(seat.partner)):
                name = f"{name} ({seat})" if name else str(seat)
            key = (result.ns, result.ew)[seat % 2], name
            sat[key] += 1
            declared[key] += seat is result.contract.declarer
            slips[key] += (slip for slip in each.slips if slip.mistake and slip.seat is seat)
    return [
        Player(name=key[1], pair=key[0], boards=n, declared=declared[key], slips=tuple(slips[key]))
        for key, n in sat.items()
    ]


def ranked(placings: Iterable[Placing], winners: int) -> Iterator[Placing]:
    listed = [each if winners == 2 else replace(each, direction="") for each in placings]
    for direction in ("", "NS", "EW"):
        rivals = [each for each in listed if each.direction == direction]
        rivals.sort(key=lambda each: (-round(each.score, 6), len(each.pair), each.pair))
        place = 1
        for _, level in groupby(rivals, lambda each: round(each.score, 6)):
            tied = list(level)
            yield from (replace(each, place=place, is_tied=len(tied) > 1) for each in tied)
            place += len(tied)
