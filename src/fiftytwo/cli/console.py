"""What commands say on standard error: notes, warnings and progress."""

import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 0.5


def note(message: str) -> None:
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    note(f"warning: {message}")


def can_print(symbols: str) -> bool:
    """Whether standard output's encoding has these characters."""
    try:
        symbols.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


class Progress:
    """A bar with the rate and the time left, shown on a terminal once a run proves long."""

    def __init__(self, unit: str, total: int | None, *, shown: bool = True) -> None:
        self._unit = unit
        self._total = total
        self._shown = shown and sys.stderr.isatty()
        self._started = time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def update(self, done: int, detail: str = "") -> None:
        seconds = time.monotonic() - self._started
        if not self._shown or seconds < _QUIET_SECONDS:
            return
        bar = self._bar or self._start()
        rate = done / seconds
        of_total = "" if self._total is None else f" of {self._total:,}"
        speed = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"
        text = f"{done:,}{of_total} {self._unit}, {speed} a second {detail}"
        bar.update(bar.task_ids[0], completed=done, description=text.rstrip())

    def _start(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.BarColumn(bar_width=20),
            progress.TextColumn("{task.description}", markup=False),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._bar.add_task("", total=self._total)
        self._bar.start()
        return self._bar

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._bar:
            self._bar.stop()
