"""Everything that one frame shows."""

from dataclasses import dataclass

from textual.geometry import Offset

from fiftytwo.cards import Card
from fiftytwo.freecell import Position
from fiftytwo.ui.screen.look import Ink


@dataclass(frozen=True)
class Scene:
    position: Position
    title: str
    notes: tuple[str, ...]  # unusual rules, and whether the game is assisted
    moves: str
    time: str
    verdict: tuple[str, Ink]
    message: tuple[str, Ink]
    keys: tuple[tuple[str, str], ...]  # the footer: each key with its label
    coach_keys: tuple[tuple[str, str], ...] = ()
    held: tuple[Card, ...] = ()
    targets: frozenset[str] = frozenset()
    dragged_to: Offset | None = None
    scroll: int = 0
    banner: tuple[str, ...] = ()
    banner_keys: str = ""  # what a click on each of its lines presses, or a space
    unsaved: bool = False
    hints: int = 0
    cursor: str | None = None
    found: tuple[Card, ...] = ()
    is_hidden: bool = False  # no one may think while the clock is stopped
