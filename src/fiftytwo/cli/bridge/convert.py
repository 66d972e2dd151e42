"""`fiftytwo bridge convert` and `fiftytwo bridge show`."""

from typing import Annotated

from fiftytwo.bridge import arranging
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.cli import console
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
    Event,
    FormatOption,
    LayoutOption,
    Outputs,
    PaperOption,
    Seats,
)
from fiftytwo.cli.options import Force, option, refuse_together

_ARRANGING = "Arranging"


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
    renumber: Annotated[
        bool,
        option(
            "--renumber",
            "Number the boards from 1. Dealer and vulnerability stay as they are.",
            _ARRANGING,
        ),
    ] = False,
    first: Annotated[
        int | None, option("--first N", "Number the boards from N.", _ARRANGING, min=1)
    ] = None,
    rotate: Annotated[
        int | None,
        option("--rotate N", "Move every hand N seats clockwise.", _ARRANGING, min=-3, max=3),
    ] = None,
    dealer: Annotated[
        str | None, option("--dealer SEAT", "Turn each board until SEAT deals.", _ARRANGING)
    ] = None,
    declarer: Annotated[
        str | None, option("--declarer SEAT", "Turn each board until SEAT declares.", _ARRANGING)
    ] = None,
    fit: Annotated[
        bool,
        option(
            "--fit",
            "Turn each board to its number's dealer, and give it its number's vulnerability, "
            "as a dealing machine needs.",
            _ARRANGING,
        ),
    ] = False,
    layout: LayoutOption = None,
    paper: PaperOption = Paper.A4,
    seats: Seats = None,
) -> None:
    """Convert, join, pick, renumber and rotate boards, or print them as a hand record.

    Example: fiftytwo bridge convert monday.pbn --boards 1-24 -o monday.dup -o monday.pdf
    """
    refuse_together({"--rotate": rotate, "--dealer": dealer, "--declarer": declarer, "--fit": fit})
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
    boards = arranging.turned(
        boards, rotate or 0, dealer=dealer, declarer=declarer, fit=fit, warn=console.warn
    )
    with console.ProgressBar("boards", shown=not output.to_stdout) as progress:
        output.write(boards, progress=progress)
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
