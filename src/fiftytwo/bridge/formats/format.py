"""The formats' names and extensions."""

from enum import StrEnum
from pathlib import Path

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import StrPath


class Format(StrEnum):
    """A kind of file. TEXT, HTML and PDF are only written, and those after them only read."""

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
    USEBIO = "usebio"
    RBN = "rbn"
    BER = "ber"
    BHG = "bhg"

    @classmethod
    @checked
    def parse(cls, name: str) -> "Format":
        if name.upper() not in cls.__members__:
            raise FiftyTwoError(f"{quoted(name)} is not a format: use one of {', '.join(cls)}")
        return cls[name.upper()]

    @classmethod
    @checked
    def of_path(cls, path: StrPath) -> "Format | None":
        return EXTENSIONS.get(Path(path).suffix.lower())

    @property
    def is_written(self) -> bool:
        return self not in (Format.USEBIO, Format.RBN, Format.BER, Format.BHG)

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
