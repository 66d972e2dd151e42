"""`fiftytwo dealer`: the classic program's flags, defaults, output and exit statuses."""

import getopt
import re
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import typer

from fiftytwo.bridge import (
    Dealing,
    ImpossibleError,
    Script,
    Seat,
)
from fiftytwo.cli.bridge.script_input import parameters_of, show_warnings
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

From Dealer Version 2:

  -x n         as -2 or -3
  -N holdings  predeal to North, as in -N SAK,HQ42; likewise -E, -S and -W
  -T title     in place of the script's
  -P n         who is vulnerable, for par: 0 none, 1 NS, 2 EW, 3 both
  -C file      append csvrpt's lines to a file; -C w:file replaces it
  -X file      write export's lines to a file
  -1 text      the text of $1; likewise -4 to -9, and --param n=text for any
  --v2         print as Version 2 does, and let -0, -2 and -3 give text too

Example: fiftytwo dealer -p 16 -s 1 stayman.dlr"""
_SWAPS = {"-0": 1, "-2": 2, "-3": 6}
_FLAGS = "ehuvmqVp:g:s:l:x:N:E:S:W:T:P:C:X:1:4:5:6:7:8:9:"
_REFUSED = {
    "-l": "-l reads Ginsberg's library, which we do not have; try 'fiftytwo bridge deal --from'",
    "-e": "-e, the exhaustive mode, is not in the classic build either; try 'fiftytwo bridge odds'",
}


def dealer(context: typer.Context) -> None:
    """Stand in for the classic dealer program, with its flags and its output."""
    try:
        short = _FLAGS + ("0:2:3:" if "--v2" in context.args else "023")
        flags, files = getopt.gnu_getopt(context.args, short, ["help", "threads=", "param=", "v2"])
        _run(flags, files)
    except getopt.GetoptError as error:
        note(f"error: {error}\n{_USAGE.splitlines()[0]}")
        raise typer.Exit(_FAILED) from None
    except FiftyTwoError as error:
        note(f"error: {explained(error)}")
        raise typer.Exit(_FAILED) from None


# The manual page shows this, with each paragraph's lines kept.
dealer.__doc__ = "\n\n".join(f"\b\n{each}" for each in _USAGE.split("\n\n"))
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
    script = _script(files[0] if files else "-", flags)
    show_warnings(script.warnings)
    if files[1:]:
        warn(f"only the first script is read, not {', '.join(files[1:])}")

    actions = ("printall",) if script.actions is None else script.actions
    prints = bool(set(actions) - {"average", "frequency"})
    generate = _number(given, "-g") or script.generate or 10_000_000
    produce = _number(given, "-p") or script.produce or (40 if prints else None)
    seed = (script.seed or int(time.time())) if "-s" not in given else _number(given, "-s") or 0
    event = f"Hand simulated by dealer with file {files[0] if files else '(null)'}, seed {seed}"

    swaps = [flag for flag, _ in flags if flag in _SWAPS and "--v2" not in given]
    swaps += ["-" + _one_of(given, "-x", "023")] if "-x" in given else []

    with Ending() as end, ExitStack() as stack:
        csv, export = (_opened(given, flag, stack) for flag in ("-C", "-X"))
        with end.held(), ProgressBar("deals", shown="-m" in given) as bar:
            dealing = Dealing(
                script.with_settings(produce=produce, generate=generate),
                swaps=_SWAPS[swaps[-1]] if swaps else 1,
                seed=seed % 2**64,
                threads=_number(given, "--threads"),
                progress=bar,
                stop=end.stop,
            )
            try:
                sys.stdout.writelines(
                    dealing.printout(event=event, pbn="-q" not in given, csv=csv, export=export)
                )
                generate = dealing.result.generated
            except ImpossibleError as error:
                warn(str(error))  # to the classic program, finding no deal is no error
        produced, pbn = dealing.result.produced, actions.count("printpbn") * ("-q" not in given)
        # Each -v, and each PBN board too, flips the classic program's switch for the summary.
        if (sum(flag == "-v" for flag, _ in flags) + pbn * produced) % 2 == 0:
            if script.title:
                print(script.title)
            print(f"Generated {generate} hands\nProduced {produced} hands")
            print(f"Initial random seed {seed}\nTime needed {time.monotonic() - started:8.3f} sec")


def _script(path: str, flags: list[tuple[str, str]]) -> Script:
    given = dict(flags)
    texts = [
        text if flag == "--param" else f"{flag[1]}={text}"
        for flag, text in flags
        if flag == "--param" or (flag[1].isdigit() and (flag not in _SWAPS or "--v2" in given))
    ]
    version2 = "--v2" in given or "-T" in given
    script = Script.load(path, classic=True, parameters=parameters_of(texts), version2=version2)
    for flag, text in flags:
        if flag in ("-N", "-E", "-S", "-W"):
            script = script.where(f"predeal {Seat.parse(flag[1]).name.lower()} {text}", name=flag)
    if "-P" in given:
        sides = ("none", "ns", "ew", "all")[int(_one_of(given, "-P", "0123"))]
        script = script.with_settings(vulnerable=sides)
    return script.with_settings(title=given.get("-T"))


def _opened(given: dict[str, str], flag: str, stack: ExitStack) -> IO[bytes] | None:
    if flag not in given:
        return None
    path = Path(given[flag].removeprefix("w:"))
    appends = flag == "-C" and not given[flag].startswith("w:")
    try:
        return stack.enter_context(path.open("ab" if appends else "wb"))
    except OSError as error:
        raise FiftyTwoError(f"cannot write {path}: {error.strerror}") from error


def _one_of(given: dict[str, str], flag: str, digits: str) -> str:
    if given[flag] not in list(digits):
        raise FiftyTwoError(f"{flag} needs one of {', '.join(digits)}, not {quoted(given[flag])}")
    return given[flag]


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
