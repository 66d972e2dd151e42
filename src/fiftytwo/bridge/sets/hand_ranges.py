"""A script from a form of points and lengths."""

import re
from collections.abc import Iterator, Mapping

from fiftytwo.arguments import checked
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

_SIDES = {"NS": (Seat.NORTH, Seat.SOUTH), "EW": (Seat.EAST, Seat.WEST)}
_MOST = {"points": 40, **{suit.name.lower(): 13 for suit in Suit}}
_SHAPES = {
    "balanced": "any 4333 + any 4432 + any 5332",
    "semi-balanced": "any 4333 + any 4432 + any 5332 + any 5422 + any 6322",
    "unbalanced": "xxxx - any 4333 - any 4432 - any 5332",
    "short suit": "any 0xxx + any 1xxx",
    "two-suited": "any 55xx + any 65xx + any 66xx + any 75xx + any 76xx + any 85xx",
}
_RANGE = re.compile(r"([0-9]{1,3})?(?:(\+|-|–|\.\.|to)([0-9]{1,3})?)?")


@checked
def hands_script(hands: Mapping[str, Mapping[str, str]]) -> str:
    """The text of a script, which Bridge Base Online can run too. What is blank is left free.

    Each seat, and `NS` or `EW` for two hands together, may have ranges such as `15-17`, `5+` or
    `-3` for `points` and for each suit. A seat may also have `cards` that it holds, and a `shape`:
    balanced, semi-balanced, unbalanced, short suit or two-suited.

    >>> print(hands_script({"south": {"points": "6-10", "spades": "6"}, "NS": {"spades": "9+"}}))
    condition hcp(south) >= 6 and hcp(south) <= 10
      and spades(south) == 6
      and spades(north) + spades(south) >= 9
    """
    clauses: list[str] = []
    for holder, wanted in hands.items():
        seats = _SIDES.get(holder.upper()) or (Seat.parse(holder),)
        for what, text in wanted.items():
            try:
                clauses += _clauses(seats, what, text.strip()) if text.strip() else ()
            except FiftyTwoError as error:
                raise type(error)(f"{'-'.join(map(str, seats))}'s {what}: {error}") from None
    return "condition " + "\n  and ".join(clauses) if clauses else ""


def _clauses(seats: tuple[Seat, ...], what: str, text: str) -> Iterator[str]:
    names = [seat.name.lower() for seat in seats]
    if what in _MOST:
        total = " + ".join(f"{'hcp' if what == 'points' else what}({name})" for name in names)
        least, most = _range(text, _MOST[what])
        ends = [f"{total} >= {least}"] * (least > 0) + [f"{total} <= {most}"] * (most < _MOST[what])
        if ends:
            yield f"{total} == {least}" if least == most else " and ".join(ends)
    elif what == "shape" and len(seats) == 1:
        if text not in _SHAPES:
            raise FiftyTwoError(f"{quoted(text)} is not one of {', '.join(_SHAPES)}")
        yield f"shape({names[0]}, {_SHAPES[text]})"
    elif what == "cards" and len(seats) == 1:
        if re.search("[xX]", text):
            raise NotationError("name each card, and give small ones as the suit's length")
        if cards := read_hand(text, ()):
            yield " and ".join(f"hascard({names[0]}, {card})" for card in cards)
    else:
        raise FiftyTwoError(f"there are only {', '.join(_MOST)}, and one seat's shape and cards")


def _range(text: str, top: int) -> tuple[int, int]:
    found = _RANGE.fullmatch(re.sub(r"(?<![0-9]) | (?![0-9])", "", text.lower()))
    if not (found and (found[1] or found[3])) or (found[2] == "+" and found[3]):
        raise NotationError(f"{quoted(text)} is not a range: write one like 4, 5+ or 0-3")
    least = int(found[1] or 0)
    most = int(found[3] or top) if found[2] else least
    if not least <= most <= top:
        raise FiftyTwoError(f"{quoted(text)} must run upwards, and end at {top} or less")
    return least, most
