"""A report as one HTML page that needs nothing else."""

from pathlib import Path
from typing import IO

from fiftytwo.bridge.formats.printed.html import macros
from fiftytwo.bridge.formats.writer import Paper
from fiftytwo.bridge.reports.session.outline import Outline


def write_html(outline: Outline, stream: IO[bytes], paper: Paper) -> None:
    anchors = {section.anchor for section in outline.sections}
    page = macros("session.html.jinja", Path(__file__).parent).page(outline, paper, anchors)
    stream.write(page.encode(errors="replace"))
