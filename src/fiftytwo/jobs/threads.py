"""Running chunks on threads, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from fiftytwo.errors import FiftyTwoError

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_THREADS = 1024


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
    pool = ThreadPoolExecutor(threads, thread_name_prefix="fiftytwo")
    running: deque[Future[Result]] = deque()
    try:
        running.extend(pool.submit(work, chunk) for chunk in islice(waiting, ahead * threads))
        while running:
            yield running.popleft().result()
            running.extend(pool.submit(work, chunk) for chunk in islice(waiting, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        cancel()
        pool.shutdown()
