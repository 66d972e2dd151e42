"""What commands say on standard error: notes, warnings and progress."""

import errno
import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from fiftytwo import FiftyTwoError, Progress
from fiftytwo.system import is_terminal

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.2
_FIRST_LINE_SECONDS, _LINE_SECONDS = 5.0, 60.0

# The library's remedies, in the words of the command line.
_REMEDIES = {
    "auction_names": "`fiftytwo bridge auctions` lists them",
    "bid_boards": "bid it first, with --bid or `fiftytwo bridge bid`",
    "budget": "--budget raises it",
    "condition": "name it with --script, --example or --lesson, or give --case ''",
    "force": "use --force to replace it",
    "format": "or use --format",
    "layout": "use --rows or --columns",
    "n": "-n lifts it",
    "on_partial": "--skip-bad goes on without it",
    "read_boards(format=...)": "--input-format names the format",
    "parameters": "use --param N=TEXT",
    "renumbered": "use --renumber",
    "set_name": "use --set",
    "variant": "--variant names the game",
    "whole_runs": "use --whole-runs",
    "write_notation": "solve --notation writes it",
}


def explained(error: FiftyTwoError) -> str:
    first, newline, rest = str(error).partition("\n")
    return f"{first}; {_REMEDIES[error.remedy]}{newline}{rest}" if error.remedy else str(error)


def note(message: str, end: str = "\n") -> None:
    try:
        print(message, end=end, file=sys.stderr, flush=True)
    except OSError:  # the work matters more than what is said of it
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def warn(message: str) -> None:
    note(f"warning: {message}")


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the output's reader has gone, which Windows calls an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def can_print(symbols: str) -> bool:
    """Whether standard output's encoding has these characters."""
    try:
        symbols.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def duration(seconds: float) -> str:
    """Two units at most.

    >>> [duration(seconds) for seconds in (7.2, 200, 7300, 900_000)]
    ['7 s', '3 min 20 s', '2 h 1 min', '10 d 10 h']
    """
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days or hours:
        return f"{days:,} d {hours} h" if days else f"{hours} h {minutes} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


class ProgressBar:
    """A `progress` function: the rate and the time left, on a terminal once a run proves long.

    A job or a cluster is often left to run with a log, which is `logged` a line a minute instead.
    """

    def __init__(
        self,
        unit: str,
        total: int | None = None,
        *,
        shown: bool = True,
        logged: bool = False,
        detail: Callable[[Progress], str] | None = None,
    ) -> None:
        self._unit = unit
        self._total = total
        self._detail = detail or (lambda at: f"({at.tried:,} tried)" * (at.tried > at.done))
        self._shown = shown and is_terminal(sys.stderr)
        self._logged = logged and not is_terminal(sys.stderr)
        self._started = time.monotonic()
        self._due = self._started + (_FIRST_LINE_SECONDS if self._logged else _QUIET_SECONDS)
        self._recalled = 0
        self._bar: rich.progress.Progress | None = None

    def __call__(self, at: Progress) -> None:
        now, self._total = time.monotonic(), at.total or self._total
        if at.read_back:  # which says nothing of the rate
            self._started, self._recalled = now, at.done
        if now < self._due:
            return
        self._due = now + (_LINE_SECONDS if self._logged else _REDRAW_SECONDS)
        text = self._describe(at, now - self._started)
        if self._logged:
            note(text)
        elif self._shown:
            bar = self._bar or self._start()
            bar.update(bar.task_ids[0], completed=at.done, description=text, refresh=True)

    def _describe(self, at: Progress, seconds: float) -> str:
        of_total = "" if self._total is None else f" of {self._total:,}"
        text = f"{at.done:,}{of_total} {self._unit}"
        if not seconds:
            return f"{text} read back"
        rate = (at.done - self._recalled) / seconds
        text += f", {rate:,.0f} a second" if rate >= 10 else f", {rate:.2f} a second"
        if self._total is not None and rate:
            text += f", {duration((self._total - at.done) / rate)} left"
        return f"{text} {self._detail(at)}".rstrip()

    def _start(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.BarColumn(bar_width=20),
            progress.TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            auto_refresh=False,
        )
        self._bar.add_task("", total=self._total)
        self._bar.start()
        return self._bar

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
