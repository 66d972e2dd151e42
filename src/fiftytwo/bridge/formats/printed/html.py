"""Hand records as one HTML page that needs nothing else."""

import re
from functools import cache
from pathlib import Path
from typing import IO, Any

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.double_dummy import DECLARERS, STRAINS
from fiftytwo.bridge.formats.printed import wording
from fiftytwo.bridge.formats.printed.record import UNTITLED, RecordWriter
from fiftytwo.bridge.formats.writer import Style
from fiftytwo.bridge.points import hcp
from fiftytwo.bridge.seats import Seat
from fiftytwo.cards import Suit


class HtmlWriter(RecordWriter):
    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        self._event = ""
        self._has_tables = False

    def draw(self, board: Board) -> None:
        if not self.count:
            self._start(self.title(board), self.subtitle(board))
        elif self.title(board) not in ("", self._event):
            self._event = self.title(board)
            self.put(_page().heading(self._event))
        shows_all = self.style.shows_all
        self._has_tables |= shows_all and board.tricks is not None
        hands, story = self.hands(board), self.has_story(board)
        self.put(
            _page().board(board, hands, shows_all, self.caption(board), story, self.style.points)
        )

    def finish(self) -> None:
        if not self.count:
            self._start("", "")
        self.put(_page().end(self._has_tables))

    def _start(self, title: str, subtitle: str) -> None:
        self._event = title
        self.put(_page().start(title or UNTITLED, subtitle, self.style))


def _suits(text: str) -> str:
    """Escaped text with red suits red. The selector after a suit stops phones drawing an emoji."""
    from markupsafe import Markup, escape

    plain = re.sub("[♠♥♦♣]", "\\g<0>\ufe0e", escape(text))
    return Markup(re.sub("[♥♦]\ufe0e", r'<span class="red">\g<0></span>', plain))


def _page() -> Any:
    """The template's macros. The page is written a board at a time, however long it grows."""
    return macros("record.html.jinja")


@cache
def macros(template: str, *folders: Path) -> Any:
    """Those of a template that is here or in `folders`, from where it may import ours."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).parent, *folders]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["suits"] = _suits
    names = {"wording": wording, "hcp": hcp, "SEATS": list(Seat), "SUITS": list(Suit)}
    environment.globals |= names | {"DECLARERS": DECLARERS, "STRAINS": STRAINS}
    return environment.get_template(template).module
