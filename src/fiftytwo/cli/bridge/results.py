"""`fiftytwo bridge results`: a session's ranking and travellers, and where the points went."""

import sys
from dataclasses import replace
from typing import IO, Annotated, Any

from fiftytwo.bridge import ClubRules, Divisor, Scoring, reports, score_session
from fiftytwo.bridge.formats import BadBoardError, Format, Paper, read_results
from fiftytwo.cli.console import ProgressBar, can_print, note, warn
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.options import Force, Json, Threads, argument, option, refuse_together
from fiftytwo.errors import FiftyTwoError
from fiftytwo.system import is_terminal

_SCORING, _REPORT = "Scoring", "The report"


def results(
    files: Annotated[
        list[str],
        argument(
            "FILE",
            "Results in PBN, LIN, USEBIO or CSV, and a file of the hands if they lack them. "
            "- is standard input.",
        ),
    ],
    outputs: Annotated[
        list[str] | None,
        option("--output -o FILE", "Write a .pdf .html .txt .csv or .json file. May be repeated."),
    ] = None,
    format: Annotated[
        str | None,
        option("--format F", "The format of standard output: text, json, csv, html or pdf."),
    ] = None,
    as_json: Json = False,
    force: Force = False,
    skip_bad: Annotated[bool, option("--skip-bad", "Report each bad row, and go on.")] = False,
    threads: Threads = None,
    scoring: Annotated[
        str | None,
        option("--scoring S", f"One of {', '.join(Scoring)}.", _SCORING, usual="as the file says"),
    ] = None,
    winners: Annotated[
        int | None,
        option(
            "--winners N",
            "1 for one ranking, or 2 for North-South and East-West apart.",
            _SCORING,
            usual="2 if no pair changes direction",
        ),
    ] = None,
    own_average: Annotated[
        bool,
        option(
            "--own-average",
            "Average-plus is a pair's own percentage if over 60, and average-minus if under 40.",
            _SCORING,
        ),
    ] = False,
    averages_tie: Annotated[
        bool,
        option(
            "--averages-tie", "Every score ties with an average, in place of Neuberg.", _SCORING
        ),
    ] = False,
    no_neuberg: Annotated[
        bool, option("--no-neuberg", "A board played less often keeps its lower top.", _SCORING)
    ] = False,
    butler_drop: Annotated[
        int | None,
        option("--butler-drop N", "Scores left out of a datum at each end.", _SCORING, usual="1"),
    ] = None,
    divisor: Annotated[
        Divisor | None,
        option("--divisor", "What cross-IMPs are divided by.", _SCORING, usual="others"),
    ] = None,
    factored: Annotated[
        bool, option("--factored", "Scale up the IMPs of pairs that sat out.", _SCORING)
    ] = False,
    full: Annotated[
        bool, option("--full", "Every board and pair on the screen too, as files have.", _REPORT)
    ] = False,
    summary: Annotated[
        bool, option("--summary", "Only the leading page in files too.", _REPORT)
    ] = False,
    pairs: Annotated[
        list[str] | None,
        option(
            "--pair WHO",
            "Only this pair's scorecard and cards, by its number or a name. May be repeated.",
            _REPORT,
        ),
    ] = None,
    scores_only: Annotated[
        bool, option("--scores-only", "Solve nothing: no par, and no costly cards.", _REPORT)
    ] = False,
    rows: Annotated[
        reports.Rows | None, option("--rows", "What CSV lists.", _REPORT, usual="ranking")
    ] = None,
    acbl: Annotated[
        bool, option("--acbl", "Show 1 matchpoint for each score beaten, not 2.", _REPORT)
    ] = False,
    event: Annotated[str | None, option("--event TITLE", "The report's title.", _REPORT)] = None,
    paper: Annotated[Paper, option("--paper", "Page size.", _REPORT)] = Paper.A4,
) -> None:
    """Score a session: its ranking, each board's traveller, and where the points went.

    Example: fiftytwo bridge results tuesday.xml -o tuesday.pdf -o tuesday.html
    """
    refuse_together({"--json": as_json, "--format": format})
    refuse_together({"--full": full, "--summary": summary, "--pair": pairs or None})
    asked = Format.JSON if as_json else Format.parse(format) if format else None
    paths = [name for name in outputs or [] if name != "-"]
    screen = [sys.stdout.buffer] * (as_json or not paths or "-" in (outputs or []))
    targets: list[str | IO[bytes]] = [*paths, *screen]
    formats = reports.session_formats(*targets, format=asked, force=force)
    if screen and formats[-1].is_binary and is_terminal(sys.stdout):
        raise FiftyTwoError("pdf is not text, so name a file for it with -o")
    if rows and Format.CSV not in formats:
        raise FiftyTwoError("--rows goes only with CSV")
    if (pairs or acbl) and {Format.CSV, Format.JSON}.issuperset(formats):
        raise FiftyTwoError(f"--{'pair' if pairs else 'acbl'} goes only with text, PDF and HTML")
    method = Scoring.parse(scoring) if scoring else None

    def on_bad(error: BadBoardError) -> None:
        if not skip_bad:
            cause = f"{error.cause} (--skip-bad goes on without it)"
            raise BadBoardError(error.file, error.line, cause)
        warn(f"skipped {error}")

    session = read_results(*files, on_bad=on_bad, warn=warn)
    session = session if event is None else replace(session, event=event)
    rules = _rules(
        method or session.scoring,
        ("--own-average", "own_average", own_average or None, [Scoring.MATCHPOINTS]),
        ("--averages-tie", "averages_tie", averages_tie or None, [Scoring.MATCHPOINTS]),
        ("--no-neuberg", "neuberg", False if no_neuberg else None, [Scoring.MATCHPOINTS]),
        ("--butler-drop", "butler_drop", butler_drop, [Scoring.BUTLER]),
        ("--divisor", "divisor", divisor, [Scoring.CROSS_IMPS]),
        ("--factored", "factored", factored or None, [Scoring.CROSS_IMPS, Scoring.BUTLER]),
    )
    with Ending() as end:
        with ProgressBar("boards") as bar:
            result = score_session(
                session,
                method,
                winners=winners,
                rules=rules,
                analyse=not scores_only,
                threads=threads,
                progress=bar,
                stop=end.stop,
            )
        how: dict[str, Any] = {"pairs": pairs or (), "acbl": acbl}
        if as_text := bool(screen) and formats[-1] is Format.TEXT:
            print(reports.session_text(result, full=full, symbols=can_print("♠…"), **how))
            targets.pop()
        if targets:
            how |= {"rows": rows, "paper": paper, "force": force, "warn": warn}
            asked = None if as_text else asked
            reports.write_session(result, *targets, format=asked, full=not summary, **how)
        if paths:
            note(f"Wrote {', '.join(paths)}")
        elif as_text and not (full or summary or pairs):
            note("--pair WHO lists a pair's boards and costly cards, and --full shows everything.")


def _rules(scoring: Scoring, *options: tuple[str, str, Any, list[Scoring]]) -> ClubRules | None:
    """Each option is its flag, its rule, its value if given, and the scorings that it concerns."""
    given = {}
    for flag, rule, value, concerns in options:
        if value is not None:
            if scoring not in concerns:
                raise FiftyTwoError(f"{flag} has no meaning at {scoring} scoring")
            given[rule] = value
    return ClubRules(**given) if given else None
