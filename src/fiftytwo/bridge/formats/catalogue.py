"""The formats: their names and extensions, and how each is told from a file's content."""

import re
from collections.abc import Callable
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Any

from fiftytwo.bridge.formats.source import Found, Source
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import StrPath


class Format(StrEnum):
    """A way to write boards. All but TEXT, HTML and PDF can be read too."""

    TEXT = "text"
    PBN = "pbn"
    LIN = "lin"
    HANDVIEWER = "handviewer"
    DUP = "dup"
    BRI = "bri"
    DGE = "dge"
    DLM = "dlm"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"
    ONELINE = "oneline"
    HTML = "html"
    PDF = "pdf"

    @classmethod
    def parse(cls, name: str) -> "Format":
        if name.upper() not in cls.__members__:
            raise FiftyTwoError(f"{quoted(name)} is not a format: use one of {', '.join(cls)}")
        return cls[name.upper()]

    @classmethod
    def of_path(cls, path: StrPath) -> "Format | None":
        return EXTENSIONS.get(Path(path).suffix.lower())

    @property
    def is_binary(self) -> bool:
        return self in (Format.DUP, Format.BRI, Format.DGE, Format.PARQUET, Format.PDF)


EXTENSIONS = {
    **{
        f".{name}": Format(name)
        for name in ["pbn", "lin", "dup", "bri", "dge", "dlm", "json", "csv", "pdf", "html"]
    },
    ".jsonl": Format.JSONL,
    ".parquet": Format.PARQUET,
    ".htm": Format.HTML,
    ".txt": Format.TEXT,
}

# Modules load on first use, since some need large libraries.
_READERS = {
    Format.PBN: "pbn_reader",
    Format.LIN: "lin_reader",
    Format.HANDVIEWER: "handviewer",
    Format.DUP: "dup",
    Format.BRI: "bri",
    Format.DGE: "dge",
    Format.DLM: "dlm",
    Format.JSON: "json",
    Format.JSONL: "json",
    Format.CSV: "csv",
    Format.PARQUET: "parquet",
    Format.ONELINE: "oneline",
}

_HAND = r"[\dTJQKA-]*(?:\.[\dTJQKA-]*){3}"
_BINARY_STARTS = {
    Format.DUP: rb"\d{78}(?:\x06| {68}[YN])",
    Format.BRI: rb"\d{78}[ \0]",
    Format.DGE: rb"\x06[\dTJQKA]*\x03",
    Format.PARQUET: rb"PAR1",
}
# Where one format quotes another in its commentary, the sign that comes first decides.
_TEXT_SIGNS = {
    Format.DLM: r"^\[Document\]",
    Format.JSON: r'\A\s*(?:\[\s*(?:\]|\{)|\{\s*"\w+"\s*:)',
    Format.PBN: r'^% ?PBN|\[[ \t]*\w{1,50}[ \t]*"|\A\s*[{;%](?s:.*)^\[\w+ "',
    Format.HANDVIEWER: r"https?://\S{1,200}[?&](?:lin|[nesw])=",
    Format.LIN: r"\b(?:md|qx|pn|vg)\|",
    Format.ONELINE: rf"^[ \t]*(?:n[ \t]+|[nesw]:){_HAND}(?:\s|$)",
    Format.CSV: r"^(?:.{0,500}[,;\t|])?[ \"]*(?:deal|north)[ \"]*(?:[,;\t|].*)?$(?!\s*[\[%])",
}


def detect(source: Source) -> Format:
    """The format that the content shows. The extension only speaks for a damaged file."""
    for format, start in _BINARY_STARTS.items():
        if re.match(start, source.head):
            return format
    text = source.head_text
    if not text.strip():
        raise FiftyTwoError(f"{source.name} has no boards: it is empty")
    if source.head.startswith((b"%PDF", b"<!DOCTYPE html")):
        raise FiftyTwoError(f"{source.name} is a printed page, from which boards cannot be read")
    signs = [
        (found.start(), rank, format)
        for rank, (format, sign) in enumerate(_TEXT_SIGNS.items())
        if (found := re.search(sign, text, re.IGNORECASE | re.MULTILINE))
    ]
    if signs:
        return min(signs)[2]
    if (named := Format.of_path(source.name)) in _READERS:
        return named
    raise FiftyTwoError(
        f"{source.name} has no boards in a known format: PBN, LIN, handviewer links, DUP, BRI, "
        "DGE, DLM, JSON, CSV, Parquet, or Dealer's one-line or compact output"
    )


def reader_of(format: Format) -> Callable[[Source], Found]:
    read: Callable[[Source], Found] = _module(_READERS[format]).read
    return read


def writer_of(format: Format) -> type[Writer]:
    writer: type[Writer] = getattr(_module(format), f"{format.title()}Writer")
    return writer


def _module(name: str) -> Any:
    return import_module(f"{__package__}.{name}")
