"""`fiftytwo freecell play`."""

import os
import signal
import sys
from dataclasses import replace
from typing import Annotated, Any

import typer

from fiftytwo.cli.console import can_print, note, warn
from fiftytwo.cli.freecell import options
from fiftytwo.cli.options import Seed, argument, option, refuse_together
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import read_text
from fiftytwo.freecell import (
    Difficulty,
    Game,
    Reply,
    Rules,
    SavedGames,
    SavedGamesError,
    Session,
    Settings,
    daily_deal,
    read_game,
    typed_number,
)
from fiftytwo.system import allow_escapes, is_terminal
from fiftytwo.ui.line_game import LineGame

_DEALS, _SAVES = "Random deals", "Saved games"


def play(
    start: Annotated[
        str | None, argument("N|FILE", "A deal number, or a file with a typed position.")
    ] = None,
    plain: Annotated[bool, option("--plain", "Play line by line, as without a terminal.")] = False,
    ascii_only: Annotated[bool, option("--ascii", "Draw with ASCII characters only.")] = False,
    no_verdict: Annotated[bool, option("--no-verdict", "Start with the live verdict off.")] = False,
    rows: options.Rows = False,
    columns: options.Columns = False,
    variant: options.VariantName = None,
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    no_autoplay: Annotated[bool, option("--no-autoplay", "Send no card home by itself.")] = False,
    greedy: Annotated[
        bool, option("--greedy", "Send home every card that can go, safe or not.")
    ] = False,
    classic: Annotated[
        bool, option("--classic", "--plain --relaxed --no-autoplay --defaults, and end at a win.")
    ] = False,
    defaults: Annotated[
        bool, option("--defaults", "Ignore the settings that are remembered.")
    ] = False,
    replay: Annotated[
        str | None, option("--replay FILE", "Step through the moves in a file.")
    ] = None,
    daily: Annotated[bool, option("--daily", "The deal that everyone has today.", _DEALS)] = False,
    difficulty: Annotated[
        Difficulty | None,
        option(
            "--difficulty",
            "In FreeCell, by the fewest cells that win: easy 0 or 1, medium 2, hard 3 or more.",
            _DEALS,
        ),
    ] = None,
    any_deal: Annotated[
        bool, option("--any-deal", "Do not skip deals that cannot be won.", _DEALS)
    ] = False,
    seed: Seed = None,
    new: Annotated[bool, option("--new", "Do not offer an unfinished game back.", _SAVES)] = False,
    resume: Annotated[
        bool, option("--resume", "Go on with the unfinished game, unasked.", _SAVES)
    ] = False,
    game_id: Annotated[
        int | None, option("--game ID", "Go on with a game that stats lists.", _SAVES)
    ] = None,
) -> None:
    """Play FreeCell or a variant, full screen or line by line. Every move is saved.

    Example: fiftytwo freecell play 617
    """
    asked = {
        "variant": options.read_variant(variant),
        "cells": cells,
        "relaxed": relaxed or classic or None,
        "autoplay": False if no_autoplay or classic else greedy or None,
        "greedy": False if no_autoplay or classic else greedy or None,
    }
    asked = {name: value for name, value in asked.items() if value is not None}
    refuse_together({"--new": new, "--resume": resume, "--game": game_id})
    refuse_together(
        {"N or FILE": start, "--daily": daily, "--difficulty": difficulty, "--game": game_id}
    )
    refuse_together({"--replay": replay, "--difficulty": difficulty, "--resume": resume})
    refuse_together({"--game": game_id, "--replay": replay})
    refuse_together({"--game": game_id, "a change of rules": bool(asked)})
    refuse_together(
        {"--greedy": greedy, "--classic" if classic else "--no-autoplay": classic or no_autoplay}
    )
    settings = Settings() if defaults or classic else _remembered()
    rules = _rules(settings, asked)
    game = None
    if daily:
        game = Game.numbered(daily_deal(variant=rules.variant), rules)
    elif start is not None and (number := typed_number(start)) is not None:
        game = Game.numbered(number, rules)
    elif start is not None:
        # A typed position means what it does to the solver, whichever game is remembered.
        position = options.load_start(
            start, cells, relaxed=rules.relaxed, rows=rows, columns=columns, variant=variant
        )
        game = Game(position, autoplay=rules.autoplay, greedy=rules.greedy)
    if loaded := _loaded(replay, game, rules) if replay else None:
        game = game or Game(loaded.start, autoplay=loaded.rules.autoplay, number=loaded.number)
    session = Session(
        game,
        rules if asked and not loaded else None,
        difficulty=difficulty,
        winnable=not any_deal,
        seed=seed,
        new=new or bool(loaded),
        resume=resume,
        game_id=game_id,
        settings=settings,
    )
    try:
        opening = session.show(loaded) if loaded else None
        if plain or classic or not _has_screen():
            LineGame(session, ends_at_win=classic).run(opening)
        else:
            _play_full_screen(session, ascii_only, opening, live_verdict=not no_verdict)
    finally:
        session.close()


def _remembered() -> Settings:
    try:
        return SavedGames().settings()
    except SavedGamesError:  # the session meets the same trouble, and reports it
        return Settings()


def _rules(settings: Settings, asked: dict[str, Any]) -> Rules:
    """The options, and the remembered rules for the rest. Another variant has its own cells."""
    if asked.get("variant", settings.variant) != settings.variant:
        asked = {"cells": None} | asked
    return replace(settings.rules, **asked)


def _loaded(path: str, game: Game | None, rules: Rules) -> Game:
    if path == "-":
        raise FiftyTwoError("--replay needs a file, since the keys come from standard input")
    text = read_text(path, warn)
    try:
        loaded = read_game(text, game, rules)
    except FiftyTwoError as error:
        raise FiftyTwoError(f"{path}: {error}") from error
    if game and game.number and loaded.number not in (None, game.number):
        raise FiftyTwoError(f"{path} has the moves of {loaded.title}, not of {game.title}")
    return loaded


def _has_screen() -> bool:
    can_draw = allow_escapes(sys.stdout) and allow_escapes(sys.stderr)
    return can_draw and is_terminal(sys.stdin) and os.environ.get("TERM") != "dumb"


def _has_unicode() -> bool:
    # Python writes UTF-8 in the C locale, but whoever sets LC_ALL=C has asked for ASCII.
    return can_print("♠╭") and os.environ.get("LC_ALL") not in ("C", "POSIX")


def _play_full_screen(
    session: Session, ascii_only: bool, opening: Reply | None, *, live_verdict: bool
) -> None:
    # These bring Textual with them.
    from fiftytwo.ui.screen.app import FreeCellApp
    from fiftytwo.ui.screen.look import Look

    look = Look(colour=not os.environ.get("NO_COLOR"), unicode=not ascii_only and _has_unicode())
    session.finishes_itself = True
    app = FreeCellApp(session, look, live_verdict=live_verdict, opening=opening)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # which asyncio then takes over
    app.run()
    if session.trouble:
        warn(session.trouble)
    elif session.saves.id_of(session.game) and not session.game.is_won:
        note("Your game is saved; fiftytwo freecell play offers it back.")
    raise typer.Exit(app.return_code or 0)
