"""Options that mean the same in every command."""

import os
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from fiftytwo import FiftyTwoError


def option(usage: str, help: str, panel: str | None = None, usual: str = "", **more: Any) -> Any:
    """`usage` is as in `--output -o FILE`, and `usual` is what to show as the default."""
    flags = [word for word in usage.split() if word[0] == "-"]
    more |= {
        "metavar": usage.removeprefix(" ".join(flags)).strip() or None,
        "case_sensitive": False,
    }
    return typer.Option(
        *flags, help=help, rich_help_panel=panel, show_default=usual or True, **more
    )


def earlier_name(usage: str, of: str) -> Any:
    """A released spelling that means something else in other commands. It works, but unlisted."""
    return option(usage, f"An earlier name of {of}.", hidden=True)


def argument(name: str, help: str, usual: str = "", **more: Any) -> Any:
    return typer.Argument(metavar=name, help=help, show_default=usual or False, **more)


Json = Annotated[bool, option("--json", "Print one JSON document.")]
Force = Annotated[bool, option("--force", "Replace output files that already exist.")]
Threads = Annotated[int | None, option("--threads N", "Threads to use.", usual="all cores")]
Seed = Annotated[int | None, option("--seed N", "The same seed gives the same result.")]
JobFolder = Annotated[
    str | None,
    option(
        "--job DIR",
        "Keep finished work in this folder; the same command then goes on where it stopped.",
        "Long jobs",
    ),
]
Scheduler = Annotated[
    str | None,
    option(
        "--scheduler ADDRESS",
        "Run on the Dask cluster whose scheduler is here, such as tcp://127.0.0.1:8786.",
        "Long jobs",
    ),
]


def new_seed() -> int:
    """One that is short enough to type again."""
    return int.from_bytes(os.urandom(4))


def refuse_together(options: Mapping[str, object]) -> None:
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise FiftyTwoError(f"{given[0]} and {given[1]} cannot be used together")
