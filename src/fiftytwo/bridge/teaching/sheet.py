"""What a sheet says, whether it is PDF or HTML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.record import occasion
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.teaching.material import title_of
from fiftytwo.bridge.teaching.question import Question, Topic, Working
from fiftytwo.errors import listed


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One question's box. A pupil's has nothing that is not to be printed."""

    number: int
    facts: str
    hands: Sequence[tuple[str, Hand]] = ()
    auction: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()
    prompt: str = ""
    blanks: Sequence[str] = ()
    answer: str = ""
    reasons: Sequence[str] = ()
    working: Sequence[Working] = ()
    board: Board | None = None  # where the key draws the whole deal

    @property
    def whole_hands(self) -> dict[Seat, Hand]:
        return {at: hand for at in Seat if self.board and (hand := self.board.deal[at])}


class Section(NamedTuple):
    """It starts a page."""

    instructions: str
    entries: list[Entry]


@dataclass(frozen=True)
class Sheet:
    questions: Sequence[Question]
    style: Style
    is_key: bool

    @property
    def title(self) -> str:
        topics = list(dict.fromkeys(each.topic.value for each in self.questions))
        title = title_of(self.questions[0].board, self.style, listed(topics).capitalize())
        return f"Key: {title}" if self.is_key else title

    @property
    def subtitle(self) -> str:
        return occasion(self.questions[0].board, self.style)

    def sections(self) -> Iterator[Section]:
        def kind(numbered: tuple[int, Question]) -> tuple[str, int]:
            return numbered[1].instructions, 0 if self.is_key else numbered[1].part

        entry = _answered if self.is_key else _asked
        for (instructions, _), some in groupby(enumerate(self.questions, 1), kind):
            yield Section(instructions, [entry(*each) for each in some])


def _asked(number: int, question: Question) -> Entry:
    asking = question.topic is Topic.BIDDING
    rows, notes = wording.call_rows(question.calls, question.board.dealer, asking=asking)
    return Entry(
        number=number,
        facts=_facts(question),
        hands=_hands(question),
        auction=rows,
        notes=notes,
        prompt=question.prompt,
        blanks=question.blanks,
    )


def _answered(number: int, question: Question) -> Entry:
    board, topic = question.board, question.topic
    if topic is Topic.COUNTING:
        return Entry(number=number, facts=_facts(question), working=question.working)
    is_call = topic is Topic.BIDDING
    # A system has a reason for every pass, and those would bury the ones that matter.
    calls = [
        replace(call, explanation="") if call.name == "Pass" and not call.alerted else call
        for call in board.auction[: len(question.calls)]
    ]
    rows, notes = wording.call_rows(calls, board.dealer, asking=is_call)
    about = [] if is_call or not board.contract else [wording.contract_name(board.contract)]
    case = one_line(board.case_title)
    return Entry(
        number=number,
        facts=" · ".join(filter(None, [_facts(question) if is_call else "", *about, case])),
        hands=_hands(question) if is_call else (),
        auction=[[question.answer if cell == "?" else cell for cell in row] for row in rows],
        notes=notes,
        answer=question.answer,
        reasons=question.reasons,
        working=question.working,
        board=None if is_call else board,
    )


def _facts(question: Question) -> str:
    board = question.board
    if question.topic is Topic.COUNTING:
        return f"Board {board.number} · {question.seat}"
    vulnerable = wording.VULNERABLE[board.vulnerability]
    return f"Board {board.number} · Dealer {board.dealer} · {vulnerable}"


def _hands(question: Question) -> list[tuple[str, Hand]]:
    def label(seat: Seat) -> str:
        if question.topic is Topic.COUNTING:
            return ""
        return f"{seat} ({'you' if seat is question.seat else 'dummy'})"

    return [(label(seat), hand) for seat, hand in question.hands.items()]
