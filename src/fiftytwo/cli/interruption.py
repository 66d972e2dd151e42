"""Letting Ctrl-C end a run between two pieces of output, so that the results so far are kept."""

import signal
from collections.abc import Iterable, Iterator
from types import FrameType, TracebackType
from typing import Self, TypeVar

import typer

from fiftytwo.cli import INTERRUPTED
from fiftytwo.errors import UnfinishedError

T = TypeVar("T")


class Interruption:
    """Within the block, Ctrl-C ends what `watch` yields. Leaving it then ends the command.

    A spent budget is held back in the same way. A second Ctrl-C is not, and without `holding`
    nothing is: a job keeps its own results, and part of a file would only be in its way.
    """

    def __init__(self, *, holding: bool = True) -> None:
        self._holding = holding
        self.interrupted = False
        self.unfinished: UnfinishedError | None = None
        self._waiting = 0

    @property
    def cut_short(self) -> bool:
        return self.interrupted or self.unfinished is not None

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        iterator = iter(items)
        try:
            while not self.interrupted:
                self._waiting += 1  # one watched thing may be waiting for another
                try:
                    item = next(iterator)
                finally:
                    self._waiting -= 1
                yield item
        except StopIteration:
            pass
        except KeyboardInterrupt:
            if not self._holding:
                raise
        except UnfinishedError as error:
            if not self._holding:
                raise
            self.unfinished = error
        finally:
            getattr(iterator, "close", lambda: None)()

    def _handle(self, _signal: int, _frame: FrameType | None) -> None:
        again, self.interrupted = self.interrupted, True
        if again or self._waiting or not self._holding:
            raise KeyboardInterrupt

    def __enter__(self) -> Self:
        self._before = signal.signal(signal.SIGINT, self._handle)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        signal.signal(signal.SIGINT, self._before)
        if self.interrupted and error is None:
            raise typer.Exit(INTERRUPTED)
        if self.unfinished and error is None:
            raise self.unfinished
