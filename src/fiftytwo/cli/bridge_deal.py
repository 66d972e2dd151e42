"""`fiftytwo bridge deal`: deals to order, and statistics about them."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from fiftytwo.bridge.dealing import chart
from fiftytwo.bridge.dealing.library import Simulation, default_sample
from fiftytwo.bridge.dealing.mix import Mix
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import DEFAULT_BUDGET, Order, Run
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.sifting import FromBoards
from fiftytwo.bridge.formats import Format, Paper
from fiftytwo.bridge.script.actions import Layout, Tally
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cli import board_output as out
from fiftytwo.cli.board_input import read_files
from fiftytwo.cli.console import Progress, note, warn
from fiftytwo.cli.deal_output import print_deals, write_analysed, write_deals
from fiftytwo.cli.interruption import Interruption
from fiftytwo.cli.long_run import long_run
from fiftytwo.cli.options import Force, JobFolder, Json, Scheduler, Seed, Threads
from fiftytwo.cli.script_input import Example, ScriptFile, Where, load_script, read_mix
from fiftytwo.cli.statistics_output import statistics_json, statistics_text
from fiftytwo.errors import FiftyTwoError, UnfinishedError, counted

_SCRIPT_BOARDS = 40  # as in the classic program


def deal(
    path: ScriptFile = None,
    where: Where = None,
    example: Example = None,
    n: Annotated[
        int | None,
        typer.Option(
            "-n",
            metavar="N",
            help="How many deals, whatever the script's produce and generate say.",
            show_default="1; 40 for a script; 100,000 for statistics alone",
        ),
    ] = None,
    mix: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=W,...",
            help="Deal cases in these shares. Each is a variable of the script, or a script file.",
        ),
    ] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="FILE", help="Filter this file's boards. May be repeated."),
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="With --from, report a bad board and go on.")
    ] = False,
    dealer: Annotated[
        str | None,
        typer.Option(metavar="SEAT", help="Every board's dealer. The hands do not move."),
    ] = None,
    vulnerable: Annotated[
        str | None, typer.Option(metavar="SIDES", help="On every board: none, ns, ew or all.")
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    job: JobFolder = None,
    scheduler: Scheduler = None,
    budget: Annotated[
        int, typer.Option(metavar="N", help="Give up after this many tries in a row with no match.")
    ] = DEFAULT_BUDGET,
    explain: Annotated[
        bool, typer.Option("--explain", help="First show the plan and its acceptance rate.")
    ] = False,
    analyse: out.Analyse = False,
    as_json: Json = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Chart the statistics: .png, .svg or .pdf.")
    ] = None,
    format: out.FormatOption = None,
    outputs: out.Outputs = None,
    force: Force = False,
    event: out.Event = None,
    layout: out.LayoutOption = None,
    paper: out.PaperOption = Paper.A4,
    seats: out.Seats = None,
) -> None:
    """Deal boards that meet a condition, or gather statistics about them.

    --json gives the statistics; --format json gives the boards.

    Example: fiftytwo bridge deal --where "hcp(south) >= 22" -n 16 -o strong.pbn
    """
    script = load_script(path, example, where)
    if sources and (dealer or vulnerable or mix):
        raise FiftyTwoError(
            "--from keeps boards as they are: drop --mix, --dealer and --vulnerable"
        )
    setting = Script(
        dealer=None if dealer is None else Seat.parse(dealer),
        vulnerable=None if vulnerable is None else Vulnerability.parse(vulnerable),
    )
    if None not in (script.dealer, setting.dealer) and script.dealer is not setting.dealer:
        warn(
            f"the script is written for {script.dealer} to deal, and its hands stay in their "
            "seats; 'bridge convert --dealer' turns boards round"
        )
    script = script._set_like(setting)
    statistics, printing = script._statistics, script._printing
    if plot:
        if not statistics:
            raise FiftyTwoError("--plot needs a script with an average or a frequency to draw")
        chart.check_chart(plot, sum(isinstance(each, Tally) for each in statistics), force=force)

    # Diagrams and PBN are ours. Any other layout that a script asks for is the classic one.
    wants_pbn = Layout("printpbn") in printing
    classic = not (
        format
        or outputs
        or as_json
        or analyse
        or wants_pbn
        or set(printing) <= {Layout("printall")}
    )
    shows_deals = bool(printing or script._actions is None or format or outputs or analyse)
    output = None
    if shows_deals and not classic and (outputs or format or not as_json):
        output = out.BoardOutput(
            outputs,
            format,
            default=Format.PBN if wants_pbn else Format.TEXT,
            force=force,
            event=event,
            layout=layout,
            paper=paper,
            seats=seats,
        )
        if as_json and output.to_stdout:
            raise FiftyTwoError(
                "--json fills standard output, so name a file for the boards with -o"
            )

    if analyse and not output:
        raise FiftyTwoError("--json gives no boards to analyse; use --format json, or add -o")

    asked = script.produce if n is None else n
    generate = script.generate if n is None and not mix else None
    if sources:
        usual = None
    elif shows_deals:
        usual = _SCRIPT_BOARDS if path or example or mix else 1
    else:
        usual = None if generate else default_sample(script, statistics)
    order = Order(
        n=usual if asked is None else asked,
        generate=generate,
        budget=budget,
        seed=seed,
        threads=threads,
        keep_deals=classic or output is not None,
        statistics=statistics,
        outputs=[value for action in printing for value in action.values] if classic else [],
        analyse=analyse,
    )
    make: Callable[[Order], Run] = partial(Search, script)
    if sources:
        make = partial(FromBoards, script, boards=read_files(sources, skip_bad=skip_bad))
    elif mix:
        cases = read_mix(",".join(mix), script, Path(path or "").parent)
        cases = {name: (case._set_like(setting), share) for name, (case, share) in cases.items()}
        make = partial(Mix, script, cases=cases)

    on_screen = classic or bool(output and output.to_stdout)
    files = output.paths if output else []
    with (
        long_run(job, scheduler, threads, files) as site,
        Interruption(holding=not (site.job and (files or plot))) as stop,
    ):
        # A job that has its boards can give the statistics alone as well.
        keep_deals = order.keep_deals or bool(site.job and site.job.recorded("keeping deals"))
        run = make(replace(order, site=site, keep_deals=keep_deals))
        if seed is None and not sources:
            note(f"Seed {run.seed}")
        if explain:
            _explain(run)
        shown = not (on_screen and sys.stdout.isatty())
        with Progress("deals", order.n, shown=shown, site=site) as progress:
            harvests = _with_progress(run, progress, stop)
            done = None
            if output and analyse:
                done = write_analysed(run, output, stop, progress)
            elif classic:
                print_deals(run, harvests, printing, stop)
            elif output:
                write_deals(run, harvests, output, stop)
            else:
                deque(harvests, maxlen=0)
        # Only diagrams and the script's own printing can share standard output with statistics.
        shared = not (output and output.to_stdout) or output.formats == {Format.TEXT}
        _report(run, as_json=as_json, to_stdout=shared, after_deals=on_screen)
        if plot and run.produced:
            chart.plot(Simulation._of(run), plot, force=force)
            note(f"Drew {plot}")
        if stop.interrupted:
            note(f"Interrupted after {counted(run.produced if done is None else done, 'deal')}.")
        elif not stop.cut_short:
            _check_enough(run, asked)


def _with_progress(run: Run, progress: Progress, stop: Interruption) -> Iterator[Harvest]:
    for harvest in stop.watch(run):
        tried = f"({run.generated:,} tried)" if run.generated > run.produced else ""
        progress.update(run.produced, tried)
        yield harvest


def _explain(run: Run) -> None:
    from fiftytwo.bridge.dealing.explanation import explain

    if isinstance(run, Search):
        note("\n".join(explain(run)))
    elif isinstance(run, Mix):
        for name, search in run.searches.items():
            note("\n  ".join([f"Case {name}", *explain(search)]))


def _report(run: Run, *, as_json: bool, to_stdout: bool, after_deals: bool) -> None:
    found = Simulation._of(run)
    sys.stdout.flush()
    if as_json:
        # Each case has its own odds, so a mix has none to estimate.
        cases = {"cases": run.counts, "generated": None} if isinstance(run, Mix) else {}
        print(json.dumps(statistics_json(found) | cases))
    elif text := statistics_text(found):
        among = f" among {run.generated:,}" if run.generated > run.produced else ""
        heading = "\n" * after_deals + f"{counted(run.produced, 'deal')}{among}"
        print(f"{heading}\n\n{text}", file=sys.stdout if to_stdout else sys.stderr)
    if isinstance(run, Mix):
        note("Cases: " + ", ".join(f"{name} {count:,}" for name, count in run.counts.items()))
        if run.produced % run.round:
            warn(
                f"the shares are exact only when the number of boards is a multiple of {run.round}"
            )


def _check_enough(run: Run, asked: int | None) -> None:
    if run.produced >= (asked or 1):
        return
    found = f"found {run.produced:,} of the {asked:,} deals asked for" if asked else "found no deal"
    if isinstance(run, Search):
        limit = f"the script's limit of {run.generated:,} tries (generate); -n lifts it."
        raise UnfinishedError(f"{found} within {limit} {run.hardest_clause()}".rstrip())
    raise UnfinishedError(f"{found} among {run.generated:,} boards")
