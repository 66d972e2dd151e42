"""`fiftytwo dealer`: the classic program's flags, defaults, output and exit statuses."""

import getopt
import re
import sys
import time

import typer

from fiftytwo.bridge import (
    Dealing,
    ImpossibleError,
    Script,
)
from fiftytwo.cli.bridge.script_input import show_warnings
from fiftytwo.cli.console import ProgressBar, explained, note, warn
from fiftytwo.cli.ending import Ending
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
_SWAPS = {"-0": 1, "-2": 2, "-3": 6}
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
        note(f"error: {explained(error)}")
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

    actions = ("printall",) if script.actions is None else script.actions
    prints = bool(set(actions) - {"average", "frequency"})
    generate = _number(given, "-g") or script.generate or 10_000_000
    produce = _number(given, "-p") or script.produce or (40 if prints else None)
    seed = int(time.time()) if "-s" not in given else _number(given, "-s") or 0
    event = f"Hand simulated by dealer with file {files[0] if files else '(null)'}, seed {seed}"

    with Ending() as end:
        with end.held(), ProgressBar("deals", shown="-m" in given) as bar:
            dealing = Dealing(
                script.with_settings(produce=produce, generate=generate),
                swaps=next((_SWAPS[flag] for flag, _ in reversed(flags) if flag in _SWAPS), 1),
                seed=seed % 2**64,
                threads=_number(given, "--threads"),
                progress=bar,
                stop=end.stop,
            )
            try:
                sys.stdout.writelines(dealing.printout(event=event, pbn="-q" not in given))
                generate = dealing.result.generated
            except ImpossibleError as error:
                warn(str(error))  # to the classic program, finding no deal is no error
        produced, pbn = dealing.result.produced, actions.count("printpbn") * ("-q" not in given)
        # Each -v, and each PBN board too, flips the classic program's switch for the summary.
        if (sum(flag == "-v" for flag, _ in flags) + pbn * produced) % 2 == 0:
            print(f"Generated {generate} hands\nProduced {produced} hands")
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
