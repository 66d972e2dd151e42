"""Auctions as people type them: every seat's calls, or one side's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fiftytwo.arguments import checked
from fiftytwo.bridge.auction import (
    ALL_PASS,
    Call,
    completed,
    final_contract,
    is_over,
    legal_calls,
    read_calls,
)
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError, quoted

_PASS = Call("Pass")
_BRACKETED = re.compile(r"\(([^()]*)\)|[^()]+")


@checked
@dataclass(frozen=True, slots=True)
class Auction:
    """All four seats' calls from the dealer on. It need not be finished.

    >>> auction = Auction.parse("1NT-(2H)-3NT")
    >>> print(auction.dealer, auction, "|", auction.finished().contract)
    South 1NT 2H 3NT Pass | 3NT-S
    """

    calls: tuple[Call, ...] = ()
    dealer: Seat = Seat.NORTH

    def __post_init__(self) -> None:
        final_contract(self.calls, self.dealer)

    @classmethod
    @checked
    def parse(cls, text: str, dealer: Seat | None = None) -> "Auction":
        """Calls with a pass or a double among them are every seat's, and North deals.

        Otherwise they are one side's, and South deals. The opponents then pass, but for their
        calls in brackets.
        """
        runs = [(run[1] is not None, _read(run[0], text)) for run in _BRACKETED.finditer(text)]
        words = [word for _, run in runs for word in run]
        bracketed = any(theirs for theirs, _ in runs)
        if not words or not (bracketed or all(str(word)[0].isdigit() for word in words)):
            return cls(_calls(words), Seat.NORTH if dealer is None else dealer)
        spaced: list[Call | str] = []
        last = None
        for theirs, run in runs:
            for word in run:
                spaced += [_PASS] * (theirs == last and word != ALL_PASS) + [word]
                last = theirs
        spaced += [_PASS] * (not last and len(words) > 1)
        usual = Seat.EAST if next(theirs for theirs, run in runs if run) else Seat.SOUTH
        return cls(_calls(spaced), usual if dealer is None else dealer)

    @property
    def is_over(self) -> bool:
        return is_over(self.calls)

    @property
    def turn(self) -> Seat:
        return self.dealer.clockwise(len(self.calls))

    @property
    def contract(self) -> Contract | None:
        """None if it is unfinished or passed out."""
        return final_contract(self.calls, self.dealer)

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """What the next player may call.

        >>> " ".join(map(str, Auction.parse("7H").legal_calls))
        'Pass X 7S 7NT'
        """
        return legal_calls(self.calls, self.dealer)

    def finished(self) -> "Auction":
        """With everybody passing from here on."""
        return Auction(_calls([*self.calls, ALL_PASS]), self.dealer)

    @checked
    def declared_by(self, declarer: Seat) -> "Auction":
        """With the dealer moved so that this seat would declare the last bid."""
        contract = self.finished().contract
        turned = self.dealer.clockwise(declarer - contract.declarer) if contract else self.dealer
        return Auction(self.calls, turned)

    def __str__(self) -> str:
        return " ".join(map(str, self.calls))


def _read(part: str, whole: str) -> list[Call | str]:
    words = read_calls(part)
    if stray := next((w for w in words if isinstance(w, str) and w != ALL_PASS), None):
        fault = f"{quoted(stray)} in the auction {quoted(whole)} is not a call"
        raise NotationError(f"{fault}: use Pass, X, XX or a bid")
    return words


def _calls(words: Sequence[Call | str]) -> tuple[Call, ...]:
    return tuple(word for word in completed(words) if isinstance(word, Call))
