"""The options and the one call with which every command puts boards out."""

import os
import sys
from collections.abc import Iterable
from typing import IO, Annotated, Any

from fiftytwo import UnfinishedError
from fiftytwo.bridge import Board, Seat
from fiftytwo.bridge.formats import Format, Layout, Paper, Style, output_formats, write_boards
from fiftytwo.cli import console
from fiftytwo.cli.options import option
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.system import allow_escapes, is_terminal

_PRINTING = "Diagrams and hand records"

FormatOption = Annotated[
    Format | None,
    option(
        "--format F",
        f"The format of standard output: {', '.join(each for each in Format if each.is_written)}.",
    ),
]
Outputs = Annotated[
    list[str] | None,
    option(
        "--output -o FILE",
        "Write a file in the format of its extension: .pbn .lin .dup .bri .dge .dlm .json "
        ".jsonl .csv .parquet .pdf .html .txt. May be repeated.",
    ),
]
Analyse = Annotated[bool, option("--analyse", "Add each board's double-dummy table and par.")]
Event = Annotated[
    str | None, option("--event TITLE", "The event's name, which titles hand records.")
]
LayoutOption = Annotated[
    Layout | None,
    option(
        "--layout",
        "18 boards a page, or large diagrams with auctions and commentary.",
        _PRINTING,
        usual="club, or lesson with --seat",
    ),
]
PaperOption = Annotated[Paper, option("--paper", "Page size.", _PRINTING)]
Seats = Annotated[
    list[str] | None,
    option(
        "--seat SEAT",
        "Draw only this seat's hands: south, or NS for a partnership. May be repeated.",
        _PRINTING,
    ),
]
NoPoints = Annotated[
    bool, option("--no-points", "Leave out each hand's high-card points.", _PRINTING)
]
Heading = Annotated[
    str | None, option("--heading TEXT", "The title of each page.", _PRINTING, usual="the event")
]
Club = Annotated[str | None, option("--club NAME", "The club's name, for each page.", _PRINTING)]
Date = Annotated[
    str | None, option("--date TEXT", "The date, for each page, as it is typed.", _PRINTING)
]


class BoardOutput:
    """Where a command's boards go. Make it before any work, since it refuses bad targets.

    Without `outputs` they go to standard output, in `format` or else in `default`.
    """

    def __init__(
        self,
        outputs: list[str] | None = None,
        format: Format | None = None,
        *,
        default: Format = Format.TEXT,
        force: bool = False,
        event: str | None = None,
        layout: Layout | None = None,
        paper: Paper = Paper.A4,
        seats: list[str] | None = None,
        points: bool = True,
        heading: str | None = None,
        club: str | None = None,
        date: str | None = None,
    ) -> None:
        names = outputs or ["-"]
        if names.count("-") > 1:
            raise FiftyTwoError("standard output is named twice")
        self.count = 0
        self._event = event
        self.paths = [name for name in names if name != "-"]
        self.to_stdout = "-" in names
        self._files: list[str | IO[bytes]] = [*self.paths, *[sys.stdout.buffer] * self.to_stdout]
        self._format = format or (default if self.to_stdout else None)
        self._force = force
        formats = output_formats(*self._files, format=self._format, force=force)
        self.formats = set(formats)

        if self.to_stdout and formats[-1].is_binary and is_terminal(sys.stdout):
            raise FiftyTwoError(f"{format} is not text, so name a file for it with -o")
        if seats and not self.formats & {Format.TEXT, Format.HTML, Format.PDF}:
            raise FiftyTwoError("--seat hides hands only in diagrams, PDF and HTML")
        for flag, text in (("--heading", heading), ("--club", club), ("--date", date)):
            if text and not self.formats & {Format.HTML, Format.PDF}:
                raise FiftyTwoError(f"{flag} is printed only in PDF and HTML")
        self._style = Style(
            layout=layout or (Layout.LESSON if seats else Layout.CLUB),
            paper=paper,
            seats=Seat.several(",".join(seats or ["NESW"])),
            points=points,
            heading=heading or "",
            club=club or "",
            date=date or "",
            symbols=not self.to_stdout or console.can_print("♠"),
            colour=not self.paths and allow_escapes(sys.stdout) and not os.environ.get("NO_COLOR"),
        )

    @property
    def on_screen(self) -> bool:
        return self.to_stdout and is_terminal(sys.stdout)

    def write(self, boards: Iterable[Board], **options: Any) -> None:
        """Stream the boards to every target, and `count` them."""
        sys.stdout.flush()
        try:
            self.count = write_boards(
                boards,
                *self._files,
                format=self._format,
                style=self._style,
                event=self._event,
                force=self._force,
                warn=_warn,
                **options,
            )
        except UnfinishedError as error:
            self.count = error.so_far if isinstance(error.so_far, int) else 0
            raise

    def report(self) -> None:
        if self.paths and self.count:
            console.note(f"Wrote {counted(self.count, 'board')} to {', '.join(self.paths)}")


def _warn(message: str) -> None:
    hint = " by 'bridge convert --fit', which also goes with --declarer NESW"
    console.warn(message + hint * message.endswith("to fit it"))
