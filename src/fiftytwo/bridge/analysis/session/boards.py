"""Scoring each board, and parting each result into its bidding and its play.

The board is scored a second time as if every contract had been played double dummy. What a pair
earns then is due to its bidding, and the difference to the play, so the two add up.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fiftytwo.bridge.analysis.session.play import Dropped
from fiftytwo.bridge.analysis.session.points import Field, played
from fiftytwo.bridge.analysis.session.result import Role, ScoredBoard, ScoredLine, Slip
from fiftytwo.bridge.analysis.session.rules import ClubRules
from fiftytwo.bridge.formats.results.session import Scoring, Traveller
from fiftytwo.bridge.scoring import imps, score_for_north_south
from fiftytwo.bridge.traveller import TableResult

# By the place of the board, and then of the line.
AllDropped = Mapping[int, Mapping[int, Sequence[Dropped]]]


def scored_boards(
    travellers: Sequence[Traveller], scoring: Scoring, rules: ClubRules, dropped: AllDropped
) -> list[ScoredBoard]:
    """Only the boards that are in `dropped` are analysed."""
    # With one table there is no top, and all that can be said is 50%.
    usual = rules.usual_results or max(2, *map(played, travellers))
    boards = []
    for place, traveller in enumerate(travellers):
        scores = [None if each.result.awarded else each.result.score for each in traveller.lines]
        field = Field(traveller, scores, scoring, rules, usual)
        lines = [
            ScoredLine(line=line, points=field.points(at))
            for at, line in enumerate(traveller.lines)
        ]
        if place in dropped:
            best = [_double_dummy(traveller, line.result) for line in traveller.lines]
            # A score without its contract stays as it is.
            perfect = [own if new is None else new for own, new in zip(scores, best, strict=True)]
            bids = Field(traveller, perfect, scoring, rules, usual)
            for at, score in enumerate(best):
                if score is not None:
                    slips = _slips(traveller, place, at, field, dropped[place].get(at, ()))
                    lines[at] = _parted(traveller, lines[at], score, bids.worth(at, score), field)
                    lines[at] = replace(lines[at], slips=tuple(slips))
        boards.append(
            ScoredBoard(
                number=traveller.number,
                vulnerability=traveller.vulnerability,
                board=traveller.board,
                lines=tuple(lines),
                top=field.top,
                datum=field.datum,
            )
        )
    return _with_own_averages(boards) if rules.own_average else boards


def _double_dummy(traveller: Traveller, result: TableResult) -> int | None:
    assert traveller.board and traveller.board.tricks
    if result.awarded or not (contract := result.contract):
        return 0 if result.passed_out else None
    tricks = traveller.board.tricks[contract.declarer, contract.strain]
    return score_for_north_south(contract, tricks, traveller.vulnerability)


def _parted(
    traveller: Traveller, line: ScoredLine, score: int, worth: float | None, field: Field
) -> ScoredLine:
    assert traveller.board and traveller.board.par
    line = replace(line, double_dummy=score, against_par=imps(score - traveller.board.par.score))
    if worth is None or line.points is None:
        return line
    return replace(line, bidding=worth - field.top / 2, play=line.points[0] - worth)


def _slips(
    traveller: Traveller, place: int, at: int, field: Field, dropped: Sequence[Dropped]
) -> Iterator[Slip]:
    line = traveller.lines[at]
    result, contract = line.result, line.result.contract
    for role, tricks, mistake in dropped:
        assert contract
        is_declarers = role is Role.DECLARER
        is_east_west = bool(contract.declarer % 2) == is_declarers
        seat = contract.declarer if is_declarers else mistake.player if mistake else None
        points = None
        if result.tricks is not None:
            instead = min(13, max(0, result.tricks + (tricks if is_declarers else -tricks)))
            score = score_for_north_south(contract, instead, traveller.vulnerability)
            now, then = field.worth(at, result.score), field.worth(at, score)
            if now is not None and then is not None:
                points = max(0, now - then if is_east_west else then - now)
        yield Slip(
            board=traveller.number,
            place=place,
            line=at,
            pair=result.ew if is_east_west else result.ns,
            role=role,
            tricks=tricks,
            points=points,
            seat=seat,
            name=line.record.tag(str(seat)) if line.record and seat is not None else "",
            mistake=mistake,
        )


def _with_own_averages(boards: list[ScoredBoard]) -> list[ScoredBoard]:
    """Law 12C2(c), which goes by a pair's percentage on its other boards."""
    earned, tops = defaultdict[str, float](float), defaultdict[str, int](int)
    for board in boards:
        for each in board.lines:
            if each.points and not (result := each.line.result).awarded:
                for pair, points in zip((result.ns, result.ew), each.points, strict=True):
                    earned[pair] += points
                    tops[pair] += board.top

    def share(pair: str, awarded: float) -> float:
        own = 100 * earned[pair] / tops[pair] if pair and tops[pair] else awarded
        return {60.0: max(own, 60), 40.0: min(own, 40)}.get(awarded, awarded) / 100

    def raised(each: ScoredLine, top: int) -> ScoredLine:
        if not (top and (awarded := (result := each.line.result).awarded)):
            return each
        ns, ew = share(result.ns, awarded[0]), share(result.ew, awarded[1])
        return replace(each, points=(ns * top, ew * top))

    return [
        replace(board, lines=tuple(raised(each, board.top) for each in board.lines))
        for board in boards
    ]
