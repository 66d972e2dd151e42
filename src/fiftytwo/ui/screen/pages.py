"""A page of text over the table."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

_LEAST_WIDTH = 40
_EDGES = 7  # the border, the padding and the scroll bar


class Page(ModalScreen[None]):
    DEFAULT_CSS = """
    Page { align: center middle; background: transparent; }
    Page > VerticalScroll {
        max-width: 100%; height: auto; max-height: 100%;
        padding: 0 2; scrollbar-size-vertical: 1;
        color: #d0d0d0; background: #1c1c1c;
        scrollbar-color: #ffd75f; scrollbar-background: #3a3a3a;
        border: round #ffd75f; border-title-style: bold;
    }
    Page.ascii > VerticalScroll { border: ascii #ffd75f; scrollbar-size-vertical: 0; }
    Page Static { color: #d0d0d0; background: #1c1c1c; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,enter,q,question_mark,l,y,x,equals_sign", "dismiss"),
        ("space", "turn"),
    ]

    def __init__(self, title: str, text: str, *, unicode: bool) -> None:
        super().__init__(classes="" if unicode else "ascii")
        self.heading, self.text = title, text

    def compose(self) -> ComposeResult:
        with VerticalScroll() as sheet:
            sheet.styles.width = max(_LEAST_WIDTH, *map(len, self.text.splitlines())) + _EDGES
            sheet.border_title = Text(self.heading)
            sheet.border_subtitle = "Up and Down scroll, Esc closes"
            yield Static(self.text, markup=False)

    def action_turn(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()

    def on_click(self) -> None:
        if self.is_current and not self.selections:
            self.dismiss()
