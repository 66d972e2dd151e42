"""`fiftytwo bridge check`: a script's errors and traps, without dealing."""

from typing import Annotated

import typer

from fiftytwo.bridge.script.model import Script


def check(
    path: Annotated[
        str, typer.Argument(metavar="SCRIPT", help="A Dealer script, or - for standard input.")
    ],
    bbo: Annotated[
        bool, typer.Option("--bbo", help="Also list what Bridge Base Online would refuse.")
    ] = False,
) -> None:
    """Report a script's errors and traps without dealing.

    Example: fiftytwo bridge check stayman.dlr --bbo
    """
    script = Script.load(path)
    refused = script.not_on_bbo if bbo else ()
    for kind, remarks in (("warning", script.warnings), ("not on BBO", refused)):
        for remark in remarks:
            print(f"{kind}: {remark}")
    found = [f"{len(script.warnings) or 'no'} warning{'s' * (len(script.warnings) != 1)}"]
    if bbo:
        found.append(f"{len(refused) or 'nothing'} that BBO would refuse or misread")
    print(f"{'standard input' if path == '-' else path}: no errors, {', '.join(found)}")
