"""`fiftytwo freecell sweep`."""

import json
import re
import sys
from contextlib import closing
from typing import IO, Annotated, Any

from fiftytwo import freecell
from fiftytwo.cli.console import ProgressBar, note
from fiftytwo.cli.freecell import options
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Threads, argument, option
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted, quoted
from fiftytwo.freecell import (
    DEFAULT_BUDGET,
    ResultFormat,
    Verdict,
    typed_number,
    write_results,
)
from fiftytwo.system import is_terminal


def sweep(
    deals: Annotated[str, argument("A-B", "The first and last deal.")],
    variant: options.VariantName = None,
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    moves: Annotated[bool, option("--moves", "Give each deal's solution.")] = False,
    format: Annotated[
        ResultFormat | None,
        option(
            "--format F",
            "Print a row a deal, as jsonl, csv or parquet. Without this, only the totals.",
        ),
    ] = None,
    outputs: Annotated[
        list[str] | None,
        option(
            "--output -o FILE",
            "Write a file in the format of its extension: .jsonl, .csv or .parquet. "
            "May be repeated.",
        ),
    ] = None,
    force: Force = False,
    as_json: Json = False,
    short: options.Short = False,
    effort: options.Effort = None,
    budget: options.Budget = DEFAULT_BUDGET,
    time_limit: options.TimeLimit = None,
    threads: Threads = None,
    job: JobFolder = None,
    scheduler: Scheduler = None,
) -> None:
    """Solve a range of deals on all cores.

    Example: fiftytwo freecell sweep 1-32000 -o deals.csv
    """
    first, last = _range(deals)
    names = outputs or (["-"] if format or moves else [])
    if as_json and "-" in names:
        raise FiftyTwoError("--json prints the totals, so name a file for the deals with -o")
    rules: dict[str, Any] = {"cells": cells, "relaxed": relaxed, "moves": moves}
    if variant is not None:
        rules["variant"] = options.read_variant(variant)
    bar = ProgressBar(
        "deals",
        # Lines that arrive on the terminal are their own sign of progress, and would break the bar.
        shown=not ("-" in names and is_terminal(sys.stdout)),
        logged=bool(job or scheduler),
        detail=lambda at: (
            f"({totals.verdicts[Verdict.UNSOLVABLE]:,} lost)" * (at.done == totals.deals)
        ),
    )
    with long_run(job, scheduler, threads, names, work_first="-" not in names) as place:
        results = freecell.sweep(
            first,
            last,
            short=short,
            effort=effort,
            budget=budget,
            time_limit=time_limit,
            progress=bar,
            **rules,
            **place,
        )
        totals = results.totals
        try:
            with bar, closing(results):
                if names:
                    files = files_of(names, format)
                    write_results(results, *files, format=format, force=force, **rules)
                else:
                    results.finish()
        except KeyboardInterrupt:
            if totals.deals:
                note(f"Stopped after deal {first + totals.deals - 1}.\n{totals}")
            raise
    if as_json:
        print(json.dumps(totals.to_json()))
    else:
        (note if "-" in names else print)(str(totals))
    if files := [name for name in names if name != "-"]:
        note(f"Wrote {counted(totals.deals, 'deal')} to {', '.join(files)}")
    if unknown := totals.verdicts[Verdict.UNKNOWN]:
        limit = "--budget" if time_limit is None else "--budget or --time-limit"
        raise UnfinishedError(f"no verdict for {counted(unknown, 'deal')}; raise {limit}")


def _range(text: str) -> tuple[int, int]:
    ends = [typed_number(end) for end in re.split(r"\.\.|[-–—:]", text)]
    if len(ends) > 2 or ends[0] is None or ends[-1] is None:
        raise FiftyTwoError(f"{quoted(text)} is not a range of deals, such as 1-32000")
    return ends[0], ends[-1]


def files_of(names: list[str], format: str | None) -> list[str | IO[bytes]]:
    if "-" in names and format == ResultFormat.PARQUET and is_terminal(sys.stdout):
        raise FiftyTwoError("parquet is not text, so name a file for it with -o")
    return [sys.stdout.buffer if name == "-" else name for name in names]
