"""Each format's reader and writer, and how it is told from a file's content."""

import re
from collections.abc import Callable

from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.lin import handviewer, reader as lin_reader
from fiftytwo.bridge.formats.lin.writer import LinWriter
from fiftytwo.bridge.formats.machines import bri, dge, dlm, dup
from fiftytwo.bridge.formats.pbn import reader as pbn_reader
from fiftytwo.bridge.formats.pbn.writer import PbnWriter
from fiftytwo.bridge.formats.printed.html import HtmlWriter
from fiftytwo.bridge.formats.printed.pdf import PdfWriter
from fiftytwo.bridge.formats.printed.text import TextWriter
from fiftytwo.bridge.formats.tabular import csv, json, oneline, parquet
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.errors import FiftyTwoError

READERS: dict[Format, Callable[[InputFile], BoardsRead]] = {
    Format.PBN: pbn_reader.read,
    Format.LIN: lin_reader.read,
    Format.HANDVIEWER: handviewer.read,
    Format.DUP: dup.read,
    Format.BRI: bri.read,
    Format.DGE: dge.read,
    Format.DLM: dlm.read,
    Format.JSON: json.read,
    Format.JSONL: json.read,
    Format.CSV: csv.read,
    Format.PARQUET: parquet.read,
    Format.ONELINE: oneline.read,
}
WRITERS: dict[Format, type[Writer]] = {
    Format.TEXT: TextWriter,
    Format.PBN: PbnWriter,
    Format.LIN: LinWriter,
    Format.HANDVIEWER: handviewer.HandviewerWriter,
    Format.DUP: dup.DupWriter,
    Format.BRI: bri.BriWriter,
    Format.DGE: dge.DgeWriter,
    Format.DLM: dlm.DlmWriter,
    Format.JSON: json.JsonWriter,
    Format.JSONL: json.JsonLinesWriter,
    Format.CSV: csv.CsvWriter,
    Format.PARQUET: parquet.ParquetWriter,
    Format.ONELINE: oneline.OnelineWriter,
    Format.HTML: HtmlWriter,
    Format.PDF: PdfWriter,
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


def detect(source: InputFile) -> Format:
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
    if (named := Format.of_path(source.name)) in READERS:
        return named
    raise FiftyTwoError(
        f"{source.name} has no boards in a known format: PBN, LIN, handviewer links, DUP, BRI, "
        "DGE, DLM, JSON, CSV, Parquet, or Dealer's one-line or compact output"
    )
