"""`fiftytwo bridge check` and `examples`: looking at scripts without dealing."""

from itertools import takewhile
from typing import Annotated

from fiftytwo.bridge import Script, System, example_names, example_text, read_source
from fiftytwo.cli.bridge.script_input import Parameters, parameters_of
from fiftytwo.cli.options import argument, option
from fiftytwo.errors import FiftyTwoError


def check(
    path: Annotated[
        str, argument("SCRIPT", "A Dealer script or a bidding system, or - for standard input.")
    ],
    bbo: Annotated[
        bool, option("--bbo", "Also list what Bridge Base Online would refuse.")
    ] = False,
    parameters: Parameters = None,
) -> None:
    """Report a script's errors and traps, or a system's errors and calls that are never made.

    Example: fiftytwo bridge check stayman.dlr --bbo
    """
    read = read_source(path, parameters=parameters_of(parameters))
    if isinstance(read, System) and bbo:
        raise FiftyTwoError("--bbo is for scripts, and this is a bidding system")
    warnings = read.check() if isinstance(read, System) else read.warnings
    refused = read.not_on_bbo if bbo and isinstance(read, Script) else ()
    for kind, remarks in (("warning", warnings), ("not on BBO", refused)):
        for remark in remarks:
            print(f"{kind}: {remark}")
    found = [f"{len(warnings) or 'no'} warning{'s' * (len(warnings) != 1)}"]
    if bbo:
        found.append(f"{len(refused) or 'nothing'} that BBO would refuse or misread")
    print(f"{'standard input' if path == '-' else path}: no errors, {', '.join(found)}")


def examples(
    name: Annotated[
        str | None, argument("[NAME]", "Print this script.", autocompletion=example_names)
    ] = None,
) -> None:
    """List the scripts that --example knows, with their cases, or print one to edit.

    Example: fiftytwo bridge examples stayman > mine.dlr
    """
    if name:
        print(example_text(name), end="")
        return
    for each in example_names():
        heading = takewhile(lambda line: line.startswith("#"), example_text(each).splitlines())
        print(each, *(line.removeprefix("#") for line in heading), sep="\n ")
    print("\n'bridge lesson' lists topics whose boards come with their auctions and teaching.")
