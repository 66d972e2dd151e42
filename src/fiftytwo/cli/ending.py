"""How Ctrl-C and other signals end a command: with the results so far, and no half a file."""

import signal
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from types import FrameType
from typing import Self, TypeVar

import typer

from fiftytwo import Stop, UnfinishedError

T = TypeVar("T")

INTERRUPTED = 130  # what a shell reports for Ctrl-C

# `timeout` and the like signal both a process and its group, so one request can come twice.
_SAME_REQUEST_SECONDS = 1.0
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Ctrl-Break, on Windows
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class Ending:
    """Within the block a signal only sets `stop`. Leaving the block then ends the command.

    A later signal ends it at once, and so does the first without `holding`: a job keeps its own
    results, and part of a file would only be in its way.
    """

    _current: "Ending | None" = None
    _asked_at = -inf
    _waiting = False

    def __init__(self, *, holding: bool = True) -> None:
        self.stop = Stop()
        self.unfinished: UnfinishedError | None = None
        self._holding = holding

    @contextmanager
    def held(self) -> Iterator[None]:
        """A spent budget likewise waits for the end of the block."""
        try:
            yield
        except UnfinishedError as error:
            if not self._holding:
                raise
            self.unfinished = error

    def __enter__(self) -> Self:
        Ending._current = self if self._holding else None
        signal.signal(signal.SIGINT, _on_signal)  # even in a shell's background job
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        Ending._current = None
        if kind is None and self.stop.is_set():
            raise typer.Exit(INTERRUPTED)
        if kind is None and self.unfinished:
            raise self.unfinished


def waiting_for(items: Iterable[T]) -> Iterator[T]:
    """An input that may never come. A signal ends it, as the work would not look at `stop`."""
    iterator = iter(items)
    while True:
        try:
            try:
                Ending._waiting = True
                item = next(iterator)
            finally:
                Ending._waiting = False
        except StopIteration:
            return
        except KeyboardInterrupt:
            if Ending._current and Ending._current.stop.is_set():
                return
            raise
        yield item


@contextmanager
def signals_handled() -> Iterator[None]:
    for number in _SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _on_signal)
    try:
        yield
    finally:
        for number in _SIGNALS:  # it is ending already
            signal.signal(number, signal.SIG_IGN)


def _on_signal(_number: int, frame: FrameType | None) -> None:
    now = time.monotonic()
    # Another handler can cut in at any call, so none comes between this test and its setting.
    if now - Ending._asked_at < _SAME_REQUEST_SECONDS:
        return
    Ending._asked_at = now
    if (ending := Ending._current) and not ending.stop.is_set():
        ending.stop.set()
        if not Ending._waiting:
            return
    # The full screen has a handler of its own, which puts the terminal back.
    handler = signal.getsignal(signal.SIGINT)
    if callable(handler) and handler is not _on_signal:
        handler(signal.SIGINT, frame)
    else:
        raise KeyboardInterrupt
