"""Running chunks on a Dask cluster, with the results in order."""

import os
import pickle
import re
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Any, TypeVar

from fiftytwo.arguments import checked
from fiftytwo.errors import ArgumentError, FiftyTwoError, UnfinishedError, quoted
from fiftytwo.jobs.threads import POLL_SECONDS
from fiftytwo.jobs.worker import Done, build, mismatch, run_task

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
Client = Any  # a `distributed.Client`, which only the extra `cluster` provides

CONNECT_SECONDS = 4
WORKERS_SECONDS = 8

# A task costs Dask some milliseconds, so it gets enough chunks to last far longer.
_TASK_SECONDS = 0.5
_TASK_BYTES = 4 << 20
_TASKS_A_THREAD = 8
_RECOUNT_SECONDS = 3.0

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})")


@contextmanager
@checked
def connect(address: str) -> Iterator[Client]:
    """A `client` of a Dask scheduler that is already running, once it has a worker."""
    # Given less than a whole address, Dask would start a cluster or guess at a host.
    if not (found := _ADDRESS.fullmatch(address)) or not 0 < int(found[1]) < 65536:
        raise FiftyTwoError(
            f"{quoted(address)} is not a scheduler's address, such as tcp://127.0.0.1:8786"
        )
    try:
        import asyncio

        import distributed
    except ImportError:
        raise FiftyTwoError(
            'a cluster needs Dask: run `pip install ".[cluster]"` in your clone of fiftytwo'
        ) from None
    dask: Any = distributed
    try:
        asyncio.run(asyncio.wait_for(_greet(dask, address), CONNECT_SECONDS))
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise FiftyTwoError(
            f"cannot reach a Dask scheduler at {address} within {CONNECT_SECONDS} seconds"
        ) from None
    except Exception as error:
        raise FiftyTwoError(f"cannot use the Dask scheduler at {address}: {error}") from error
    try:
        cluster, deadline = Cluster(client), time.monotonic() + WORKERS_SECONDS
        while not cluster.count_threads():
            if time.monotonic() > deadline:
                raise UnfinishedError(
                    f"the scheduler at {address} has no workers; start some with "
                    f"`dask worker {address}`"
                )
            time.sleep(0.2)
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)


async def _greet(dask: Any, address: str) -> None:
    """A client would wait for ever on a port that is open but silent, or on a worker's."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security) as server:
        identity = await server.identity()
    if "workers" not in identity:
        raise FiftyTwoError(f"what answers there is a {identity.get('type')}")


def check_client(client: Client) -> Client:
    if not hasattr(client, "run_on_scheduler"):
        raise ArgumentError(
            f"the client must be a dask.distributed.Client, not {quoted(repr(client))}"
        )
    return client


class Cluster:
    """A client whose scheduler and workers have this very version. Its owner closes it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._threads = 1
        self._counted = -_RECOUNT_SECONDS
        with self._connected():
            self._check_versions()

    def _check_versions(self) -> None:
        found: dict[str, Any] = {}
        for who, ask in (
            ("the scheduler", lambda: {"": self._client.run_on_scheduler(build)}),
            ("the worker ", lambda: self._client.run(build, on_error="return")),
        ):
            try:
                found |= {who + address: answer for address, answer in ask().items()}
            except ImportError as error:
                found[who.strip()] = error
        for who, answer in found.items():
            if isinstance(answer, OSError):  # it has just died, and Dask will drop it
                continue
            if isinstance(answer, Exception):
                raise FiftyTwoError(f"{who} cannot run fiftytwo ({answer}): install it there")
            if answer != build():
                raise mismatch(who, answer, build())

    def count_threads(self) -> int:
        with self._connected():
            return sum(self._client.nthreads().values())

    def run_in_order(
        self,
        work: Callable[[Chunk], Result],
        chunks: Iterable[Chunk],
        check: Callable[[], None] = lambda: None,
    ) -> Generator[Result, None, None]:
        """Yield `work(chunk)` for each chunk in turn. Both must pickle; the chunks may be endless.

        Dask repeats whatever a dead worker had, which is safe because a chunk has one result.
        """
        client, waiting, pace = self._client, iter(chunks), _Pace()
        name, numbers = os.urandom(16).hex(), count()
        running: deque[Any] = deque()
        with self._connected(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # A task rather than scattered data, so that it survives the worker that holds it.
            shared = client.submit(bytes, pickle.dumps(work), key=f"work-{name}")
        try:
            while True:
                while len(running) < pace.tasks_a_thread * max(1, self._recount()):
                    if not (some := list(islice(waiting, pace.chunks))):
                        break
                    number = next(numbers)
                    arguments = (run_task, build(), shared, pickle.dumps(some))
                    with self._connected():
                        key = (f"fiftytwo-{name}", number)
                        running.append(client.submit(*arguments, key=key, priority=-number))
                if not running:
                    return
                data = self._wait(running[0], check)
                running.popleft().release()
                done: Done = pickle.loads(data)
                pace.learn(done, len(data))
                yield from done.results
                if done.error:
                    raise done.error
        finally:
            for future in (*running, shared):
                future.release()

    def _recount(self) -> int:
        """The cluster's threads, which come and go."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            had, self._threads = self._threads, self.count_threads()
            self._counted = time.monotonic()
            if had and not self._threads:
                warnings.warn("the cluster has no workers; waiting for one to join", stacklevel=1)
        return self._threads

    def _wait(self, future: Any, check: Callable[[], None]) -> bytes:
        while not future.done():
            check()
            self._recount()
            with self._connected(), suppress(TimeoutError):
                future.exception(timeout=4 * POLL_SECONDS)
        with self._connected():
            return bytes(future.result())

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """Turn Dask's ways of failing into ours."""
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            yield
        except FiftyTwoError:
            raise
        except KilledWorker as error:
            raise UnfinishedError(
                "one chunk has killed every worker that tried it, perhaps for want of memory"
            ) from error
        except ImportError as error:
            raise FiftyTwoError(
                f"a worker cannot run fiftytwo ({error}): install it there"
            ) from error
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise UnfinishedError("lost the connection to the Dask scheduler") from error
            raise


class _Pace:
    """How much to send. It starts small, since a short run may need only the first chunk."""

    def __init__(self) -> None:
        self.chunks = 1
        self.tasks_a_thread = 2
        self._done = self._seconds = self._bytes = 0.0

    def learn(self, done: Done, size: int) -> None:
        # Recent tasks count the most.
        self._done = 0.9 * self._done + len(done.results)
        self._seconds = 0.9 * self._seconds + done.seconds
        self._bytes = 0.9 * self._bytes + size
        fitting = self._done / max(self._seconds / _TASK_SECONDS, self._bytes / _TASK_BYTES)
        self.chunks = max(1, min(2 * self.chunks, round(fitting)))
        self.tasks_a_thread = min(self.tasks_a_thread + 1, _TASKS_A_THREAD)
