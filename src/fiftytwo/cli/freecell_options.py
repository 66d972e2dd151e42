"""What the FreeCell solver's commands share: a position to start from, and limits on the search."""

import re
from pathlib import Path
from typing import Annotated

import typer

from fiftytwo.errors import FiftyTwoError, NotationError, quoted
from fiftytwo.files import read_text
from fiftytwo.freecell.deals import MAX_DEAL, deal
from fiftytwo.freecell.kernel import DEFAULT_BUDGET, DEFAULT_EFFORT
from fiftytwo.freecell.moves import USUAL_CELLS
from fiftytwo.freecell.position import Position

_SEARCH = "Search"
_NUMBER = re.compile(r"#?(\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)", re.ASCII)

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


def deal_number(text: str) -> int | None:
    """The number that `11982`, `11,982` or `#11982` spells, if the text is one."""
    if not (number := _NUMBER.fullmatch(text.strip())):
        return None
    if len(text) > 30:
        raise FiftyTwoError(f"deals are numbered 1 to {MAX_DEAL}, not {quoted(text)}")
    return int(number[1].replace(",", ""))


def load_start(
    start: str, cells: int | None, *, relaxed: bool, rows: bool, columns: bool
) -> Position:
    """The position that a command's `N|FILE` and its options stand for."""
    if rows and columns:
        raise FiftyTwoError("--rows and --columns cannot be used together")
    if (number := deal_number(start)) is not None:
        return deal(number, USUAL_CELLS if cells is None else cells, relaxed=relaxed)
    if re.fullmatch(r"\d+-\d+", start) and not Path(start).exists():
        raise FiftyTwoError(f"{start} is a range of deals: use fiftytwo freecell sweep {start}")

    from fiftytwo.freecell.reader import parse_position

    text = read_text(start)
    layout = "rows" if rows else "columns" if columns else None
    try:
        return parse_position(text, cells=cells, relaxed=relaxed, layout=layout)
    except NotationError as error:
        raise NotationError(f"{file_name(start)}: {error}") from error


def file_name(path: str) -> str:
    return "standard input" if path == "-" else path


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
