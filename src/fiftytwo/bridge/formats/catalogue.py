"""Each format's reader and writer, and how it is told from a file's content."""

import re
from collections.abc import Callable

from fiftytwo.bridge.formats import lin, machines, pbn, printed, tabular
from fiftytwo.bridge.formats.format import Format
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.errors import FiftyTwoError

# Each is looked up when it is used, so that a command loads only the formats that it needs.
READERS: dict[Format, Callable[[], Callable[[InputFile], BoardsRead]]] = {
    Format.PBN: lambda: pbn.reader.read,
    Format.LIN: lambda: lin.reader.read,
    Format.HANDVIEWER: lambda: lin.handviewer.read,
    Format.DUP: lambda: machines.dup.read,
    Format.BRI: lambda: machines.bri.read,
    Format.DGE: lambda: machines.dge.read,
    Format.DLM: lambda: machines.dlm.read,
    Format.JSON: lambda: tabular.json.read,
    Format.JSONL: lambda: tabular.json.read,
    Format.CSV: lambda: tabular.csv.read,
    Format.PARQUET: lambda: tabular.parquet.read,
    Format.ONELINE: lambda: tabular.oneline.read,
}
WRITERS: dict[Format, Callable[[], type[Writer]]] = {
    Format.TEXT: lambda: printed.text.TextWriter,
    Format.PBN: lambda: pbn.writer.PbnWriter,
    Format.LIN: lambda: lin.writer.LinWriter,
    Format.HANDVIEWER: lambda: lin.handviewer.HandviewerWriter,
    Format.DUP: lambda: machines.dup.DupWriter,
    Format.BRI: lambda: machines.bri.BriWriter,
    Format.DGE: lambda: machines.dge.DgeWriter,
    Format.DLM: lambda: machines.dlm.DlmWriter,
    Format.JSON: lambda: tabular.json.JsonWriter,
    Format.JSONL: lambda: tabular.json.JsonLinesWriter,
    Format.CSV: lambda: tabular.csv.CsvWriter,
    Format.PARQUET: lambda: tabular.parquet.ParquetWriter,
    Format.ONELINE: lambda: tabular.oneline.OnelineWriter,
    Format.HTML: lambda: printed.html.HtmlWriter,
    Format.PDF: lambda: printed.pdf.PdfWriter,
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
