"""Options that mean the same in every command."""

import os
from collections.abc import Mapping
from typing import Annotated

import typer

from fiftytwo import FiftyTwoError

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that already exist.")]
Threads = Annotated[
    int | None,
    typer.Option("--threads", metavar="N", help="Threads to use.", show_default="all cores"),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same result."),
]
JobFolder = Annotated[
    str | None,
    typer.Option(
        "--job",
        metavar="DIR",
        help="Keep finished work in this folder; the same command then goes on where it stopped.",
        rich_help_panel="Long jobs",
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on the Dask cluster whose scheduler is here, such as tcp://127.0.0.1:8786.",
        rich_help_panel="Long jobs",
    ),
]


def new_seed() -> int:
    """One that is short enough to type again."""
    return int.from_bytes(os.urandom(4))


def refuse_together(options: Mapping[str, object]) -> None:
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise FiftyTwoError(f"{given[0]} and {given[1]} cannot be used together")
