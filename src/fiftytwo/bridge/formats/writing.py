"""Writing boards to several files at once."""

import warnings
from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace

from fiftytwo.arguments import checked
from fiftytwo.bridge.bare_boards import BareBoards, DealArray, in_bulk
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.catalogue import WRITERS
from fiftytwo.bridge.formats.format import EXTENSIONS, Format
from fiftytwo.bridge.formats.writer import Style, Writer
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn
from fiftytwo.files import File, check_outputs, is_path, open_outputs
from fiftytwo.jobs.parquet import arrow
from fiftytwo.progress import Monitor, OnProgress, Progress, Stop, StoppedError

_WITH_ANALYSIS = {Format.PBN, Format.JSON, Format.CSV, Format.TEXT, Format.HTML, Format.PDF}


@checked
def write_boards(
    boards: Iterable[Board | Deal | DealArray],
    *files: File,
    format: str | None = None,
    style: Style | None = None,
    event: str | None = None,
    force: bool = False,
    partial: bool = False,
    warn: Warn = warnings.warn,
    progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> int:
    """Write boards, deals or batches to every file in one pass, and return how many there were.

    A path's extension picks its format; `format` serves binary streams and other extensions.
    No file appears unless all can be written, and none is replaced without `force`. `event` names
    every board's event. `warn` is told of anything that matters which a format cannot hold.

    After a `stop` the files have the boards so far, if there are any. With `partial`, so they have
    when the boards end in `UnfinishedError`, which is then raised with their number as `so_far`.
    """
    formats, monitor = output_formats(*files, format=format, force=force), Monitor(progress, stop)
    total, unfinished = len(boards) if isinstance(boards, Sized) else None, None
    try:
        with open_outputs(files, force=force) as streams:
            writers = [
                WRITERS[each]()(stream, style or Style())
                for each, stream in zip(formats, streams, strict=True)
            ]
            for writer in writers:
                writer.analysis_is_kept = not _WITH_ANALYSIS.isdisjoint(formats)
            try:
                for _ in _add(in_bulk(boards), writers, event):
                    if progress:
                        progress(Progress(writers[0].count, total))
                    if monitor.stopped():
                        break
            except UnfinishedError as error:
                if not (partial and writers[0].count):
                    raise
                unfinished = error
            if not writers[0].count and any(map(is_path, files)):
                monitor.check()
                raise NoBoardsError("there are no boards to write")
            for writer in writers:
                writer.finish()
    except StoppedError:
        return 0
    for file, each, writer in zip(files, formats, writers, strict=True):
        for warning in writer.warnings():
            warn(f"{file if is_path(file) else each.name} {warning}")
    if unfinished:
        unfinished.so_far = writers[0].count
        raise unfinished
    return writers[0].count


class NoBoardsError(FiftyTwoError):
    """There was nothing to write, so no file was made."""


def _add(
    items: Iterable[Board | BareBoards], writers: list[Writer], event: str | None
) -> Iterator[None]:
    """Yields whenever every writer has the same boards."""
    in_one_go = all(writer.takes_bare and writer.style.shows_all for writer in writers)
    for item in items:
        if event is not None:
            item = (
                item.with_tag("Event", event)
                if isinstance(item, Board)
                else replace(item, event=event)
            )
        if isinstance(item, BareBoards) and in_one_go:
            for writer in writers:
                writer.add_bare(item)
            yield
            continue
        for board in [item] if isinstance(item, Board) else item:
            for writer in writers:
                writer.add(board)
            yield


@checked
def output_formats(*files: File, format: str | None = None, force: bool = False) -> list[Format]:
    """Each file's format. It refuses, before any work is done, what `write_boards` would."""
    if not files:
        raise FiftyTwoError("name a file to write the boards to")
    asked = Format.parse(format) if format else None
    if asked and not asked.is_written:
        raise FiftyTwoError(f"{asked} can be read, but not written")
    check_outputs(files, force=force)
    formats = []
    for file in files:
        named = Format.of_path(file) if is_path(file) else asked or Format.PBN
        if not (chosen := (asked or named) if named in (None, Format.TEXT) else named):
            raise FiftyTwoError(
                f"cannot tell what format {file} should have: end the name in one of "
                + " ".join(EXTENSIONS),
                remedy="format",
            )
        formats.append(chosen)
    if asked and asked not in formats:
        raise FiftyTwoError(f"the format is {asked}, but the name {files[0]} asks for {formats[0]}")
    if Format.PARQUET in formats:
        arrow()
    return formats
