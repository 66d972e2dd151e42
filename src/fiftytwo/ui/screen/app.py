"""The Textual application: events in, rows out."""

import asyncio
import signal
import sys
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from fiftytwo.freecell import Reply, Session
from fiftytwo.ui.screen.canvas import Canvas, Spot
from fiftytwo.ui.screen.frame import draw_frame
from fiftytwo.ui.screen.keyboard import Keyboard, keys_page
from fiftytwo.ui.screen.look import Ink, Look
from fiftytwo.ui.screen.mouse import Mouse
from fiftytwo.ui.screen.pages import Page
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.staging import stage
from fiftytwo.ui.screen.thinker import Thinker

_FRAME_SECONDS = 0.05
_LEFT, _RIGHT = 1, 3
_KEY_NAMES = {
    "enter": "Enter",
    "space": "Space",
    "escape": "Esc",
    "backspace": "Backspace",
    "up": "Up",
    "pageup": "PageUp",
    "down": "Down",
    "pagedown": "PageDown",
    "left": "Left",
    "right": "Right",
}


class Table(Widget, can_focus=True):
    """The whole window. One widget keeps a key's work to a single pass over the rows."""

    DEFAULT_CSS = "Table { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, play.look.ink(Ink.FELT))
        self._play = play
        self._keyboard, self._mouse = Keyboard(play), Mouse(play)
        self._animation: Timer | None = None
        self._wait: Timer | None = None

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        play = self._play
        if self.app.animation_level == "none" or not play.session.settings.animation:
            play.frames.clear()
        scene = stage(play, play.look, self._keyboard.prompt)
        old, self.canvas = self.canvas, draw_frame(scene, play.look, *self.size)
        play.scroll = min(max(play.scroll, 0), self.canvas.overflow)
        changed = [
            Region(0, y, self.size.width, 1)
            for y, row in enumerate(self.canvas.rows)
            if y >= old.height or row != old.rows[y]
        ]
        if changed:
            self.refresh(*changed)
        if (play.frames or play.show) and not self._animation:
            self._animation = self.set_interval(_FRAME_SECONDS, self._animate_frame)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height or self.canvas.width != self.size.width:
            return Strip.blank(self.size.width, self._play.look.ink(Ink.FELT))
        return self.canvas.rows[y].strip()

    def _tick(self) -> None:
        game = self._play.session.game
        before = int(game.seconds)
        self._play.session.tick(counted=not self._play.is_offering)
        if int(game.seconds) != before:
            self.redraw()

    def _animate_frame(self) -> None:
        if self._play.pass_time(_FRAME_SECONDS):
            self.redraw()
        elif self._animation and not self._play.show:
            self._animation.stop()
            self._animation = None

    def _catch_up(self) -> None:
        """Input never waits for cards in flight, and never acts on a table that is out of date."""
        if self._play.frames:
            self._play.frames.clear()
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        if key := _KEY_NAMES.get(event.key) or (event.is_printable and event.character):
            event.stop()
            event.prevent_default()
            self._play.frames.clear()
            self._keyboard.press(key)
            if self._wait:
                self._wait.stop()
            if seconds := self._keyboard.wait:
                self._wait = self.set_timer(seconds, self._time_up)
            self.redraw()

    def _time_up(self) -> None:
        self._keyboard.time_up()
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        self._keyboard.paste(event.text)
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._catch_up()
        box, meaning = self.canvas.at(event.offset)
        if isinstance(meaning, str):
            self._keyboard.press_button(meaning)
        elif self._play.question or self._play.is_setting or self._play.session.is_paused:
            self._keyboard.press_button("Esc")
        elif self._play.takes_moves:
            self._keyboard.close_line()
            self._play.cursor = None
            if event.button == _LEFT:
                self._mouse.down(meaning, event.offset, box.offset)
            elif event.button == _RIGHT and meaning:
                self._mouse.send(meaning)
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == _LEFT and self._mouse.drag(event.offset):
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._mouse.up(self._spot_at(event.offset))
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self._mouse.click(event.chain)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._play.scroll += 1
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._play.scroll -= 1
        self.redraw()

    def _spot_at(self, offset: Offset) -> Spot | None:
        meaning = self.canvas.at(offset)[1]
        return meaning if isinstance(meaning, Spot) else None


class FreeCellApp(App[None]):
    TITLE = "FreeCell"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process"),
    ]

    def __init__(
        self,
        session: Session,
        look: Look,
        *,
        live_verdict: bool = True,
        opening: Reply | None = None,
    ) -> None:
        super().__init__(ansi_color=True)  # so that NO_COLOR means none, and not shades of grey
        self._opening = opening
        self.play = Play(session, look, self, live_verdict=live_verdict)
        self.table = Table(self.play)

    def compose(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.play.start(self._opening)
        if not self.is_headless and sys.platform != "win32":
            # Leaving in good order gives the terminal back as it was.
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self.leave, 128 + number)
            # With no terminal left, Textual would spin for ever. Every move is saved already.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

    def on_unmount(self) -> None:
        self.play.stop()

    def thinker(self) -> Thinker:
        return Thinker(self)

    def redraw(self) -> None:
        self.table.redraw()

    def open_page(self, title: str, text: str) -> None:
        self.push_screen(Page(title, text, unicode=self.play.look.unicode))

    def open_keys(self) -> None:
        self.open_page("Keys", keys_page())

    def leave(self, status: int = 0) -> None:
        self.play.stop()
        self.exit(return_code=status)

    def action_interrupt(self) -> None:
        self.leave(128 + signal.SIGINT)
