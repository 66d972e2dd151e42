"""The words with which a condition asks about the auction, each with the Python that answers it.

In that, `s` is the `State`, and `{who}` is a player's place in it.
"""

from typing import NamedTuple

from fiftytwo.bridge.bidding.players import LHO, ME, PARTNER, RHO

PLAYERS = {"me": (ME,), "lho": (LHO,), "partner": (PARTNER,), "rho": (RHO,)}
SIDES = {"we": (ME, PARTNER), "they": (LHO, RHO)}


class Fact(NamedTuple):
    """`usage` names the arguments. A side's number is the sum of its players'."""

    usage: str
    code: str
    is_truth: bool = True


FACTS = {
    "least": Fact("who value", "s.players[{who}].shown[{value}][0]", False),
    "usual": Fact("who value", "s.players[{who}].shown[{value}][1]", False),
    "most": Fact("who value", "s.players[{who}].shown[{value}][2]", False),
    "named": Fact("who strain", "({strain} in s.players[{who}].named)"),
    "first": Fact("who strain", "({strain} in s.players[{who}].named[:1])"),
    "said": Fact("who mark", "({mark} in s.players[{who}].marks)"),
    "ever": Fact("who mark", "({mark} in s.players[{who}].ever)"),
    "passed": Fact("who", "s.players[{who}].passed"),
    "turns": Fact("who", "s.players[{who}].turns", False),
    "acted": Fact("who", "s.players[{who}].actions", False),
    "opened": Fact("who", "(s.opener == {who})"),
    "passed_hand": Fact("who", "s.players[{who}].passed_hand"),
    "highest": Fact("who", "(s.bidder == {who})"),
    "vulnerable": Fact("who", "s.vulnerable[{who} % 2]"),
    "seat": Fact("", "(len(s.calls) % 4 + 1)", False),
    "level": Fact("", "(s.bid // 5)", False),
    "doubled": Fact("", "s.doubled", False),
    "standing": Fact("strain", "(s.strain == {strain})"),
    "cheapest": Fact("strain", "s.cheapest[{strain}]", False),
    "major": Fact("strain", "({strain} in (2, 3))"),
    "minor": Fact("strain", "({strain} < 2)"),
    "rank": Fact("strain", "{strain}", False),
}
