"""The options and the one call with which every command takes boards in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from fiftytwo.bridge import Board
from fiftytwo.bridge.arranging import picked, without_repeats
from fiftytwo.bridge.formats import BadBoardError, read_boards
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


def read_files(
    files: Sequence[str],
    *,
    skip_bad: bool = False,
    pick: list[str] | None = None,
    unique: bool = False,
    say: Callable[[str], None] = console.note,
) -> Iterator[Board]:
    """The boards of each file in turn, with warnings on standard error."""
    boards = waiting_for(_read(files, skip_bad, say))
    boards = boards if pick is None else picked(boards, ",".join(pick))
    return without_repeats(boards) if unique else boards


def _read(files: Sequence[str], skip_bad: bool, say: Callable[[str], None]) -> Iterator[Board]:
    skipped = 0

    def on_bad(error: BadBoardError) -> None:
        nonlocal skipped
        if not skip_bad:
            raise FiftyTwoError(f"{error} (--skip-bad goes on without it)")
        skipped += 1
        say(f"warning: skipped {error}")

    for file in files:
        yield from read_boards(file, on_bad=on_bad, warn=lambda text: say(f"warning: {text}"))
    if skipped:
        say(f"Skipped {counted(skipped, 'bad board')}")
