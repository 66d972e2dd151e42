"""A ranking of leads or contracts as text and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from fiftytwo.bridge.analysis.intervals import Estimate
from fiftytwo.bridge.analysis.ranking import Choice, Comparison, Measure, Standing, Verdict
from fiftytwo.bridge.formats.wording import VULNERABLE, with_symbols
from fiftytwo.cli.console import can_print
from fiftytwo.errors import counted

_WIDTH = 79


def comparison_json(found: Comparison) -> dict[str, Any]:
    def standing(each: Standing) -> dict[str, Any]:
        choice = each.choice
        return {
            "name": str(choice),
            "contract": choice.contract.name,
            "declarer": choice.contract.declarer.letter,
            **({"cards": list(map(str, choice.cards))} if choice.cards else {}),
            **{name: asdict(getattr(each, name)) for name in ("score", *Measure)},
        }

    def verdict(each: Verdict) -> dict[str, Any]:
        return {
            "best": str(each.best),
            "next": str(each.next),
            "margin": asdict(each.margin),
            "clear": each.clear,
            "rivals": list(map(str, each.rivals)),
            "alike": list(map(str, each.alike)),
        }

    return {
        "seed": found.seed,
        "deals": found.deals,
        "vulnerable": found.vulnerability,
        "by": found.by,
        "best": str(found.best),
        "clear": found.clear,
        "standings": list(map(standing, found.standings)),
        "verdicts": {measure: verdict(each) for measure, each in found.verdicts.items()},
    }


def comparison_text(found: Comparison) -> str:
    contract, leading = found.best.contract, bool(found.best.cards)
    subject = "Contracts"
    if leading:
        subject = f"Leads against {_symbols(contract.name)} by {contract.declarer}"
    deals = counted(found.deals, "deal")
    lines = [f"{subject}, {VULNERABLE[found.vulnerability]}: {deals}, with 95% intervals", ""]
    lines += [*_table(found, leading), ""]
    shown = list(Measure) if leading else [Measure.IMPS, Measure.MATCHPOINTS]
    for measure in dict.fromkeys([found.by, *shown]):
        sentence = _verdict(measure, found, leading)
        lines += textwrap.wrap(sentence, _WIDTH, subsequent_indent="  ")
    return "\n".join(lines)


def _table(found: Comparison, leading: bool) -> Iterator[str]:
    chance = "Beats it %" if leading else "Makes %"
    standings = found.standings
    columns = [
        ["Lead" if leading else "", *(_name(each.choice) for each in standings)],
        [chance, *_ranges([each.chance for each in standings], ".1f", ".0f", 100)],
        ["Tricks", *_ranges([each.tricks for each in standings], ".2f", ".1f")],
        ["IMPs", *_ranges([each.imps for each in standings], "+.2f", "+.1f")],
        ["Matchpoints %", *_ranges([each.matchpoints for each in standings], ".1f", ".0f", 100)],
    ]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _ranges(column: Sequence[Estimate], mean: str, ends: str, scale: int = 1) -> Iterator[str]:
    means = [format(scale * each.mean, mean) for each in column]
    for text, each in zip(means, column, strict=True):
        low, high = (format(scale * end, ends) for end in (each.low, each.high))
        yield f"{text:>{max(map(len, means))}} ({low}{' to ' if '+' in ends else '-'}{high})"


def _verdict(measure: Measure, found: Comparison, leading: bool) -> str:
    verdict = found.verdicts[measure]
    best, following, margin = _name(verdict.best), _name(verdict.next), verdict.margin
    topic = {
        Measure.CHANCE: "To beat the contract" if leading else "To make the contract",
        Measure.TRICKS: "For tricks",
        Measure.IMPS: "At IMPs",
        Measure.MATCHPOINTS: "At matchpoints",
    }[measure]
    ends = (margin.mean, margin.low, margin.high)
    if measure is Measure.MATCHPOINTS:
        gain = "scores {:.1%} ({:.1%} to {:.1%}) against".format(*((1 + end) / 2 for end in ends))
    elif measure is Measure.CHANCE:
        gain = "gains {:.1%} ({:+.1%} to {:+.1%}) on".format(*ends)
    else:
        gain = "gains {:.2f} a deal ({:+.2f} to {:+.2f}) on".format(*ends)
    if verdict.alike:
        best += f" (or {_listed(verdict.alike)})"
    if verdict.clear:
        return f"{topic}, {best} is clearly best: it {gain} {following}."
    rivals = _listed(verdict.rivals)
    if len(verdict.rivals) > 3 and len(verdict.rivals + verdict.alike) == len(found.standings) - 1:
        rivals = f"any other {'lead' if leading else 'contract'}"
    return f"{topic}, this sample cannot separate {best} from {rivals}. It {gain} {following}."


def _listed(choices: Sequence[Choice]) -> str:
    *others, last = map(_name, choices)
    return f"{', '.join(others)} or {last}" if others else last


def _name(choice: Choice) -> str:
    if choice.cards and can_print("♠"):
        return choice.cards[0].suit.symbol + str(choice)[1:]
    return str(choice) if choice.cards else _symbols(str(choice))


def _symbols(text: str) -> str:
    return with_symbols(text) if can_print("♠") else text
