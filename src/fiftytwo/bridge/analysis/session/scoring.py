"""From a session's travellers to its result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.session import totals
from fiftytwo.bridge.analysis.session.boards import AllDropped, scored_boards
from fiftytwo.bridge.analysis.session.play import Dropped, is_solvable, solved
from fiftytwo.bridge.analysis.session.points import played
from fiftytwo.bridge.analysis.session.record import has_stray_lead
from fiftytwo.bridge.analysis.session.result import Placing, ScoredBoard, SessionResult
from fiftytwo.bridge.analysis.session.rules import ClubRules, known_rules
from fiftytwo.bridge.formats.results.session import Scoring, Session, Traveller
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.jobs.executor import Executor
from fiftytwo.progress import OnProgress, Stop

_PERCENT_WITHIN = 0.0101
_IMPS_WITHIN = 0.11  # programs round each board's cross-IMPs before they add them


@checked
def score_session(
    session: Session,
    scoring: Scoring | None = None,
    *,
    winners: int | None = None,
    rules: ClubRules | None = None,
    analyse: bool = True,
    earlier: SessionResult | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> SessionResult:
    """Score every board afresh and rank the pairs, by default as the session's files say.

    Without `rules`, the usual ones serve, unless other well-known ones account for the totals that
    the files publish. `analyse` solves the boards, to find where the points went. After a `stop`
    the ranking is still whole, and only the analysis is cut short. Boards that were analysed for
    an `earlier` result of the same session, however it was scored, are not solved again.
    """
    scoring, executor = scoring or session.scoring, Executor(threads, None, None, progress, stop)
    _check(session, scoring, winners)
    winners = 1 if scoring is Scoring.TEAMS else winners or session.winners
    chosen = rules or _club_rules(session, scoring)
    travellers = list(session.travellers)
    if earlier and earlier.session != session:
        raise FiftyTwoError("the earlier result is of another session")
    dropped: dict[int, dict[int, list[Dropped]]] = dict(earlier._dropped) if earlier else {}
    for place, board in enumerate(earlier.boards if earlier else ()):
        travellers[place] = replace(travellers[place], board=board.board)

    def so_far() -> SessionResult:
        return _result(session, travellers, scoring, chosen, winners, dropped, analyse)

    if analyse or scoring is Scoring.PAR:
        solvable = (place for place, each in enumerate(travellers) if is_solvable(each))
        places = [place for place in solvable if place not in dropped]
        answers = solved([travellers[place] for place in places], executor, with_play=analyse)
        with executor.opened(), closing(answers):
            for done, (place, answer) in enumerate(zip(places, answers, strict=True), 1):
                executor.check()
                travellers[place] = answer.traveller
                if analyse:
                    dropped[place] = answer.dropped
                executor.report(done, len(places), so_far=so_far)
    return so_far()


def _check(session: Session, scoring: Scoring, winners: int | None) -> None:
    if winners not in (None, 1, 2):
        raise FiftyTwoError(f"a session has one winner or two, not {winners}")
    if not session.travellers:
        raise FiftyTwoError("the session has no results")
    if scoring is Scoring.PAR and not any(map(is_solvable, session.travellers)):
        raise FiftyTwoError("there is no par without the hands: add a file that has them")
    if scoring is Scoring.TEAMS:
        if winners == 2:
            raise FiftyTwoError("teams sit both ways, so they cannot have two winners")
        met = ({line.teams for line in each.lines if line.teams} for each in session.travellers)
        if not any((theirs, ours) in teams for teams in met for ours, theirs in teams):
            raise FiftyTwoError(
                "nothing says which two tables make a match, so these are not teams; "
                "cross-imps and butler score pairs in IMPs"
            )


def _gaps(pairs: Sequence[Placing]) -> list[tuple[Placing, bool]]:
    """Each pair that has a published total, and whether ours is the same."""
    return [
        (
            each,
            abs(each.score - each.published)
            <= (_IMPS_WITHIN if each.percentage is None else _PERCENT_WITHIN),
        )
        for each in pairs
        if each.published is not None
    ]


def _club_rules(session: Session, scoring: Scoring) -> ClubRules:
    published = sum(pair.published is not None for pair in session.pairs.values())
    best, most = ClubRules(), max(2, published // 2)  # a few agree by chance
    if published > most and scoring is session.scoring:
        commonest = Counter(map(played, session.travellers)).most_common(1)[0][0]
        for rules in known_rules(scoring, commonest):
            boards = scored_boards(session.travellers, scoring, rules, {})
            pairs = totals.pair_totals(session, boards, scoring, rules)
            if (agreed := sum(same for _, same in _gaps(pairs))) > most:
                best, most = rules, agreed
            if most >= published:
                break
    return best


def _result(
    session: Session,
    travellers: Sequence[Traveller],
    scoring: Scoring,
    rules: ClubRules,
    winners: int,
    dropped: AllDropped,
    analyse: bool,
) -> SessionResult:
    boards, is_teams = scored_boards(travellers, scoring, rules, dropped), scoring is Scoring.TEAMS
    pairs = totals.pair_totals(session, boards, scoring, rules)
    ranking = tuple(totals.ranked(totals.team_totals(boards) if is_teams else pairs, winners))
    if is_teams:
        pairs_of: dict[str, list[Placing]] = {}
        for pair in pairs:
            pairs_of.setdefault(pair.team, []).append(replace(pair, direction="", published=None))
        pairs = [
            replace(pair, place=team.place, is_tied=team.is_tied)
            for team in ranking
            for pair in pairs_of.get(team.pair, ())
        ]
    else:
        pairs = list(ranking)
    order = {pair.pair: place for place, pair in enumerate(pairs)}
    notes = [*_published(pairs), *_left_out(boards, pairs, scoring, rules)]
    return SessionResult(
        session=session,
        scoring=scoring,
        rules=rules,
        winners=winners,
        ranking=ranking,
        pairs=tuple(pairs),
        players=tuple(
            sorted(totals.players(boards), key=lambda each: order.get(each.pair, len(order)))
        ),
        matches=tuple(totals.matches(boards, session.carry_over) if is_teams else ()),
        boards=tuple(boards),
        notes=(*notes, *(_not_analysed(travellers, dropped) if analyse else ())),
        _dropped=dict(dropped),
    )


def _published(pairs: Sequence[Placing]) -> Iterator[str]:
    gaps = _gaps(pairs)
    if apart := [each for each, same in gaps if not same]:
        apart.sort(key=lambda each: -abs(each.score - (each.published or 0)))
        some = ", ".join(f"pair {each.pair} had {each.published:.2f}" for each in apart[:3])
        yield (
            f"The published totals differ for {len(apart):,} of {counted(len(gaps), 'pair')}, as "
            f"they do with a director's adjustment or a handicap: {some}."
        )
    elif gaps:
        yield "Every total agrees with the published one."


def _left_out(
    boards: Sequence[ScoredBoard], pairs: Sequence[Placing], scoring: Scoring, rules: ClubRules
) -> Iterator[str]:
    lines = [each for board in boards for each in board.lines]
    if not any(each.line.result.ns or each.line.result.ew for each in lines):
        yield "The travellers do not say who played, so there is no ranking."
    if all(len(board.lines) == board.lines[0].line.result.tables == 1 for board in boards):
        if scoring is not Scoring.PAR:
            yield "Each board was played only once, so every result is an average."
    elif twice := [n for n, count in Counter(each.number for each in boards).items() if count > 1]:
        yield f"Boards with one number and other cards are scored apart, such as board {twice[0]}."
    if alone := sum(each.points is None for each in lines):
        lack = "par" if scoring is Scoring.PAR else "result at the other table"
        yield f"Left out for want of a {lack}: {counted(alone, 'result')}."
    if scoring is Scoring.MATCHPOINTS and not rules.own_average:
        own = {each.pair: each.score for each in pairs}
        for result in (each.line.result for each in lines if each.line.result.awarded):
            for pair, share in zip((result.ns, result.ew), result.awarded or (), strict=True):
                if share == 60 < own.get(pair, 50) or share == 40 > own.get(pair, 50):
                    yield (
                        f"Averages count as written. The Laws would give pair {pair} its own "
                        f"percentage in place of {share:g}%."
                    )
                    return


def _not_analysed(travellers: Sequence[Traveller], dropped: AllDropped) -> Iterator[str]:
    solvable = sum(map(is_solvable, travellers))
    if not solvable:
        yield "Without the hands there is no par, and no account of where the points went."
    elif len(dropped) < len(travellers):
        why = "the analysis was stopped" if len(dropped) < solvable else "the rest have no hands"
        yield f"Only {len(dropped):,} of {counted(len(travellers), 'board')} are analysed: {why}."
    lines = [(travellers[place], line) for place in dropped for line in travellers[place].lines]
    if stray := sum(has_stray_lead(each.board, line) for each, line in lines):
        yield f"Not judged, as the leader did not hold the card: {counted(stray, 'lead')}."
    results = [line.result for _, line in lines]
    if bare := sum(not (each.contract or each.passed_out or each.awarded) for each in results):
        yield f"Neither bidding nor play, for want of a contract: {counted(bare, 'score')}."
