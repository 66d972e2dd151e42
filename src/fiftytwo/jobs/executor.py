"""Where a call's chunks run, where they are kept, and who is told of them."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

from fiftytwo.files import StrPath
from fiftytwo.jobs.checkpoints import Checkpoints
from fiftytwo.jobs.cluster import Client, Cluster, check_client
from fiftytwo.jobs.folder import Job
from fiftytwo.jobs.threads import run_in_order, thread_count
from fiftytwo.progress import Batched, Monitor, OnProgress, Progress, Stop, StoppedError

T = TypeVar("T")

JobLike = Job | StrPath | None


class Executor(Monitor):
    """Bad arguments are refused at once, but a cluster or a job is held only while `opened`."""

    def __init__(
        self,
        threads: int | None = None,
        job: JobLike = None,
        client: Client = None,
        progress: OnProgress | None = None,
        stop: Stop | None = None,
    ) -> None:
        super().__init__(progress, stop)
        self.threads = thread_count(threads)
        self.job = job if isinstance(job, Job | None) else Job(job)
        self.cluster: Cluster | None = None
        self.checkpoints: Checkpoints | None = None
        self.cut_short = False
        self._client = client if client is None else check_client(client)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """A stop ends the block quietly."""
        with suppress(StoppedError), ExitStack() as stack:
            if self._client is not None:
                self.cluster = Cluster(self._client)
            if self.job:
                stack.enter_context(self.job)
                self.checkpoints = stack.enter_context(Checkpoints(self.job).saving())
            self.cut_short = True
            yield
            self.cut_short = False

    def batched(self, kind: type[T], batches: Generator[Iterable[T], None, None]) -> Batched[T]:
        """What a public call returns for work that it does as it is read."""
        return Batched(kind, self.running(batches), self)

    def running(self, batches: Generator[T, None, None]) -> Generator[T, None, None]:
        with self.opened(), closing(batches):
            yield from self.checking(batches)

    def report(self, done: int, total: int | None, tried: int = 0, so_far: Any = None) -> None:
        read_back = bool(self.checkpoints and self.checkpoints.replaying)
        self.progress(Progress(done, total, tried, read_back, so_far))

    def map(
        self,
        work: Callable[..., T],
        chunks: Iterable[Any],
        stop: Any,
        *,
        ahead: int = 2,
    ) -> Generator[T, None, None]:
        """Yield `work(chunk, stop)` for each chunk in turn, and set `stop` when the run ends.

        On a cluster it is `work(chunk)`, and both must pickle.
        """
        if self.cluster:
            return self.cluster.run_in_order(work, chunks, self.check)
        return run_in_order(
            lambda chunk: work(chunk, stop),
            *(chunks, self.threads),
            ahead=ahead,
            cancel=stop.set,
            check=self.check,
        )
