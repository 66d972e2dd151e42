"""What a session says back."""

from dataclasses import dataclass

from fiftytwo.cards import Card
from fiftytwo.freecell.play.game import Game, Turn
from fiftytwo.freecell.rules.moves import Move


@dataclass(frozen=True)
class Reply:
    """What came of a command."""

    text: str = ""
    title: str = ""  # set when the text is a whole page
    turns: tuple[Turn, ...] = ()  # those just played
    hint: Move | None = None
    solution: Game | None = None  # the solver's game or a loaded one, to be watched
    found: tuple[Card, ...] = ()  # cards to be pointed out
