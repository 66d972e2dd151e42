"""Writing sheets of questions, each with a key of its own."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from fiftytwo.arguments import checked
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.bridge.teaching import sheet_html, sheet_pdf
from fiftytwo.bridge.teaching.question import Question
from fiftytwo.bridge.teaching.sheet import Sheet
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import File, check_outputs, is_path, open_outputs

_WRITERS = {Format.PDF: sheet_pdf.write, Format.HTML: sheet_html.write}


@checked
def write_sheets(
    questions: Iterable[Question],
    *files: File,
    keys: Sequence[File] | None = None,
    format: str | None = None,
    style: Style | None = None,
    force: bool = False,
    warn: Warn = warnings.warn,
) -> list[File]:
    """Write the questions to `files` and their answers to `keys`, and return the keys.

    Without `keys`, `week1.pdf` gets `week1-key.pdf` beside it. An extension picks PDF or HTML, and
    `format` serves streams. `style` gives the paper, heading, club and date. No file appears
    unless all can be written, and none is replaced without `force`.
    """
    formats = [_format(file, format) for file in files]
    keys = [_beside(file) for file in files] if keys is None else keys
    formats += [_format(file, format) for file in keys]
    if not (targets := [*files, *keys]):
        raise FiftyTwoError("name a file to write the questions to")
    check_outputs(targets, force=force)
    if not (asked := list(questions)):
        raise FiftyTwoError("there are no questions to write")
    with open_outputs(targets, force=force) as streams:
        for place, (file, kind, stream) in enumerate(zip(targets, formats, streams, strict=True)):
            sheet = Sheet(asked, style or Style(), is_key=place >= len(files))
            for loss in _WRITERS[kind](sheet, stream):
                warn(f"{file if is_path(file) else kind.name} {loss}")
    return list(keys)


def _format(file: File, format: str | None) -> Format:
    asked = Format.parse(format) if format else None
    kind = (Format.of_path(file) if is_path(file) else None) or asked
    if kind is None or kind not in _WRITERS:
        name = f"end the name {file} in .pdf or .html" if is_path(file) else "name the format"
        raise FiftyTwoError(f"sheets are PDF or HTML, so {name}")
    return kind


def _beside(file: File) -> File:
    if not is_path(file):
        raise FiftyTwoError("a sheet that goes to a stream has no name for its key: give the keys")
    return Path(file).with_stem(f"{Path(file).stem}-key")
