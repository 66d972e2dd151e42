"""Counting a hand, with the working suit by suit."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from fiftytwo.arguments import checked
from fiftytwo.bridge import points
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.holding import Holding
from fiftytwo.bridge.points import PointCount
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching.material import UnsuitableError, from_each
from fiftytwo.bridge.teaching.question import Question, Topic, Working
from fiftytwo.cards import Rank, Suit
from fiftytwo.errors import FiftyTwoError, Warn, listed
from fiftytwo.progress import Monitor, OnProgress, Stop

_HONOURS = "ace 4, king 3, queen 2, jack 1"
_SHORT = "void 3, singleton 2, doubleton 1"
# What pupils call each count, and its rule.
_METHODS = {
    points.hcp: ("High-card points", _HONOURS),
    points.distribution: ("Distribution points", _SHORT),
    points.shortness: ("Points with shortness", f"{_HONOURS}; void 2, singleton 1"),
    points.total: ("Total points", f"{_HONOURS}; {_SHORT}"),
    points.protected: (
        "Protected points",
        f"{_HONOURS}; {_SHORT}. A king counts only with one other card in its suit, a queen with "
        "two and a jack with three",
    ),
    points.controls: ("Controls", "ace 2, king 1"),
    points.losers: (
        "Losers",
        "one for each missing ace, king and queen, but in a doubleton only for the ace and king, "
        "and in a singleton only for the ace",
    ),
    points.stoppers: ("Stoppers", "one for each suit with A, Kx, Qxx or Jxxx or better"),
    points.ltc: ("Losers with halves", ""),
    points.quality: ("Suit quality", ""),
    points.cccc: ("Four C’s", ""),
}
_BY_HONOURS = (points.hcp, points.shortness, points.total, points.protected, points.controls)
_IN_HUNDREDTHS = (points.ltc, points.quality, points.cccc)
_LENGTHS = ("void", "singleton", "doubleton")


@checked
def counting_questions(
    boards: Iterable[Board | Deal],
    counts: Sequence[PointCount] = (points.hcp,),
    *,
    seats: Sequence[Seat] = (Seat.SOUTH,),
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Question]:
    """Each hand of these `seats`, to be valued by each of the `counts`.

    >>> deal = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
    >>> [question] = counting_questions([deal], "protected", seats="west")
    >>> question.answer, question.working[0].rows[0]
    ('Protected points: 20', ('♠ J', 'unprotected jack 0 + singleton 2', '2'))
    """
    if not (counts and seats):
        raise FiftyTwoError(f"name at least one {'seat' if counts else 'count'}")
    methods = {count: _METHODS.get(count, (count.name, "")) for count in counts}
    rules = (f"{name}: {rule}." for name, rule in methods.values() if rule)
    instructions = " ".join(["Count each hand.", *rules])

    def ask(board: Board, seat: Seat, hand: Hand) -> Question:
        totals = (f"{name}: {_shown(count, count(hand))}" for count, (name, _) in methods.items())
        working = tuple(map(Working, totals, (tuple(_rows(hand, count)) for count in methods)))
        return Question(
            topic=Topic.COUNTING,
            board=board,
            seat=seat,
            shown=(seat,),
            instructions=instructions,
            blanks=tuple(name for name, _ in methods.values()),
            answer="; ".join(each.title for each in working),
            working=working,
        )

    def make(board: Board) -> list[Question]:
        hands = {seat: hand for seat in seats if (hand := board.deal[seat]) and len(hand) == 13}
        if not hands:
            raise UnsuitableError(f"no whole hand for {listed(list(map(str, seats)), 'or')}")
        return [ask(board, seat, hand) for seat, hand in hands.items()]

    return chain.from_iterable(from_each(boards, make, warn, Monitor(progress, stop)))


def _rows(hand: Hand, count: PointCount) -> Iterator[tuple[str, str, str]]:
    for suit, holding in zip(Suit, hand.holdings, strict=True):
        cards = " ".join(rank.face for rank in holding) or "–"
        yield f"{suit.symbol} {cards}", _terms(holding, count), _shown(count, count(holding))
    if count.of_shape:
        yield "Shape", "-".join(map(str, hand.shape)), _shown(count, count.of_shape(hand.shape))


def _terms(holding: Holding, count: PointCount) -> str:
    """Where a suit's value comes from. The numbers are the count's own, and not a copy."""
    if count is points.losers:
        top = (Rank.ACE, Rank.KING, Rank.QUEEN)[: len(holding)]
        missing = [rank.name.lower() for rank in top if rank not in holding]
        return f"no {listed(missing, 'or')}" if missing else ""
    if count not in (*_BY_HONOURS, points.distribution):
        return ""
    terms, rest = [], count(holding)
    for rank in holding if count in _BY_HONOURS else ():
        if count is points.protected and rank in points.unprotected(holding):
            terms.append(f"unprotected {rank.name.lower()} 0")
        elif worth := (count if count is points.controls else points.hcp)(Holding.of([rank])):
            terms.append(f"{rank.name.lower()} {worth}")
            rest -= worth
    return " + ".join([*terms, f"{_LENGTHS[len(holding)]} {rest}"] if rest else terms)


def _shown(count: PointCount, value: int) -> str:
    return f"{value / 100:.2f}" if count in _IN_HUNDREDTHS else str(value)
