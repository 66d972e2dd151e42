"""JSON: an array with an object for each board. JSON Lines has the objects one a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import board_of, fields_of
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.pbn.sections import check_kept_sections
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import MAX_TEXT_BYTES

_WRAPPER = re.compile(
    r'\s*\{(?:(?!"deal").)*?"(?:boards|deals|hands|data)"\s*:\s*(?=\[\s*[{\]])', re.I | re.S
)
_GAP = re.compile(r"[\s,]*")


class JsonWriter(Writer):
    def write(self, board: Board) -> None:
        self.put(
            (",\n" if self.count else "[\n") + json.dumps(fields_of(board), ensure_ascii=False)
        )

    def finish(self) -> None:
        self.put("\n]\n" if self.count else "[]\n")


class JsonLinesWriter(Writer):
    def write(self, board: Board) -> None:
        # Escaped, since some readers end a line at Unicode's own separators.
        self.put(json.dumps(fields_of(board)) + "\n")


def read(source: InputFile) -> BoardsRead:
    number = 0
    for line, fields in _objects(source):
        found = source.attempt(line, checked_board, source, line, fields, number + 1)
        number = found.number if isinstance(found, Board) else number + 1
        yield found


def _objects(source: InputFile) -> Iterator[tuple[int, Any]]:
    """Each value of an array with its line, one at a time. Bare objects do as well."""
    decoder, chunks = json.JSONDecoder(), source.chunks()
    text, start, line, within = next(chunks, ""), 0, 1, False
    if wrapper := _WRAPPER.match(text):
        start, line = wrapper.end(), 1 + wrapper[0].count("\n")
    while True:
        end = _GAP.match(text, start).end()  # type: ignore[union-attr]
        line += text.count("\n", start, end)
        start = end
        if text[start : start + 1] == ("]" if within else "["):
            if wrapper and within:
                return
            start, within = start + 1, not within
            continue
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if len(text) - start <= MAX_TEXT_BYTES and (more := next(chunks, "")):
                text, start = text[start:] + more, 0
                continue
            if len(text) - start > MAX_TEXT_BYTES and error.msg.startswith("Unterminated"):
                raise source.bad(
                    line, f"this board has over {MAX_TEXT_BYTES:,} characters"
                ) from None
            if start == len(text) and not within:
                return
            cause = error.msg.lower() if start < len(text) else "it ends before its closing ]"
            line += text.count("\n", start, error.pos)
            raise source.bad(line, f"this is not JSON: {cause.removesuffix(' at')}") from None
        except (RecursionError, ValueError):
            raise source.bad(line, "this JSON is too deep, or has too long a number") from None
        yield line, value
        line += text.count("\n", start, end)
        start = end


def checked_board(source: InputFile, line: int, fields: Any, number: int) -> Board:
    salvage = source.salvage(lambda _: line)
    board = board_of(fields, number, salvage)
    try:
        check_kept_sections(board)
    except FiftyTwoError as error:
        salvage.flaw("tag", error)
        return replace(
            board, tags=tuple(tag for tag in board.tags if tag.name not in ("Auction", "Play"))
        )
    return board
