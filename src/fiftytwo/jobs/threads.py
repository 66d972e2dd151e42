"""Running chunks on threads, with the results in order."""

import os
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, TypeVar

from fiftytwo.errors import FiftyTwoError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_THREADS = 1024

_Reply = SimpleQueue[tuple[Any, BaseException | None]]


def thread_count(threads: int | None = None) -> int:
    """The number asked for, or else one for each core that this process may use."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise FiftyTwoError(f"the number of threads must be 1 to {MAX_THREADS}, not {threads}")
    return threads


def run_in_order(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    threads: int | None = None,
    *,
    ahead: int = 2,
    cancel: Callable[[], None] = lambda: None,
) -> Generator[Result, None, None]:
    """Yield `work(chunk)` for each chunk in turn, with `ahead` chunks a thread under way.

    The chunks may be endless. However the run ends, `cancel` is called so that long chunks can
    stop. Even one thread is a worker, which leaves the main thread free to notice Ctrl-C.
    """
    threads = thread_count(threads)
    waiting = iter(chunks)
    crew = _Crew(work, threads, cancel)
    # A run that is still open when the program ends is wound up then.
    dismiss = weakref.finalize(crew, crew.dismiss)
    try:
        running = deque(map(crew.submit, islice(waiting, ahead * threads)))
        while running:
            result, error = running.popleft().get()
            if error:
                raise error
            yield result
            running.extend(map(crew.submit, islice(waiting, 1)))
    finally:
        crew.dismiss()
        dismiss.detach()


class _Crew:
    """Threads that are reached through `SimpleQueue` alone.

    `ThreadPoolExecutor` takes its locks in Python, where Ctrl-C can leave one held, and its
    threads then never end.
    """

    def __init__(self, work: Callable[[Any], Any], size: int, cancel: Callable[[], None]) -> None:
        self._work = work
        self._size = size
        self._cancel = cancel
        self._tasks: SimpleQueue[tuple[Any, _Reply] | None] = SimpleQueue()
        self._threads: list[Thread] = []
        self._dismissed = False

    def submit(self, chunk: Any) -> _Reply:
        reply: _Reply = SimpleQueue()
        self._tasks.put((chunk, reply))
        if len(self._threads) < self._size:
            thread = Thread(target=self._serve, name="fiftytwo", daemon=True)
            thread.start()
            self._threads.append(thread)
        return reply

    def _serve(self) -> None:
        while (task := self._tasks.get()) and not self._dismissed:
            chunk, reply = task
            try:
                reply.put((self._work(chunk), None))
            except BaseException as error:
                reply.put((None, error))

    def dismiss(self) -> None:
        self._dismissed = True
        for _ in range(self._size):
            self._tasks.put(None)
        self._cancel()
        for thread in self._threads:
            if thread is not current_thread():  # any thread may collect an abandoned run
                thread.join()
