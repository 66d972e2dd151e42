"""Reading text as people really save it, and writing files whole or not at all."""

import codecs
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeGuard

from fiftytwo.errors import FiftyTwoError

StrPath = str | os.PathLike[str]
File = StrPath | IO[bytes]

MAX_TEXT_BYTES = 1 << 20

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec that a file's first bytes call for, if any."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:200:2], start[1:200:2]
    if 2 * odd.count(0) > len(odd) > 0 and 0 not in even:
        return "utf-16-le"
    if 2 * even.count(0) > len(even) > 0 and 0 not in odd:
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line end a newline."""
    try:
        text = data.decode(wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(wide_encoding(data) or "cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath) -> str:
    """A small text file such as a script or a position. `-` is standard input."""
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise FiftyTwoError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_TEXT_BYTES:
        raise FiftyTwoError(f"{path} is over the limit of {MAX_TEXT_BYTES:,} bytes")
    return decode(data)


def check_writable(path: StrPath, *, force: bool = False) -> None:
    """Refuse, before any work is done, a file that could not or should not be written."""
    target = Path(path)
    if target.is_dir():
        raise FiftyTwoError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise FiftyTwoError(f"cannot write {path}: there is no folder {target.parent}")
    if target.is_file() and not force:
        raise FiftyTwoError(f"{path} already exists", remedy="force")


def check_outputs(files: Sequence[File], *, force: bool) -> None:
    seen = set()
    for file in files:
        if is_path(file):
            check_writable(file, force=force)
        if (place := Path(file).resolve() if is_path(file) else id(file)) in seen:
            raise FiftyTwoError(f"{file if is_path(file) else 'a stream'} is named twice")
        seen.add(place)


def is_path(file: File) -> TypeGuard[StrPath]:
    return isinstance(file, str | os.PathLike)


@contextmanager
def open_outputs(files: Sequence[File], *, force: bool) -> Iterator[list[IO[bytes]]]:
    """A stream for each. The files appear whole as the block ends, or none does."""
    with ExitStack() as stack:
        streams: list[Any] = [
            stack.enter_context(atomic_write(file, force=force)) if is_path(file) else file
            for file in files
        ]
        yield streams
        # A full disk shows here, before any file has taken its place.
        for stream in streams:
            stream.flush()


@contextmanager
def _naming(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


class _NamedFile(io.FileIO):
    """The system's error for a failed write does not say which file it was."""

    def __init__(self, path: StrPath, mode: str, shown: StrPath, opener: Any = None) -> None:
        super().__init__(path, mode, opener=opener)
        self._shown = shown

    def write(self, data: Any) -> int:
        with _naming(self._shown):
            return super().write(data)


@contextmanager
def atomic_write(path: StrPath, *, force: bool = False, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Write a file that appears whole when the block ends, or not at all if it raises."""
    check_writable(path, force=force)
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device cannot be replaced, only written to.
        with io.BufferedWriter(_NamedFile(path, "w", shown=path)) as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        raw = _NamedFile(
            draft, "x", shown=path, opener=lambda name, flags: os.open(name, flags, mode)
        )
    except OSError as error:
        raise FiftyTwoError(f"cannot write {path}: {error.strerror}") from error
    try:
        with io.BufferedWriter(raw) as file:
            yield file
            file.flush()
            with _naming(path):
                os.fsync(file.fileno())
        check_writable(path, force=force)
        with _naming(path):
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def discard_drafts(folder: Path, name: str | None = None) -> None:
    """Remove what `atomic_write` left of one file, or of any, when its process was killed."""
    for draft in folder.glob(".*.????????.part"):
        if name is None or draft.name[1 : -len(".????????.part")] == name[:100]:
            draft.unlink(missing_ok=True)
