"""A job's folder: reading it at any time, and holding it for one run."""

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.files import StrPath, discard_drafts
from fiftytwo.jobs import manifest
from fiftytwo.jobs.chunk_files import DamageError, Json, SavedChunk, chunk_paths, read_chunk
from fiftytwo.jobs.manifest import Manifest

Tell = Callable[[str], None]

_LOCK = "lock"
_CHUNKS = "chunks"


class Folder:
    """Reads a job without changing it, which is safe while a run is adding to it."""

    def __init__(self, path: StrPath, warn: Tell = warnings.warn) -> None:
        self.path = Path(path)
        self.manifest = Manifest.read(self.path)
        self.chunks = self.path / _CHUNKS
        self.warn = warn

    def paths(self, track: str) -> list[Path]:
        return chunk_paths(self.chunks, track) if self.chunks.is_dir() else []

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
    """Within its block, the only run that may use a folder. `claim` says what the work is."""

    def __init__(
        self, path: StrPath, *, note: Tell = lambda _: None, warn: Tell = warnings.warn
    ) -> None:
        self.path = Path(path)
        self.note = note
        self.warn = warn
        self.folder: Folder | None = None
        self.replaying = False  # whether the latest rows were read, not worked out
        self.finished = False
        self.savers: list[Callable[[], None]] = []

    def __enter__(self) -> Self:
        from filelock import FileLock, Timeout

        try:
            self._check_place()
            self.path.mkdir(exist_ok=True)
            # The system drops the lock with its process, so a crash leaves none to clear.
            self._lock = FileLock(self.path / _LOCK, blocking=False, thread_local=False)
            self._lock.acquire()
        except Timeout:
            raise FiftyTwoError(f"the job in {self.path} is in use by another run") from None
        except OSError as error:
            raise FiftyTwoError(f"cannot keep a job in {self.path}: {error.strerror}") from error
        try:
            if (self.path / manifest.NAME).exists():
                self.folder = Folder(self.path, self.warn)
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            # If the disk is full, the first error has said so.
            with suppress(*[UnfinishedError] * isinstance(error, Exception)):
                self.save()
        finally:
            self.savers.clear()
            self._lock.release()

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

    def recorded(self, key: str) -> Json:
        """What an earlier run settled, such as its seed."""
        return self.folder.manifest.work.get(key) if self.folder else None

    def claim(self, command: str, work: dict[str, Json], tracks: list[str], stream: int) -> Folder:
        """Begin the job, or check that it is this one."""
        work = json.loads(json.dumps(work))
        if self.folder and (difference := self.folder.manifest.difference(command, work)):
            raise self.refusal(difference)
        with self.writing():
            if not self.folder:
                Manifest(command, work, tracks, stream, release()).write(self.path)
                self.folder = Folder(self.path, self.warn)
            self.folder.chunks.mkdir(exist_ok=True)
            discard_drafts(self.path, manifest.NAME)
            discard_drafts(self.folder.chunks)
        return self.folder

    def refusal(self, reason: str) -> FiftyTwoError:
        return FiftyTwoError(f"the job in {self.path} was made for different work: {reason}")

    def save(self) -> None:
        """Write what every track holds, oldest track first, since a later one may rest on it."""
        for save in self.savers:
            save()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, FiftyTwoError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            raise UnfinishedError(f"cannot write to the job in {self.path}: {cause}") from error


def release() -> str:
    from importlib.metadata import version

    return version("fiftytwo")
