"""`fiftytwo bridge odds`: how likely a condition is."""

import json
from math import floor, log10
from typing import Annotated

import typer

from fiftytwo.bridge.dealing import library
from fiftytwo.bridge.dealing.probability import Odds
from fiftytwo.bridge.dealing.sources import settle_seed
from fiftytwo.cli.console import note
from fiftytwo.cli.options import Json, Seed, Threads
from fiftytwo.cli.script_input import Example, ScriptFile, Where, load_script, show_warnings
from fiftytwo.errors import FiftyTwoError


def odds(
    path: ScriptFile = None,
    where: Where = None,
    given: Annotated[
        list[str] | None,
        typer.Option(metavar="EXPR", help="Count only the deals that meet this. May be repeated."),
    ] = None,
    example: Example = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Give a condition's probability: exactly if it can be counted, or else with its error.

    Example: fiftytwo bridge odds --where "spades(west) == 2" --given "spades(ns) == 9"
    """
    if not (path or where or example):
        raise FiftyTwoError("give a script, or a condition with --where")
    script = load_script(path, example, where)
    known = script._without_condition()
    for condition in given or []:
        known = known.where(condition, name="--given")
    show_warnings(known.warnings[len(script.warnings) :])
    chosen = settle_seed(seed)
    found = library.odds(script, known, seed=chosen, threads=threads)
    if seed is None and not found.exact:
        note(f"Seed {chosen}")
    if as_json:
        fraction = found.fraction and f"{found.fraction.numerator}/{found.fraction.denominator}"
        document = {"probability": found.probability, "exact": found.exact, "fraction": fraction}
        print(json.dumps({**document, "error": found.error}))
    else:
        print(_in_words(found))


def _in_words(found: Odds) -> str:
    chance = found.probability
    if not chance:
        most = _one_in(3 * found.error)
        return f"No deal of the sample matched, so the chance is likely below {most}."
    if found.fraction:
        places = max(4, 5 - floor(log10(100 * chance)))
        fraction = f"{found.fraction.numerator}/{found.fraction.denominator}"
        return f"{100 * chance:.{places}f}%\n{_one_in(chance)}\nexactly {fraction}"
    places = max(0, 1 - floor(log10(100 * found.error)))
    return (
        f"{100 * chance:.{places}f}% +/- {100 * found.error:.{places}f}% (one standard error)\n"
        f"about {_one_in(chance)}\n"
        "This is an estimate from a sample, since the condition could not be counted exactly."
    )


def _one_in(chance: float) -> str:
    return f"1 in {1 / chance:,.0f}" if chance < 0.001 else f"1 in {1 / chance:.4g}"
