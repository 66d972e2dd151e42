"""`fiftytwo freecell show`, `stats`, `settings` and `export`."""

import json
from pathlib import Path
from typing import Annotated

from fiftytwo.cards import spell_cards
from fiftytwo.cli.freecell import options
from fiftytwo.cli.options import Force, Json, argument, earlier_name, option, refuse_together
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.files import atomic_write
from fiftytwo.freecell import (
    VARIANTS,
    SavedGames,
    Settings,
    deal,
    draw_board,
    export_game,
    stats_json,
    stats_page,
    typed_number,
)


def show(
    number: Annotated[str, argument("N", "A deal, from 1 to 8589934591.")],
    table: Annotated[
        bool, option("--table", "Draw the cards as they lie, columns running down.")
    ] = False,
    variant: options.VariantName = None,
) -> None:
    """Print a numbered deal in fc-solve's board format, a line a column.

    Example: fiftytwo freecell show 617
    """
    if (typed := typed_number(number)) is None:
        raise FiftyTwoError(f"{quoted(number)} is not the number of a deal")
    position = deal(typed, variant=options.read_variant(variant) or VARIANTS[0])
    if table:
        print(draw_board(position))
    else:
        print(position if any(position.cells) else "\n".join(map(spell_cards, position.columns)))


def stats(
    every_game: Annotated[
        bool, option("--all", "List every game, not only the last five.")
    ] = False,
    variant: Annotated[str | None, option("--variant NAME", "Only this game.", usual="all")] = None,
    as_json: Json = False,
) -> None:
    """Show your wins, streaks and bests in each variant, with assisted games apart.

    Example: fiftytwo freecell stats --all
    """
    only, records = options.read_variant(variant), SavedGames().records()
    if as_json:
        print(json.dumps(stats_json(records, variant=only)))
    else:
        print(stats_page(records, every_game=every_game, variant=only))


def settings(
    name: Annotated[str | None, argument("NAME", "A setting to change.")] = None,
    value: Annotated[str | None, argument("VALUE", "Its new value.")] = None,
    reset: Annotated[bool, option("--reset", "Go back to the usual settings.")] = False,
    as_json: Json = False,
) -> None:
    """Show or change the settings that play remembers.

    Example: fiftytwo freecell settings variant seahaven
    """
    refuse_together({"NAME": name, "--reset": reset})
    saves = SavedGames()
    before = saves.settings()
    after = Settings() if reset else before.changed(name, value or "") if name else before
    saves.remember(after, before)
    print(json.dumps(after.to_json()) if as_json else after)


def export(
    game_id: Annotated[
        int | None, argument("ID", "A game that stats lists.", usual="the last")
    ] = None,
    output: Annotated[Path | None, option("-o --output FILE", "Write to a file.")] = None,
    start: Annotated[
        bool, option("--start", "Print only the position that the moves start from.")
    ] = False,
    board: Annotated[bool, earlier_name("--board", of="--start")] = False,
    force: Force = False,
) -> None:
    """Print a game that you have played in standard notation.

    Example: fiftytwo freecell export -o game.txt
    """
    saves = SavedGames()
    if game_id is None:
        if not (records := saves.records()):
            raise FiftyTwoError("there is no saved game to export")
        game_id = records[-1].id
    game = saves.load(game_id)
    text = str(game.since_shuffle()[0].made) if start or board else export_game(game)
    if output is None or str(output) == "-":
        print(text)
        return
    with atomic_write(output, force=force) as file:
        file.write(f"{text}\n".encode())
