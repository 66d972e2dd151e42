"""Reading text as people really save it, and writing files whole or not at all."""

import codecs
import errno
import io
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeGuard

from fiftytwo import system
from fiftytwo.errors import FiftyTwoError, Warn, quoted

StrPath = str | os.PathLike[str]
File = StrPath | IO[bytes]

MAX_TEXT_BYTES = 1 << 20

_ORDERS = ["utf-16-be", "utf-16-le"]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *_ORDERS, "utf-32"]
_CODE_PAGES = ["cp1252", "cp1250", "cp1251"]
# A few accents say little, so the commonest code page has a start, and a close call is told.
_HEAD_START, _CLOSE = 1.2, 0.65


def decoded(blocks: Iterable[bytes], warn: Warn, declared: str | None = None) -> Iterator[str]:
    """Text with every line end a newline. chardet names any encoding that is not UTF-8."""
    decoder: Any = codecs.getincrementaldecoder("utf-8")()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for place, block in enumerate(chain(blocks, [b""])):
        try:
            if not place and 0 in block[:2]:  # UTF-16 with no mark, whose order chardet mistakes
                decoder = codecs.getincrementaldecoder(_ORDERS[block.index(0)])("replace")
            text = decoder.decode(block, final=not block)
        except UnicodeError:
            block = decoder.getstate()[0] + block
            decoder = codecs.getincrementaldecoder(_encoding(block, warn, declared))("replace")
            text = decoder.decode(block)
        yield newlines.decode(text.replace("\ufeff", ""), final=not block)


def _encoding(data: bytes, warn: Warn, declared: str | None) -> str:
    import chardet

    candidates = _ENCODINGS + ([declared] if declared else _CODE_PAGES)
    guesses = chardet.detect_all(
        data,
        True,
        include_encodings=candidates,
        compat_names=False,
        no_match_encoding=candidates[len(_ENCODINGS)],
    )
    odds = {each["encoding"] or "cp1252": each["confidence"] for each in guesses}
    best = max(odds, key=lambda name: odds[name] * (_HEAD_START if name == "cp1252" else 1))
    for rival in (name for name in odds if odds[name] > _CLOSE * odds[best]):
        readings = zip(
            *(data.decode(name, "replace").split() for name in (best, rival)), strict=False
        )
        if words := next(((ours, other) for ours, other in readings if ours != other), None):
            warn(
                f"its encoding is in doubt: {quoted(words[0])} is read as {best}, but in {rival} "
                f"it would be {quoted(words[1])}; saving it as UTF-8 settles that"
            )
            break
    return best


def decode(data: bytes, warn: Warn = lambda _: None) -> str:
    return "".join(decoded([data], warn))


def read_text(path: StrPath, warn: Warn = warnings.warn) -> str:
    """A small text file such as a script or a position. `-` is standard input."""
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        else:
            with system.open_to_read(Path(path)) as file:
                data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise FiftyTwoError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_TEXT_BYTES:
        raise FiftyTwoError(f"{path} is over the limit of {MAX_TEXT_BYTES:,} bytes")
    return decode(data, lambda doubt: warn(f"{path}: {doubt}"))


def check_writable(path: StrPath, *, force: bool = False) -> None:
    """Refuse, before any work is done, a file that could not or should not be written."""
    _check_place(path, force=force)
    if Path(path).is_file() and system.is_in_use(Path(path)):
        raise FiftyTwoError(f"cannot replace {path}: {system.IN_USE}; close it there first")


def _check_place(path: StrPath, *, force: bool) -> None:
    target = Path(path)
    if character := system.forbidden_character(target.name):
        raise FiftyTwoError(f"cannot write {path}: a file's name cannot hold {character!r} here")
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
def atomic_write(
    path: StrPath, *, force: bool = False, private: bool = False
) -> Iterator[BinaryIO]:
    """Write a file that appears whole when the block ends, or not at all if it raises."""
    check_writable(path, force=force)
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device cannot be replaced, only written to.
        with io.BufferedWriter(_NamedFile(path, "w", shown=path)) as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    opener = (lambda name, _: system.create_private(os.fspath(name))) if private else None
    try:
        raw = _NamedFile(draft, "x", shown=path, opener=opener)
    except OSError as error:
        raise FiftyTwoError(f"cannot write {path}: {error.strerror}") from error
    displaced = None
    try:
        with io.BufferedWriter(raw) as file:
            try:
                yield file
            except _DisplacedError as error:  # a file written along with this one, so this is whole
                displaced = error
            file.flush()
            with _naming(path):
                os.fsync(file.fileno())
        _check_place(path, force=force)
        with _naming(path):
            place = _put_in_place(draft, target)
    finally:
        _discard(draft)
    if place != target:
        cause = f"{system.IN_USE}, so the new one is named {place.name}"
        raise _DisplacedError(errno.EACCES, cause, os.fspath(path))
    if displaced:
        raise displaced


class _DisplacedError(PermissionError):
    """A finished file had to take another name."""


def _put_in_place(draft: Path, target: Path) -> Path:
    """Windows will not replace a file that was opened during the work, which must not be lost."""
    try:
        system.replace(draft, target)
    except PermissionError:
        if not system.is_in_use(target):
            raise
        names = (target.with_stem(f"{target.stem} ({number})") for number in count(2))
        system.replace(draft, spare := next(name for name in names if not name.exists()))
        return spare
    return target


def _discard(draft: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):  # on Windows, while a scanner reads it
        draft.unlink()


def discard_drafts(folder: Path, name: str | None = None) -> None:
    """Remove what `atomic_write` left of one file, or of any, when its process was killed."""
    for draft in folder.glob(".*.????????.part"):
        if name is None or draft.name[1 : -len(".????????.part")] == name[:100]:
            _discard(draft)
