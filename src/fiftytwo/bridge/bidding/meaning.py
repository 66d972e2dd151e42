"""What a call has shown."""

from dataclasses import dataclass
from typing import Any

from fiftytwo.bridge.auction import Call
from fiftytwo.bridge.bidding.grid import HCP, SUIT_LENGTHS, picture
from fiftytwo.bridge.bidding.situation import Basis, Reading
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit

_RAREST = 0.005
_DOUBTS = {
    Basis.STRETCHED: "the system would choose another call with any such hand, so its rule is "
    "taken loosely",
    Basis.NATURAL: "the system never makes this call here, so it is taken as natural",
    Basis.IGNORED: "the system never makes this call here, and nothing is assumed from it",
}


@dataclass(frozen=True, slots=True)
class Meaning:
    """A call with its explanation, and what the seat's calls have shown so far.

    `points` are high-card points, and `lengths` run from spades down. Each gives the least and
    the most, without the rarest hand in 200 at either end.
    """

    seat: Seat
    call: Call
    basis: Basis
    points: tuple[int, int]
    lengths: tuple[tuple[int, int], ...]

    @property
    def doubt(self) -> str:
        """Why the call is not simply what the system says, or nothing if it is."""
        return _DOUBTS.get(self.basis, "")

    @property
    def shows(self) -> str:
        """The ranges in a few words. Those that most hands have anyway are left out."""
        parts = [f"{_span(*self.points)} points"]
        for suit, (least, most) in zip(Suit, self.lengths, strict=True):
            if least >= 3 or most <= 3:
                parts.append(f"{_span(least, most)} {suit.name.lower()}")
        return ", ".join(parts)

    def to_json(self) -> dict[str, Any]:
        return _call_json(self.seat, self.call) | {
            "basis": self.basis.value,
            "points": list(self.points),
            "lengths": {suit.name[0]: list(n) for suit, n in zip(Suit, self.lengths, strict=True)},
        }


@dataclass(frozen=True, slots=True)
class Advice:
    """What a hand calls, where the `rule` for it stands, and what the `earlier` calls showed."""

    seat: Seat
    call: Call
    rule: str
    earlier: tuple[Meaning, ...]

    def to_json(self) -> dict[str, Any]:
        earlier = [meaning.to_json() for meaning in self.earlier]
        return _call_json(self.seat, self.call) | {"rule": self.rule, "earlier": earlier}


def _call_json(seat: Seat, call: Call) -> dict[str, Any]:
    told = {"alert": call.alerted, "explanation": call.explanation}
    return {"seat": seat.letter, "call": call.name, **told}


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"


def meaning_of(seat: Seat, name: str, reading: Reading) -> Meaning:
    limits = picture(reading.cells).limits(_RAREST)
    told = [option.told for option in reading.options if reading.basis is not Basis.IGNORED]
    explanations = list(dict.fromkeys(call.explanation for call in told))
    text = ". Or: ".join(explanations[:3])
    return Meaning(
        seat,
        Call(name, bool(told) and told[0].alerted, text),
        reading.basis,
        limits[HCP][::2],
        tuple(limits[length][::2] for length in reversed(SUIT_LENGTHS)),
    )
