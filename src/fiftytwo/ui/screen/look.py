"""The colours and characters of the table, for whatever the terminal can show."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rich.style import Style

from fiftytwo.cards import Card, Suit


class Ink(Enum):
    """What a piece of text is, whatever it then looks like."""

    FELT = auto()
    FAINT = auto()
    TARGET = auto()
    TARGET_EDGE = auto()
    BAR = auto()
    BAR_FAINT = auto()
    BAR_STRONG = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    BANNER = auto()
    CURSOR = auto()


class Mark(Enum):
    """Why a card stands out."""

    NONE = auto()
    NEEDED = auto()
    FOUND = auto()
    HELD = auto()
    TARGET = auto()


# Every colour is one of the fixed 240 of a 256-colour terminal, and every cell has a background,
# so the table looks the same whether the terminal's own theme is light or dark.
_FELT, _BAR, _GOLD = 22, 234, 221
_COLOURS = {
    Ink.FELT: (194, _FELT, True),
    Ink.FAINT: (71, _FELT, False),
    Ink.TARGET: (16, _GOLD, True),
    Ink.TARGET_EDGE: (_GOLD, _FELT, True),
    Ink.BAR: (252, _BAR, False),
    Ink.BAR_FAINT: (246, _BAR, False),
    Ink.BAR_STRONG: (231, _BAR, True),
    Ink.KEY: (_GOLD, _BAR, True),
    Ink.GOOD: (120, _BAR, True),
    Ink.BAD: (210, _BAR, True),
    Ink.BANNER: (16, _GOLD, True),
    Ink.CURSOR: (16, 51, True),
}
_PAPER = {Mark.NONE: 231, Mark.NEEDED: 195, Mark.FOUND: 219, Mark.HELD: 228, Mark.TARGET: 231}
_EDGE = {Mark.NONE: 248, Mark.NEEDED: 74, Mark.FOUND: 127, Mark.HELD: 136, Mark.TARGET: 172}
_RED, _BLACK = 160, 16


def _style(colour: int, background: int, bold: bool) -> Style:
    return Style.parse(f"{'bold ' * bold}color({colour}) on color({background})")


@dataclass(frozen=True)
class Look:
    """Whatever colour says, a shape says too, so that nothing is lost without it."""

    colour: bool = True
    unicode: bool = True

    def ink(self, ink: Ink) -> Style:
        if self.colour:
            return _style(*_COLOURS[ink])
        if ink in (Ink.TARGET, Ink.BANNER, Ink.CURSOR):
            return Style.parse("bold reverse")
        return Style.parse("bold" if _COLOURS[ink][2] else "none")

    def index(self, card: Card, mark: Mark = Mark.NONE) -> Style:
        """The style of a card's rank and suit. Without colour, red is shown in reverse."""
        if self.colour:
            return _style(_RED if card.suit.is_red else _BLACK, _PAPER[mark], True)
        return Style.parse("bold reverse" if card.suit.is_red else "bold")

    def pips(self, card: Card, mark: Mark) -> Style:
        return self.index(card, mark) if self.colour else Style.null()

    def edge(self, mark: Mark) -> Style:
        if self.colour:
            return _style(_EDGE[mark], _PAPER[mark], False)
        return Style.parse("bold" if mark in (Mark.HELD, Mark.TARGET) else "none")

    def frame(self, mark: Mark) -> str:
        """The four corners, then the horizontal and the vertical edge."""
        if mark is Mark.HELD:
            return self.glyph("┏┓┗┛━┃", "######")
        if mark is Mark.TARGET:
            return self.glyph("╔╗╚╝═║", "++++=|")
        return self.glyph("╭╮╰╯─│", "++++-|")

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def suit(self, suit: Suit) -> str:
        return self.glyph(suit.symbol if self.colour else "♠♡♢♣"[suit], suit.letter)

    def name(self, card: Card) -> str:
        return card.rank.face + self.suit(card.suit)

    def spell(self, text: str) -> str:
        """A message with its cards named as they are on the table."""
        return re.sub(r"\b[2-9TJQKA][SHDC]\b", lambda word: self.name(Card.parse(word[0])), text)
