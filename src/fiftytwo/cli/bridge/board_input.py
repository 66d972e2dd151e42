"""The options and the one call with which every command takes boards in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from fiftytwo.bridge import Board
from fiftytwo.bridge.arranging import joined, picked, without_repeats
from fiftytwo.bridge.formats import BadBoardError, Format, read_boards
from fiftytwo.cli import console
from fiftytwo.cli.ending import waiting_for
from fiftytwo.cli.options import argument, option
from fiftytwo.errors import FiftyTwoError, counted

Files = Annotated[
    list[str],
    argument("FILE", "Files of boards in any format, handviewer links, or - for standard input."),
]
SkipBad = Annotated[bool, option("--skip-bad", "Report each board that cannot be read, and go on.")]
Unique = Annotated[bool, option("--unique", "Take only the first table's record of each board.")]
Pick = Annotated[
    list[str] | None, option("--boards LIST", "Take only these boards, such as 1-8,12.")
]


Strict = Annotated[bool, option("--strict", "Take a board with any flaw for a bad one.")]
InputFormat = Annotated[
    Format | None, option("--input-format F", "The format to read, if the content misleads.")
]


def read_files(
    files: Sequence[str],
    *,
    skip_bad: bool = False,
    pick: list[str] | None = None,
    unique: bool = False,
    renumbering: bool = False,
    say: Callable[[str], None] = console.note,
    **how: Any,
) -> Iterator[Board]:
    """The boards of each file in turn, with warnings on standard error. `how` is for the reader."""
    skipped = 0

    def warn(message: str) -> None:
        say(f"warning: {message}")

    def on_bad(error: BadBoardError) -> None:
        nonlocal skipped
        if not skip_bad:
            raise FiftyTwoError(f"{error} (--skip-bad goes on without it)")
        skipped += 1
        warn(f"skipped {error}")

    def on_repeats(message: str) -> None:
        if not renumbering:
            warn(f"{message}; 'bridge convert --renumber' mends that")

    def read() -> Iterator[Board]:
        sets = (read_boards(file, on_bad=on_bad, warn=warn, **how) for file in files)
        yield from joined(*sets, warn=on_repeats)
        if skipped:
            say(f"Skipped {counted(skipped, 'bad board')}")

    boards = waiting_for(read())
    boards = boards if pick is None else picked(boards, ",".join(pick))
    return without_repeats(boards) if unique else boards
