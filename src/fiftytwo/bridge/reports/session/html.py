"""A report as one HTML page that needs nothing else."""

from pathlib import Path
from typing import IO

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.printed import html as records
from fiftytwo.bridge.formats.writer import Paper
from fiftytwo.bridge.reports.session.outline import Outline
from fiftytwo.bridge.seats import Seat


def write_html(outline: Outline, stream: IO[bytes], paper: Paper) -> None:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).parent, Path(records.__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"suits": records._suits, "diagram": _diagram}
    anchors = {section.anchor for section in outline.sections}
    page = environment.get_template("session.html.jinja")
    for piece in page.generate(outline=outline, paper=paper, anchors=anchors):
        stream.write(piece.encode(errors="replace"))


def _diagram(board: Board) -> object:
    hands = {seat: hand for seat in Seat if (hand := board.deal[seat])}
    return records._page().board(board, hands, True, "", False)
