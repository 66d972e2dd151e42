"""The options with which commands take a bidding system and an auction."""

from typing import Annotated

from fiftytwo import bridge  # whose bidding loads only when it is used
from fiftytwo.bridge import Script, Seat, Vulnerability
from fiftytwo.cli.console import warn
from fiftytwo.cli.options import option
from fiftytwo.errors import FiftyTwoError

SAVE_ASSUMED = "'bridge auctions CALLS --dealer SEAT' prints all this as a script to edit."

SystemOption = Annotated[
    str | None,
    option(
        "--system NAME",
        "The bidding system: a file, or one that 'bridge systems' lists.",
        usual="sayc",
        autocompletion=lambda: list(bridge.system_names()),
    ),
]
AuctionOption = Annotated[
    str | None,
    option(
        "--auction CALLS",
        "Only deals whose bidding begins so: all four seats' calls, as in '1S 2H X', "
        "or one side's, as in 1NT-2C.",
    ),
]
Dealer = Annotated[
    str | None,
    option("--dealer SEAT", "Who calls first.", usual="north; south for one side's calls"),
]
Vulnerable = Annotated[
    str | None, option("--vulnerable SIDES", "none, ns, ew or all.", usual="none")
]


def load_system(name: str | None) -> "bridge.System":
    return bridge.System.load(name or "sayc")


def assumed(
    calls: str, system: "bridge.System", script: Script, *, known: bool = False
) -> tuple[Script, "bridge.Assumptions"]:
    """The script with what an auction shows. With `known`, nothing is assumed of a given hand."""
    auction = bridge.Auction.parse(calls, script.dealer)
    if not auction.calls:
        raise FiftyTwoError("--auction is empty")
    whole = [seat for seat in Seat if known and len(script.predealt(seat)) == 13]
    found = system.assume(auction, script.vulnerable or Vulnerability.NONE, known=whole)
    for doubt in found.doubts:
        warn(doubt)
    return script & found.script, found
