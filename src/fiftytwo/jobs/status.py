"""How far a job has got."""

from typing import NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.files import StrPath
from fiftytwo.jobs.chunk_files import Json
from fiftytwo.jobs.folder import Folder


class JobStatus(NamedTuple):
    """`rows` counts those in sound chunks, and `problems` tells of any damaged or missing."""

    command: str
    work: dict[str, Json]
    release: str
    stream: int
    boundaries: list[dict[str, Json]]
    rows: int
    finished: bool
    problems: list[str]

    def to_json(self) -> dict[str, Json]:
        return self._asdict()


@checked
def job_status(job: StrPath) -> JobStatus:
    """Check every chunk of a job, which may be running, and change nothing."""
    problems: list[str] = []
    folder = Folder(job, problems.append)
    manifest, rows, ended = folder.manifest, 0, False
    for track in manifest.tracks:  # the last is the one that is exported
        rows, ended = 0, False
        for chunk in folder.finished(track):
            rows, ended = rows + chunk.end - chunk.start, chunk.last
    about = (manifest.command, manifest.work, manifest.release, manifest.stream)
    return JobStatus(*about, manifest.boundaries, rows, ended and not problems, problems)
