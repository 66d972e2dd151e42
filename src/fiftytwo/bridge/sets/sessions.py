"""Saved sessions. Each is a ZIP file that holds its files of results as they were given.

One is named by its contents and never changes, so two programs that save at once lose nothing.
"""

import hashlib
import io
import json
import re
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from fiftytwo.arguments import checked
from fiftytwo.bridge.formats.results.reading import read_results
from fiftytwo.bridge.formats.results.session import Session
from fiftytwo.bridge.sets.database import SavedSetsError
from fiftytwo.bridge.sets.store import SetStore
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import StrPath, atomic_write

FORMAT_VERSION = 1

NamedFile = tuple[str, bytes]


@dataclass(frozen=True, slots=True)
class SessionSummary:
    """A line of the list of sessions. `files` are names, and `updated` is Unix time."""

    id: str
    name: str
    boards: int
    results: int
    files: tuple[str, ...]
    updated: float


class SessionStore:
    """The sessions in one folder, by default beside the user's sets.

    >>> store = SessionStore(getfixture("tmp_path"))
    >>> saved = store.add([("Monday.csv", b"board,ns,ew,score\\n1,1,3,620\\n1,2,4,-100")])
    >>> saved.name, saved.results, list(store.open(saved.id).pairs)
    ('Monday', 2, ['1', '3', '2', '4'])
    """

    @checked
    def __init__(self, folder: StrPath | None = None) -> None:
        self.folder = SetStore().path.with_name("sessions") if folder is None else Path(folder)

    @checked
    def summaries(self, *, warn: Warn = warnings.warn) -> list[SessionSummary]:
        """The latest first. One that cannot be read is left out, with a warning."""
        found = []
        for path in self.folder.glob("*.zip"):
            try:
                found.append(self.summary(path.stem))
            except FiftyTwoError as error:
                warn(str(error))
        return sorted(found, key=lambda each: -each.updated)

    @checked
    def summary(self, id: str) -> SessionSummary:
        with self._opened(id) as (_, about):
            facts = about["name"], about["boards"], about["results"], tuple(about["files"])
            return SessionSummary(id, *facts, self._path(id).stat().st_mtime)

    @checked
    def add(
        self, files: Sequence[NamedFile], *, most: int | None = None, warn: Warn = warnings.warn
    ) -> SessionSummary:
        """Keep these files, each a name and its bytes, if they hold at `most` so many results."""
        files = list({data: (name, data) for name, data in files}.values())
        session, names = _read(files, warn), [name for name, _ in files]
        results = sum(len(each.lines) for each in session.travellers)
        if most is not None and results > most:
            raise FiftyTwoError(f"the session has {results:,} results, over the limit of {most:,}")
        about = {
            "format": FORMAT_VERSION,
            "name": session.event or Path(names[0]).stem,
            **{"boards": len(session.travellers), "results": results, "files": names},
        }
        digests = b"".join(hashlib.sha256(data).digest() for _, data in files)
        path = self._path(id := hashlib.sha256(digests).hexdigest()[:16])
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr("session.json", json.dumps(about))
            for place, (_, data) in enumerate(files):
                archive.writestr(str(place), data)
        with _naming("save", path):
            self.folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(path, force=True) as file:
                file.write(packed.getvalue())
        return self.summary(id)

    @checked
    def files(self, id: str) -> list[NamedFile]:
        with self._opened(id) as (archive, about):
            return [(name, archive.read(str(place))) for place, name in enumerate(about["files"])]

    @checked
    def open(self, id: str, *, warn: Warn = warnings.warn) -> Session:
        """A bad row is left out, with a warning that gives its line."""
        return _read(self.files(id), warn)

    @checked
    def delete(self, id: str) -> None:
        """It can be restored until another is deleted."""
        path = self._path(id)
        with _naming("delete", path):
            path.replace(kept := path.with_suffix(".deleted"))
            for older in set(self.folder.glob("*.deleted")) - {kept}:
                older.unlink(missing_ok=True)

    @checked
    def restore(self, id: str) -> None:
        path = self._path(id)
        with _naming("restore", path):
            path.with_suffix(".deleted").replace(path)

    def _path(self, id: str) -> Path:
        if not re.fullmatch("[0-9a-f]{16}", id):
            raise FiftyTwoError(f"{id[:40]!r} does not name a saved session")
        return self.folder / f"{id}.zip"

    @contextmanager
    def _opened(self, id: str) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
        path = self._path(id)
        try:
            with _naming("read", path), ZipFile(path) as archive:
                about = json.loads(archive.read("session.json"))
                if about["format"] > FORMAT_VERSION:
                    raise SavedSetsError(f"{path} is from a newer fiftytwo; upgrade to open it")
                yield archive, about
        except (BadZipFile, zlib.error, EOFError, json.JSONDecodeError, KeyError) as error:
            raise SavedSetsError(f"{path} is damaged; open the session's files again") from error


@contextmanager
def _naming(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise FiftyTwoError("that session is no longer saved; open its files again") from error
    except OSError as error:
        raise SavedSetsError(f"cannot {action} {path}: {error.strerror}") from error


def _read(files: Sequence[NamedFile], warn: Warn) -> Session:
    streams = [io.BytesIO(data) for _, data in files]
    for stream, (name, _) in zip(streams, files, strict=True):
        stream.name = name
    return read_results(*streams, on_bad=lambda bad: warn(f"skipped {bad}"), warn=warn)
