"""Choosing a call: which to ask for, what the pupil may see, and why it is right."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.system import SystemLike
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching import material
from fiftytwo.bridge.teaching.material import UnsuitableError
from fiftytwo.bridge.teaching.question import Question, Role, Topic
from fiftytwo.bridge.teaching.tutor import Tutor
from fiftytwo.errors import FiftyTwoError, Warn, listed, quoted
from fiftytwo.progress import Monitor, OnProgress, Stop

_POOR = {"?", "??", "$2", "$4"}  # an annotator's marks, in PBN


@checked
def bidding_questions(
    boards: Iterable[Board | Deal],
    *,
    seats: Sequence[Seat] = (Seat.SOUTH,),
    roles: Sequence[Role] = (),
    turn: int | str = "last",
    system: SystemLike = None,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Iterator[Question]:
    """A hand and the auction so far. The answer is the board's call, with its explanation.

    `turn` is which of a seat's calls to ask for: its first is 1, `all` is each, and `last` is the
    last that is not a pass. Questions about one board go into different parts. Any `roles` take
    the place of the `seats`. The `system` supplies an auction or a reason that a board lacks.

    >>> deal = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
    >>> board = Board(4, deal, auction=["1D", "P", Call("1H", explanation="4+ hearts")])
    >>> [question] = bidding_questions([board], seats="east")
    >>> [call.name for call in question.calls], question.answer, question.reasons
    (['1D', 'Pass'], '1♥', ('4+ hearts',))
    """
    which = str(turn).strip().lower()
    if which not in ("last", "all", *map(str, range(1, 81))):
        raise FiftyTwoError(f"a turn is a number from 1, last or all, not {quoted(str(turn))}")
    if not seats:
        raise FiftyTwoError("name at least one seat")
    tutor = Tutor(system)

    def make(board: Board) -> list[Question]:
        board = material.ready_to_teach(tutor.for_bidding(board, () if roles else seats))
        board, pupils = tutor.explained(board), material.seats_of(board, seats, roles)
        places = sorted({at for seat in pupils for at in _chosen(board, seat, which)})
        if not places:
            who, call = listed(list(map(str, pupils)), "or"), f"call {which}"
            raise UnsuitableError(
                f"no hand for {who}"
                if not any(board.deal[seat] for seat in pupils)
                else f"no {call if which.isdigit() else 'call'} by {who}"
            )
        return [_question(board, at, part) for part, at in enumerate(places, 1)]

    def in_parts() -> Iterator[Question]:
        made = material.from_each(boards, make, warn, Monitor(progress, stop))
        questions = [each for some in made for each in some]
        tutor.report(warn)
        warn_of_bare_calls([each.board.number for each in questions if not each.reasons], warn)
        yield from sorted(questions, key=lambda each: each.part)

    return in_parts()


def places_of(board: Board, seat: Seat) -> list[int]:
    """Where in the auction are the calls that this seat can be asked for."""
    places = range((seat - board.dealer) % 4, len(board.auction), 4) if board.deal[seat] else ()
    return [at for at in places if _POOR.isdisjoint(board.auction[at].marks)]


def reasons_for(board: Board, place: int) -> list[str]:
    explanation = wording.prose(board.auction[place].explanation)
    return [*filter(None, [explanation]), *material.remarks(board, "Auction", place + 1)]


def as_heard(board: Board, seat: Seat, count: int) -> tuple[Call, ...]:
    """The first calls as at the table: only the opponents' alerts are explained."""
    return tuple(
        call if call.alerted and (board.dealer + at - seat) % 2 else replace(call, explanation="")
        for at, call in enumerate(board.auction[:count])
    )


def warn_of_bare_calls(numbers: list[int], warn: Warn) -> None:
    if numbers:
        warn(f"{material.some_boards(numbers)}: a call has no explanation, so no reason is given")


def _chosen(board: Board, seat: Seat, which: str) -> list[int]:
    places = places_of(board, seat)
    if which == "all":
        return places
    if which != "last":
        return [at for at in places if at // 4 == int(which) - 1]
    acted = [at for at, call in enumerate(board.auction) if call.name != "Pass"]
    # Of a seat that only passes, the pass with the most to think about is the first over a bid.
    partners = [at for at in acted if (board.dealer + at) % 4 == seat.partner]
    over = [at for at in places if at > min(partners or acted, default=-1)]
    return [at for at in places if at in acted][-1:] or (over or places)[:1]


def _question(board: Board, place: int, part: int) -> Question:
    seat = board.dealer.clockwise(place)
    return Question(
        topic=Topic.BIDDING,
        board=board,
        seat=seat,
        shown=(seat,),
        calls=as_heard(board, seat, place),
        instructions="What do you call, and why?",
        blanks=("Your call", "Why"),
        answer=wording.with_symbols(board.auction[place].name),
        reasons=tuple(reasons_for(board, place) or material.remarks(board)),
        part=part,
    )
