"""A question and its answer, in words that are ready for any page."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat


class Topic(StrEnum):
    """What a question is about."""

    COUNTING = "counting"
    BIDDING = "bidding"
    LEADS = "leads"
    PLAY = "play"


class Role(StrEnum):
    """A part in the auction, which stays with its hand however a board is turned.

    The overcaller is the first of the opener's opponents to bid or double.
    """

    OPENER = "opener"
    RESPONDER = "responder"
    OVERCALLER = "overcaller"
    ADVANCER = "advancer"
    DECLARER = "declarer"
    DUMMY = "dummy"


class Working(NamedTuple):
    """A table that leads to an answer: a count suit by suit, or a play trick by trick."""

    title: str
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Question:
    """The pupil, in `seat`, sees the hands of `shown`, the `calls` and the `prompt`.

    The `answer`, `reasons`, `working` and the rest of the `board` are for the key. `blanks` label
    the spaces to write in. A later `part` would give away an earlier one, so it starts a new page.
    """

    topic: Topic
    board: Board
    seat: Seat
    shown: tuple[Seat, ...]
    calls: tuple[Call, ...] = ()
    instructions: str
    prompt: str = ""
    blanks: tuple[str, ...]
    answer: str
    reasons: tuple[str, ...] = ()
    working: tuple[Working, ...] = ()
    part: int = 1

    @property
    def hands(self) -> dict[Seat, Hand]:
        return {seat: hand for seat in self.shown if (hand := self.board.deal[seat])}

    def to_json(self) -> dict[str, Any]:
        """All that would give the answer away is under `key`."""
        board = self.board
        return {
            "topic": self.topic.value,
            "board": board.number,
            "dealer": board.dealer.letter,
            "vulnerable": board.vulnerability.value,
            "seat": self.seat.letter,
            "hands": {seat.letter: str(hand) for seat, hand in self.hands.items()},
            "auction": [
                {"call": call.name, "alerted": call.alerted, "explanation": call.explanation}
                for call in self.calls
            ],
            "instructions": self.instructions,
            "prompt": self.prompt,
            "part": self.part,
            "key": {
                "answer": self.answer,
                "reasons": list(self.reasons),
                "working": [
                    {"title": title, "rows": list(map(list, rows))} for title, rows in self.working
                ],
                "case": board.case_title,
                "deal": str(board.deal),
            },
        }
