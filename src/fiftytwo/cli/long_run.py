"""What `--job` and `--scheduler` mean, for every command that has them."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import typer

from fiftytwo import UnfinishedError, jobs
from fiftytwo.cli.console import is_closed_pipe, note, warn
from fiftytwo.files import discard_drafts


@contextmanager
def long_run(
    job: str | None,
    scheduler: str | None,
    threads: int | None,
    outputs: Iterable[str],
    *,
    work_first: bool = False,
) -> Iterator[dict[str, Any]]:
    """Gives the library's `job`, `client` and `threads`. Enter it before opening the `outputs`."""
    with ExitStack() as stack:
        client = None
        if scheduler is not None:
            # Dask logs tracebacks of the very failures that it survives, or that we report.
            logging.disable(logging.CRITICAL)
            warnings.filterwarnings("ignore", module="distributed")
            client = stack.enter_context(jobs.connect(scheduler))
            if threads:
                warn("--threads has no effect with --scheduler: each worker has its own number")
        held = None if job is None else stack.enter_context(_job(job, outputs, work_first))
        yield {"job": held, "client": client, "threads": threads}


@contextmanager
def _job(folder: str, outputs: Iterable[str], work_first: bool) -> Iterator["jobs.Job"]:
    job = jobs.Job(folder, note=note, warn=warn, work_first=work_first)
    try:
        with job if job.begun else nullcontext():
            if job.begun:  # a run that was killed left these, and they may be huge
                for target in (Path(name).resolve() for name in outputs if name != "-"):
                    discard_drafts(target.parent, target.name)
            yield job
    except (KeyboardInterrupt, typer.Exit, UnfinishedError, OSError) as error:
        if job.begun and not job.finished and not is_closed_pipe(error):
            note(f"Finished chunks are kept in {folder}. Run the same command again to go on.")
        raise
