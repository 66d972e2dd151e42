"""One card, or one empty place, drawn at any size."""

from rich.style import Style
from textual.geometry import Region

from fiftytwo.cards import Card
from fiftytwo.ui.screen.canvas import Canvas
from fiftytwo.ui.screen.look import Ink, Look, Mark

# The pips of the ace to the ten, row by row: how many stand side by side.
_PIPS = {
    5: "00100 10001 10101 20002 20102 20202 21202 21212 22122 22222",
    7: "0001000 1000001 1001001 2000002 2001002 2002002 2102002 2102012 2021202 2120212",
}


def draw_card(
    canvas: Canvas, look: Look, card: Card, box: Region, mark: Mark, *, is_covered: bool = False
) -> None:
    """The index stands in the top edge, so that one row is enough to read a covered card."""
    _draw_frame(canvas, box, look.frame(mark), look.edge(mark))
    name, index = look.name(card), look.index(card, mark)
    canvas.put(box.x + 1, box.y, name, index)
    if mark is Mark.NEEDED:
        canvas.put(box.right - 2, box.y, look.glyph("•", "*"), look.edge(mark))
    elif mark is Mark.FOUND:
        canvas.put(box.right - 2, box.y, look.glyph("◀", "<"), look.index(card, mark))
    if is_covered:
        return  # a row of pips between two indexes would make both harder to read
    if box.height > 3:
        canvas.put(box.right - 1 - len(name), box.bottom - 1, name, index)
    for y, line in enumerate(_middle(look, card, box), box.y + 1):
        canvas.put(box.x + 1, y, line.center(box.width - 2), look.pips(card, mark))


def _middle(look: Look, card: Card, box: Region) -> list[str]:
    rows, pip = box.height - 2, look.suit(card.suit)
    if rows not in _PIPS:
        return [pip * (row == rows // 2) for row in range(rows)]
    gap = " " * (rows - 2)
    if card.rank.ace_low > 10:
        court = [f"{pip}{gap} ", *[""] * (rows - 2), f" {gap}{pip}"]
        court[rows // 2] = card.rank.letter
        return court
    return [gap.join(pip * int(count)) for count in _PIPS[rows].split()[card.rank.ace_low - 1]]


def draw_slot(canvas: Canvas, look: Look, box: Region, sign: str, *, is_target: bool) -> None:
    style = look.ink(Ink.TARGET_EDGE if is_target else Ink.FAINT)
    frame = look.frame(Mark.TARGET if is_target else Mark.NONE) if box.height > 1 else "[][]  "
    _draw_frame(canvas, box, frame, style)
    canvas.put(box.x + (box.width - 1) // 2, box.y + box.height // 2, sign, style)


def _draw_frame(canvas: Canvas, box: Region, frame: str, style: Style) -> None:
    top_left, top_right, bottom_left, bottom_right, across, down = list(frame)
    inner = box.width - 2
    for y in box.line_range:
        canvas.put(box.x, y, down + " " * inner + down, style)
    canvas.put(box.x, box.bottom - 1, bottom_left + across * inner + bottom_right, style)
    canvas.put(box.x, box.y, top_left + across * inner + top_right, style)
