"""The rules that a player may choose."""

from dataclasses import dataclass
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.freecell.rules.moves import check_cell_count
from fiftytwo.freecell.rules.variants import FREECELL, Variant


@checked
@dataclass(frozen=True, init=False)
class Rules:
    """The choices that change how a game plays.

    Without `cells` the game has its variant's usual number. `greedy` auto-play sends home every
    card that can go, safe or not.

    >>> Rules(variant="eight-off").cells
    8
    >>> print(Rules(3, variant="bakers", greedy=True))
    Baker's Game, 3 cells, greedy auto-play
    """

    cells: int
    relaxed: bool
    autoplay: bool
    variant: Variant
    greedy: bool

    def __init__(
        self,
        cells: int | None = None,
        relaxed: bool = False,
        autoplay: bool = True,
        variant: Variant = FREECELL,
        greedy: bool = False,
    ) -> None:
        check_cell_count(cells := variant.cells if cells is None else cells)
        if greedy and not autoplay:
            raise FiftyTwoError("auto-play cannot be both greedy and off")
        vars(self).update(
            cells=cells, relaxed=relaxed, autoplay=autoplay, variant=variant, greedy=greedy
        )

    @property
    def changes(self) -> tuple[str, ...]:
        """How these differ from the variant's usual rules."""
        changes = {
            counted(self.cells, "cell"): self.cells != self.variant.cells,
            "relaxed": self.relaxed,
            "no auto-play": not self.autoplay,
            "greedy auto-play": self.greedy,
        }
        return tuple(name for name, changed in changes.items() if changed)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"variant": self.variant.name}

    def __str__(self) -> str:
        """How these differ from usual FreeCell, which prints as nothing."""
        return ", ".join([*[self.variant.title] * (self.variant != FREECELL), *self.changes])


USUAL_RULES = Rules()
