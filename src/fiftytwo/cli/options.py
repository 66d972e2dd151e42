"""Options that mean the same in every command."""

from typing import Annotated

import typer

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
