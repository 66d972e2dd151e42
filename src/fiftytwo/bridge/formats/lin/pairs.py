"""Cutting LIN into its `key|value|` pairs, also after mail or a browser has been at it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from fiftytwo.bridge.formats.input_file import InputFile
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import MAX_TEXT_BYTES

STRAY = "?"  # the key of a fault in the stream, which the value describes
TEXT = {"nt", "at"}
STEPS = {"mb", "an", "pc", "mc", "ub", "up"}
# Only a lesson has these, most of which merely arrange its screen.
LESSON = {"at", "ub", "up", "bt", "ha", "hc", "ht", "lb", "lf", "lg", "sk", "3d", "n#", "n^"}
_WORDS = {*TEXT, "an", "ah", "pn", "vg", "mn"}  # where a line break may stand for a blank
_VALUED = {*_WORDS, *STEPS, "md", "qx", "sv", "rs"}
_MEANINGFUL = {*_VALUED, *LESSON, "pg"}

_WRAP = re.compile(r"\s*\n[>\s]*")
_DEAL = re.compile(r"[0-4](?:(?:[SHDC][2-9TJQKA]*){4},){2}", re.IGNORECASE)
_LOST_BAR = re.compile(r"\n\s*(?:qx|pn|md)\Z")
_COMMENT_LINE = re.compile(r"^[ \t]*%%.*", re.MULTILINE)
_ENCODED_BAR = re.compile("%7[Cc]")


class Pair(NamedTuple):
    key: str
    value: str
    line: int
    starts_line: bool = False


def pairs(source: InputFile, chunks: Iterable[str], line: int = 1) -> Iterator[Pair]:
    key, key_line, starts_line = "", line, False
    for text, closed in _fields(source, chunks):
        if key == "md" and not closed and text.count(",") < 2:
            # Otherwise it would pass for a deal that gives only a hand or two.
            text += "…"
        if key and key not in _VALUED and text.strip(" ").lower() in _VALUED:
            yield Pair(STRAY, f"{quoted(key)} has no value; is a | astray?", line)
        elif key:
            value, text = text, ""
            if "\n" in value:
                # A hand-edited line may lack its last bar, so that it runs into the next key.
                if lost := _LOST_BAR.search(value):
                    value, text = value[: lost.start()], lost[0]
                line += value.count("\n")
                value = value if key in _WORDS else _WRAP.sub("", value)
            if key in _MEANINGFUL:
                yield Pair(key, value if key in TEXT else value.strip(), key_line, starts_line)
        key = ""
        if text:
            line += (breaks := text.count("\n"))
            key, key_line, starts_line = _key_in(text), line, breaks > 0
            if not key and _DEAL.match(text):  # its key was lost, but its cards need not be
                yield Pair("md", "".join(text.split()), line)
            elif not key and text.strip():
                fault = f"{quoted(text.strip())} is not a key of two letters; is a | astray?"
                yield Pair(STRAY, fault, line - text[len(text.rstrip()) :].count("\n"))


def _key_in(text: str) -> str:
    """A key may have a title on the lines above it, or a line break in its middle."""
    if text in _MEANINGFUL:
        return text
    key = text.rstrip().rpartition("\n")[2].lstrip("> \t")
    if len(key) != 2:
        key = _WRAP.sub("", text).strip()
    return key.lower() if len(key) == 2 else ""


def _fields(source: InputFile, chunks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """The text before each bar, and after the last, with whether a bar ends it."""
    rest, warned, has_bars = "", False, False
    for chunk in chunks:
        if not warned and (warned := '\n[Deal "' in rest[-8:] + chunk):
            source.warn(None, "it also has boards in PBN, which are not read")
        rest += _COMMENT_LINE.sub("", chunk) if "%%" in chunk else chunk
        if has_bars := has_bars or "|" in rest:
            *whole, rest = rest.split("|")
        else:
            *encoded, rest = _ENCODED_BAR.split(rest)
            whole = list(map(unquote, encoded))
        yield from ((text, True) for text in whole)
        if len(rest) > MAX_TEXT_BYTES:
            raise FiftyTwoError(f"{source.name} has over {MAX_TEXT_BYTES:,} characters with no |")
    # A note after the last line is no more a key than a title before the first.
    yield rest.partition("\n")[0], False
