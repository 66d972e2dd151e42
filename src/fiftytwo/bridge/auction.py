"""Calls, and the rules of an auction."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import cast

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards.card import strip_invisible
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_BIDS = {f"{level}{strain}": (level, strain) for level in range(1, 8) for strain in Strain}
_NAMES = {
    **{name: name for name in _BIDS},
    **{f"{level}{strain.symbol[0]}": name for name, (level, strain) in _BIDS.items()},
    **dict.fromkeys(("P", "PASS", "NB"), "Pass"),
    **dict.fromkeys(("X", "D", "DB", "DBL", "DOUBLE"), "X"),
    **dict.fromkeys(("XX", "R", "RD", "RDBL", "REDBL", "REDOUBLE"), "XX"),
}
ALL_PASS = "AP"
_WORD = re.compile(
    r"(AP|ALL[\s_-]*PASS(?:ES)?)(?![A-Z])"
    r"|([1-7] ?(?:NT?|[SHDC♠♥♦♣])|PASS|NB|(?:RE)?DOUBLE|(?:RE?)?DBL|XX|[PDRX])"
    r"(!?)[!*?]*(?:=\w{1,3}=?)?"
    r"|[^\s,;:.?()–—-]+"
)


@checked
@dataclass(frozen=True, slots=True)
class Call:
    """A bid, `Pass`, `X` or `XX`, with what was said about it.

    `marks` are an annotator's verdicts in PBN's notation, such as `$2` for a poor call.

    >>> Call("1n").name, Call("d").name
    ('1NT', 'X')
    """

    name: str
    alerted: bool = False
    explanation: str = ""
    marks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        name = _NAMES.get(self.name.strip().upper())
        if name is None:
            raise NotationError(f"{quoted(self.name)} is not a call: use Pass, X, XX or a bid")
        object.__setattr__(self, "name", name)

    @classmethod
    @checked
    def parse(cls, text: str) -> "Call":
        """Read a call, which a final `!` alerts."""
        return cls(text.strip().removesuffix("!"), text.strip().endswith("!"))

    @staticmethod
    def _words(text: str) -> "list[Call | str]":
        return completed(read_written_calls(text))

    def __str__(self) -> str:
        return self.name + "!" * self.alerted


def read_calls(text: str) -> list[Call | str]:
    """The calls, parted anyhow or run together. `ALL_PASS`, and what is no call, stay as text."""
    words = _WORD.finditer(strip_invisible(text).upper())
    return [ALL_PASS if w[1] else _call(w[2], bool(w[3])) if w[2] else w[0] for w in words]


def read_written_calls(text: str) -> list[Call | str]:
    """The same for a whole auction, where `1NT-3NT` would be only one side's calls."""
    calls = read_calls(text)
    if re.search(r"\w\W*[-–]\W*\w", text) and all(
        isinstance(each, Call) and each.name in _BIDS for each in calls
    ):
        raise NotationError(
            f"{quoted(text)} has no passes, so there is no telling whose calls they are"
        )
    return calls


@cache
def _call(name: str, alerted: bool) -> Call:
    return Call(name.replace(" ", ""), alerted)


def completed(words: Iterable[Call | str]) -> list[Call | str]:
    """With as many passes at the end as the auction needs, however many were written.

    >>> " ".join(map(str, completed(read_calls("1n-p-3nt, all pass"))))
    '1NT Pass 3NT Pass Pass Pass'
    """
    calls: list[Call | str] = []
    passes = -1  # in a row; the first call of all does not count towards the three
    for word in words:
        if word == ALL_PASS:
            calls += [_call("P", False)] * (3 - passes)
            passes = 3
        elif not (isinstance(word, Call) and word.name == "Pass"):
            calls.append(word)
            passes = 0
        elif passes < 3:
            calls.append(word)
            passes = passes + 1
    return calls


def is_over(calls: Sequence[Call]) -> bool:
    return len(calls) >= 4 and all(call.name == "Pass" for call in calls[-3:])


def final_contract(calls: Sequence[Call], dealer: Seat) -> Contract | None:
    """The contract reached, or None if the auction is unfinished or passed out.

    Raises if a call is against the rules.

    >>> final_contract([Call(name) for name in "1S P 4S X P P P".split()], Seat.WEST)
    Contract.parse('4SX-W')
    """
    bid, doubled, declarer, passes = None, 0, 0, 0  # the declarer counts from the dealer
    first_to_name: dict[tuple[int, Strain], int] = {}
    for turn, call in enumerate(calls):
        name, over = call.name, passes >= 3 and turn > 3
        passes = passes + 1 if name == "Pass" else 0
        if over or not passes:
            ours = (turn - declarer) % 2 == 0
            if fault := "comes after the final pass" if over else _fault(name, bid, doubled, ours):
                seat = dealer.clockwise(turn)
                raise FiftyTwoError(f"{seat}'s {name}, call {turn + 1} of the auction, {fault}")
            if name in _BIDS:
                bid, doubled = _BIDS[name], 0
                declarer = first_to_name.setdefault((turn % 2, bid[1]), turn)
            else:
                doubled = len(name)
    return Contract(*bid, dealer.clockwise(declarer), doubled) if bid and passes >= 3 else None


def legal_calls(calls: Sequence[Call], dealer: Seat) -> tuple[Call, ...]:
    if is_over(calls):
        return ()
    standing = final_contract(cast(list[Call], completed([*calls, ALL_PASS])), dealer)
    bid, doubled = (_BIDS[standing.name.rstrip("X")], standing.doubled) if standing else (None, 0)
    ours = standing is not None and standing.declarer % 2 == dealer.clockwise(len(calls)) % 2
    allowed = [name for name in ("X", "XX", *_BIDS) if not _fault(name, bid, doubled, ours)]
    return tuple(_call(name, False) for name in ["P", *allowed])


def _fault(name: str, bid: tuple[int, Strain] | None, doubled: int, ours: bool) -> str:
    """Why a bid, double or redouble cannot follow the standing bid, which may be `ours`."""
    if name in _BIDS:
        return f"is not higher than {bid[0]}{bid[1]}" if bid and _BIDS[name] <= bid else ""
    redouble = name == "XX"
    if not bid or doubled != redouble or ours != redouble:
        return f"has nothing to {'redouble' if redouble else 'double'}"
    return ""
