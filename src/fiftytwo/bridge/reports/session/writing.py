"""The report of a session, as text or in files."""

import json
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.session.result import SessionResult
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.writer import Paper
from fiftytwo.bridge.reports.session.content import outline
from fiftytwo.bridge.reports.session.csv import Rows, as_csv
from fiftytwo.bridge.reports.session.html import write_html
from fiftytwo.bridge.reports.session.pdf import write_pdf
from fiftytwo.bridge.reports.session.text import as_text
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import File, check_outputs, is_path, open_outputs

_FORMATS = (Format.TEXT, Format.JSON, Format.CSV, Format.PDF, Format.HTML)


@checked
def session_text(
    result: SessionResult,
    *,
    full: bool = False,
    pairs: Sequence[str] = (),
    acbl: bool = False,
    symbols: bool = True,
) -> str:
    """The leading page, and with `full` every board and every pair's scorecard after it.

    `pairs` gives only those scorecards, by a pair's id or a player's name. `acbl` halves the
    matchpoints of a board. Without `symbols`, suits are letters.
    """
    return as_text(outline(result, full=full, pairs=pairs, acbl=acbl), symbols)


@checked
def session_outline(result: SessionResult, *, acbl: bool = False) -> dict[str, Any]:
    """The whole report as JSON, for a front end that lays it out by itself.

    The `sections` are the leading page, each of `result.boards` and each of `result.pairs`. A cell
    is its text, the `anchor` of a section that it leads to, and perhaps a moment of the play: the
    `place` and `line` for `result.played`, and a number of cards.
    """
    whole = outline(result, full=True, pairs=(), acbl=acbl)
    sections = [
        {"heading": each.heading, "anchor": each.anchor, "notes": each.notes}
        | {"tables": [table.to_json() for table in each.tables]}
        for each in whole.sections
    ]
    return {"title": whole.title, "subtitle": whole.subtitle, "sections": sections}


@checked
def session_formats(
    *files: File, format: Format | None = None, force: bool = False
) -> list[Format]:
    """Each file's format. It refuses, before any work is done, what `write_session` would."""
    if not files:
        raise FiftyTwoError("name a file to write the results to")
    if format and format not in _FORMATS:
        raise FiftyTwoError(f"results cannot be written as {format}: use {', '.join(_FORMATS)}")
    check_outputs(files, force=force)
    formats = []
    for file in files:
        chosen = (Format.of_path(file) or format) if is_path(file) else format or Format.TEXT
        if not chosen or chosen not in _FORMATS:
            raise FiftyTwoError(
                f"cannot write results to {file}: end the name in .txt .json .csv .pdf or .html"
            )
        formats.append(chosen)
    if format and format not in formats:
        raise FiftyTwoError(
            f"the format is {format}, but the name {files[0]} asks for {formats[0]}"
        )
    return formats


@checked
def write_session(
    result: SessionResult,
    *files: File,
    format: Format | None = None,
    full: bool = True,
    pairs: Sequence[str] = (),
    rows: Rows = Rows.RANKING,
    acbl: bool = False,
    paper: Paper = Paper.A4,
    force: bool = False,
    warn: Warn = warnings.warn,
) -> None:
    """Write every file, or none. A path's extension picks its format, and `format` a stream's.

    Text, PDF and HTML take `full`, `pairs` and `acbl` as `session_text` does. CSV has `rows`, and
    JSON everything.
    """
    formats = session_formats(*files, format=format, force=force)
    content = cache(lambda: outline(result, full=full, pairs=pairs, acbl=acbl))
    with open_outputs(files, force=force) as streams:
        for file, each, stream in zip(files, formats, streams, strict=True):
            if each is Format.JSON:
                stream.write(json.dumps(result.to_json()).encode() + b"\n")
            elif each is Format.CSV:
                stream.write(as_csv(result, rows))
            elif each is Format.TEXT:
                stream.write(as_text(content(), True).encode(errors="replace") + b"\n")
            elif each is Format.HTML:
                write_html(content(), stream, paper)
            elif write_pdf(content(), stream, paper):
                name = file if is_path(file) else "PDF"
                warn(f"{name} has ? for letters that it cannot print; HTML can show them")
