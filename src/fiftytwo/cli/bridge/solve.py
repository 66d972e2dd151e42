"""`fiftytwo bridge solve`: what each card makes from one position, double dummy."""

import json
from pathlib import Path
from typing import Annotated

from fiftytwo.bridge import Board, Position, Seat, Strain, reports
from fiftytwo.cards import parse_cards
from fiftytwo.cli.bridge.board_input import read_files
from fiftytwo.cli.console import can_print, note
from fiftytwo.cli.options import Json, argument, option
from fiftytwo.errors import FiftyTwoError

Played = Annotated[
    str | None, option("--played CARDS", 'The cards played so far, in order, such as "KH 2H".')
]
BoardNumber = Annotated[
    int | None, option("--board N", "Which of the file's boards.", usual="the first")
]
After = Annotated[
    int | None, option("--after N", "Start after this many cards of the board's play.", usual="0")
]


def solve(
    deal: Annotated[
        str,
        argument(
            "DEAL",
            'A deal or an ending, such as "N:AQ... J.2.. 32... K4...", or a file of boards.',
        ),
    ],
    trumps: Annotated[
        str | None, option("--trumps SUIT", "S, H, D, C or NT.", usual="the board's")
    ] = None,
    leader: Annotated[
        str | None, option("--leader SEAT", "Who leads the first card.", usual="the board's")
    ] = None,
    played: Played = None,
    board: BoardNumber = None,
    after: After = None,
    as_json: Json = False,
) -> None:
    """Give the tricks for every legal card in a position, double dummy, and a best line.

    Tricks are those of the side to play, from the present trick on.

    \b
    Example: fiftytwo bridge solve "N:AQ... J.2.. 32... K4..." --trumps NT --leader S \\
        --played "2S 4S"

    fiftytwo bridge solve monday.pbn --board 7 --after 13
    """
    strain = None if trumps is None else Strain.parse(trumps)
    seat = None if leader is None else Seat.parse(leader)
    cards = parse_cards(played or "")
    if len(deal.split()) == 1 or (len(deal) < 255 and Path(deal).exists()):
        position = Position.of(one_board(deal, board), strain, seat, after=after).play(cards)
    elif board is not None or after is not None:
        raise FiftyTwoError("--board and --after go only with a file")
    elif strain is None or seat is None:
        raise FiftyTwoError("give --trumps and --leader, as in --trumps NT --leader W")
    else:
        position = Position.parse(deal, strain, seat, cards)
    found = position.solve()
    symbols = can_print("♠")
    print(json.dumps(found.to_json()) if as_json else reports.solution_text(found, symbols=symbols))


def one_board(file: str, number: int | None) -> Board:
    boards = read_files([file], pick=None if number is None else [str(number)])
    if (board := next(boards, None)) is None:
        raise FiftyTwoError(f"{file} has no boards")
    if next(boards, None):
        note(
            f"Board {board.number}, the first {'of several' if number is None else 'record of it'}"
        )
    return board
