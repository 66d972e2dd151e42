"""`fiftytwo bridge deal`: deals to order, and statistics about them."""

import json
import sys
from contextlib import closing, suppress
from math import gcd
from pathlib import Path
from typing import Annotated, Any

from fiftytwo import bridge
from fiftytwo.bridge import (
    DEFAULT_BUDGET,
    Dealing,
    Script,
    Simulation,
    mix_cases,
    reports,
)
from fiftytwo.bridge.formats import Format, Layout, NoBoardsError, Paper
from fiftytwo.cli.bridge import board_output as out, turning
from fiftytwo.cli.bridge.board_input import InputFormat, Strict, read_files
from fiftytwo.cli.bridge.script_input import (
    Example,
    Hands,
    Parameters,
    ScriptFile,
    Where,
    load_script,
    show_warnings,
)
from fiftytwo.cli.bridge.system_input import (
    SAVE_ASSUMED,
    AuctionOption,
    SystemOption,
    assumed,
    load_system,
)
from fiftytwo.cli.console import ProgressBar, can_print, note, warn
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Seed, Threads, option
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.files import open_outputs
from fiftytwo.system import is_terminal

_SCRIPT_BOARDS = 40  # as in the classic program
_STATISTICS = {"average", "frequency"}
_REPORTS = {"printrpt", "csvrpt", "export"}
_Cases = dict[str, tuple[Script, int]]


def deal(
    path: ScriptFile = None,
    where: Where = None,
    hands: Hands = None,
    example: Example = None,
    parameters: Parameters = None,
    n: Annotated[
        int | None,
        option(
            "-n N",
            "How many deals, whatever the script's produce and generate say.",
            usual="1; 40 for a script; 100,000 for statistics alone",
        ),
    ] = None,
    mix: Annotated[
        list[str] | None,
        option(
            "--mix NAME=W,...",
            "Deal cases in these shares. Each is a variable of the script, a script file "
            "or a bundled example.",
        ),
    ] = None,
    auction: AuctionOption = None,
    bid: Annotated[
        bool, option("--bid", "Give each board its auction, contract and opening lead.")
    ] = False,
    system: SystemOption = None,
    sources: Annotated[
        list[str] | None, option("--from FILE", "Filter this file's boards. May be repeated.")
    ] = None,
    skip_bad: Annotated[
        bool, option("--skip-bad", "With --from, report a bad board and go on.")
    ] = False,
    strict: Strict = False,
    input_format: InputFormat = None,
    dealer: Annotated[
        str | None, option("--dealer SEAT", "Every board's dealer. The hands do not move.")
    ] = None,
    vulnerable: Annotated[
        str | None, option("--vulnerable SIDES", "On every board: none, ns, ew or all.")
    ] = None,
    swaps: Annotated[
        int,
        option("--swaps N", "Use each shuffle 2 times, swapping East and West, or 6 with South."),
    ] = 1,
    csv: Annotated[str | None, option("--csvrpt FILE", "Write csvrpt's lines here.")] = None,
    export: Annotated[str | None, option("--export FILE", "Write export's lines here.")] = None,
    seed: Seed = None,
    threads: Threads = None,
    job: JobFolder = None,
    scheduler: Scheduler = None,
    budget: Annotated[
        int, option("--budget N", "Give up after this many tries in a row with no match.")
    ] = DEFAULT_BUDGET,
    explain: Annotated[
        bool, option("--explain", "First show the plan and its acceptance rate.")
    ] = False,
    analyse: out.Analyse = False,
    as_json: Json = False,
    plot: Annotated[
        str | None, option("--plot FILE", "Chart the statistics: .png, .svg or .pdf.")
    ] = None,
    format: out.FormatOption = None,
    outputs: out.Outputs = None,
    force: Force = False,
    event: out.Event = None,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
    seats: out.Seats = None,
    no_points: out.NoPoints = False,
    heading: out.Heading = None,
    club: out.Club = None,
    date: out.Date = None,
    rotate: turning.Rotate = None,
    turn_to: turning.TurnTo = None,
    declarer: turning.Declarer = None,
    fit: turning.Fit = False,
) -> None:
    """Deal boards that meet a condition, or gather statistics about them.

    --json gives the statistics; --format json gives the boards.

    Example: fiftytwo bridge deal --where "hcp(south) >= 22" -n 16 -o strong.pbn
    """
    turn = turning.Turning(rotate, turn_to, declarer, fit)
    script = load_script(path, example, where, parameters).with_hands(hands or [])
    if sources and (dealer or vulnerable or mix):
        raise FiftyTwoError(
            "--from keeps boards as they are: drop --mix, --dealer and --vulnerable"
        )
    labelled = script.with_settings(dealer=dealer, vulnerable=vulnerable)
    if script.dealer not in (None, labelled.dealer):
        warn(
            f"the script is written for {script.dealer} to deal, and its hands stay in their "
            "seats; --turn-to turns boards round"
        )
    bidder, start = load_system(system) if bid or auction is not None or system else None, None
    if bidder and auction is not None:
        if sources:
            raise FiftyTwoError("--from keeps each board's own dealer, so it cannot take --auction")
        labelled, shown = assumed(auction, bidder, labelled)
        start, vulnerable = shown.auction, labelled.vulnerable
        dealer = start.dealer.name
        note(f"{shown.summary}\n{SAVE_ASSUMED}")
    printing = set(script.actions or ()) - _STATISTICS
    if plot:
        _check_plot(plot, script.actions or (), force)

    # Diagrams and PBN are ours. Whatever else a script prints is as the classic program has it.
    wants_boards = bool(format or outputs or analyse or bid or turn.asked)
    ours = printing <= {"printall"} or ("printpbn" in printing and printing.isdisjoint(_REPORTS))
    classic = not (wants_boards or as_json or ours)
    for action, file in (("csvrpt", csv), ("export", export)):
        if file and not (classic and action in printing):
            raise FiftyTwoError(f"--{action} needs a script with that action, and no other output")
    shows_deals = wants_boards or bool(printing) or script.actions is None
    output = None
    if shows_deals and not classic and (outputs or format or not as_json):
        usual = Format.PBN if "printpbn" in printing else Format.TEXT
        output = out.BoardOutput(
            outputs,
            format,
            default=usual,
            force=force,
            event=script.title if event is None else event,
            layout=layout or (Layout.LESSON if bidder else None),
            paper=paper,
            seats=seats,
            points=not no_points,
            heading=heading,
            club=club,
            date=date,
        )
    if as_json and output and output.to_stdout:
        raise FiftyTwoError("--json fills standard output, so name a file for the boards with -o")
    if (analyse or bid) and not output:
        raise FiftyTwoError(
            f"--json gives no boards to {'bid' if bid else 'analyse'}; use --format json, or add -o"
        )

    cases = _cases(mix, labelled, path, dealer, vulnerable) if mix else None
    default_n = _SCRIPT_BOARDS if path or example or mix else 1
    files = output.paths if output else []
    on_screen = classic or bool(output and output.to_stdout)
    holding = not (job and (files or plot))
    bar = ProgressBar(
        "deals", shown=not (on_screen and is_terminal(sys.stdout)), logged=bool(job or scheduler)
    )
    unseen = not (holding or on_screen)  # nothing shows until the work is whole
    with (
        long_run(job, scheduler, threads, files, work_first=unseen) as place,
        Ending(holding=holding) as end,
    ):
        dealing = Dealing(
            labelled,
            n,
            default_n=default_n if shows_deals and not sources else None,
            mix=cases,
            among=read_files(sources, skip_bad=skip_bad, strict=strict, format=input_format)
            if sources
            else None,
            swaps=swaps,
            seed=seed,
            budget=budget,
            progress=bar,
            stop=end.stop,
            **place,
        )
        if seed is None and not sources:
            note(f"Seed {dealing.seed}")
        if explain and not sources:
            note(dealing.explain())
        # A board dealt again would be out of step with a file, its swaps or the statistics.
        source: dict[str, Any] | None = None
        if not sources and swaps == 1 and _STATISTICS.isdisjoint(script.actions or ()):
            source = {"condition": labelled, "auction": auction, "seed": dealing.seed}
            source |= {"folder": Path(path or "").parent, "budget": budget, "stop": end.stop}
        # With no boards there is no file, and `check_enough` says why.
        with end.held(), bar, suppress(NoBoardsError):
            if output:
                with closing(dealing.boards(analyse=analyse)) as boards:
                    bidden = bridge.bid_boards(boards, bidder, start=start) if bidder else boards
                    turned = turn(bidden, with_par=analyse, system=bidder, source=source)
                    output.write(turned, partial=holding, stop=end.stop)
            elif classic:
                named = {key: file for key, file in (("csv", csv), ("export", export)) if file}
                with open_outputs(list(named.values()), force=force) as streams:
                    into: dict[str, Any] = dict(zip(named, streams, strict=True))
                    sys.stdout.writelines(dealing.printout(**into))
            else:
                dealing.simulate()
        _report(dealing.result, script.title, cases, output, as_json=as_json, after_deals=on_screen)
        if plot and dealing.result.produced:
            bridge.plot(dealing.result, plot, force=force)
            note(f"Drew {plot}")
        if end.stop.is_set():
            done = output.count if output else dealing.result.produced
            note(f"Interrupted after {counted(done, 'deal')}.")
        elif not end.unfinished:
            dealing.check_enough()


def _check_plot(path: str, actions: tuple[str, ...], force: bool) -> None:
    if _STATISTICS.isdisjoint(actions):
        raise FiftyTwoError("--plot needs a script with an average or a frequency to draw")
    reports.check_chart(path, actions.count("frequency"), force=force)


def _cases(
    mix: list[str], script: Script, path: str | None, dealer: str | None, vulnerable: str | None
) -> _Cases:
    cases = mix_cases(",".join(mix), script, Path(path or "").parent)
    show_warnings(
        each for case, _ in cases.values() for each in case.warnings if each not in script.warnings
    )
    return {
        name: (case.with_settings(dealer=dealer, vulnerable=vulnerable), share)
        for name, (case, share) in cases.items()
    }


def _report(
    found: Simulation,
    title: str | None,
    cases: _Cases | None,
    output: out.BoardOutput | None,
    *,
    as_json: bool,
    after_deals: bool,
) -> None:
    sys.stdout.flush()
    if output:
        output.report()
    if as_json:
        print(json.dumps(found.to_json()))
    elif text := reports.statistics_text(found, symbols=can_print("▏█")):
        among = f" among {found.generated:,}" if found.generated > found.produced else ""
        heading = "\n" * after_deals + f"{title}\n" * bool(title)
        heading += f"{counted(found.produced, 'deal')}{among}"
        # Only diagrams and the script's own printing can share standard output with statistics.
        apart = output and output.to_stdout and output.formats != {Format.TEXT}
        (note if apart else print)(f"{heading}\n\n{text}")
    if cases and found.cases:
        note("Cases: " + ", ".join(f"{name} {count:,}" for name, count in found.cases.items()))
        shares = [share for _, share in cases.values()]
        if found.produced % (each := sum(shares) // gcd(*shares)):
            warn(f"the shares are exact only when the number of boards is a multiple of {each}")
