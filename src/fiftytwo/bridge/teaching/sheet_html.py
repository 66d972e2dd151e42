"""A sheet as one HTML page with no scripts."""

from pathlib import Path
from typing import IO

from fiftytwo.bridge.formats.printed.html import macros
from fiftytwo.bridge.teaching.sheet import Sheet

PAGES = Path(__file__).with_name("pages")


def write(sheet: Sheet, stream: IO[bytes]) -> list[str]:
    """It returns what it could not print, which is nothing."""
    stream.write(macros("sheet.html.jinja", PAGES).page(sheet).encode(errors="replace"))
    return []
