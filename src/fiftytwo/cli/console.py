"""What commands say on standard error: notes, warnings and progress."""

import sys
import time
from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:
    import rich.progress

    from fiftytwo.jobs.site import Site

T = TypeVar("T")

_QUIET_SECONDS = 0.5
_FIRST_LINE_SECONDS, _LINE_SECONDS = 5.0, 60.0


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


class Progress:
    """A bar with the rate and the time left, shown on a terminal once a run proves long.

    A job or a cluster is often left to run with a log, which gets a line every minute instead.
    """

    def __init__(
        self, unit: str, total: int | None, *, shown: bool = True, site: "Site | None" = None
    ) -> None:
        self._unit = unit
        self._total = total
        self._job = site.job if site else None
        self._shown = shown and sys.stderr.isatty()
        self._logged = bool(site and any(site)) and not sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = self._started + (_FIRST_LINE_SECONDS if self._logged else _QUIET_SECONDS)
        self._recalled = 0
        self._bar: rich.progress.Progress | None = None

    def update(self, done: int, detail: str = "") -> None:
        now = time.monotonic()
        if self._job and self._job.replaying:  # reading back says nothing of the rate
            self._started, self._recalled = now, done
        if now < self._due:
            return
        if self._logged:
            self._due = now + _LINE_SECONDS
            note(self.describe(done, now - self._started, detail))
        elif self._shown:
            bar = self._bar or self._start()
            text = self.describe(done, now - self._started, detail)
            bar.update(bar.task_ids[0], completed=done, description=text)

    def counting(self, items: Iterable[T]) -> Iterator[T]:
        """The items, each of which counts as done."""
        for done, item in enumerate(items, 1):
            self.update(done)
            yield item

    def describe(self, done: int, seconds: float, detail: str = "") -> str:
        of_total = "" if self._total is None else f" of {self._total:,}"
        text = f"{done:,}{of_total} {self._unit}"
        if not seconds:
            return f"{text} read back"
        rate = (done - self._recalled) / seconds
        text += f", {rate:,.0f} a second" if rate >= 10 else f", {rate:.2f} a second"
        if self._total is not None and rate:
            text += f", {duration((self._total - done) / rate)} left"
        return f"{text} {detail}".rstrip()

    def _start(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.BarColumn(bar_width=20),
            progress.TextColumn("{task.description}", markup=False),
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
