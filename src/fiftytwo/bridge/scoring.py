"""Duplicate scoring: contracts, IMPs and matchpoints."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.errors import FiftyTwoError

# The most that each number of IMPs, from none upwards, is given for.
IMP_LIMITS = (
    *(10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590),
    *(740, 890, 1090, 1290, 1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990),
)


def score(contract: Contract | str, tricks: int, vulnerable: bool | Vulnerability = False) -> int:
    """The declaring side's score for taking that many tricks.

    `vulnerable` says whether declarer is, or else is the board's vulnerability.

    >>> score(Contract.parse("3NT-S"), 10), score(Contract.parse("4SX-W"), 7, Vulnerability.EW)
    (430, -800)
    """
    contract = Contract.parse(contract) if isinstance(contract, str) else contract
    if not 0 <= tricks <= 13:
        raise FiftyTwoError(f"declarer cannot take {tricks} tricks")
    if isinstance(vulnerable, str):
        vulnerable = Vulnerability.parse(vulnerable).includes(contract.declarer)
    over = tricks - 6 - contract.level
    if over < 0:
        return -_penalty(-over, contract.doubled, bool(vulnerable))
    return _reward(contract, over, bool(vulnerable))


def _reward(contract: Contract, overtricks: int, vulnerable: bool) -> int:
    level, doubled = contract.level, contract.doubled
    each = 20 if contract.strain <= Strain.DIAMONDS else 30
    bid = (each * level + 10 * (contract.strain is Strain.NOTRUMP)) * (1, 2, 4)[doubled]
    bonus = 50 if bid < 100 else 500 if vulnerable else 300
    slam = {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[vulnerable]
    overtrick = doubled * (200 if vulnerable else 100) or each
    return bid + bonus + slam + 50 * doubled + overtricks * overtrick


def _penalty(undertricks: int, doubled: int, vulnerable: bool) -> int:
    if not doubled:
        return undertricks * (100 if vulnerable else 50)
    first = (200,) if vulnerable else (100, 200, 200)
    return doubled * (sum(first[:undertricks]) + 300 * max(0, undertricks - len(first)))


def imps(difference: int) -> int:
    """The IMPs for a difference in score, with its sign.

    >>> imps(620 - 170), imps(-50)
    (10, -2)
    """
    won = bisect_left(IMP_LIMITS, abs(difference))
    return won if difference >= 0 else -won


def matchpoints(scores: Iterable[int]) -> list[float]:
    """For each score on a board, 1 for every other that it beats and a half for every tie.

    Double these for the scale used outside North America.

    >>> matchpoints([420, 450, 420, -50])
    [1.5, 3.0, 1.5, 0.0]
    """
    listed = list(scores)
    ranked = sorted(listed)
    return [(bisect_left(ranked, each) + bisect_right(ranked, each) - 1) / 2 for each in listed]
