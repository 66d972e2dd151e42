"""`fiftytwo dealer`: the classic program's flags, defaults, output and exit statuses."""

import getopt
import re
import sys
import time
from collections.abc import Iterator

import typer

from fiftytwo.bridge.dealing.classic import Printer
from fiftytwo.bridge.dealing.diagnosis import ImpossibleError
from fiftytwo.bridge.dealing.program import Harvest
from fiftytwo.bridge.dealing.run import Order, Run
from fiftytwo.bridge.dealing.search import Search
from fiftytwo.bridge.dealing.sifting import EAST_WEST_SWAPS, THREE_WAY_SWAPS, Swapping
from fiftytwo.bridge.script.actions import Layout, Printing
from fiftytwo.bridge.script.model import Script
from fiftytwo.cli.console import Progress, note, warn
from fiftytwo.cli.interruption import Interruption
from fiftytwo.cli.script_input import show_warnings
from fiftytwo.errors import FiftyTwoError, quoted

_FAILED = 255
_USAGE = """\
Usage: fiftytwo dealer [-023huvmqV] [-p n] [-g n] [-s seed] [--threads n] [inputfile]

Run a Dealer script, from a file or standard input, as the classic program does.

  -p n   deals to produce (40 if the script prints, else no limit)
  -g n   random deals to try (10,000,000)
  -s n   the seed (the clock)
  -v     leave out the closing summary
  -m     show progress
  -q     leave out PBN output
  -2     also yield each shuffle with East and West swapped
  -3     yield each shuffle with East, South and West in all six orders
  -0     yield each shuffle once (the default)
  -u     accepted, with no effect
  -V     show the version

Example: fiftytwo dealer -p 16 -s 1 stayman.dlr"""
_SWAPS = {"-0": None, "-2": EAST_WEST_SWAPS, "-3": THREE_WAY_SWAPS}
_REFUSED = {
    "-l": "-l reads Ginsberg's library, which we do not have; try 'fiftytwo bridge deal --from'",
    "-e": "-e, the exhaustive mode, is not in the classic build either; try 'fiftytwo bridge odds'",
}


def dealer(context: typer.Context) -> None:
    """Stand in for the classic dealer program, with its flags and its output."""
    try:
        flags, files = getopt.gnu_getopt(context.args, "023ehuvmqVp:g:s:l:", ["help", "threads="])
        _run(flags, files)
    except getopt.GetoptError as error:
        note(f"error: {error}\n{_USAGE.splitlines()[0]}")
        raise typer.Exit(_FAILED) from None
    except FiftyTwoError as error:
        note(f"error: {error}")
        raise typer.Exit(_FAILED) from None


# The classic flags follow getopt's rules, not Typer's.
dealer.context_settings = {  # type: ignore[attr-defined]
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "help_option_names": [],
}


def _run(flags: list[tuple[str, str]], files: list[str]) -> None:
    given = dict(flags)
    _answer_questions(given)
    started = time.monotonic()
    script = Script.load(files[0] if files else "-", classic=True)
    show_warnings(script.warnings)
    if files[1:]:
        warn(f"only the first script is read, not {', '.join(files[1:])}")

    actions = (Layout("printall"),) if script._actions is None else script._actions
    printing = [action for action in actions if isinstance(action, Printing)]
    pbn = [action for action in printing if action == Layout("printpbn")]
    generate = _number(given, "-g") or script.generate or 10_000_000
    produce = _number(given, "-p") or script.produce or (40 if printing else None)
    if "-q" in given:
        printing, pbn = [action for action in printing if action not in pbn], []
    seed = int(time.time()) if "-s" not in given else _number(given, "-s") or 0
    order = Order(
        n=produce,
        generate=generate,
        seed=seed % 2**64,
        threads=_number(given, "--threads"),
        keep_deals=bool(printing),
        statistics=script._statistics,
        outputs=[value for action in printing for value in action.values],
    )
    swaps = next((_SWAPS[flag] for flag, _ in reversed(flags) if flag in _SWAPS), None)
    run = Swapping(script, order, swaps) if swaps else Search(script, order)
    event = f"Hand simulated by dealer with file {files[0] if files else '(null)'}, seed {seed}"
    printer = Printer(run, printing, event)

    with Interruption() as interruption:
        with Progress("deals", produce, shown="-m" in given) as progress:
            for harvest in interruption.watch(_harvests(run)):
                sys.stdout.writelines(interruption.watch(printer.deals(harvest)))
                progress.update(run.produced)
        sys.stdout.writelines(printer.ending(actions))
        # Each -v, and each PBN board too, flips the classic program's switch for the summary.
        if (sum(flag == "-v" for flag, _ in flags) + len(pbn) * run.produced) % 2 == 0:
            print(f"Generated {run.generated} hands\nProduced {run.produced} hands")
            print(f"Initial random seed {seed}\nTime needed {time.monotonic() - started:8.3f} sec")


def _answer_questions(given: dict[str, str]) -> None:
    for flag, reason in _REFUSED.items():
        if flag in given:
            raise FiftyTwoError(reason)
    if "--help" in given:
        print(_USAGE)
        raise typer.Exit
    if "-h" in given:
        note(_USAGE)
        raise typer.Exit(_FAILED)
    if "-V" in given:
        from importlib.metadata import version

        print(f"Version info....\nfiftytwo {version('fiftytwo')}")
        raise typer.Exit(1)


def _number(given: dict[str, str], flag: str) -> int | None:
    if flag in given and not re.fullmatch("-?[0-9]{1,30}", given[flag]):
        raise FiftyTwoError(f"{flag} needs a whole number, not {quoted(given[flag])}")
    return int(given[flag]) if flag in given else None


def _harvests(run: Run) -> Iterator[Harvest]:
    try:
        yield from run
    except ImpossibleError as error:
        # To the classic program, finding no deal is no error.
        warn(str(error))
        run.generated = run.order.generate or 0
