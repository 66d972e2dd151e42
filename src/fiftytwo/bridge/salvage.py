"""Making a board of a record with flaws. Each costs only its own item, and never the cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from fiftytwo.bridge.auction import Call, completed, final_contract
from fiftytwo.bridge.board import Board, PartialDeal
from fiftytwo.bridge.contract import Contract, read_result
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.double_dummy import TrickTable, has_fillers
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError

T = TypeVar("T")

# The item, the cause, what comes of it, and whether a strict reader would refuse the board.
Report = Callable[[str, str, str, bool], None]

_OUTCOMES = {
    "auction": "the auction is cut short there",
    "play": "the play is cut short there",
    "dealer": "the dealer is taken from the board's number",
    "vulnerability": "the vulnerability is taken from the board's number",
    "number": "the board is numbered by its place",
}


class Salvage:
    def __init__(self, report: Report) -> None:
        self._report = report

    def flaw(self, item: str, cause: object, outcome: str = "") -> None:
        self._report(
            item, str(cause), outcome or _OUTCOMES.get(item, f"the {item} is left out"), True
        )

    def remark(self, item: str, cause: str, outcome: str) -> None:
        self._report(item, cause, outcome, False)

    def read(self, item: str, read: Callable[..., T], text: Any, *more: Any) -> T | None:
        """None if there is nothing to read, or if it is flawed."""
        try:
            return None if text in (None, "") else read(text, *more)
        except FiftyTwoError as error:
            self.flaw(item, error)
            return None

    def auction(
        self, words: Sequence[Call | str], dealer: Seat
    ) -> tuple[tuple[Call, ...], Contract | None]:
        """The calls as far as they are sound, and the contract if they reach one."""
        if not words:
            return (), None
        calls = self._parsed("auction", completed(words), Call)
        return self._legal("auction", calls, lambda some: final_contract(some, dealer))

    def table(
        self, table: TrickTable | None, deal: Deal | PartialDeal, suspect: bool = False
    ) -> TrickTable | None:
        if table and has_fillers(table, max(max(hand.shape) for hand in deal if hand), suspect):
            cause = "the double-dummy table has fillers in place of tricks"
            self.remark("table", cause, "the table and par are left out until it is solved again")
            return None
        return table

    def board(
        self,
        number: int,
        deal: Deal | PartialDeal,
        dealer: Seat | None = None,
        vulnerability: Vulnerability | None = None,
        *,
        play: Sequence[Card | str] | None = (),
        result: str | float | None = None,
        **rest: Any,
    ) -> Board:
        """`rest` are a board's other fields, which must be sound."""
        given = {name: value for name, value in rest.items() if value}
        if (tricks := self.read("result", read_result, result, rest.get("contract"))) is not None:
            given["result"] = tricks
        make = partial(Board, number, deal, dealer, vulnerability, **given)  # type: ignore[arg-type]
        cards = self._parsed("play", play or (), Card)
        return self._legal("play", cards, lambda some: make(play=some))[1] if cards else make()

    def with_play(self, board: Board, play: Sequence[Card | str] | None) -> Board:
        if not play:
            return board
        cards = self._parsed("play", play, Card)
        return self._legal("play", cards, lambda some: replace(board, play=some))[1]

    def _parsed(self, item: str, words: Sequence[Any], kind: Any) -> tuple[Any, ...]:
        parsed = []
        try:
            for word in words:
                parsed.append(kind.parse(word) if isinstance(word, str) else word)
        except FiftyTwoError as error:
            self.flaw(item, error)
        return tuple(parsed)

    def _legal(
        self, item: str, steps: tuple[Any, ...], follow: Callable[[tuple[Any, ...]], T]
    ) -> tuple[tuple[Any, ...], T]:
        """The longest start that `follow` takes, found by bisection, and what it makes of it."""
        try:
            return steps, follow(steps)
        except FiftyTwoError as error:
            cause, good, bad = error, 0, len(steps)
        while bad - good > 1:
            try:
                follow(steps[: (middle := (good + bad) // 2)])
                good = middle
            except FiftyTwoError as error:
                cause, bad = error, middle
        made = follow(steps[:good])  # which raises if the fault lay elsewhere
        self.flaw(item, cause)
        return steps[:good], made


def _refuse(_item: str, cause: str, _outcome: str, is_flaw: bool) -> None:
    if is_flaw:
        raise FiftyTwoError(cause)


STRICT = Salvage(_refuse)
