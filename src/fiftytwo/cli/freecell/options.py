"""What the FreeCell solver's commands share: a position to start from, and limits on the search."""

import re
from pathlib import Path
from typing import Annotated

import typer

from fiftytwo.cli.options import refuse_together
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import (
    DEFAULT_BUDGET,
    DEFAULT_EFFORT,
    Position,
    load_position,
)

_SEARCH = "Search"

Start = Annotated[
    str,
    typer.Argument(
        metavar="N|FILE",
        help="A deal number, or a file with a typed position; - is standard input.",
        show_default=False,
    ),
]
Cells = Annotated[
    int | None,
    typer.Option("--cells", metavar="N", help="Cells, from 0 to 8.", show_default="4"),
]
Relaxed = Annotated[bool, typer.Option("--relaxed", help="Let runs of any length move.")]
Rows = Annotated[bool, typer.Option("--rows", help="FILE's lines are rows, as on the screen.")]
Columns = Annotated[bool, typer.Option("--columns", help="FILE's lines are columns.")]
Short = Annotated[
    bool, typer.Option("--short", help="Go on to look for a short win.", rich_help_panel=_SEARCH)
]
Effort = Annotated[
    int | None,
    typer.Option(
        "--effort",
        metavar="N",
        help="Positions to spend on --short, which it implies. More gives shorter wins.",
        show_default=str(DEFAULT_EFFORT),
        rich_help_panel=_SEARCH,
    ),
]
Budget = Annotated[
    int,
    typer.Option(
        "--budget",
        metavar="N",
        help=f"Positions after which the verdict is unknown; {DEFAULT_BUDGET:,} fit in 1 GB.",
        rich_help_panel=_SEARCH,
    ),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        help="Also end each search after this long. Answers may then differ from run to run.",
        rich_help_panel=_SEARCH,
    ),
]


def load_start(
    start: str, cells: int | None, *, relaxed: bool, rows: bool, columns: bool
) -> Position:
    """The position that a command's `N|FILE` and its options stand for."""
    refuse_together({"--rows": rows, "--columns": columns})
    if re.fullmatch(r"\d+-\d+", start) and not Path(start).exists():
        raise FiftyTwoError(f"{start} is a range of deals: use fiftytwo freecell sweep {start}")
    layout = "rows" if rows else "columns" if columns else None
    return load_position(start, cells=cells, relaxed=relaxed, layout=layout)
