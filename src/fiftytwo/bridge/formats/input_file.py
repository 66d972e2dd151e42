"""An open file of boards, as every reader sees it."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import IO, Any

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.salvage import Salvage
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import MAX_TEXT_BYTES, decoded

_BLOCK_BYTES = 1 << 16
# Room for the longest comment, and for the board after it, which some readers look ahead to.
_MAX_BETWEEN_BOARDS = 2 * MAX_TEXT_BYTES
_DECLARED = re.compile(rb"^(?:%.*charset|\W*<\?xml.*encoding)=\W?([\w-]{1,40})", re.I | re.M)
_TOLD_IN_FULL = 3  # warnings of one kind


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

    def __init__(self, name: str, stream: IO[bytes], warn: Warn, strict: bool = False) -> None:
        self.name = name
        self.strict = strict
        self.head = stream.read(_BLOCK_BYTES)
        self.blocks = chain([self.head], iter(lambda: stream.read(_BLOCK_BYTES), b""))
        self.since_board = 0  # characters read since a board, good or bad, was last found
        self._warn = warn
        self._kinds: Counter[str] = Counter()
        self._latest: dict[str, int | None] = {}

    @cached_property
    def head_text(self) -> str:
        return next(decoded([self.head], lambda _: None, self._declared))

    def chunks(self) -> Iterator[str]:
        """The text in pieces, which end with a line unless it is a very long one."""
        rest = ""
        for text in decoded(self.blocks, lambda doubt: self.warn(None, doubt), self._declared):
            self.since_board += len(text)
            if self.since_board > _MAX_BETWEEN_BOARDS:
                raise self.bad(
                    None, f"over {_MAX_BETWEEN_BOARDS:,} characters pass without a whole board"
                )
            end = text.rfind("\n") + 1 or len(text) * (len(text) > 1000)
            if end:
                yield rest + text[:end]
            rest = rest * (not end) + text[end:]
        yield from filter(None, [rest])

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, and without its end."""
        number, rest = 1, ""
        for chunk in self.chunks():
            *whole, rest = (rest + chunk).split("\n")
            yield from enumerate(whole, number)
            number += len(whole)
            if len(rest) >= MAX_TEXT_BYTES:
                raise self.bad(number, f"the line has over {MAX_TEXT_BYTES:,} characters")
        yield from enumerate(filter(None, [rest]), number)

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

    def salvage(self, line_of: Callable[[str], int], label: Callable[[], str] = str) -> Salvage:
        """For one board, which `label` names. `line_of` finds an item, such as `auction`."""

        def report(item: str, cause: str, outcome: str, is_flaw: bool) -> None:
            if is_flaw and self.strict:
                raise self.bad(line_of(item), label() + cause)
            self.warn(line_of(item), f"{label()}{cause}; {outcome}", kind=outcome)

        return Salvage(report)

    def warn(self, line: int | None, message: str, kind: str | None = None) -> None:
        """Many of one `kind` are summed up by `finish`."""
        if kind:
            self._kinds[kind] += 1
            self._latest[kind] = line
        if not kind or self._kinds[kind] <= _TOLD_IN_FULL:
            self._warn(str(self.bad(line, message)))

    def finish(self) -> None:
        for kind, count in self._kinds.items():
            if count > _TOLD_IN_FULL:
                last = f", the last on line {self._latest[kind]}" if self._latest[kind] else ""
                self.warn(None, f"{kind} in {count - _TOLD_IN_FULL:,} more places{last}")

    @cached_property
    def _declared(self) -> str | None:
        """The 8-bit set that a header names. Those that say Latin-1 mean Windows-1252."""
        with suppress(LookupError):
            found = _DECLARED.search(self.head)
            name = codecs.lookup(found[1].decode()).name if found else ""
            if re.fullmatch(r"cp125\d|koi8-.|iso8859-\d+", name):
                return "cp1252" if name == "iso8859-1" else name
        return None
