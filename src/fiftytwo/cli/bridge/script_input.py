"""The options with which commands take a script and conditions."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from fiftytwo.bridge import Remark, Script, example_names
from fiftytwo.cli.console import warn
from fiftytwo.cli.options import argument, option
from fiftytwo.errors import FiftyTwoError, quoted

_MOST_WARNINGS = 20
_BOARD_FILES = (".pbn", ".lin", ".dup", ".bri", ".dge", ".dlm")

ScriptFile = Annotated[
    str | None, argument("[SCRIPT]", "A Dealer script, or - for standard input.")
]
Where = Annotated[
    list[str] | None,
    option(
        "--where EXPR",
        "A condition, on top of the script's, whose variables it may use. May be repeated.",
    ),
]
Hands = Annotated[
    list[str] | None,
    option("--hand SEAT=CARDS", "Some or all of a seat's cards. May be repeated."),
]
Example = Annotated[
    str | None,
    option(
        "--example NAME",
        "Use a bundled script, such as stayman. 'bridge examples' lists them.",
        autocompletion=example_names,
    ),
]
Parameters = Annotated[
    list[str] | None,
    option("--param N=TEXT", "The text of the script's $N, from 0 to 9. May be repeated."),
]


def parameters_of(given: list[str] | None) -> dict[int, str]:
    for each in given or ():
        if not re.match("[0-9]=", each):
            raise FiftyTwoError(
                f"write --param as a digit and its text, like 1=west, not {quoted(each)}"
            )
    return {int(each[0]): each[2:] for each in given or ()}


def load_script(
    path: str | None,
    example: str | None,
    where: list[str] | None,
    parameters: list[str] | None = None,
) -> Script:
    """Read what the options name, and give its warnings."""
    if path and example:
        raise FiftyTwoError("give a script or --example, not both")
    if path and "(" in path and not Path(path).exists():
        raise FiftyTwoError(
            f"there is no file {path!r}; to give a condition, put --where before it"
        )
    if path and path in example_names() and not Path(path).exists():
        raise FiftyTwoError(
            f"there is no file {path!r}; for the bundled script, write --example {path}"
        )
    if path and Path(path).suffix.lower() in _BOARD_FILES:
        raise FiftyTwoError(f"{path} holds boards, not a script; 'bridge deal --from' tests those")
    if path:
        script = Script.load(path, parameters=parameters_of(parameters))
    elif parameters:
        raise FiftyTwoError("--param needs a script file")
    else:
        script = Script.example(example) if example else Script()
    for condition in where or []:
        if not condition.strip():
            raise FiftyTwoError("--where is empty")
        script = script.where(condition, name="--where")
    show_warnings(script.warnings)
    return script


def show_warnings(remarks: Iterable[Remark]) -> None:
    listed = list(remarks)
    for remark in listed[:_MOST_WARNINGS]:
        warn(str(remark))
    if listed[_MOST_WARNINGS:]:
        warn(f"and {len(listed) - _MOST_WARNINGS:,} more")
