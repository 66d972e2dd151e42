"""`fiftytwo job show` and `fiftytwo job export`: reading a job's folder without running it."""

import json
from typing import Annotated

from fiftytwo import bridge, freecell
from fiftytwo.bridge.formats import Format
from fiftytwo.cli.bridge import board_output as out
from fiftytwo.cli.console import can_print, note, warn
from fiftytwo.cli.freecell.sweep import files_of
from fiftytwo.cli.options import Force, Json, argument, option
from fiftytwo.errors import FiftyTwoError, UnfinishedError, Warn, counted
from fiftytwo.jobs import Job, job_status

JobFolder = Annotated[str, argument("DIR", "The job's folder.")]


def show(folder: JobFolder, as_json: Json = False) -> None:
    """Say what a job is for and how far it has got, and check its chunks.

    Example: fiftytwo job show solved.job
    """
    status = job_status(folder)
    if as_json:
        print(json.dumps(status.to_json()))
        return
    print(f"{status.command}, begun with fiftytwo {status.release}")
    for key, value in status.work.items():
        if value or type(value) is int:
            print(f"  {key}: {json.dumps(value, ensure_ascii=False)}")
    print(f"{status.rows:,} rows done; {'finished' if status.finished else 'not finished'}")
    for boundary in status.boundaries:
        print("Stream {stream} of fiftytwo {release} begins after row {start:,}".format(**boundary))
    for problem in status.problems:
        warn(problem)


def export(
    folder: JobFolder,
    outputs: Annotated[
        list[str] | None, option("--output -o FILE", "Write this file. May be repeated.")
    ] = None,
    format: Annotated[
        str | None, option("--format F", "The format of standard output.", usual="jsonl")
    ] = None,
    force: Force = False,
    as_json: Annotated[bool, option("--json", "Print the statistics of a job of dealing.")] = False,
) -> None:
    """Write what a job has finished so far, without doing any more of it.

    Example: fiftytwo job export solved.job -o so-far.parquet
    """
    gaps: dict[str, None] = {}

    def on_gap(message: str) -> None:
        if message not in gaps:
            warn(message)
        gaps[message] = None

    job = Job(folder)
    if as_json and ("-" in outputs if outputs else format):
        raise FiftyTwoError("--json fills standard output, so name a file for the rows with -o")
    statistics = as_json or not (job.work.get("keeping deals", True) or outputs or format)
    if statistics:
        _print_statistics(folder, on_gap, as_json=as_json)
    if outputs or not statistics:
        write = _write_sweep if job.command == "freecell sweep" else _write_boards
        write(folder, outputs or ["-"], format, force, on_gap)
    if gaps:
        raise UnfinishedError("some rows are missing; run the job again to redo them")


def _print_statistics(folder: str, on_gap: Warn, *, as_json: bool) -> None:
    found = bridge.job_statistics(folder, warn=on_gap)
    text = bridge.reports.statistics_text(found, symbols=can_print("▏█"))
    print(json.dumps(found.to_json()) if as_json else f"{found.produced:,} deals\n\n{text}")


def _write_boards(
    folder: str, names: list[str], format: str | None, force: bool, on_gap: Warn
) -> None:
    asked = Format.parse(format) if format else None
    output = out.BoardOutput(names, asked, default=Format.JSONL, force=force)
    output.write(bridge.job_boards(folder, warn=on_gap))
    output.report()


def _write_sweep(
    folder: str, names: list[str], format: str | None, force: bool, on_gap: Warn
) -> None:
    work = Job(folder).work
    count = freecell.write_results(
        freecell.job_results(folder, warn=on_gap),
        *files_of(names, format),
        format=format,
        force=force,
        **{key: work[key] for key in ("moves", "cells", "relaxed")},
    )
    if paths := [name for name in names if name != "-"]:
        note(f"Wrote {counted(count, 'deal')} to {', '.join(paths)}")
