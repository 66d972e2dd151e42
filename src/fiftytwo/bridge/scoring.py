"""Duplicate scoring: contracts, IMPs and matchpoints."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence, Sized
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from fiftytwo.arguments import checked, converted
from fiftytwo.bridge.contract import Contract, Strain
from fiftytwo.bridge.seats import Vulnerability
from fiftytwo.errors import ArgumentError, FiftyTwoError

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The most that each number of IMPs, from none upwards, is given for.
IMP_LIMITS = (
    *(10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590),
    *(740, 890, 1090, 1290, 1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990),
)


Numbers: TypeAlias = "NDArray[Any] | Sequence[int]"


@overload
def score(contract: Contract | str, tricks: int, vulnerable: bool | str = False) -> int: ...
@overload
def score(
    contract: Contract | str, tricks: Numbers, vulnerable: bool | str = False
) -> "NDArray[Any]": ...
def score(contract: Contract | str, tricks: Any, vulnerable: bool | str = False) -> Any:
    """The declaring side's score for taking that many tricks, or an array of scores for an array.

    `vulnerable` says whether declarer is, or else is the board's vulnerability.

    >>> score(Contract.parse("3NT-S"), 10), score(Contract.parse("4SX-W"), 7, Vulnerability.EW)
    (430, -800)
    >>> score("3NT-S", [8, 9, 10]).tolist()
    [-50, 400, 430]
    """
    played: Contract = converted(contract, Contract, "score: contract")
    sides = converted(vulnerable or False, bool | Vulnerability, "score: vulnerable")
    exposed = sides.includes(played.declarer) if isinstance(sides, Vulnerability) else sides

    def one(taken: int) -> int:
        if not 0 <= taken <= 13:
            raise FiftyTwoError(f"declarer cannot take {taken} tricks")
        over = taken - 6 - played.level
        return (
            -_penalty(-over, played.doubled, exposed)
            if over < 0
            else _reward(played, over, exposed)
        )

    return _for_each(tricks, one, int, "score: tricks")


@cache
def score_for_north_south(contract: Contract, tricks: int, vulnerability: Vulnerability) -> int:
    return score(contract, tricks, vulnerability) * (-1 if contract.declarer % 2 else 1)


def _for_each(given: Any, one: Callable[[Any], int], kind: type, name: str) -> Any:
    """An array holds few different values, so each is worked out once."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return one(converted(given, kind, name))
    import numpy as np

    array = np.asarray(given if isinstance(given, Sized) else list(given))
    if array.dtype.kind not in "biuf":
        raise ArgumentError(f"{name} must be a number or an array of numbers")
    values, places = np.unique(array, return_inverse=True)
    answers = [one(converted(value, kind, name)) for value in values.tolist()]
    return np.array(answers, np.int64)[places].reshape(array.shape)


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


@overload
def imps(difference: float) -> int: ...
@overload
def imps(difference: Numbers) -> "NDArray[Any]": ...
def imps(difference: Any) -> Any:
    """The IMPs for a difference in score, with its sign, or an array of them for an array.

    >>> imps(620 - 170), imps(-50), imps([10, -20]).tolist()
    (10, -2, [0, -1])
    """

    def one(points: float) -> int:
        return bisect_left(IMP_LIMITS, abs(points)) * (1 if points >= 0 else -1)

    return _for_each(difference, one, float, "imps: difference")


@checked
def matchpoints(scores: Iterable[float]) -> list[float]:
    """For each score on a board, 1 for every other that it beats and a half for every tie.

    Double these for the scale used outside North America.

    >>> matchpoints([420, 450, 420, -50])
    [1.5, 3.0, 1.5, 0.0]
    """
    listed = list(scores)
    ranked = sorted(listed)
    return [(bisect_left(ranked, each) + bisect_right(ranked, each) - 1) / 2 for each in listed]
