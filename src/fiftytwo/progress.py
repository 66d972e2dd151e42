"""Watching long work, stopping it, and taking its results as they come."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar

T = TypeVar("T")

Stop = Event  # `set()` it from any thread, and the work ends with what it has


@dataclass(frozen=True)
class Progress:
    """What a `progress` function is given, again and again, on the caller's thread.

    `tried` counts random deals, where only some are wanted. `read_back` is true while a job's
    finished work is being read. `so_far()` gives the present result of a call that returns one.
    """

    done: int
    total: int | None = None
    tried: int = 0
    read_back: bool = False
    so_far: Callable[[], Any] | None = field(default=None, repr=False, compare=False)


OnProgress = Callable[[Progress], object]


class StoppedError(Exception):
    """Unwinds work that has been asked to stop. The public call catches it."""


class Monitor:
    """The `progress` and `stop` of one call."""

    def __init__(self, progress: OnProgress | None = None, stop: Stop | None = None) -> None:
        self.progress = progress or (lambda _: None)
        self.stop = stop or Stop()
        self.stopped = self.stop.is_set

    def check(self) -> None:
        if self.stopped():
            raise StoppedError

    def checking(self, items: Iterable[T]) -> Iterator[T]:
        """An input that is cut short by the stop must not pass for the whole of it."""
        for item in items:
            self.check()
            yield item
        self.check()


class Batched(Generator[T, None, None]):
    """A generator whose items are made in batches. A writer can take those whole, much sooner."""

    def __init__(
        self, kind: type[T], batches: Generator[Iterable[T], None, None], monitor: Monitor
    ) -> None:
        self._kind = kind
        self._batches = batches
        self._begun: Iterator[T] = iter(())
        self._stopped = monitor.stopped

    def __next__(self) -> T:
        if self._stopped():
            self.close()
        while (item := next(self._begun, None)) is None:
            self._begun = iter(next(self._batches))
        return item

    def send(self, _value: None) -> T:
        return next(self)

    def throw(self, error: Any, *_: Any) -> T:
        self._begun = iter(())
        self._batches.close()
        raise error

    def _rest(self) -> Iterator[Iterable[T]]:
        with closing(self._batches):
            yield self._begun
            yield from self._batches


def batches_of(items: Iterable[T]) -> Iterator[Iterable[T]]:
    """The batches that the items are made in, or else all of them as one."""
    return items._rest() if isinstance(items, Batched) else iter([items])
