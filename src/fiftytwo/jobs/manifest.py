"""The manifest of a job's folder: what the work is, and where its stream has changed."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import atomic_write
from fiftytwo.jobs.chunk_files import Json

FORMAT = 1
NAME = "manifest.json"


@dataclass
class Manifest:
    command: str
    work: dict[str, Json]  # everything that decides the rows, in terms that outlast a release
    tracks: list[str]  # the kinds of chunk, each resting on the one before
    stream: int
    release: str  # the one that began the job
    boundaries: list[dict[str, Json]] = field(default_factory=list)

    @property
    def id(self) -> str:
        """Ties each chunk to its job, and is the manifest's own checksum."""
        fixed = [self.command, self.work, self.tracks]
        return sha256(json.dumps(fixed, sort_keys=True).encode()).hexdigest()

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / NAME
        damaged = FiftyTwoError(f"{path} is damaged, or is not the manifest of a job")
        try:
            fields = json.loads(path.read_bytes())
            if fields["format"] > FORMAT:
                raise FiftyTwoError(
                    f"the job in {folder} has format {fields['format']}, and this release reads "
                    f"only up to {FORMAT}: upgrade fiftytwo"
                )
            manifest = cls(
                *(fields[key] for key in ("command", "work", "tracks", "stream", "release"))
            )
            manifest.boundaries = [
                {key: boundary[key] for key in ("start", "stream", "release")}
                for boundary in fields["boundaries"]
            ]
            if fields["id"] != manifest.id:
                raise damaged
        except FiftyTwoError:
            raise
        except (FileNotFoundError, NotADirectoryError):
            raise FiftyTwoError(f"there is no job in {folder}: it has no {NAME}") from None
        except OSError as error:
            raise FiftyTwoError(f"cannot read {path}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, RecursionError):
            raise damaged from None
        return manifest

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, "id": self.id, **asdict(self)}
        with atomic_write(folder / NAME, force=True) as file:
            file.write(json.dumps(fields, indent=2).encode() + b"\n")

    def difference(self, command: str, work: dict[str, Json]) -> str | None:
        """Why this is not the job for that work, if it is not."""
        if command != self.command:
            return f"it is for `{self.command}`, not `{command}`"
        changes = [
            f"{key} is {_shown(self.work.get(key))} there, but {_shown(work.get(key))} here"
            if max(len(_shown(each.get(key))) for each in (self.work, work)) < 80
            else f"{key} is not as its {NAME} records"
            for key in dict.fromkeys([*work, *self.work])
            if work.get(key) != self.work.get(key)
        ]
        return "; ".join(changes[:3]) or None


def _shown(value: Json) -> str:
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)


def release() -> str:
    from importlib.metadata import version

    return version("fiftytwo")
