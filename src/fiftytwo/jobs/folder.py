"""A job's folder: reading it at any time, and holding it for one run."""

import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any, Self

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import StrPath
from fiftytwo.jobs import manifest
from fiftytwo.jobs.chunk_files import (
    DamageError,
    Json,
    SavedChunk,
    chunk_paths,
    chunk_start,
    read_chunk,
)
from fiftytwo.jobs.manifest import Manifest

_LOCK = "lock"
_CHUNKS = "chunks"


class Folder:
    """Reads a job without changing it, which is safe while a run is adding to it."""

    def __init__(self, path: StrPath, warn: Warn = warnings.warn) -> None:
        self.path = Path(path)
        self.manifest = Manifest.read(self.path)
        self.chunks = self.path / _CHUNKS
        self.warn = warn

    def paths(self, track: str) -> list[Path]:
        return chunk_paths(self.chunks, track) if self.chunks.is_dir() else []

    def chunk_at(self, track: str, row: float = inf) -> SavedChunk | None:
        """The last sound chunk that starts no later than this row. None before it is read."""
        for path in reversed(self.paths(track)):
            if chunk_start(path) <= row:
                with suppress(DamageError):
                    return read_chunk(path, self.manifest.id, track)
        return None

    def finished(self, track: str) -> Iterator[SavedChunk]:
        """The sound chunks in order, with a warning of whatever is missing among them."""
        position, job = 0, self.manifest.id
        for path in self.paths(track):
            try:
                chunk = read_chunk(path, job, track)
            except DamageError as damage:
                self.warn(f"{path} is damaged ({damage}); running the job again redoes it")
                continue
            if chunk.start > position:
                self.warn(f"rows {position + 1:,} to {chunk.start:,} of {self.path} are missing")
            if chunk.start >= position:
                position = chunk.end
                yield chunk


class Job:
    """A job's folder, for a `job` argument that is to tell of its doings.

    `note` hears where a run goes on from, and `warn` of chunks that must be redone. Within a
    `with` block no other run may use the folder; a call takes that lock itself if it is not held.

    A resumed call gives its rows in order, so it reads back the finished ones before it makes more.
    With `work_first` it makes the rest at once, and gives no row until it has them all. A job that
    is often stopped is then read back only at its end. A job with boards for input cannot do so.
    """

    @checked
    def __init__(
        self,
        path: StrPath,
        *,
        note: Warn = lambda _: None,
        warn: Warn = warnings.warn,
        work_first: bool = False,
    ):
        if not os.fspath(path).strip():
            raise FiftyTwoError("a job needs the name of a folder")
        self.path = Path(path)
        self.note = note
        self.warn = warn
        self.work_first = work_first
        self.finished = False

    @property
    def begun(self) -> bool:
        return (self.path / manifest.NAME).is_file()

    @property
    def command(self) -> str:
        """What kind of work it is, such as `bridge deal`."""
        return Manifest.read(self.path).command

    @property
    def work(self) -> dict[str, Json]:
        """All that decides its rows, such as the seed."""
        return Manifest.read(self.path).work

    def __enter__(self) -> Self:
        from filelock import Timeout

        try:
            self._check_place()
            self.path.mkdir(exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise FiftyTwoError(f"the job in {self.path} is in use by another run") from None
        except OSError as error:
            raise FiftyTwoError(f"cannot keep a job in {self.path}: {error.strerror}") from error
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @cached_property
    def _lock(self) -> Any:
        """The system drops it with its process, so a crash leaves none to clear."""
        from filelock import FileLock

        return FileLock(self.path / _LOCK, blocking=False, thread_local=False)

    def _check_place(self) -> None:
        refusal = f"cannot keep a job in {self.path}"
        if not self.path.parent.is_dir():
            raise FiftyTwoError(f"{refusal}: there is no folder {self.path.parent}")
        if self.path.is_file():
            raise FiftyTwoError(f"{refusal}: it is a file, not a folder")
        names = {path.name for path in self.path.iterdir()} if self.path.exists() else set()
        others = {name for name in names if not name.startswith(f".{manifest.NAME}.")} - {_LOCK}
        if others and manifest.NAME not in names:
            raise FiftyTwoError(f"{refusal}: it holds other files, and no {manifest.NAME}")


def recorded(job: Job | None, key: str) -> Json:
    """What an earlier run settled, such as its seed."""
    return job.work.get(key) if job and job.begun else None
