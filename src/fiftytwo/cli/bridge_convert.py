"""`fiftytwo bridge convert` and `fiftytwo bridge show`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

import typer

from fiftytwo.bridge import arranging
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.bridge.seats import Seat
from fiftytwo.cli import console
from fiftytwo.cli.board_input import Files, Pick, SkipBad, read_files
from fiftytwo.cli.board_output import (
    BoardOutput,
    Event,
    FormatOption,
    LayoutOption,
    Outputs,
    PaperOption,
    Seats,
)
from fiftytwo.cli.options import Force
from fiftytwo.errors import FiftyTwoError

_ARRANGING = "Arranging"

Unique = Annotated[
    bool, typer.Option("--unique", help="Take only the first table's record of each board.")
]


def convert(
    files: Files,
    outputs: Outputs = None,
    format: FormatOption = None,
    force: Force = False,
    event: Event = None,
    skip_bad: SkipBad = False,
    pick: Pick = None,
    unique: Unique = False,
    renumber: Annotated[
        bool,
        typer.Option(
            "--renumber",
            help="Number the boards from 1. Dealer and vulnerability stay as they are.",
            rich_help_panel=_ARRANGING,
        ),
    ] = False,
    first: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Number the boards from N.", rich_help_panel=_ARRANGING
        ),
    ] = None,
    rotate: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=-3,
            max=3,
            help="Move every hand N seats clockwise.",
            rich_help_panel=_ARRANGING,
        ),
    ] = None,
    dealer: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT", help="Turn each board until SEAT deals.", rich_help_panel=_ARRANGING
        ),
    ] = None,
    declarer: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT", help="Turn each board until SEAT declares.", rich_help_panel=_ARRANGING
        ),
    ] = None,
    fit: Annotated[
        bool,
        typer.Option(
            "--fit",
            help="Turn each board to its number's dealer, and give it its number's vulnerability, "
            "as a dealing machine needs.",
            rich_help_panel=_ARRANGING,
        ),
    ] = False,
    layout: LayoutOption = None,
    paper: PaperOption = Paper.A4,
    seats: Seats = None,
) -> None:
    """Convert, join, pick, renumber and rotate boards, or print them as a hand record.

    Example: fiftytwo bridge convert monday.pbn --boards 1-24 -o monday.dup -o monday.pdf
    """
    turn = _turn(rotate, dealer, declarer, fit)
    output = BoardOutput(
        outputs,
        format,
        default=Format.PBN,
        force=force,
        event=event,
        layout=layout,
        paper=paper,
        seats=seats,
    )
    boards = read_files(files, skip_bad=skip_bad, pick=pick)
    if unique:
        boards = arranging.without_repeats(boards)
    if renumber or first:
        boards = arranging.renumbered(boards, first or 1)
    if turn:
        boards = _turned(boards, turn)
    with console.Progress("boards", None, shown=not output.to_stdout) as progress:
        count = output.write(progress.counting(boards), report=False)
    output.report(count)


def show(
    files: Files,
    pick: Pick = None,
    unique: Unique = False,
    seats: Seats = None,
    skip_bad: SkipBad = False,
) -> None:
    """Draw boards in the terminal, with their auctions, play and commentary.

    Example: fiftytwo bridge show monday.pbn --boards 7
    """
    boards = read_files(files, skip_bad=skip_bad, pick=pick)
    BoardOutput(seats=seats).write(arranging.without_repeats(boards) if unique else boards)


def _turn(
    rotate: int | None, dealer: str | None, declarer: str | None, fit: bool
) -> Callable[[Board], Board] | None:
    if sum(option is not None for option in (rotate, dealer, declarer)) + fit > 1:
        raise FiftyTwoError("use only one of --rotate, --dealer, --declarer and --fit")
    if rotate is not None:
        return lambda board: board.rotated(rotate)
    if dealer is not None:
        seat = Seat.parse(dealer)
        return lambda board: arranging.with_dealer(board, seat)
    if declarer is not None:
        seat = Seat.parse(declarer)
        return lambda board: arranging.with_declarer(board, seat)
    return arranging.fitted if fit else None


def _turned(boards: Iterable[Board], turn: Callable[[Board], Board]) -> Iterator[Board]:
    warned = False
    for board in boards:
        turned = turn(board)
        if board.commentary and turned.dealer is not board.dealer and not warned:
            console.warn(f"commentary still names the old seats, first on board {board.number}")
            warned = True
        yield turned
