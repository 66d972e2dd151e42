"""What `--job` and `--scheduler` mean, for every command that has them."""

import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from fiftytwo.cli.console import note, warn
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.files import discard_drafts
from fiftytwo.jobs.site import Site

if TYPE_CHECKING:
    from fiftytwo.jobs.cluster import Cluster
    from fiftytwo.jobs.folder import Job

_WORKERS_SECONDS = 8


@contextmanager
def long_run(
    job: str | None, scheduler: str | None, threads: int | None, outputs: Iterable[str]
) -> Iterator[Site]:
    """Enter this before opening the `outputs`."""
    with ExitStack() as stack:
        cluster = None if scheduler is None else stack.enter_context(_cluster(scheduler))
        if cluster and threads:
            warn("--threads has no effect with --scheduler: each worker has its own number")
        yield Site(cluster, None if job is None else stack.enter_context(_job(job, outputs)))


@contextmanager
def _cluster(address: str) -> Iterator["Cluster"]:
    import logging

    from fiftytwo.jobs.cluster import Cluster, connect

    # Dask logs tracebacks of the very failures that it survives, or that we report.
    logging.disable(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="distributed")
    with connect(address) as client:
        cluster = Cluster(client, warn)
        deadline = time.monotonic() + _WORKERS_SECONDS
        while not cluster.count_threads():
            if time.monotonic() > deadline:
                raise UnfinishedError(
                    f"the scheduler at {address} has no workers; start some with "
                    f"`dask worker {address}`"
                )
            time.sleep(0.2)
        yield cluster


@contextmanager
def _job(folder: str, outputs: Iterable[str]) -> Iterator["Job"]:
    from fiftytwo.jobs.folder import Job

    if not folder.strip():
        raise FiftyTwoError("--job needs the name of a folder")
    job = Job(folder, note=note, warn=warn)
    try:
        with job:
            if job.folder:  # a run that was killed left these, and they may be huge
                for target in (Path(name).resolve() for name in outputs if name != "-"):
                    discard_drafts(target.parent, target.name)
            yield job
    except (KeyboardInterrupt, typer.Exit, UnfinishedError, OSError) as error:
        if job.folder and not job.finished and not isinstance(error, BrokenPipeError):
            note(f"Finished chunks are kept in {folder}. Run the same command again to go on.")
        raise
