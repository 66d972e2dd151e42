"""An open file of boards, as every reader sees it."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from fiftytwo.bridge.board import Board
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import MAX_TEXT_BYTES, wide_encoding

_HEAD_BYTES = 1 << 16
# Room for the longest comment, and for the board after it, which some readers look ahead to.
_MAX_BETWEEN_BOARDS = 2 * MAX_TEXT_BYTES
_CHARSET = re.compile(rb"^%.*charset=([\w-]{1,40})", re.IGNORECASE | re.MULTILINE)
_NOT_UTF8 = re.compile("[\udc80-\udcff]+")


class BadBoardError(FiftyTwoError):
    """A board that cannot be read. `line` is None in a binary file, whose records are counted."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}, {f'line {self.line}: ' if self.line else ''}{self.cause}"


# A reader yields the error in a bad board's place, so that its caller may go on.
BoardsRead = Iterator[Board | BadBoardError]


class InputFile:
    """A stream that is read once, as bytes or as text. `head` is its start, for telling which."""

    def __init__(self, name: str, stream: IO[bytes], warn: Warn) -> None:
        self.name = name
        self.head = stream.read(_HEAD_BYTES)
        self.bytes = io.BufferedReader(_Replay(self.head, stream))
        self.since_board = 0  # characters read since a board, good or bad, was last found
        self._warn = warn
        self._wide = wide_encoding(self.head)
        self._eight_bit = _declared_charset(self.head)

    @property
    def head_text(self) -> str:
        return "".join(InputFile(self.name, io.BytesIO(self.head), self._warn).chunks())

    def chunks(self) -> Iterator[str]:
        """The text in pieces, for formats that may put a whole file on one line."""
        text = self._text()
        while chunk := text.read(_HEAD_BYTES):
            yield self._taken(chunk, None)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and without its end."""
        text = self._text()
        for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT_BYTES), ""), 1):
            if len(line) == MAX_TEXT_BYTES:
                raise self.bad(number, f"the line has over {MAX_TEXT_BYTES:,} characters")
            yield number, self._taken(line, number).rstrip("\n")

    def bad(self, line: int | None, cause: object) -> BadBoardError:
        return BadBoardError(self.name, line, str(cause))

    def attempt(self, line: int, read: Callable[..., Board], *given: Any) -> Board | BadBoardError:
        """The board that `read` makes of what it is given, or why it cannot."""
        try:
            return read(*given)
        except BadBoardError as error:
            return error
        except FiftyTwoError as error:
            return self.bad(line, error)

    def warn(self, line: int | None, message: str) -> None:
        self._warn(str(self.bad(line, message)))

    def _text(self) -> io.TextIOWrapper:
        errors = "replace" if self._wide else "surrogateescape"
        return io.TextIOWrapper(self.bytes, self._wide or "utf-8", errors)

    def _taken(self, text: str, line: int | None) -> str:
        self.since_board += len(text)
        if self.since_board > _MAX_BETWEEN_BOARDS:
            raise self.bad(
                line, f"over {_MAX_BETWEEN_BOARDS:,} characters pass without a whole board"
            )
        return text if text.isascii() else self._mended(text)

    def _mended(self, text: str) -> str:
        """Bytes that are not UTF-8 are 8-bit text. Joined files have marks in their middle."""

        def decode(found: re.Match[str]) -> str:
            return found[0].encode(errors="surrogateescape").decode(self._eight_bit, "replace")

        return _NOT_UTF8.sub(decode, text).replace("\ufeff", "")


def _declared_charset(head: bytes) -> str:
    """Windows-1252 unless a PBN header names another 8-bit set. It serves for Latin-1 too."""
    declared = _CHARSET.search(head)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else ""
    except LookupError:
        name = ""
    return name if re.fullmatch(r"cp125\d|koi8-.|iso8859-(?!1$)\d+", name) else "cp1252"


class _Replay(io.RawIOBase):
    """The bytes already read, then the rest: a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
