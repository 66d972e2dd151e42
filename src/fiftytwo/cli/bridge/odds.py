"""`fiftytwo bridge odds`: how likely a condition is."""

import json
from typing import Annotated

from fiftytwo import bridge
from fiftytwo.bridge import reports
from fiftytwo.cli.bridge.script_input import (
    Example,
    Hands,
    Parameters,
    ScriptFile,
    Where,
    load_script,
    show_warnings,
)
from fiftytwo.cli.bridge.system_input import Dealer, SystemOption, Vulnerable, assumed, load_system
from fiftytwo.cli.console import note
from fiftytwo.cli.options import Json, Seed, Threads, new_seed, option
from fiftytwo.errors import FiftyTwoError


def odds(
    path: ScriptFile = None,
    where: Where = None,
    given: Annotated[
        list[str] | None,
        option("--given EXPR", "Count only the deals that meet this. May be repeated."),
    ] = None,
    auction: Annotated[
        str | None,
        option(
            "--auction CALLS",
            "The bidding begins so. It is taken as given if there is also a condition.",
        ),
    ] = None,
    system: SystemOption = None,
    dealer: Dealer = None,
    vulnerable: Vulnerable = None,
    hands: Hands = None,
    example: Example = None,
    parameters: Parameters = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give a condition's probability: exactly if it can be counted, or else with its error.

    The cards of --hand are taken as given.

    Example: fiftytwo bridge odds --where "spades(west) == 2" --given "spades(ns) == 9"
    """
    if not (path or where or example or auction):
        raise FiftyTwoError("give a script, or a condition with --where")
    script = load_script(path, example, where, parameters).with_hands(hands or [])
    seed = script.seed if seed is None else seed
    known = script.without_condition()
    if auction is not None:
        settled = known.with_settings(dealer=dealer, vulnerable=vulnerable)
        known_too, shown = assumed(auction, load_system(system), settled, known=True)
        note(shown.summary)
        script, known = (script, known_too) if script.has_condition else (known_too, known)
    elif system or dealer or vulnerable:
        raise FiftyTwoError("--system, --dealer and --vulnerable go only with --auction")
    for condition in given or []:
        known = known.where(condition, name="--given")
    show_warnings(known.warnings[len(script.warnings) :])
    chosen = new_seed() if seed is None else seed
    found = bridge.odds(script, known, seed=chosen, threads=threads)
    if seed is None and not found.exact:
        note(f"Seed {chosen}")
    print(json.dumps(found.to_json()) if as_json else reports.odds_text(found))
