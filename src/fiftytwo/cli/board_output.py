"""The options and the one call with which every command puts boards out."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import IO, Annotated

import typer

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats import Format, Layout, Paper, Style, write_boards
from fiftytwo.bridge.formats.writing import open_targets, plan_targets
from fiftytwo.bridge.seats import Seat
from fiftytwo.cli import console
from fiftytwo.errors import FiftyTwoError, counted

_PRINTING = "Diagrams and hand records"

FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        metavar="F",
        case_sensitive=False,
        help=f"The format of standard output: {', '.join(Format)}.",
    ),
]
Outputs = Annotated[
    list[str] | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write a file in the format of its extension: .pbn .lin .dup .bri .dge .dlm .json "
        ".jsonl .csv .parquet .pdf .html .txt. May be repeated.",
    ),
]
Analyse = Annotated[
    bool, typer.Option("--analyse", help="Add each board's double-dummy table and par.")
]
Event = Annotated[
    str | None,
    typer.Option("--event", metavar="TITLE", help="The event's name, which titles hand records."),
]
LayoutOption = Annotated[
    Layout | None,
    typer.Option(
        "--layout",
        case_sensitive=False,
        help="18 boards a page, or large diagrams with auctions and commentary.",
        show_default="club, or lesson with --seat",
        rich_help_panel=_PRINTING,
    ),
]
PaperOption = Annotated[
    Paper,
    typer.Option("--paper", case_sensitive=False, help="Page size.", rich_help_panel=_PRINTING),
]
Seats = Annotated[
    list[str] | None,
    typer.Option(
        "--seat",
        metavar="SEAT",
        help="Draw only this seat's hands: south, or NS for a partnership. May be repeated.",
        rich_help_panel=_PRINTING,
    ),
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
    ) -> None:
        names = outputs or ["-"]
        if names.count("-") > 1:
            raise FiftyTwoError("standard output is named twice")
        self.event = event
        self.paths = [name for name in names if name != "-"]
        self.to_stdout = "-" in names
        self._files: list[str | IO[bytes]] = [*self.paths, *[sys.stdout.buffer] * self.to_stdout]
        self._format = format or (default if self.to_stdout else None)
        self._force = force
        self._targets = plan_targets(self._files, self._format, force=force)
        self.formats = {target.format for target in self._targets}

        if self.to_stdout and self._targets[-1].format.is_binary and sys.stdout.isatty():
            raise FiftyTwoError(f"{format} is not text, so name a file for it with -o")
        if seats and not self.formats & {Format.TEXT, Format.HTML, Format.PDF}:
            raise FiftyTwoError("--seat hides hands only in diagrams, PDF and HTML")
        self._style = Style(
            layout=layout or (Layout.LESSON if seats else Layout.CLUB),
            paper=paper,
            seats=tuple(_read_seats(seats)) if seats else tuple(Seat),
            symbols=not self.to_stdout or console.can_print("♠"),
            colour=not self.paths and sys.stdout.isatty() and not os.environ.get("NO_COLOR"),
        )

    def write(self, boards: Iterable[Board], *, report: bool = True) -> int:
        """Stream the boards to every target, and return how many there were."""
        if (event := self.event) is not None:
            boards = (board.with_tag("Event", event) for board in boards)
        sys.stdout.flush()
        count = write_boards(
            boards,
            *self._files,
            format=self._format,
            style=self._style,
            force=self._force,
            warn=console.warn,
        )
        if report:
            self.report(count)
        return count

    def write_bytes(self, chunks: Iterable[bytes]) -> None:
        """Stream text that is ready-made, which suits only when `formats` is that one format."""
        sys.stdout.flush()
        with open_targets(self._targets, force=self._force) as streams:
            for chunk in chunks:
                for stream in streams:
                    stream.write(chunk)

    def report(self, count: int) -> None:
        if self.paths:
            boards = counted(count, "board")
            console.note(f"Wrote {boards} to {', '.join(self.paths)}")


def _read_seats(names: list[str]) -> Iterator[Seat]:
    for name in ",".join(names).split(","):
        letters = name.strip().upper()
        yield from map(Seat.parse, letters if letters and not letters.strip("NESW") else [name])
