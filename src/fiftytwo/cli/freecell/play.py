"""`fiftytwo freecell play`."""

import os
import signal
import sys
from typing import Annotated

import typer

from fiftytwo.cli.console import can_print, note, warn
from fiftytwo.cli.freecell import options
from fiftytwo.cli.options import Seed, argument, option, refuse_together
from fiftytwo.freecell import (
    Difficulty,
    Game,
    Rules,
    Session,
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
    cells: options.Cells = None,
    relaxed: options.Relaxed = False,
    no_autoplay: Annotated[bool, option("--no-autoplay", "Send no card home by itself.")] = False,
    classic: Annotated[
        bool, option("--classic", "The same as --plain --relaxed --no-autoplay.")
    ] = False,
    difficulty: Annotated[
        Difficulty | None,
        option(
            "--difficulty",
            "By the fewest cells that win: easy 0 or 1, medium 2, hard 3 or more.",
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
    """Play FreeCell, full screen or line by line. Every move is saved.

    Example: fiftytwo freecell play 617
    """
    rules = Rules(
        Rules().cells if cells is None else cells, relaxed or classic, not (no_autoplay or classic)
    )
    has_rules = cells is not None or rules != Rules()
    refuse_together({"--new": new, "--resume": resume, "--game": game_id})
    refuse_together({"N or FILE": start, "--difficulty": difficulty, "--game": game_id})
    refuse_together({"--game": game_id, "a change of rules": has_rules})
    refuse_together({"--difficulty": difficulty, "--resume": resume})
    game = None
    if start is not None:
        position = options.load_start(
            start, cells, relaxed=rules.relaxed, rows=rows, columns=columns
        )
        game = Game(position, autoplay=rules.autoplay, number=typed_number(start))
    session = Session(
        game,
        rules if has_rules else None,
        difficulty=difficulty,
        winnable=not any_deal,
        seed=seed,
        new=new,
        resume=resume,
        game_id=game_id,
    )
    try:
        if plain or classic or not _has_screen():
            LineGame(session).run()
        else:
            _play_full_screen(session, ascii_only, live_verdict=not no_verdict)
    finally:
        session.close()


def _has_screen() -> bool:
    can_draw = allow_escapes(sys.stdout) and allow_escapes(sys.stderr)
    return can_draw and is_terminal(sys.stdin) and os.environ.get("TERM") != "dumb"


def _has_unicode() -> bool:
    # Python writes UTF-8 in the C locale, but whoever sets LC_ALL=C has asked for ASCII.
    return can_print("♠╭") and os.environ.get("LC_ALL") not in ("C", "POSIX")


def _play_full_screen(session: Session, ascii_only: bool, *, live_verdict: bool) -> None:
    # These bring Textual with them.
    from fiftytwo.ui.screen.app import FreeCellApp
    from fiftytwo.ui.screen.look import Look

    look = Look(colour=not os.environ.get("NO_COLOR"), unicode=not ascii_only and _has_unicode())
    session.finishes_itself = True
    app = FreeCellApp(session, look, live_verdict=live_verdict)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # which asyncio then takes over
    app.run()
    if session.trouble:
        warn(session.trouble)
    elif session.saves.id_of(session.game) and not session.game.is_won:
        note("Your game is saved; fiftytwo freecell play offers it back.")
    raise typer.Exit(app.return_code or 0)
