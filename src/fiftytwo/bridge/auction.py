"""Calls, and the rules of an auction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_BIDS = {f"{level}{strain}": (level, strain) for level in range(1, 8) for strain in Strain}
_NAMES = {
    **{name: name for name in _BIDS},
    **{f"{level}{strain.symbol[0]}": name for name, (level, strain) in _BIDS.items()},
    **dict.fromkeys(("P", "PASS"), "Pass"),
    **dict.fromkeys(("X", "D", "DBL", "DOUBLE"), "X"),
    **dict.fromkeys(("XX", "R", "RDBL", "REDOUBLE"), "XX"),
}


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
    _words = re.compile(r"[^\s,-]+").findall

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

    def __str__(self) -> str:
        return self.name + "!" * self.alerted


def is_over(calls: Sequence[Call]) -> bool:
    return len(calls) >= 4 and all(call.name == "Pass" for call in calls[-3:])


def final_contract(calls: Sequence[Call], dealer: Seat) -> Contract | None:
    """The contract reached, or None if the auction is unfinished or passed out.

    Raises if a call is against the rules.

    >>> final_contract([Call(name) for name in "1S P 4S X P P P".split()], Seat.WEST)
    Contract.parse('4SX-W')
    """
    contract: Contract | None = None
    first_to_name: dict[tuple[int, Strain], Seat] = {}
    for turn, call in enumerate(calls):
        seat = dealer.clockwise(turn)
        if fault := _fault(call, seat, contract, calls[:turn]):
            raise FiftyTwoError(f"{seat}'s {call.name}, call {turn + 1} of the auction, {fault}")
        if call.name in _BIDS:
            level, strain = _BIDS[call.name]
            contract = Contract(level, strain, first_to_name.setdefault((seat % 2, strain), seat))
        elif contract and call.name != "Pass":
            contract = Contract(contract.level, contract.strain, contract.declarer, len(call.name))
    return contract if is_over(calls) else None


def _fault(call: Call, seat: Seat, standing: Contract | None, earlier: Sequence[Call]) -> str:
    if is_over(earlier):
        return "comes after the final pass"
    if call.name in _BIDS:
        if standing and _BIDS[call.name] <= (standing.level, standing.strain):
            return f"is not higher than {standing.level}{standing.strain}"
    elif call.name != "Pass":
        redouble = call.name == "XX"
        own_side = standing is not None and standing.declarer % 2 == seat % 2
        if not standing or standing.doubled != redouble or own_side != redouble:
            return f"has nothing to {'redouble' if redouble else 'double'}"
    return ""
