"""`fiftytwo bridge game`, also installed as `bridge_game`."""

from typing import Annotated

from fiftytwo.bridge import games, reports
from fiftytwo.cards import Shuffle
from fiftytwo.cli.console import note
from fiftytwo.cli.options import Seed, option
from fiftytwo.cli.prompts import ShuffleOption, ask_for_seed, read_line


def game(
    seed: Seed = None,
    count: Annotated[
        int | None, option("--games N", "Deal this many without asking.", min=1)
    ] = None,
    shuffle: ShuffleOption = Shuffle.FAIR,
) -> None:
    """Deal game after game, with each hand's points.

    Example: fiftytwo bridge game --seed 1999 --games 2
    """
    for number, deal in enumerate(games(ask_for_seed() if seed is None else seed, shuffle), 1):
        print(reports.game_text(deal))
        if number == count or (count is None and not _wants_another()):
            return
        print()


def _wants_another() -> bool:
    while (answer := read_line("\nAnother game? [Y/n] ")) is not None:
        if answer.lower() in ("", "y", "yes"):
            return True
        if answer.lower() in ("n", "no", "q", "quit", "exit", "stop"):
            break
        note("Press Enter for another game, or type n to stop.")
    return False
