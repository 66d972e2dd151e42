"""A finished chunk on disk: three lines of JSON, gzipped. docs/jobs.md describes the format."""

import errno
import gzip
import json
import re
import zlib
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from fiftytwo.files import atomic_write

Json = Any


class DamageError(Exception):
    """A chunk's file does not hold what was written."""


@dataclass(frozen=True)
class SavedChunk:
    """Rows `start` up to `end` of a track, counted from zero."""

    start: int
    end: int
    stream: int
    cursor: Json  # what the same stream needs to go on from `end`
    last: bool
    text: bytes

    @property
    def body(self) -> Json:
        return json.loads(self.text)


def chunk_path(folder: Path, track: str, start: int) -> Path:
    return folder / f"{track}-{start:013}.jsonl.gz"


def chunk_start(path: Path) -> int:
    return int(path.name.removesuffix(".jsonl.gz").rpartition("-")[2])


def chunk_paths(folder: Path, track: str) -> list[Path]:
    """A track's files in order."""
    name = re.compile(rf"{track}-[0-9]+\.jsonl\.gz")
    return sorted((path for path in folder.iterdir() if name.fullmatch(path.name)), key=chunk_start)


def encode(value: Json) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def write_chunk(folder: Path, job: str, track: str, chunk: SavedChunk) -> None:
    heading = {"job": job, "start": chunk.start, "end": chunk.end, "stream": chunk.stream}
    heading |= {"cursor": chunk.cursor, "last": chunk.last}
    content = b"%b\n%b\n" % (encode(heading), chunk.text)
    content += encode({"sha256": sha256(content).hexdigest()}) + b"\n"
    with atomic_write(chunk_path(folder, track, chunk.start), force=True) as file:
        file.write(gzip.compress(content, compresslevel=1, mtime=0))


def read_chunk(path: Path, job: str, track: str) -> SavedChunk:
    try:
        first, text, check, _ = gzip.decompress(path.read_bytes()).split(b"\n")
        if json.loads(check) != {"sha256": sha256(b"%b\n%b\n" % (first, text)).hexdigest()}:
            raise DamageError("its checksum is wrong")
        heading = json.loads(first)
        owner = heading["job"]
        start, end, stream = heading["start"], heading["end"], heading["stream"]
        chunk = SavedChunk(start, end, stream, heading["cursor"], heading["last"], text)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError):
        raise DamageError("it is cut short or garbled") from None
    except OSError as error:
        if error.errno == errno.EIO:
            raise DamageError("the disk cannot read it") from None
        raise
    if owner != job:
        raise DamageError("it belongs to another job")
    if path != chunk_path(path.parent, track, chunk.start):
        raise DamageError("it has another chunk's name")
    return chunk
