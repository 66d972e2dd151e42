"""Writing boards to several files at once."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from fiftytwo.bridge.board import Board, as_boards
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.catalogue import EXTENSIONS, Format, writer_of
from fiftytwo.bridge.formats.source import Warn
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import StrPath, atomic_write, check_writable

_WITH_ANALYSIS = (Format.PBN, Format.JSON, Format.CSV, Format.TEXT, Format.HTML, Format.PDF)


class Target(NamedTuple):
    file: str | IO[bytes]
    format: Format

    @property
    def name(self) -> str:
        return self.file if isinstance(self.file, str) else self.format.name


def write_boards(
    boards: Iterable[Board | Deal],
    *files: StrPath | IO[bytes],
    format: str | None = None,
    style: Style | None = None,
    force: bool = False,
    warn: Warn = warnings.warn,
) -> int:
    """Write the boards to every file in one pass, and return how many there were.

    A path's extension picks its format; `format` serves binary streams and other extensions.
    No file appears unless all can be written, and none is replaced without `force`.
    `warn` is told of anything that matters which a format cannot hold.
    """
    targets = plan_targets(files, format, force=force)
    with open_targets(targets, force=force) as streams:
        writers = [
            writer_of(target.format)(stream, style or Style())
            for target, stream in zip(targets, streams, strict=True)
        ]
        for writer in writers:
            writer.analysis_is_kept = any(target.format in _WITH_ANALYSIS for target in targets)
        for board in as_boards(boards):
            for writer in writers:
                writer.add(board)
        if not writers[0].count and any(isinstance(target.file, str) for target in targets):
            raise FiftyTwoError("there are no boards to write")
        for writer in writers:
            writer.finish()
    for target, writer in zip(targets, writers, strict=True):
        for warning in writer.warnings():
            warn(f"{target.name} {warning}")
    return writers[0].count


def plan_targets(
    files: Sequence[StrPath | IO[bytes]], format: str | None, *, force: bool
) -> list[Target]:
    """Settle each file's format, and refuse what could not be written."""
    if not files:
        raise FiftyTwoError("name a file to write the boards to")
    asked = Format.parse(format) if format else None
    targets = []
    paths = set()
    for file in files:
        if not isinstance(file, str | os.PathLike):
            targets.append(Target(file, asked or Format.PBN))
            continue
        check_writable(file, force=force)
        if Path(file).resolve() in paths:
            raise FiftyTwoError(f"{file} is named twice")
        paths.add(Path(file).resolve())
        named = Format.of_path(file)
        chosen = (asked or named) if named in (None, Format.TEXT) else named
        if chosen is None:
            raise FiftyTwoError(
                f"cannot tell what format {file} should have: use --format, or end the name in "
                f"one of {' '.join(EXTENSIONS)}"
            )
        targets.append(Target(os.fspath(file), chosen))
    if asked and all(target.format is not asked for target in targets):
        raise FiftyTwoError(
            f"the format is {asked}, but the name {targets[0].name} asks for {targets[0].format}"
        )
    if any(target.format is Format.PARQUET for target in targets):
        from fiftytwo.jobs.parquet import arrow

        arrow()
    return targets


@contextmanager
def open_targets(targets: Sequence[Target], *, force: bool) -> Iterator[list[IO[bytes]]]:
    with ExitStack() as stack:
        streams = [
            stack.enter_context(atomic_write(file, force=force)) if isinstance(file, str) else file
            for file, _ in targets
        ]
        yield streams
        # A full disk shows here, before any file has taken its place.
        for stream in streams:
            stream.flush()
