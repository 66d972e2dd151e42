"""Reading boards from a file in any format."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.catalogue import READERS, detect
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.input_file import BadBoardError, InputFile
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import StrPath
from fiftytwo.system import open_to_read


@checked
def read_boards(
    file: StrPath | IO[bytes],
    *,
    format: Format | None = None,
    strict: bool = False,
    on_bad: Callable[[BadBoardError], None] | None = None,
    warn: Warn = warnings.warn,
) -> Iterator[Board]:
    """Yield a file's boards one at a time, telling its `format` from its content.

    `file` is a path, `-` for standard input, a handviewer link, or a binary stream. A bad board
    raises `BadBoardError`, unless `on_bad` is there to be told, and then reading goes on.
    A file with no good board is an error. A flaw beside sound cards costs only its own item, and
    `warn` is told, unless `strict` makes it a bad board.
    """
    if format and format not in READERS:
        raise FiftyTwoError(
            f"boards cannot be read from {format}; these can be: {', '.join(READERS)}"
        )
    name, opened = open_input(file)
    good = bad = 0
    with opened as stream:
        source = InputFile(name, stream, warn, strict)
        format = format or detect(source)
        for found in READERS[format]()(source):
            source.since_board = 0
            if isinstance(found, Board):
                good += 1
                yield found
            elif on_bad:
                bad += 1
                on_bad(found)
            else:
                raise found
    source.finish()
    if not good:
        raise FiftyTwoError(f"{name} has no {'good ' if bad else ''}boards, read as {format.name}")


def open_input(file: StrPath | IO[bytes]) -> tuple[str, AbstractContextManager[IO[bytes]]]:
    if not isinstance(file, str | os.PathLike):
        return str(getattr(file, "name", "the input")), nullcontext(file)
    name = os.fspath(file)
    if name == "-":
        return "standard input", nullcontext(sys.stdin.buffer)
    if name.startswith(("http://", "https://", "www.bridgebase.com/")):
        # The deal is in the link itself, so nothing is fetched.
        return "the link", io.BytesIO(name.encode(errors="replace"))
    try:
        return name, open_to_read(Path(name))
    except OSError as error:
        raise FiftyTwoError(f"cannot read {name}: {error.strerror}") from error
