"""`fiftytwo bridge analyse`: double-dummy tables and par for the boards of a file."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from fiftytwo.bridge import arranging
from fiftytwo.bridge.analysis.dds import Solver
from fiftytwo.bridge.analysis.tables import analyse_boards
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats import Paper
from fiftytwo.cli import board_output as out
from fiftytwo.cli.board_input import Files, Pick, SkipBad, read_files
from fiftytwo.cli.bridge_convert import Unique
from fiftytwo.cli.console import Progress, note, warn
from fiftytwo.cli.interruption import Interruption
from fiftytwo.cli.options import Force, Threads
from fiftytwo.errors import FiftyTwoError


def analyse(
    files: Files,
    outputs: out.Outputs = None,
    format: out.FormatOption = None,
    force: Force = False,
    event: out.Event = None,
    skip_bad: SkipBad = False,
    pick: Pick = None,
    unique: Unique = False,
    threads: Threads = None,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
) -> None:
    """Solve boards double dummy: the tricks for each declarer and strain, and par.

    Example: fiftytwo bridge analyse monday.pbn -o solved.pbn -o monday.pdf
    """
    output = out.BoardOutput(outputs, format, force=force, event=event, layout=layout, paper=paper)
    Solver().check()
    boards = _complete(read_files(files, skip_bad=skip_bad, pick=pick), skip_bad)
    if unique:
        boards = arranging.without_repeats(boards)
    in_place = {Path(name).resolve() for name in files} & {
        Path(name).resolve() for name in output.paths
    }

    def watched(stop: Interruption, progress: Progress) -> Iterator[Board]:
        count = 0
        for count, board in enumerate(stop.watch(analyse_boards(boards, threads=threads)), 1):
            progress.update(count)
            yield board
        if stop.cut_short and output.paths and (in_place or not count):
            # Part of a file must not take the place of the whole.
            raise stop.unfinished or KeyboardInterrupt

    with Interruption() as stop:
        on_screen = output.to_stdout and sys.stdout.isatty()
        with Progress("boards", None, shown=not on_screen) as progress:
            count = output.write(watched(stop, progress), report=False)
        output.report(count)
        if stop.interrupted:
            note(f"Interrupted after {count:,} boards.")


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
