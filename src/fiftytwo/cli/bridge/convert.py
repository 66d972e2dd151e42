"""`fiftytwo bridge convert` and `fiftytwo bridge show`."""

from typing import Annotated

from fiftytwo.bridge import arranging
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.cli import console
from fiftytwo.cli.bridge import turning
from fiftytwo.cli.bridge.board_input import (
    Files,
    InputFormat,
    Pick,
    SkipBad,
    Strict,
    Unique,
    read_files,
)
from fiftytwo.cli.bridge.board_output import (
    BoardOutput,
    Club,
    Date,
    Event,
    FormatOption,
    Heading,
    LayoutOption,
    NoPoints,
    Outputs,
    PaperOption,
    Seats,
)
from fiftytwo.cli.options import Force, earlier_name, refuse_together


def convert(
    files: Files,
    outputs: Outputs = None,
    format: FormatOption = None,
    force: Force = False,
    event: Event = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
    pick: Pick = None,
    unique: Unique = False,
    renumber: turning.Renumber = False,
    first: turning.First = None,
    rotate: turning.Rotate = None,
    turn_to: turning.TurnTo = None,
    dealer: Annotated[str | None, earlier_name("--dealer SEAT", of="--turn-to")] = None,
    declarer: turning.Declarer = None,
    fit: turning.Fit = False,
    layout: LayoutOption = None,
    paper: PaperOption = Paper.A4,
    seats: Seats = None,
    no_points: NoPoints = False,
    heading: Heading = None,
    club: Club = None,
    date: Date = None,
) -> None:
    """Convert, join, pick, renumber and rotate boards, or print them as a hand record.

    Example: fiftytwo bridge convert monday.pbn --boards 1-24 -o monday.dup -o monday.pdf
    """
    refuse_together({"--turn-to": turn_to, "--dealer": dealer})
    flag, seat = ("--turn-to", turn_to) if dealer is None else ("--dealer", dealer)
    turn = turning.Turning(rotate, seat, declarer, fit, flag)
    output = BoardOutput(
        outputs,
        format,
        default=Format.PBN,
        force=force,
        event=event,
        layout=layout,
        paper=paper,
        seats=seats,
        points=not no_points,
        heading=heading,
        club=club,
        date=date,
    )
    boards = read_files(
        files,
        skip_bad=skip_bad,
        strict=strict,
        format=input_format,
        pick=pick,
        unique=unique,
        renumbering=bool(renumber or first),
    )
    if renumber or first:
        boards = arranging.renumbered(boards, first or 1)
    with console.ProgressBar("boards", shown=not output.to_stdout) as progress:
        output.write(turn(boards), progress=progress)
    output.report()


def show(
    files: Files,
    pick: Pick = None,
    unique: Unique = False,
    seats: Seats = None,
    skip_bad: SkipBad = False,
    strict: Strict = False,
    input_format: InputFormat = None,
) -> None:
    """Draw boards in the terminal, with their auctions, play and commentary.

    Example: fiftytwo bridge show monday.pbn --boards 7
    """
    BoardOutput(seats=seats).write(
        read_files(
            files, skip_bad=skip_bad, strict=strict, format=input_format, pick=pick, unique=unique
        )
    )
