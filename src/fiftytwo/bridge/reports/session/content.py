"""What the report of a session says: one leading page, then the boards, then each pair."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest

from fiftytwo.bridge.analysis.session.result import (
    Placing,
    Player,
    Role,
    ScoredLine,
    SessionResult,
    Slip,
)
from fiftytwo.bridge.analysis.session.rules import ClubRules, Divisor
from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.results.session import Scoring
from fiftytwo.bridge.reports.session.outline import Cell, Column, Outline, Section, Table
from fiftytwo.bridge.review import Mistake
from fiftytwo.errors import counted

_PAGE_ROWS = 44  # the leading page gains further tables only while it has fewer rows than this
_COSTLIEST = 6
_MOST_TOLD = 4  # tables whose auctions and costly cards are shown with the board
_DROPPED = [Column("Lead"), Column("Defence"), Column("Declarer")]
_PARTS = [Column("Bidding"), Column("Play"), Column("v Par")]
_METHODS = {
    Scoring.MATCHPOINTS: "Matchpoints",
    Scoring.CROSS_IMPS: "Cross-IMPs",
    Scoring.BUTLER: "Butler IMPs",
    Scoring.TEAMS: "Team IMPs",
    Scoring.PAR: "IMPs against par",
}
_FIELDS = {"NS": "North-South", "EW": "East-West"}

Seating = tuple[int, int, int]  # the places of the board and of its line, and the side


def outline(result: SessionResult, *, full: bool, pairs: Sequence[str], acbl: bool) -> Outline:
    """With `pairs`, only their sections."""
    chosen = {each.pair: each for word in pairs for each in result.pairs_called(word)}
    content = _Content(result, 0.5 if acbl and result.scoring is Scoring.MATCHPOINTS else 1)
    sections = [] if chosen else [content.leading_page()]
    if full and not chosen:
        boards = [content.board(place) for place in range(len(result.boards))]
        cards = list(content.scorecards(result.pairs))
        for first in (*boards[:1], *cards[:1]):
            first.new_page = True
        sections += boards + cards
    sections += content.scorecards(list(chosen.values()))
    for section in sections:
        section.heading = one_line(section.heading)
        section.notes = list(map(one_line, section.notes))
        section.tables = [table for table in section.tables if table.rows]
    session = result.session
    return Outline(
        session.event or "Results", " · ".join(filter(None, [session.club, session.date])), sections
    )


def _signed(value: float | None, places: int = 0) -> str:
    if value is None:
        return ""
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def _names(names: Sequence[str]) -> str:
    return (" & " if len(names) == 2 else ", ").join(names)


def _place(placing: Placing) -> str:
    return f"{placing.place}{'=' * placing.is_tied}"


def _rules(scoring: Scoring, rules: ClubRules) -> Iterator[str]:
    """Those that a reader would not assume."""
    if scoring is Scoring.MATCHPOINTS:
        if not rules.neuberg:
            yield "Each board has a top of its own."
        if rules.averages_tie:
            yield "Every score ties with an average."
        if rules.own_average:
            yield "Average-plus and average-minus follow a pair's own percentage beyond 60 and 40."
        return
    if scoring is Scoring.BUTLER:
        drop = counted(rules.butler_drop, "score")
        which = f"without {drop} from each end" if rules.butler_drop else "of all the scores"
        yield f"The datum is the mean {which}."
    if scoring is Scoring.CROSS_IMPS and rules.divisor is not Divisor.OTHERS:
        by = "by the number of results" if rules.divisor is Divisor.RESULTS else "by nothing"
        yield f"A board's IMPs are divided {by}."
    if rules.factored:
        yield "Totals are scaled up for pairs that sat out."


class _Content:
    """`scale` is for matchpoints on a board, which are halved in North America."""

    def __init__(self, result: SessionResult, scale: float) -> None:
        self._result, self._scale = result, scale
        self._is_percent = result.scoring is Scoring.MATCHPOINTS
        self._is_teams = result.scoring is Scoring.TEAMS
        self._unit = "MP" if self._is_percent else "IMPs"
        self._places = 2 if result.scoring is Scoring.CROSS_IMPS or result.rules.factored else 0
        self._anchors = {each.pair: f"pair-{n}" for n, each in enumerate(result.pairs, 1)}

    def leading_page(self) -> Section:
        result = self._result
        tables = [self._matches()] if len(result.matches) == 1 else []
        for direction in ("NS", "EW") if result.winners == 2 else ("",):
            rivals = [each for each in result.ranking if each.direction == direction]
            tables.append(self._ranking(_FIELDS.get(direction, ""), rivals))
        slips = (slip for each in result.pairs for slip in each.slips if slip.mistake)
        worst = nlargest(_COSTLIEST, slips, lambda slip: (slip.points or 0, slip.tricks))
        further = [self._matches()] if len(result.matches) > 1 else []
        further += [self._ranking("Pairs", result.pairs, in_teams=True)] if self._is_teams else []
        further += [self._players(result.players), self._cards("The costliest cards", worst, True)]
        for table in further:
            if sum(len(each.rows) + 3 for each in [*tables, table]) <= _PAGE_ROWS:
                tables.append(table)
        who = counted(len(result.ranking), "team" if self._is_teams else "pair")
        heading = f"{_METHODS[result.scoring]}: {counted(len(result.boards), 'board')}, {who}"
        notes = " ".join([*_rules(result.scoring, result.rules), *result.notes])
        return Section(heading, "ranking", tables, [*self._key(), *filter(None, [notes])])

    def board(self, place: int) -> Section:
        board = self._result.boards[place]
        rows: list[list[Cell | str]] = []
        lines = sorted(enumerate(board.lines), key=lambda each: -(each[1].points or (-1e9,))[0])
        for line, each in lines:
            ns, ew, contract, *played = wording.traveller_row(each.line.result)
            points = (self._points(each.points and each.points[side]) for side in (0, 1))
            pairs = self._pair(ns), self._pair(ew)
            rows.append([*pairs, self._play(contract, place, line), *played, *points])
        columns = [
            Column(name, False, name in _FIELDS) for name in ("NS", "EW", "Contract", "Lead")
        ]
        columns += map(Column, ("Tricks", "NS score", f"NS {self._unit}", f"EW {self._unit}"))
        facts = [f"Top {board.top * self._scale:g}"] if board.top else []
        facts += [f"Datum {_signed(board.datum)}"] * (board.datum is not None)
        facts += [wording.VULNERABLE[board.vulnerability]] * (not board.board)
        tables = [Table.of(" · ".join(facts), columns, rows)]
        told = [each for _, each in lines if each.line.record]
        if len(told) <= _MOST_TOLD:
            slips = [slip for each in told for slip in each.slips if slip.mistake]
            cards = self._cards("Cards that cost", slips, with_pair=False, with_board=False)
            tables += [self._auctions(told), cards]
        return Section(f"Board {board.number}", f"board-{place + 1}", tables, [], board.board)

    def _auctions(self, lines: Sequence[ScoredLine]) -> Table:
        rows: list[list[Cell | str]] = []
        for each in lines:
            assert each.line.record
            calls = [Call(call.name) for call in each.line.record.auction]
            for turn, row in enumerate(wording.call_rows(calls, each.line.record.dealer)[0]):
                rows.append([self._pair(each.line.result.ns * (not turn)), *row])
        seats = (Column(str(seat), False) for seat in wording.AUCTION_COLUMNS)
        return Table.of("", [Column("Auction of", False, True), *seats], rows)

    def scorecards(self, pairs: Sequence[Placing]) -> Iterator[Section]:
        seatings: defaultdict[str, list[Seating]] = defaultdict(list)
        for place, board in enumerate(self._result.boards if pairs else ()):
            for line, scored in enumerate(board.lines):
                for side, pair in enumerate((scored.line.result.ns, scored.line.result.ew)):
                    seatings[pair].append((place, line, side))
        players = defaultdict(list)
        for player in self._result.players:
            players[player.pair].append(player)
        for each in pairs:
            total = f"{each.score:.2f}%" if self._is_percent else f"{self._total(each)} IMPs"
            who = f"Pair {each.pair}" + f", {_names(each.names)}" * bool(each.names)
            where = f" for {each.team}" if each.team else f", place {_place(each)} {each.direction}"
            tables = [
                self._scorecard(each, seatings[each.pair]),
                self._players(players[each.pair], with_pair=False),
                self._cards(
                    "Cards that cost", [slip for slip in each.slips if slip.mistake], False
                ),
            ]
            yield Section(f"{who}: {total}{where}".strip(), self._anchors[each.pair], tables)

    def _key(self) -> Iterator[str]:
        if any(each.against_par is not None for each in self._result.ranking):
            rivals = {Scoring.TEAMS: "the other table", Scoring.PAR: "par"}
            yield (
                f"Bidding is the {'percentage' if self._is_percent else 'IMPs'} gained on "
                f"{rivals.get(self._result.scoring, 'the field')} if every contract is played "
                "double dummy, and Play is the rest. "
                + "v Par is those contracts' IMPs against par. "
                * (self._result.scoring is not Scoring.PAR)
                + "Lead, Defence and Declarer are tricks dropped against double-dummy play. "
                + "A card's Cost is in tricks."
            )

    def _total(self, placing: Placing) -> str:
        return f"{placing.score:.2f}" if self._is_percent else _signed(placing.score, self._places)

    def _points(self, points: float | None) -> str:
        if points is not None and self._is_percent:
            return f"{points * self._scale + 1e-9:.1f}"
        return _signed(points, self._places and 1)

    def _pair(self, pair: str) -> Cell:
        return Cell(pair, self._anchors.get(pair, ""))

    def _board(self, place: int) -> Cell:
        return Cell(str(self._result.boards[place].number), f"board-{place + 1}")

    def _play(self, text: str, place: int, line: int, cards: int = 0) -> Cell:
        return Cell(text, play=(place, line, cards) if self._result.boards[place].board else None)

    def _costly_card(self, slip: Slip, mistake: Mistake) -> Cell:
        record = self._result.boards[slip.place].lines[slip.line].line.record
        before = record.play.index(mistake.card) if record and record.play else 0
        text = wording.by_suit([mistake.card]) + " (dummy)" * mistake.from_dummy
        return self._play(text, slip.place, slip.line, before)

    def _par(self, imps: int | None) -> str:
        return "" if self._result.scoring is Scoring.PAR else _signed(imps)

    def _ranking(self, caption: str, placings: Sequence[Placing], in_teams: bool = False) -> Table:
        is_team = self._is_teams and not in_teams
        even = len({each.boards for each in self._result.ranking}) == 1 and not in_teams
        # Names that everyone shares are placeholders, and a team's are given with its pairs.
        named = len({each.names for each in placings}) > 1 or len(placings) == 1
        columns = [Column("", False), Column("Team" if is_team else "Pair", False, is_team)]
        columns += [Column("Names", False, True), Column("Team", False, True), Column("Boards")]
        columns += [Column("%" if self._is_percent else "IMPs"), *_PARTS, *_DROPPED]
        places = 1 if self._is_percent or self._places else 0
        rows = [
            [
                "" if in_teams else _place(each),
                each.pair if is_team else self._pair(each.pair),
                _names(each.names) if named and not is_team else "",
                each.team,
                "" if even else str(each.boards),
                self._total(each),
                *(_signed(part, places) for part in (each.bidding, each.play)),
                self._par(each.against_par),
                *_tricks(each.tricks_dropped, each.against_par is not None),
            ]
            for each in placings
        ]
        return Table.of(caption, columns, rows)

    def _matches(self) -> Table:
        columns = [Column("Team", False, True), Column("Against", False, True), Column("Boards")]
        rows = []
        for each in self._result.matches:
            totals = (a + b for a, b in zip(each.imps, each.carry_over, strict=True))
            carried = "{:g} - {:g}".format(*totals) * any(each.carry_over)
            rows.append([*each.teams, str(each.boards), "{:g} - {:g}".format(*each.imps), carried])
        columns += [Column("IMPs"), Column("With carry-over")]
        return Table.of("Matches" * (len(rows) > 1), columns, rows)

    def _players(self, players: Sequence[Player], with_pair: bool = True) -> Table:
        columns = [Column("Player", False, True), Column("Pair", False), Column("Boards")]
        rows: list[list[Cell | str]] = [
            [
                each.name,
                self._pair(each.pair * with_pair),
                str(each.boards),
                *(str(each.declared), *_tricks(each.tricks_dropped, True)),
            ]
            for each in players
        ]
        caption = "Tricks dropped by each player's own cards"
        return Table.of(caption, [*columns, Column("Declared"), *_DROPPED], rows)

    def _scorecard(self, placing: Placing, seatings: Sequence[Seating]) -> Table:
        columns = [Column("Board"), Column("Sat", False), Column("Against", False, True)]
        columns += [Column("Contract", False), Column("Lead", False), Column("Tricks")]
        columns += [Column("Score"), Column("%" if self._is_percent else "IMPs"), *_PARTS]
        dropped = defaultdict(list)
        for slip in placing.slips:
            dropped[slip.place].append(slip)
        rows = [
            [*self._seated(place, line, side), _in_words(dropped[place])]
            for place, line, side in seatings
        ]
        return Table.of("", [*columns, Column("Dropped", False)], rows)

    def _seated(self, place: int, line: int, side: int) -> list[Cell | str]:
        board = self._result.boards[place]
        each = board.lines[line]
        result, sign = each.line.result, (1, -1)[side]
        scale = 100 / board.top if board.top else 1
        earned = each.points and each.points[side] * scale
        places = self._places and 1
        contract, lead, tricks = wording.traveller_row(result)[2:5]
        return [
            *(self._board(place), ("NS", "EW")[side], self._pair((result.ew, result.ns)[side])),
            *(self._play(contract, place, line), lead, tricks),
            f"{result.awarded[side]:g}%" if result.awarded else _signed((result.score or 0) * sign),
            f"{earned:.0f}" if board.top and earned is not None else _signed(earned, places),
            *(_signed(part and part * scale * sign, places) for part in (each.bidding, each.play)),
            self._par(each.against_par and each.against_par * sign),
        ]

    def _cards(
        self, caption: str, slips: Sequence[Slip], with_pair: bool, with_board: bool = True
    ) -> Table:
        columns = [Column("Board"), Column("Pair", False), Column("Player", False, True)]
        columns += [Column("Contract", False), Column("As", False), Column("Trick")]
        columns += [Column("Card", False), Column("Best was", False, True), Column("Cost")]
        rows: list[list[Cell | str]] = []
        for slip in slips:
            mistake = slip.mistake
            assert mistake
            board = self._result.boards[slip.place]
            result = board.lines[slip.line].line.result
            worth = slip.points and slip.points * (100 / board.top if board.top else 1)
            rows.append(
                [
                    self._board(slip.place) if with_board else "",
                    self._pair(slip.pair * with_pair),
                    *(slip.name or str(slip.seat), wording.traveller_row(result)[2]),
                    *(slip.role.value * with_board, str(mistake.trick)),
                    self._costly_card(slip, mistake),
                    *(wording.by_suit(mistake.better), str(slip.tricks)),
                    "" if worth is None else f"{worth:.{self._places and 1}f}",
                ]
            )
        return Table.of(caption, [*columns, Column("%" if self._is_percent else "IMPs")], rows)


def _tricks(dropped: Mapping[Role, int], is_known: bool) -> list[str]:
    return [str(dropped[role]) * is_known for role in Role]


def _in_words(slips: Sequence[Slip]) -> str:
    counts = {role: sum(slip.tricks for slip in slips if slip.role is role) for role in Role}
    return ", ".join(f"{role} {tricks}" for role, tricks in counts.items() if tricks)
