"""Boards to test with, and short ways to read and write them."""

import io
import random
from dataclasses import replace

from hypothesis import strategies as st

from fiftytwo.bridge import Board, Call, Comment, Par, Seat, Tag, TrickTable, Vulnerability
from fiftytwo.bridge.auction import final_contract, is_over
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.bridge.numbering import DEAL_COUNT, deal_from_number
from fiftytwo.bridge.play import turns
from fiftytwo.errors import FiftyTwoError

DEAL = "N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72"
READABLE = ["pbn", "lin", "handviewer", "dup", "bri", "dge", "dlm", "json", "csv", "oneline"]

# West is in four hearts. North cashes a spade, and West wins the club switch.
PLAYED = f"""\
[Event "Monday pairs"]
[Board "7"]
[West "Wanda"]
[North "Noël"]
[East "Ed"]
[South "Sue"]
[Dealer "W"]
[Vulnerable "NS"]
[Deal "{DEAL}"]
[Declarer "W"]
[Contract "4H"]
[Result "11"]
{{Lead the \\SA.}}
[Score "EW 450"]
[Auction "W"]
1H 1S 2H! =1= 3S
4H AP
[Note "1:Four trumps"]
[Play "N"]
SA S4 S2 SJ
CT C4 C3 CA
-  -  -  HA
*
"""

_CALLS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]


def fail_on(warning):
    raise AssertionError(f"unexpected warning: {warning}")


def read(data, warn=fail_on, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(read_boards(io.BytesIO(data), warn=warn, **options))


def written(boards, format, warn=lambda message: None, **options):
    stream = io.BytesIO()
    write_boards(boards, stream, format=format, warn=warn, **options)
    return stream.getvalue()


def losses(boards, format):
    warnings = []
    written(boards, format, warnings.append)
    return "\n".join(warnings)


def essentials(boards):
    return [(board.number, board.dealer, board.vulnerability, board.deal) for board in boards]


def plain_boards(count, first=1):
    chance = random.Random(first)
    numbers = range(first, first + count)
    return [Board(number, deal_from_number(chance.randrange(DEAL_COUNT))) for number in numbers]


def played_board(seed):
    """A board with a random auction and play, either of which may stop short."""
    chance = random.Random(seed)
    deal = deal_from_number(chance.randrange(DEAL_COUNT))
    dealer = Seat(chance.randrange(4))
    calls = []
    while not is_over(calls) and chance.random() > 0.01:
        name = chance.choice(["Pass", "Pass", "X", "XX", chance.choice(_CALLS)])
        call = Call(name, chance.random() < 0.2, chance.choice(["", "", "5+ !H; forcing"]))
        try:
            final_contract([*calls, call], dealer)
            calls.append(call)
        except FiftyTwoError:
            pass
    contract, play = final_contract(calls, dealer), []
    for _ in range(chance.randrange(52) if contract else 0):
        seat = turns(play, contract.declarer.clockwise(), contract.strain)[-1]
        play.append(chance.choice([card for card in deal[seat] if card not in play]))
    return Board(
        chance.randrange(1, 200),
        deal,
        dealer,
        chance.choice(list(Vulnerability)),
        auction=tuple(calls),
        play=tuple(play),
        result=chance.randrange(14) if contract else None,
    )


def full_board(seed):
    chance = random.Random(seed)
    return replace(
        played_board(seed),
        tricks=TrickTable.of(lambda seat, strain: chance.randrange(14)),
        par=chance.choice([Par(0), Par(-430, ("EW 3N+1", "W 4H=")), Par(100, ("EW 4SX-1",))]),
        case="Stayman",
        tags=(Tag("Event", "Été"), Tag("Mine", "a"), Tag("MyTable", "A;B", ("1 2", '"x; y" 4'))),
        commentary=(Comment("One.\n\nTwo."),),
    )


played_boards = st.integers(0, 2**32).map(played_board)
full_boards = st.integers(0, 2**32).map(full_board)
