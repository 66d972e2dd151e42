"""`fiftytwo bridge check` and `examples`: looking at scripts without dealing."""

from itertools import takewhile
from typing import Annotated

from fiftytwo.bridge import Script, example_names, example_text
from fiftytwo.cli.bridge.script_input import Parameters, parameters_of
from fiftytwo.cli.options import argument, option


def check(
    path: Annotated[str, argument("SCRIPT", "A Dealer script, or - for standard input.")],
    bbo: Annotated[
        bool, option("--bbo", "Also list what Bridge Base Online would refuse.")
    ] = False,
    parameters: Parameters = None,
) -> None:
    """Report a script's errors and traps without dealing.

    Example: fiftytwo bridge check stayman.dlr --bbo
    """
    script = Script.load(path, parameters=parameters_of(parameters))
    refused = script.not_on_bbo if bbo else ()
    for kind, remarks in (("warning", script.warnings), ("not on BBO", refused)):
        for remark in remarks:
            print(f"{kind}: {remark}")
    found = [f"{len(script.warnings) or 'no'} warning{'s' * (len(script.warnings) != 1)}"]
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
