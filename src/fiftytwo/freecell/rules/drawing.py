"""A position drawn in plain text, as it lies on the table."""

from collections.abc import Iterable
from itertools import zip_longest

from fiftytwo.arguments import checked
from fiftytwo.cards import Card
from fiftytwo.freecell.rules.position import FOUNDATION_ORDER, Position


@checked
def draw_board(position: Position) -> str:
    """Cells top left, foundations top right, and the columns running down under their numbers."""
    cells = _slots(position.cells) or "none"
    foundations = _slots(position.top_of(suit) for suit in FOUNDATION_ORDER)
    lines = [f"Cells: {cells:<19}   Foundations: {foundations}", "", _row(position.column_names)]
    lines += [_row(cards) for cards in zip_longest(*position.columns, fillvalue="")]
    return "\n".join(lines)


def _slots(cards: Iterable[Card | None]) -> str:
    return " ".join(f"[{card or '--'}]" for card in cards)


def _row(items: Iterable[object]) -> str:
    return "".join(f"   {item!s:>2}   " for item in items).rstrip()
