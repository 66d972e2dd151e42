"""`fiftytwo bridge analyse`: double-dummy tables, par and play for the boards of a file."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from fiftytwo.bridge import arranging
from fiftytwo.bridge.analysis.cardplay import annotated
from fiftytwo.bridge.analysis.dds import Solver
from fiftytwo.bridge.analysis.tables import analyse_at
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats import Format, Paper, read_boards
from fiftytwo.bridge.seats import Seat
from fiftytwo.cli import board_output as out
from fiftytwo.cli.board_input import Files, Pick, SkipBad, read_files
from fiftytwo.cli.bridge_convert import Unique
from fiftytwo.cli.console import Progress, note, warn
from fiftytwo.cli.interruption import Interruption
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Threads
from fiftytwo.errors import FiftyTwoError, counted

_PLAY = "The play"
# Reading this many first gives progress a total, and finds a bad board before any work is done.
_READ_FIRST = 2000


def analyse(
    files: Files,
    outputs: out.Outputs = None,
    format: out.FormatOption = None,
    as_json: Json = False,
    force: Force = False,
    event: out.Event = None,
    skip_bad: SkipBad = False,
    pick: Pick = None,
    unique: Unique = False,
    threads: Threads = None,
    job: JobFolder = None,
    scheduler: Scheduler = None,
    contract: Annotated[
        str | None,
        typer.Option(
            metavar="BID",
            help="Show the leads and a best line in this contract, such as 4S-W.",
            show_default="each board's own",
            rich_help_panel=_PLAY,
        ),
    ] = None,
    declarer: Annotated[
        str | None,
        typer.Option(metavar="SEAT", help="Who declares --contract.", rich_help_panel=_PLAY),
    ] = None,
    annotate: Annotated[
        bool,
        typer.Option(
            "--annotate",
            help="Add the leads and the costly cards as commentary, for PBN, LIN and lessons.",
            rich_help_panel=_PLAY,
        ),
    ] = False,
    tables_only: Annotated[
        bool, typer.Option("--tables-only", help="Leave out the play.", rich_help_panel=_PLAY)
    ] = False,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
) -> None:
    """Solve boards double dummy: the tricks for each declarer and strain, and par.

    A contract also gets what each lead yields, a best line, and the cards that cost a trick.

    Example: fiftytwo bridge analyse monday.pbn -o solved.pbn -o monday.pdf
    """
    if as_json:
        if format not in (None, Format.JSON):
            raise FiftyTwoError("--json and --format cannot be used together")
        outputs, format = list(dict.fromkeys([*(outputs or []), "-"])), Format.JSON
    output = out.BoardOutput(outputs, format, force=force, event=event, layout=layout, paper=paper)
    if declarer and not contract:
        raise FiftyTwoError("--declarer goes only with --contract")
    chosen = read_contract(contract, declarer) if contract else None
    shows_play = annotate or bool(output.formats & {Format.TEXT, Format.JSON, Format.JSONL})
    if tables_only and (chosen or annotate):
        raise FiftyTwoError("--tables-only does not go with --contract or --annotate")
    if chosen and not shows_play:
        raise FiftyTwoError("only text and JSON show --contract, unless you add --annotate")
    if scheduler is None and job is None:  # or else the solver may not be needed here
        Solver().check()
    boards = _complete(read_files(files, skip_bad=skip_bad, pick=pick), skip_bad)
    if unique:
        boards = arranging.without_repeats(boards)
    first = list(islice(boards, _READ_FIRST))
    total = len(first) if len(first) < _READ_FIRST else None
    if total is None and (job or scheduler):
        total = _count(files, pick, unique)
    # A job may be exported in any format later.
    review = chosen or ((shows_play or job is not None) and not tables_only)
    inputs = {Path(name).resolve() for name in files}
    in_place = any(Path(path).resolve() in inputs for path in output.paths)

    def watched(solved: Iterator[Board], stop: Interruption, progress: Progress) -> Iterator[Board]:
        count = 0
        for count, board in enumerate(stop.watch(solved), 1):
            progress.update(count)
            yield annotated(board) if annotate else board
        if stop.cut_short and output.paths and (in_place or not count):
            # Part of a file must not take the place of the whole.
            raise stop.unfinished or KeyboardInterrupt

    with (
        long_run(job, scheduler, threads, output.paths) as site,
        Interruption(holding=not (site.job and output.paths)) as stop,
        closing(analyse_at(site, chain(first, boards), review=review, threads=threads)) as solved,
    ):
        on_screen = output.to_stdout and sys.stdout.isatty()
        with Progress("boards", total, shown=not on_screen, site=site) as progress:
            count = output.write(watched(solved, stop, progress), report=False)
        output.report(count)
        if stop.interrupted:
            note(f"Interrupted after {counted(count, 'board')}.")


def _count(files: list[str], pick: list[str] | None, unique: bool) -> int | None:
    """A pass ahead of a long run, for its time left. Only a file on disk can be read twice."""
    if not all(Path(name).is_file() for name in files):
        return None
    boards: Iterable[Board] = (
        board
        for name in files
        for board in read_boards(name, on_bad=lambda _: None, warn=lambda _: None)
        if isinstance(board.deal, Deal)
    )
    if pick is not None:
        boards = arranging.picked(boards, arranging.read_ranges(",".join(pick)))
    return sum(1 for _ in (arranging.without_repeats(boards) if unique else boards))


def read_contract(text: str, declarer: str | None, usual: Seat | None = None) -> Contract:
    """The contract that --contract and --declarer give between them."""
    seat = Seat.parse(declarer) if declarer else None
    contract = Contract.parse(text, usual if seat is None else seat)
    if seat not in (None, contract.declarer):
        raise FiftyTwoError(f"the contract is {contract}, but --declarer is {seat}")
    return contract


def _complete(boards: Iterable[Board], skip_bad: bool) -> Iterator[Board]:
    for board in boards:
        try:
            _ = board.full_deal
        except FiftyTwoError as error:
            if not skip_bad:
                raise FiftyTwoError(f"{error} (--skip-bad goes on without it)") from None
            warn(f"skipped a board that cannot be solved: {error}")
        else:
            yield board
