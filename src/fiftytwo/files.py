"""Reading text as people really save it, and writing files whole or not at all."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from fiftytwo.errors import FiftyTwoError

StrPath = str | os.PathLike[str]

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
        raise FiftyTwoError(f"{path} already exists; use --force to replace it")


@contextmanager
def atomic_write(path: StrPath, *, force: bool = False, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Write a file that appears whole when the block ends, or not at all if it raises."""
    check_writable(path, force=force)
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device cannot be replaced, only written to.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    except OSError as error:
        raise FiftyTwoError(f"cannot write {path}: {error.strerror}") from error
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        check_writable(path, force=force)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def discard_drafts(folder: Path, name: str | None = None) -> None:
    """Remove what `atomic_write` left of one file, or of any, when its process was killed."""
    for draft in folder.glob(".*.????????.part"):
        if name is None or draft.name[1 : -len(".????????.part")] == name[:100]:
            draft.unlink(missing_ok=True)
