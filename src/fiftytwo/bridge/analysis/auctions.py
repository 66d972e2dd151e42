"""What a few common auctions show, in a standard system with five-card majors and a 15-17 1NT."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import FiftyTwoError, quoted, suggestion


class Auction(NamedTuple):
    """In the conditions, `@` stands for the seat. The opener always declares."""

    summary: str
    opener: str
    responder: str


def _points(least: int, most: int) -> str:
    return f"hcp(@) >= {least} and hcp(@) <= {most}"


_NOTRUMP = f"balanced(@) and {_points(15, 17)}"
_NO_MAJOR = "spades(@) <= 3 and hearts(@) <= 3"
# With 4-3-3-3 there is nothing to ruff, so responder does not look for a major.
_RAISE = f"({_NO_MAJOR} or shape(@, any 4333))\n  and shape(@, xxxx - any 0xxx - any 1xxx)"
_STAYMAN = f"{_points(10, 15)} and shape(@, 4xxx + x4xx - any 4333)"
_STAYMAN += "\n  and spades(@) <= 4 and hearts(@) <= 4"
_SILENT = (
    "hcp(@) <= 15 and shape(@, xxxx - any 7xxx - any 8xxx - any 9xxx)\n"
    "  and not (hcp(@) >= 10 and shape(@, any 6xxx + any 55xx))"
)


def _major_auctions(letter: str, suit: str, other: str, transfer: str) -> dict[str, Auction]:
    longest = f"{other}(@) {'<=' if letter == 'S' else '<'} {suit}(@)"
    opening = f"{suit}(@) >= 5 and {longest}\n  and diamonds(@) <= {suit}(@)"
    opening += f" and clubs(@) <= {suit}(@)\n  and not ({_NOTRUMP})"
    no_hearts = " and hearts(@) <= 3" * (letter == "S")
    return {
        f"1NT-2C-2{letter}-4{letter}": Auction(
            f"Stayman finds a fit in {suit}",
            f"{_NOTRUMP} and {suit}(@) >= 4{no_hearts}",
            f"{_STAYMAN} and {suit}(@) == 4",
        ),
        f"1NT-2{transfer}-2{letter}-3NT": Auction(
            f"a transfer to {suit}, and opener has only two",
            f"{_NOTRUMP} and {suit}(@) == 2",
            f"{_points(10, 15)} and {suit}(@) == 5 and shape(@, any 5332)",
        ),
        f"1{letter}-2{letter}-4{letter}": Auction(
            f"a single raise in {suit}, and a jump to game",
            f"{_points(16, 21)} and (hcp(@) >= 18 or losers(@) <= 5)\n  and {opening}",
            f"{_points(6, 9)} and {suit}(@) >= 3 and {suit}(@) <= 4",
        ),
        f"1{letter}-3{letter}-4{letter}": Auction(
            f"a limit raise in {suit}, accepted",
            f"{_points(12, 18)} and (hcp(@) >= 14 or losers(@) <= 6)\n  and {opening}",
            f"{_points(10, 11)} and {suit}(@) >= 4",
        ),
    }


AUCTIONS = {
    "1NT": Auction(
        "a strong notrump, passed out",
        _NOTRUMP,
        "hcp(@) <= 8 and spades(@) <= 4 and hearts(@) <= 4\n"
        "  and diamonds(@) <= 5 and clubs(@) <= 5",
    ),
    "1NT-3NT": Auction("a raise to game", _NOTRUMP, f"{_points(10, 15)}\n  and {_RAISE}"),
    "1NT-2NT-3NT": Auction(
        "an invitation, accepted",
        f"balanced(@) and {_points(16, 17)}",
        f"{_points(8, 9)}\n  and {_RAISE}",
    ),
    "1NT-6NT": Auction("a raise to slam", _NOTRUMP, f"{_points(18, 19)}\n  and {_RAISE}"),
    "1NT-2C-2D-3NT": Auction("Stayman finds no major", f"{_NOTRUMP}\n  and {_NO_MAJOR}", _STAYMAN),
    "2NT-3NT": Auction(
        "20 or 21 points, raised to game",
        f"balanced(@) and {_points(20, 21)}",
        f"{_points(4, 10)}\n  and {_RAISE}",
    ),
    **_major_auctions("H", "hearts", "spades", "D"),
    **_major_auctions("S", "spades", "hearts", "H"),
}


def auction_name(text: str) -> str:
    """The bundled auction that is meant by `1n-3n`, `1NT P 3NT` and the like."""
    calls = re.split(r"[-–\s,:;]+", text.upper().translate(str.maketrans("♠♥♦♣", "SHDC")))
    bids = (call for call in calls if call not in ("", "P", "PASS", "AP", "ALL"))
    name = "-".join(bid + "T" * bid.endswith("N") for bid in bids)
    if name not in AUCTIONS:
        raise FiftyTwoError(
            f"the auction {quoted(text)} is not among those bundled{suggestion(name, AUCTIONS)}",
            remedy="auction_names",
        )
    return name


def auction_names() -> dict[str, str]:
    """The auctions that are bundled, each with a few words on it."""
    return {name: each.summary for name, each in AUCTIONS.items()}


@checked
def last_bid(auction: str) -> str:
    """Where an auction ends, such as `3NT`."""
    return auction_name(auction).split("-")[-1]


@checked
def auction_script(auction: str, opener: Seat = Seat.SOUTH, *, known: Collection[Seat] = ()) -> str:
    """The text of a script for the deals on which the bidding would go this way.

    Nothing is assumed of the `known` seats, whose hands the caller will give.

    >>> print(auction_script("2NT-3NT", Seat.WEST, known=[Seat.NORTH, Seat.EAST, Seat.SOUTH]))
    # 2NT-3NT: 20 or 21 points, raised to game. West opens, and the opponents pass.
    opener = balanced(west) and hcp(west) >= 20 and hcp(west) <= 21
    condition opener
    """
    name = auction_name(auction)
    summary, opening, response = AUCTIONS[name]
    parts = {"opener": (opener, opening), "responder": (opener.partner, response)}
    for seat in (opener.clockwise(1), opener.clockwise(3)):
        parts[f"{seat.name.lower()}_passes"] = seat, _SILENT
    assumed = {
        variable: text.replace("@", seat.name.lower())
        for variable, (seat, text) in parts.items()
        if seat not in known
    }
    return "\n".join(
        [
            f"# {name}: {summary}. {opener} opens, and the opponents pass.",
            *(f"{variable} = {text}" for variable, text in assumed.items()),
            f"condition {' and '.join(assumed) or 1}",
        ]
    )
