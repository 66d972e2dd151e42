"""Each format's reader and writer, and how it is told from a file's content."""

import re
from collections.abc import Callable
from pathlib import Path

from fiftytwo.bridge.formats import lin, machines, pbn, printed, records, tabular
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
    Format.USEBIO: lambda: records.usebio.read,
    Format.RBN: lambda: records.rbn.read,
    Format.BER: lambda: machines.bigdeal.read_ber,
    Format.BHG: lambda: machines.bigdeal.read_bhg,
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
    Format.USEBIO: r"<USEBIO\b|\A\s*<\?xml",
    Format.RBN: r"^% ?RBN|^H [NESW][:;][\dTJQKAx?]*\.",
    Format.BER: r"\A\s*[1-4]{52}",
    Format.BHG: r"\A\s*[a-z]{52} *$",
    Format.PBN: r'^% ?PBN|\[[ \t]*\w{1,50}\s*"|\A\s*[{;%](?s:.*)^\[\w+ "',
    Format.HANDVIEWER: r"(?:https?://|www\.)\S{1,200}[?&;](?:lin|[nesw])=",
    Format.LIN: r"\b(?:md|qx|pn|vg)(?:\||%7C)|\A\s*[a-z3][a-z#]\|(?!north|east)[^|]*\|\s*\S\S\|",
    Format.ONELINE: rf"^[ \t]*(?:n[ \t]+|[nesw]:){_HAND}(?:\s|$)",
    Format.CSV: r"^(?:(?:.{0,500}[,;\t|])?[ \"]*(?:deal|north)[ \"]*(?:[,;\t|].*)?$(?!\s*[\[%])"
    r"|(?:[^,;\t\n]{0,20}[,;\t]){17}[ \"]*[NESW]/)",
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
    if re.match(r"\s*(?:https?://|www\.)", text):
        return Format.HANDVIEWER  # which will say why the link has no cards
    extension = Path(source.name).suffix.lower().replace(".xml", ".usebio")
    if named := next((format for format in READERS if extension == f".{format}"), None):
        return named
    raise FiftyTwoError(
        f"{source.name} has no boards in a known format: PBN, LIN, handviewer links, DUP, BRI, "
        "DGE, DLM, BER, BHG, RBN, USEBIO, JSON, CSV, Parquet, or Dealer's output",
        remedy="read_boards(format=...)",
    )
