"""What an auction lets an analyst assume: a few short definitions by name, or a system's."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.bridge.bidding.system import SystemLike, as_system
from fiftytwo.bridge.bidding.typed import Auction
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError, quoted


class Named(NamedTuple):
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


def _major_auctions(letter: str, suit: str, other: str, transfer: str) -> dict[str, Named]:
    longest = f"{other}(@) {'<=' if letter == 'S' else '<'} {suit}(@)"
    opening = f"{suit}(@) >= 5 and {longest}\n  and diamonds(@) <= {suit}(@)"
    opening += f" and clubs(@) <= {suit}(@)\n  and not ({_NOTRUMP})"
    no_hearts = " and hearts(@) <= 3" * (letter == "S")
    return {
        f"1NT-2C-2{letter}-4{letter}": Named(
            f"Stayman finds a fit in {suit}",
            f"{_NOTRUMP} and {suit}(@) >= 4{no_hearts}",
            f"{_STAYMAN} and {suit}(@) == 4",
        ),
        f"1NT-2{transfer}-2{letter}-3NT": Named(
            f"a transfer to {suit}, and opener has only two",
            f"{_NOTRUMP} and {suit}(@) == 2",
            f"{_points(10, 15)} and {suit}(@) == 5 and shape(@, any 5332)",
        ),
        f"1{letter}-2{letter}-4{letter}": Named(
            f"a single raise in {suit}, and a jump to game",
            f"{_points(16, 21)} and (hcp(@) >= 18 or losers(@) <= 5)\n  and {opening}",
            f"{_points(6, 9)} and {suit}(@) >= 3 and {suit}(@) <= 4",
        ),
        f"1{letter}-3{letter}-4{letter}": Named(
            f"a limit raise in {suit}, accepted",
            f"{_points(12, 18)} and (hcp(@) >= 14 or losers(@) <= 6)\n  and {opening}",
            f"{_points(10, 11)} and {suit}(@) >= 4",
        ),
    }


AUCTIONS = {
    "1NT": Named(
        "a strong notrump, passed out",
        _NOTRUMP,
        "hcp(@) <= 8 and spades(@) <= 4 and hearts(@) <= 4\n"
        "  and diamonds(@) <= 5 and clubs(@) <= 5",
    ),
    "1NT-3NT": Named("a raise to game", _NOTRUMP, f"{_points(10, 15)}\n  and {_RAISE}"),
    "1NT-2NT-3NT": Named(
        "an invitation, accepted",
        f"balanced(@) and {_points(16, 17)}",
        f"{_points(8, 9)}\n  and {_RAISE}",
    ),
    "1NT-6NT": Named("a raise to slam", _NOTRUMP, f"{_points(18, 19)}\n  and {_RAISE}"),
    "1NT-2C-2D-3NT": Named("Stayman finds no major", f"{_NOTRUMP}\n  and {_NO_MAJOR}", _STAYMAN),
    "2NT-3NT": Named(
        "20 or 21 points, raised to game",
        f"balanced(@) and {_points(20, 21)}",
        f"{_points(4, 10)}\n  and {_RAISE}",
    ),
    **_major_auctions("H", "hearts", "spades", "D"),
    **_major_auctions("S", "spades", "hearts", "H"),
}


def _tidied(text: str) -> str:
    """As in `P-1NT-P-3NT`, without the passes at the end."""
    calls = re.split(r"[-–\s,:;]+", text.upper().translate(str.maketrans("♠♥♦♣", "SHDC")))
    tidy = "-".join(call + "T" * call.endswith("N") for call in calls if call)
    return re.sub(r"(-(P|AP|ALL))+$", "", tidy.replace("PASS", "P"))


def auction_name(text: str) -> str | None:
    """The name that is meant by `1n-3n`, `1NT P 3NT AP` and the like, if any."""
    calls = re.sub("^(P-)+", "", _tidied(text))
    return next((name for name in AUCTIONS if calls in (name, name.replace("-", "-P-"))), None)


def read_auction(text: str, dealer: Seat | None = None) -> Auction:
    tidy, name = _tidied(text), auction_name(text)
    # Among a name's bids, passes before or after do not make the calls all four seats'.
    is_short = name and "-" in name and tidy.endswith(name)
    auction = Auction.parse((name if is_short else tidy) if name else text, dealer)
    if not auction.finished().contract:
        raise FiftyTwoError(f"the auction {quoted(text)} has no bid")
    return auction


def auction_names() -> dict[str, str]:
    """The auctions that are bundled, each with a few words on it."""
    return {name: each.summary for name, each in AUCTIONS.items()}


@checked
def last_bid(auction: str) -> str:
    """Where an auction ends, such as `3NT`."""
    return next(call.name for call in read_auction(auction).calls[::-1] if call.name[0].isdigit())


@checked
def auction_contract(auction: str, dealer: Seat | None = None) -> Contract:
    """The contract if everybody now passes. Without a dealer, South declares it."""
    calls = read_auction(auction, dealer).finished()
    contract = (calls.declared_by(Seat.SOUTH) if dealer is None else calls).contract
    assert contract is not None
    return contract


def opener_for(auction: str, declarer: Seat) -> Seat:
    """Who opened, if this seat is to declare the last bid."""
    if auction_name(auction):
        return declarer
    calls = read_auction(auction).declared_by(declarer)
    return calls.dealer.clockwise(_passes(calls))


def _passes(auction: Auction) -> int:
    return next(turn for turn, call in enumerate(auction.calls) if call.name != "Pass")


@checked
def auction_script(
    auction: str,
    opener: Seat | None = None,
    *,
    known: Collection[Seat] = (),
    system: SystemLike = None,
    vulnerable: Vulnerability = Vulnerability.NONE,
    finished: bool = False,
) -> str:
    """The text of a script for the deals on which the bidding would go this way.

    Nothing is assumed of the `known` seats, whose hands the caller will give. One of
    `auction_names` has its own short definition, unless a `system` is given. Any other is as the
    system bids it, and if it is `finished`, everybody passes after the calls that are given.
    Without an `opener`, the dealer is as in `Auction.parse`.

    >>> print(auction_script("2NT-3NT", Seat.WEST, known=[Seat.NORTH, Seat.EAST, Seat.SOUTH]))
    # 2NT-3NT: 20 or 21 points, raised to game. West opens, and the opponents pass.
    opener = balanced(west) and hcp(west) >= 20 and hcp(west) <= 21
    condition opener
    """
    if system is not None or not (name := auction_name(auction)):
        calls = read_auction(auction)
        if opener is not None:
            calls = Auction(calls.calls, opener.clockwise(-_passes(calls)))
        calls = calls.finished() if finished or auction_name(auction) else calls
        return as_system(system).assume(calls, vulnerable, known=known).text
    summary, opening, response = AUCTIONS[name]
    opener = Seat.SOUTH if opener is None else opener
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
