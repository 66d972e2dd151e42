"""Running chunks on threads, with the results in order."""

import os
import time
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread, current_thread
from typing import Any, TypeVar

from fiftytwo.errors import FiftyTwoError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_THREADS = 1024
POLL_SECONDS = 0.05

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
    check: Callable[[], None] = lambda: None,
) -> Generator[Result, None, None]:
    """Yield `work(chunk)` for each chunk in turn, with `ahead` chunks a thread under way.

    The chunks may be endless. However the run ends, `cancel` is called so that long chunks can
    stop. Even one thread is a worker, which leaves the caller free to notice Ctrl-C, and to call
    `check`, which may raise, while it waits.
    """
    threads = thread_count(threads)
    waiting = iter(chunks)
    pool = _ThreadPool(work, threads, cancel)
    # A run that is still open when the program ends is wound up then.
    dismiss = weakref.finalize(pool, pool.dismiss)
    try:
        running = deque(map(pool.submit, islice(waiting, ahead * threads)))
        while running:
            result, error = _wait(running.popleft(), check)
            if error:
                raise error
            yield result
            running.extend(map(pool.submit, islice(waiting, 1)))
    finally:
        pool.dismiss()
        dismiss.detach()


def _wait(reply: _Reply, check: Callable[[], None]) -> tuple[Any, BaseException | None]:
    while True:
        check()
        with suppress(Empty):
            return reply.get(timeout=POLL_SECONDS)


class _ThreadPool:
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
        self._busy: set[Thread] = set()
        self._dismissed = False

    def submit(self, chunk: Any) -> _Reply:
        reply: _Reply = SimpleQueue()
        if len(self._threads) < self._size:
            try:
                (thread := Thread(target=self._serve, name="fiftytwo", daemon=True)).start()
                self._threads.append(thread)
            except RuntimeError:  # the system has no more, and fewer give the same results
                self._size = len(self._threads)
        if self._threads:
            self._tasks.put((chunk, reply))
        else:
            reply.put((self._work(chunk), None))
        return reply

    def _serve(self) -> None:
        self._busy.add(current_thread())
        while (task := self._tasks.get()) and not self._dismissed:
            chunk, reply = task
            try:
                reply.put((self._work(chunk), None))
            except BaseException as error:
                reply.put((None, error))
        self._busy.remove(current_thread())

    def dismiss(self) -> None:
        self._dismissed = True
        for _ in range(self._size):
            self._tasks.put(None)
        self._cancel()
        # Ctrl-C within `join` can mark a live thread as ended, and Python aborts if it exits
        # while one is in the kernel. Any thread may collect an abandoned run.
        while self._busy - {current_thread()}:
            time.sleep(0.0002)
        for thread in set(self._threads) - {current_thread()}:
            thread.join()
