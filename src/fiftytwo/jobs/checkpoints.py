"""Checkpoints: reading back the rows that a job has saved, and making those that it has not.

A chunk holds whatever was finished in some seconds, so its edges differ from run to run. The rows
do not, because work can start at any row, given the cursor that came with the row before.
"""

import json
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

from fiftytwo import system
from fiftytwo.errors import FiftyTwoError, UnfinishedError
from fiftytwo.files import discard_drafts
from fiftytwo.jobs.chunk_files import (
    DamageError,
    Json,
    SavedChunk,
    chunk_start,
    encode,
    read_chunk,
    write_chunk,
)
from fiftytwo.jobs.folder import Folder, Job
from fiftytwo.jobs.manifest import NAME, Manifest, release

T = TypeVar("T")

# A crash loses about a tenth of the run so far, within these bounds.
_LEAST_SECONDS, _MOST_SECONDS = 0.2, 30.0
_MOST_BYTES = 16 << 20


class Checkpoints:
    """One run's use of a job whose lock it holds. `claim` says what the work is."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.replaying = False  # whether the latest rows were read, not worked out
        self.savers: list[Callable[[], None]] = []
        self.skipped = 0  # the rows of the last track that this pass neither reads nor gives

    def work_ahead(self, run: Callable[[], object]) -> None:
        """Finish a job that puts its work first, by a `run` that starts at its last chunk.

        The rows are only saved. The usual run that follows checks every chunk and gives them.
        """
        if not (self.job.work_first and self.job.begun):
            return
        folder = Folder(self.job.path)
        latest = folder.chunk_at(folder.manifest.tracks[-1])
        if not latest or latest.last or not latest.start:
            return
        self.skipped = latest.start
        try:
            run()
        except FiftyTwoError as error:
            # A fault or a spent budget will come again, after the rows before it have been given.
            if isinstance(error, UnfinishedError) and error.remedy != "budget":
                raise
        self.save()
        self.savers, self.skipped, self.job.finished = [], 0, False

    def claim(self, command: str, work: dict[str, Json], tracks: list[str], stream: int) -> None:
        """Begin the job, or check that it is this one."""
        job, work = self.job, json.loads(json.dumps(work))
        if not job.begun:
            with self.writing():
                Manifest(command, work, tracks, stream, release()).write(job.path)
        self.folder = Folder(job.path, job.warn)
        if difference := self.folder.manifest.difference(command, work):
            raise self.refusal(difference)
        with self.writing():
            self.folder.chunks.mkdir(exist_ok=True)
            discard_drafts(job.path, NAME)
            discard_drafts(self.folder.chunks)

    def refusal(self, reason: str) -> FiftyTwoError:
        return FiftyTwoError(f"the job in {self.job.path} was made for different work: {reason}")

    def save(self) -> None:
        """Write what every track holds, oldest track first, since a later one may rest on it."""
        for save in self.savers:
            save()

    @contextmanager
    def saving(self) -> Iterator[Self]:
        try:
            yield self
        except (FiftyTwoError, OSError):
            with suppress(UnfinishedError):  # if the disk is full, the first error has said so
                self.save()
            raise
        except BaseException:
            self.save()
            raise

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, FiftyTwoError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            raise UnfinishedError(f"cannot write to the job in {self.job.path}: {cause}") from error


class Gap(NamedTuple):
    """Rows to make: from `start` up to `stop`, or else to the end of the work.

    At a `boundary`, other rows of the job came from another stream, and there is no cursor.
    """

    start: int
    stop: int | None
    cursor: Json
    boundary: bool


class Step(NamedTuple):
    """Some finished work. `end` counts the track's rows so far; `size` is rough, in bytes.

    A step of no size is not saved.
    """

    value: Json
    end: int
    size: int
    cursor: Json = None


class CheckpointedStream(Generic[T]):
    """One track of rows. A subclass says how to make, pack and unpack them; `run` does the rest."""

    name: str
    unit: str
    stream: int | None = None  # None if every release gives the same rows
    total: int | None = None

    def make(self, gap: Gap) -> Generator[tuple[T, Step], None, None]:
        """What the reader gets, each with what to save of it."""
        raise NotImplementedError

    def pack(self, values: list[Json]) -> Json:
        """The body of a chunk, from the values of its steps."""
        raise NotImplementedError

    def unpack(self, chunk: SavedChunk) -> T | None:
        """What the reader gets from a saved chunk, or None if it has to be redone."""
        raise NotImplementedError

    def skip(self, rows: int) -> None:
        """Called if the first rows are passed over, before any chunk is read."""

    def ended(self) -> None:
        """Called when the chunk that ends the track has been read back."""

    def run(self, checkpoints: Checkpoints) -> Generator[T, None, None]:
        return _Runner(self, checkpoints).run()


class _Runner(Generic[T]):
    def __init__(self, track: CheckpointedStream[T], checkpoints: Checkpoints) -> None:
        self._track = track
        self._checkpoints = checkpoints
        self._job = checkpoints.job
        self._folder = folder = checkpoints.folder
        self._id = folder.manifest.id
        self._stream = track.stream or 0
        self._outermost = track.name == folder.manifest.tracks[-1]
        self._position = 0
        self._before: tuple[int, Json] | None = None  # the stream and cursor at the position
        # One value, so that Ctrl-C cannot leave the steps at odds with their first row.
        self._unsaved: tuple[int, list[Step]] = (0, [])
        self._size = 0
        self._ended = False  # whether the unsaved steps are the track's last
        self._began = self._saved = time.monotonic()
        checkpoints.savers.append(self._save)

    def run(self) -> Generator[T, None, None]:
        track, job = self._track, self._job
        skipped = self._checkpoints.skipped
        if skipped and (first := self._folder.chunk_at(track.name, skipped)):
            self._position = first.start
            track.skip(first.start)
        for path, chunk in self._sound_chunks():
            if chunk.start > self._position:
                yield from self._make(chunk)
            if (value := track.unpack(chunk)) is None:
                self._set_aside(path)
                continue
            self._position, self._before = chunk.end, (chunk.stream, chunk.cursor)
            self._checkpoints.replaying = True
            yield value
            if chunk.last:
                track.ended()
                if self._outermost:
                    job.finished = True
                    job.note(f"The job in {job.path} is finished, and has been read back.")
                return
        if self._position and self._outermost:
            job.note(f"Going on after {self._position:,} {track.unit} from {job.path}")
        if self._position == track.total:  # a crash came between the last row and the end
            self._ended, self._unsaved = True, (self._position, [])
            self._checkpoints.save()
        else:
            yield from self._make(None)
        job.finished = self._outermost

    def _sound_chunks(self) -> Iterator[tuple[Path, SavedChunk]]:
        first = self._position
        for path in self._folder.paths(self._track.name):
            if chunk_start(path) < first:
                continue
            try:
                chunk = read_chunk(path, self._id, self._track.name)
            except DamageError as damage:
                self._job.warn(f"{path} is damaged ({damage}), so it will be redone")
                self._set_aside(path)
                continue
            # A chunk that was redone, and then put back from a copy, may overlap its neighbour.
            if chunk.start >= self._position:
                yield path, chunk

    def _set_aside(self, path: Path) -> None:
        with self._checkpoints.writing(), suppress(FileNotFoundError):
            system.replace(path, path.with_suffix(".damaged"))

    def _make(self, following: SavedChunk | None) -> Generator[T, None, None]:
        """Make the rows up to the following chunk, or all that are left."""
        start = self._position
        boundary = self._at_boundary(following)
        cursor = self._before[1] if self._before and not boundary else None
        gap = Gap(start, following.start if following else None, cursor, boundary)
        self._unsaved, self._saved = (start, []), time.monotonic()
        with closing(self._track.make(gap)) as steps:
            for value, step in steps:
                self._add(step)
                self._checkpoints.replaying = False
                yield value
        self._ended = following is None
        self._checkpoints.save()

    def _add(self, step: Step) -> None:
        if step.size:
            self._unsaved[1].append(step)
            self._size += step.size
        now = time.monotonic()
        wait = min(max((now - self._began) / 10, _LEAST_SECONDS), _MOST_SECONDS)
        if now - self._saved > wait or self._size > _MOST_BYTES:
            self._checkpoints.save()

    def _save(self) -> None:
        (start, steps), last = self._unsaved, self._ended
        end, cursor = (steps[-1].end, steps[-1].cursor) if steps else (start, None)
        if end > start or last:
            text = encode(self._track.pack([step.value for step in steps]))
            chunk = SavedChunk(start, end, self._stream, cursor, last, text)
            with self._checkpoints.writing():
                write_chunk(self._folder.chunks, self._id, self._track.name, chunk)
            self._ended, self._unsaved, self._size = False, (end, []), 0
            self._position = end
        self._saved = time.monotonic()

    def _at_boundary(self, following: SavedChunk | None) -> bool:
        """Whether the rows to be made meet another stream's. A new boundary is recorded."""
        if self._track.stream is None:
            return False
        manifest, start = self._folder.manifest, self._position
        if any((at["start"], at["stream"]) == (start, self._stream) for at in manifest.boundaries):
            return True
        near = [self._before and self._before[0], following and following.stream, manifest.stream]
        others = [stream for stream in near if stream not in (None, self._stream)]
        if not others:
            return False
        manifest.stream = self._stream
        meets = bool(self._before or following)
        if meets:
            manifest.boundaries.append(
                {"start": start, "stream": self._stream, "release": release()}
            )
        with self._checkpoints.writing():
            manifest.write(self._folder.path)
        if meets:
            self._job.warn(
                f"the stream has changed from version {others[0]} to {self._stream}. Finished "
                f"chunks are kept, and the job goes on from a boundary after {start:,} "
                f"{self._track.unit}, which its manifest records"
            )
        return meets
