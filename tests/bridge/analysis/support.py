"""Deals that are quick to solve, and the answers that came with the samples."""

import re
from typing import NamedTuple

from fiftytwo.bridge import Board, Deal, Seat, Strain, TrickTable, Vulnerability
from fiftytwo.cards import Card, Rank, Suit
from tests.support import missing

# Long suits make deals quick to solve.
QUICK = "spades(south) == 8 and hearts(west) == 8 and diamonds(north) == 8 and clubs(east) == 8"
ONE_SUIT_EACH = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
# Four voids and interleaved cards keep a solver busy for hundreds of times as long as usual.
HARD = Deal.parse("N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962")


class Solved(NamedTuple):
    """An entry of DDS's own test list. `trace` is declarer's tricks before and after each card."""

    board: Board
    table: TrickTable
    par_score: int
    par_contracts: list[str]
    strain: Strain
    leader: Seat
    leads: dict[Card, int]
    play: tuple[Card, ...]
    trace: list[int]


def read_list(samples):
    entries = (samples / "double-dummy/list100.txt").read_text().split("\nPBN ")[1:]
    return [_solved(number, "PBN " + text) for number, text in enumerate(entries, 1)]


def _solved(number, text):
    lines = dict(line.split(" ", 1) for line in text.strip().splitlines())
    numbers = {name: list(map(int, re.findall(r"\d+", rest))) for name, rest in lines.items()}
    quotes = {name: re.findall('"(.*?)"', rest) for name, rest in lines.items()}
    dealer, vulnerable, strain, leader = numbers["PBN"][:4]
    strains = [Strain.parse(letter) for letter in "SHDCN"]
    sides = Vulnerability.parse(("none", "all", "ns", "ew")[vulnerable])
    count, *found = numbers["FUT"]
    columns = (found[count * place : count * (place + 1)] for place in range(4))
    return Solved(
        Board(number, Deal.parse(quotes["PBN"][0]), Seat(dealer), sides),
        TrickTable.of(lambda seat, strain: numbers["TABLE"][4 * strains.index(strain) + seat]),
        int(quotes["PAR2"][0]),
        quotes["PAR2"][1:],
        strains[strain],
        Seat(leader),
        {
            Card(rank, Suit(suit)): tricks
            for suit, top, equals, tricks in zip(*columns, strict=True)
            for rank in Rank
            if rank == top or equals & 2**rank
        },
        tuple(Card.parse(rank + suit) for suit, rank in re.findall("(.)(.)", quotes["PLAY"][0])),
        numbers["TRACE"][1:],
    )


def endplay():
    try:
        import endplay
    except ImportError:
        missing("endplay is not installed")
    return endplay
