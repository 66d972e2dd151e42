"""The games of the FreeCell family, as values that the rules read."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from fiftytwo.arguments import checked
from fiftytwo.cards import Card, Rank
from fiftytwo.errors import FiftyTwoError, counted, quoted, suggestion
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, USUAL_CELLS, check_cell_count


@checked
@dataclass(frozen=True, slots=True)
class Variant:
    """What sets one game of the family apart. Its name stands for it in any call.

    `cells` is the usual number, and the last cards of the deal start in the `dealt_cells`, counted
    from 0. Runs are built `by_suit`, or else in alternate colours. With `kings_only`, nothing but
    a king may fill an empty column. A miniature game is dealt only the highest `ranks` of each
    suit, and the lower ones start at home.

    >>> Variant.parse("Eight Off").cells
    8
    """

    name: str
    columns: int = 8
    cells: int = USUAL_CELLS
    dealt_cells: tuple[int, ...] = ()
    by_suit: bool = False
    kings_only: bool = False
    ranks: int = 13
    title: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        check_cell_count(self.cells)
        if not 1 <= self.columns <= len(ALL_COLUMNS):
            raise FiftyTwoError(f"a game has 1 to {len(ALL_COLUMNS)} columns, not {self.columns}")
        if not 1 <= self.ranks <= len(Rank):
            raise FiftyTwoError(f"a game has 1 to {len(Rank)} ranks, not {self.ranks}")
        dealt = self.dealt_cells
        if len(set(dealt) & set(range(self.cells))) < len(dealt) or len(dealt) > 4 * self.ranks:
            raise FiftyTwoError(
                f"cards cannot be dealt to cells {dealt} of {counted(self.cells, 'cell')}"
            )
        if not self.title:
            object.__setattr__(self, "title", self.name)

    @classmethod
    @checked
    def parse(cls, name: str) -> "Variant":
        """One of `VARIANTS`, by its name or its title, however that is spaced."""
        for variant in VARIANTS:
            if _letters(name) in (_letters(variant.name), _letters(variant.title)):
                return variant
        names = [variant.name for variant in VARIANTS]
        advice = suggestion(name, names) or f": choose from {', '.join(names)}"
        raise FiftyTwoError(f"{quoted(name)} is not a variant{advice}")

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        if self in VARIANTS:
            return f"Variant.parse({self.name!r})"
        values = (self.columns, self.cells, self.dealt_cells, self.by_suit, self.kings_only)
        return f"Variant{(self.name, *values, self.ranks)}"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower().replace("8", "eight"))


FREECELL = Variant("freecell", title="FreeCell")
BAKERS = Variant("bakers", by_suit=True, title="Baker's Game")
EIGHT_OFF = Variant("eight-off", 8, 8, (0, 2, 4, 6), True, True, title="Eight Off")
SEAHAVEN = Variant("seahaven", 10, 4, (1, 2), True, True, title="Seahaven Towers")
FORECELL = Variant("forecell", 8, 4, (0, 1, 2, 3), kings_only=True, title="Forecell")

VARIANTS = (FREECELL, BAKERS, EIGHT_OFF, SEAHAVEN, FORECELL)


def stacks_on(card: Card, holder: Card, variant: Variant = FREECELL) -> bool:
    """Whether a card may lie on another in a column: one lower, and of a suit that matches."""
    return card.rank.ace_low + 1 == holder.rank.ace_low and (
        card.suit == holder.suit if variant.by_suit else card.suit.is_red != holder.suit.is_red
    )


def is_run(cards: tuple[Card, ...], variant: Variant = FREECELL) -> bool:
    return all(stacks_on(card, holder, variant) for holder, card in pairwise(cards))
