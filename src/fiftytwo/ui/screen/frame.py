"""Drawing a whole frame: the table, the panel beside it, and the message and keys below."""

import textwrap

from rich.cells import cell_len
from textual.geometry import Region

from fiftytwo.errors import counted
from fiftytwo.freecell import FOUNDATION_ORDER, VARIANTS, Position
from fiftytwo.ui.screen.canvas import Canvas
from fiftytwo.ui.screen.geometry import LEAST_HEIGHT, Geometry, least_width
from fiftytwo.ui.screen.look import Ink, Look
from fiftytwo.ui.screen.scene import Scene
from fiftytwo.ui.screen.table import TablePainter

_VALUE_COLUMN = 9
_MOST_MESSAGE_ROWS = 5
_MOST_PLAIN_KEYS = 5  # more are the game's own footer, and not a prompt's


def draw_frame(scene: Scene, look: Look, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, look.ink(Ink.FELT))
    if width < (least := least_width(scene.position)) or height < LEAST_HEIGHT:
        game = scene.position.variant.title
        plea = f"{game} needs a window of {least}x{LEAST_HEIGHT} or more. q quits."
        for y, line in enumerate(textwrap.wrap(plea, max(width, 1))):
            canvas.put(0, y, line, look.ink(Ink.FELT))
        return canvas
    geometry = Geometry.of(scene.position, width, height)
    if geometry.panel.width:
        _draw_panel(canvas, look, scene, geometry.panel)
    else:
        _draw_figures(canvas, look, scene, geometry.tableau.bottom)
    TablePainter(canvas, look, geometry, scene).paint()
    _draw_message(canvas, look, scene)
    canvas.fill(Region(0, height - 1, width, 1), look.ink(Ink.BAR))
    keys = scene.keys
    if not geometry.panel.width and len(keys) > _MOST_PLAIN_KEYS:
        keys = (*keys[:2], *scene.coach_keys[:1], *keys[2:])  # the hint, which the panel would list
    _draw_footer(canvas, look, keys, height - 1)
    return canvas


def _run_limit(position: Position) -> str:
    if position.relaxed:
        return "any run"
    limit = position.run_limit()
    return counted(limit, "card")


def _draw_panel(canvas: Canvas, look: Look, scene: Scene, area: Region) -> None:
    canvas.fill(area, look.ink(Ink.BAR))
    position, x, y = scene.position, area.x + (area.width > 22) + 1, area.y + (area.height > 24)

    def line(label: str, value: str = "", ink: Ink = Ink.BAR_STRONG) -> None:
        nonlocal y
        canvas.put(x, y, label, look.ink(Ink.BAR_FAINT))
        canvas.put(x + _VALUE_COLUMN * bool(label), y, value, look.ink(ink))
        y += 1

    line("", position.variant.title)
    line("", scene.title)
    if scene.unsaved:
        line("", "Not being saved", Ink.BAD)
    for note in textwrap.wrap(
        ", ".join(scene.notes), area.right - x - 1, break_on_hyphens=False
    ) or [""]:
        line(note)
    line("Moves", scene.moves)
    line("Time", scene.time)
    if scene.hints:
        line("Hints", str(scene.hints))
    line("Can move", _run_limit(position))
    into_empty = position.run_limit(to_empty_column=True)
    line(f"{'':{_VALUE_COLUMN}}{into_empty} to empty" * (into_empty != position.run_limit()))
    line("Next home")
    for place, suit in enumerate(FOUNDATION_ORDER):
        if card := position.needed(suit):
            canvas.put(x + 5 * place, y, f"{look.name(card):>3} ", look.index(card))
    y += 2
    line("Verdict", *scene.verdict)
    rows = (len(scene.coach_keys) + 1) // 2
    y += y + rows < area.bottom
    for at, (key, label) in enumerate(scene.coach_keys):
        if (row := y + at // 2) < area.bottom:
            _draw_key(canvas, look, key, label, x + at % 2 * (area.width // 2 - 1), row)


def _draw_figures(canvas: Canvas, look: Look, scene: Scene, y: int) -> None:
    """The panel in one row, for a window with no room for it."""
    canvas.fill(Region(0, y, canvas.width, 1), look.ink(Ink.BAR))
    figures = (
        f"{scene.title}  Moves {scene.moves}  {scene.time}  Run {scene.position.run_limit()}  "
    )
    hints = f"Hints {scene.hints}  " * bool(scene.hints)
    variant = f"{scene.position.variant.title}  " * (scene.position.variant != VARIANTS[0])
    notes = "".join(f"{note}  " for note in (*["Not saved"] * scene.unsaved, *scene.notes))
    for before, after in ((variant, ""), ("", notes), ("", hints)):
        if len(fuller := before + figures + after) + len("Winnable") < canvas.width:
            figures = fuller
    x = canvas.put(1, y, figures, look.ink(Ink.BAR))
    canvas.put(x, y, scene.verdict[0], look.ink(scene.verdict[1]))


def _draw_message(canvas: Canvas, look: Look, scene: Scene) -> None:
    """One row above the footer; a longer message grows upwards over the table."""
    text, ink = scene.message
    # Typed text and file names can hold anything, and a cell holds one narrow character.
    text = "".join(
        letter if letter.isascii() or (look.unicode and cell_len(letter) == 1) else "?"
        for letter in text
        if letter.isprintable()
    )
    if ink is Ink.KEY:  # the line being typed keeps its end in sight
        text = text[-(canvas.width - 6) * (_MOST_MESSAGE_ROWS - 1) :]
    lines = textwrap.wrap(text, canvas.width - 2, max_lines=_MOST_MESSAGE_ROWS) or [""]
    for y, line in enumerate(lines, canvas.height - 1 - len(lines)):
        canvas.put(0, y, f" {line}".ljust(canvas.width), look.ink(ink))


def _draw_footer(canvas: Canvas, look: Look, keys: tuple[tuple[str, str], ...], y: int) -> None:
    shown = list(keys)
    # The last two, help and the way out, stay however narrow the window is.
    while len(shown) > 2 and sum(len(key + label) + 3 for key, label in shown) > canvas.width:
        del shown[-3]
    x = 1
    for key, label in shown:
        x = _draw_key(canvas, look, key, label, x, y) + 2


def _draw_key(canvas: Canvas, look: Look, key: str, label: str, x: int, y: int) -> int:
    end = canvas.put(x, y, key, look.ink(Ink.KEY))
    end = canvas.put(end + 1, y, label, look.ink(Ink.BAR))
    canvas.claim(Region(x, y, end - x, 1), key)
    return end
