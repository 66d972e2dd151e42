"""What the FreeCell solver's commands share: a position to start from, and limits on the search."""

import re
from pathlib import Path
from typing import Annotated

from fiftytwo.cli.console import warn
from fiftytwo.cli.options import argument, option, refuse_together
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import (
    DEFAULT_BUDGET,
    DEFAULT_EFFORT,
    VARIANTS,
    Position,
    Variant,
    load_position,
)

SEARCH = "Search"

Start = Annotated[
    str, argument("N|FILE", "A deal number, or a file with a typed position; - is standard input.")
]
VariantName = Annotated[
    str | None,
    option("--variant NAME", f"The game: {', '.join(map(str, VARIANTS))}.", usual="freecell"),
]
Cells = Annotated[int | None, option("--cells N", "Cells, from 0 to 8.", usual="4; eight-off 8")]
Relaxed = Annotated[bool, option("--relaxed", "Let runs of any length move.")]
Rows = Annotated[bool, option("--rows", "FILE's lines are rows, as on the screen.")]
Columns = Annotated[bool, option("--columns", "FILE's lines are columns.")]
Short = Annotated[bool, option("--short", "Go on to look for a short win.", SEARCH)]
Effort = Annotated[
    int | None,
    option(
        "--effort N",
        "Positions to spend on --short, which it implies. More gives shorter wins.",
        SEARCH,
        usual=str(DEFAULT_EFFORT),
    ),
]
Budget = Annotated[
    int,
    option(
        "--budget N",
        f"Positions after which the verdict is unknown; {DEFAULT_BUDGET:,} fit in 1 GB.",
        SEARCH,
    ),
]
TimeLimit = Annotated[
    float | None,
    option(
        "--time-limit SECONDS",
        "Also end each search after this long. Answers may then differ from run to run.",
        SEARCH,
    ),
]


def read_variant(name: str | None) -> Variant | None:
    return None if name is None else Variant.parse(name)


def load_start(
    start: str,
    cells: int | None,
    *,
    relaxed: bool,
    rows: bool,
    columns: bool,
    variant: str | None = None,
) -> Position:
    """The position that a command's `N|FILE` and its options stand for."""
    refuse_together({"--rows": rows, "--columns": columns})
    if re.fullmatch(r"\d+-\d+", start) and not Path(start).exists():
        raise FiftyTwoError(f"{start} is a range of deals: use fiftytwo freecell sweep {start}")
    layout = "rows" if rows else "columns" if columns else None
    return load_position(
        start, cells=cells, relaxed=relaxed, variant=read_variant(variant), layout=layout, warn=warn
    )
