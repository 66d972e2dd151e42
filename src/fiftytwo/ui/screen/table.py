"""Drawing the table: cells, foundations and columns."""

from textual.geometry import Region

from fiftytwo.cards import Card
from fiftytwo.freecell import CELLS, FOUNDATION_ORDER, HOME
from fiftytwo.ui.screen.canvas import Canvas, Spot
from fiftytwo.ui.screen.faces import draw_card, draw_slot
from fiftytwo.ui.screen.geometry import Geometry
from fiftytwo.ui.screen.look import Ink, Look, Mark
from fiftytwo.ui.screen.scene import Scene


class TablePainter:
    def __init__(self, canvas: Canvas, look: Look, geometry: Geometry, scene: Scene) -> None:
        self._canvas, self._look, self._geometry, self._scene = canvas, look, geometry, scene
        self._position = scene.position
        self._needed = {scene.position.needed(suit) for suit in FOUNDATION_ORDER}
        self._lifted = scene.held if scene.dragged_to is not None else ()

    def paint(self) -> None:
        if not self._scene.is_hidden:
            self._paint_cells()
            self._paint_foundations()
            for index in range(len(self._position.columns)):
                self._paint_column(index)
        self._paint_banner()
        self._paint_lifted()

    def _paint_cells(self) -> None:
        for place, card, box in zip(
            CELLS, self._position.cells, self._geometry.slots, strict=False
        ):
            self._paint_label(place, place, box.x, 0, box.width)
            if card and card not in self._lifted:
                draw_card(self._canvas, self._look, card, box, self._mark(card))
            else:
                draw_slot(self._canvas, self._look, box, "", is_target=self._is_target(place))
            self._canvas.claim(box.grow((1, 0, 0, 0)), Spot(place, card))

    def _paint_foundations(self) -> None:
        boxes = self._geometry.slots[-len(FOUNDATION_ORDER) :]
        whole = Region.from_union(boxes)
        self._paint_label(HOME, "home (h)", whole.x, 0, whole.width)
        self._canvas.claim(whole.grow((1, 0, 0, 0)), Spot(HOME))
        bound_for = self._scene.held[-1].suit if self._is_target(HOME) else None
        for suit, box in zip(FOUNDATION_ORDER, boxes, strict=True):
            if card := self._position.top_of(suit):
                mark = Mark.TARGET if suit is bound_for else self._mark(card)
                draw_card(self._canvas, self._look, card, box, mark)
            else:
                sign = self._look.suit(suit)
                draw_slot(self._canvas, self._look, box, sign, is_target=suit is bound_for)

    def _paint_column(self, index: int) -> None:
        geometry, area, place = (
            self._geometry,
            self._geometry.tableau,
            self._position.column_names[index],
        )
        whole = self._position.columns[index]
        pile = [card for card in whole if card not in self._lifted]
        x, width, step = geometry.column_x(index), geometry.card_width, geometry.step(len(whole))
        lane = Region(
            x - (geometry.pitch - width) // 2, area.y - 1, geometry.pitch, area.height + 1
        )
        self._canvas.claim(lane, Spot(place))

        # A column too long for the window shows its exposed end until it is scrolled.
        overflow = geometry.overflow(len(whole))
        self._canvas.overflow = max(self._canvas.overflow, overflow)
        below = min(max(self._scene.scroll, 0), overflow)
        above = overflow - below
        hidden = f"{self._look.glyph('↑', '^')}{above}" if above else ""
        hidden += f"{self._look.glyph('↓', 'v')}{below}" if below else ""
        key = " (0)" * (place == "10" and not hidden)
        self._paint_label(place, place + key + hidden, x, area.y - 1, width)

        if not pile:
            box = Region(x, area.y, width, geometry.card_height)
            draw_slot(self._canvas, self._look, box, "", is_target=self._is_target(place))
        for row, card in enumerate(pile[above : above + area.height]):
            y, is_exposed = area.y + row * step, card is pile[-1]
            box = Region(x, y, width, min(geometry.card_height, area.bottom - y))
            mark = Mark.TARGET if is_exposed and self._is_target(place) else self._mark(card)
            draw_card(self._canvas, self._look, card, box, mark, is_covered=not is_exposed)
            self._canvas.claim(box, Spot(place, card))

    def _paint_label(self, place: str, text: str, x: int, y: int, width: int) -> None:
        ink = Ink.FELT
        if place == self._scene.cursor:
            text, ink = f"[{text}]".center(min(width, len(text) + 4)), Ink.CURSOR
        elif self._is_target(place):
            arrow = self._look.glyph("▼", "v")
            text, ink = f"{arrow} {text} {arrow}" if len(text) + 4 <= width else text, Ink.TARGET
        self._canvas.put(x + (width - len(text)) // 2, y, text, self._look.ink(ink))

    def _paint_lifted(self) -> None:
        if (corner := self._scene.dragged_to) is not None:
            for row, card in enumerate(self._lifted):
                box = Region(
                    corner.x, corner.y + row, self._geometry.card_width, self._geometry.card_height
                )
                draw_card(self._canvas, self._look, card, box, Mark.HELD)

    def _paint_banner(self) -> None:
        if not (lines := self._scene.banner):
            return
        area, width = self._geometry.tableau, max(map(len, lines)) + 6
        top = area.y + max(area.height - len(lines) - 2, 0) // 2
        for y, line in enumerate(["", *lines, ""], top):
            x = area.x + (area.width - width) // 2
            self._canvas.put(x, y, line.center(width), self._look.ink(Ink.BANNER))
            if key := f" {self._scene.banner_keys}"[y - top : y - top + 1].strip():
                self._canvas.claim(Region(x, y, width, 1), key)

    def _mark(self, card: Card) -> Mark:
        if card in self._scene.held:
            return Mark.HELD
        if card in self._scene.found:
            return Mark.FOUND
        return Mark.NEEDED if card in self._needed else Mark.NONE

    def _is_target(self, place: str) -> bool:
        return place in self._scene.targets
