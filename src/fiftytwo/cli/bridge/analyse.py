"""`fiftytwo bridge analyse`: double-dummy tables, par and play for the boards of a file."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from fiftytwo.bridge import (
    Board,
    Contract,
    Seat,
    analyse_boards,
    arranging,
)
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.cli.bridge import board_output as out
from fiftytwo.cli.bridge.board_input import (
    Files,
    InputFormat,
    Pick,
    SkipBad,
    Strict,
    Unique,
    read_files,
)
from fiftytwo.cli.console import ProgressBar, note
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Threads, option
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
    strict: Strict = False,
    input_format: InputFormat = None,
    pick: Pick = None,
    unique: Unique = False,
    threads: Threads = None,
    job: JobFolder = None,
    scheduler: Scheduler = None,
    contract: Annotated[
        str | None,
        option(
            "--contract BID",
            "Show the leads and a best line in this contract, such as 4S-W.",
            _PLAY,
            usual="each board's own",
        ),
    ] = None,
    declarer: Annotated[
        str | None, option("--declarer SEAT", "Who declares --contract.", _PLAY)
    ] = None,
    annotate: Annotated[
        bool,
        option(
            "--annotate",
            "Add the leads and the costly cards as commentary, for PBN, LIN and lessons.",
            _PLAY,
        ),
    ] = False,
    tables_only: Annotated[bool, option("--tables-only", "Leave out the play.", _PLAY)] = False,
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

    def read(say: Callable[[str], None]) -> Iterator[Board]:
        def skip(error: FiftyTwoError) -> None:
            say(f"warning: skipped a board that cannot be solved: {error}")

        boards = read_files(
            files,
            skip_bad=skip_bad,
            strict=strict,
            format=input_format,
            pick=pick,
            unique=unique,
            say=say,
        )
        return arranging.whole(boards, skip if skip_bad else None)

    boards = read(note)
    first = list(islice(boards, _READ_FIRST))
    total = len(first) if len(first) < _READ_FIRST else None
    # A long run is worth a pass for its time left, but only a file on disk can be read twice.
    if total is None and (job or scheduler) and all(Path(name).is_file() for name in files):
        with suppress(FiftyTwoError):  # the run will meet it in its turn
            total = sum(1 for _ in read(lambda _: None))
    # A job may be exported in any format later.
    review = chosen or ((shows_play or job is not None) and not tables_only)
    # Part of a file must not take the place of the whole.
    in_place = {Path(name).resolve() for name in files} & {Path(p).resolve() for p in output.paths}
    holding = not (in_place or (job and output.paths))
    bar = ProgressBar("boards", total, shown=not output.on_screen, logged=bool(job or scheduler))

    with long_run(job, scheduler, threads, output.paths) as where, Ending(holding=holding) as end:
        solved = analyse_boards(
            chain(first, boards),
            review=review,
            annotate=annotate,
            progress=bar,
            stop=end.stop,
            **where,
        )
        with end.held(), bar, closing(solved):
            output.write(solved, partial=holding, stop=end.stop)
        output.report()
        if end.stop.is_set():
            note(f"Interrupted after {counted(output.count, 'board')}.")


def read_contract(text: str, declarer: str | None, usual: Seat | None = None) -> Contract:
    """The contract that --contract and --declarer give between them."""
    seat = Seat.parse(declarer) if declarer else None
    contract = Contract.parse(text, usual if seat is None else seat)
    if seat not in (None, contract.declarer):
        raise FiftyTwoError(f"the contract is {contract}, but --declarer is {seat}")
    return contract
