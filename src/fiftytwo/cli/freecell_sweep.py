"""`fiftytwo freecell sweep`."""

import json
import re
import sys
import time
from collections import Counter
from contextlib import closing
from typing import IO, Annotated, Any

import typer

from fiftytwo.cli import freecell_options as options
from fiftytwo.cli.console import Progress, note
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Threads
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted, quoted
from fiftytwo.freecell.kernel import DEFAULT_BUDGET, Limits, Verdict
from fiftytwo.freecell.moves import USUAL_CELLS
from fiftytwo.freecell.results import Columns, ResultFormat, plan_targets, writing
from fiftytwo.freecell.sweeps import DealResult, Sweep
from fiftytwo.ui.commands import typed_number

_NAMED_DEALS = 40  # of each verdict, in the totals


def sweep(
    deals: Annotated[
        str, typer.Argument(metavar="A-B", help="The first and last deal.", show_default=False)
    ],
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    moves: Annotated[bool, typer.Option("--moves", help="Give each deal's solution.")] = False,
    format: Annotated[
        ResultFormat | None,
        typer.Option(
            "--format",
            metavar="F",
            case_sensitive=False,
            help="Print a row a deal, as jsonl, csv or parquet. Without this, only the totals.",
        ),
    ] = None,
    outputs: Annotated[
        list[str] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write a file in the format of its extension: .jsonl, .csv or .parquet. "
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
    limits = Limits(short, effort, budget, time_limit)
    work = Sweep(*_range(deals), USUAL_CELLS if cells is None else cells, relaxed, moves, limits)
    names = outputs or (["-"] if format or moves else [])
    if as_json and "-" in names:
        raise FiftyTwoError("--json prints the totals, so name a file for the deals with -o")
    if job is not None:
        work.check_repeatable()
    targets = plan_targets(files_of(names, format), format, force=force)
    # Lines that arrive on the terminal are their own sign of progress, and would break the bar.
    shown = not ("-" in names and sys.stdout.isatty())

    with long_run(job, scheduler, threads, names) as site:
        totals = _Totals()
        try:
            with (
                closing(work.run(threads, site)) as chunks,
                writing(targets, Columns(moves, work.cells, relaxed), force=force) as write,
                Progress("deals", work.last - work.first + 1, shown=shown, site=site) as progress,
            ):
                for results in chunks:
                    write(results)
                    totals.add(results)
                    progress.update(totals.deals, f"({totals.verdicts[Verdict.UNSOLVABLE]:,} lost)")
        except KeyboardInterrupt:
            if totals.deals:
                note(f"Stopped after deal {work.first + totals.deals - 1}.\n{totals}")
            raise
    if as_json:
        print(json.dumps(totals.document()))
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
    if "-" in names and format == ResultFormat.PARQUET and sys.stdout.isatty():
        raise FiftyTwoError("parquet is not text, so name a file for it with -o")
    return [sys.stdout.buffer if name == "-" else name for name in names]


class _Totals:
    def __init__(self) -> None:
        self.deals = 0
        self.verdicts: Counter[Verdict] = Counter()
        self._named: dict[Verdict, list[int]] = {Verdict.UNSOLVABLE: [], Verdict.UNKNOWN: []}
        self._moves = 0
        self._started = time.monotonic()

    def add(self, results: list[DealResult]) -> None:
        self.deals += len(results)
        self.verdicts.update([result.verdict for result in results])
        for deal, verdict, length, _ in results:
            if length is not None:
                self._moves += length
            elif len(self._named[verdict]) < _NAMED_DEALS:
                self._named[verdict].append(deal)

    def document(self) -> dict[str, Any]:
        solved = self.verdicts[Verdict.SOLVED]
        counts = {verdict.value: self.verdicts[verdict] for verdict in Verdict}
        return {
            "deals": self.deals,
            **counts,
            "mean_length": self._moves / solved if solved else None,
        }

    def __str__(self) -> str:
        details = {
            verdict: " ".join(map(str, deals)) + " ..." * (self.verdicts[verdict] > len(deals))
            for verdict, deals in self._named.items()
        }
        mean = self.document()["mean_length"]
        details[Verdict.SOLVED] = "" if mean is None else f"mean length {mean:.2f}"
        lines = [f"{counted(self.deals, 'deal')} in {time.monotonic() - self._started:.1f} s"]
        width = len(f"{self.deals:,}")
        for verdict in Verdict:
            lines.append(f"  {verdict:<10}  {self.verdicts[verdict]:>{width},}  {details[verdict]}")
        return "\n".join(line.rstrip() for line in lines)
