"""A ranking of leads or contracts as text."""

import textwrap
from collections.abc import Iterator, Sequence

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.intervals import Estimate
from fiftytwo.bridge.analysis.ranking import Choice, Comparison, Measure
from fiftytwo.bridge.formats.printed.wording import VULNERABLE, with_symbols
from fiftytwo.cards.card import LETTERS
from fiftytwo.errors import counted

_WIDTH = 79


@checked
def comparison_text(found: Comparison, *, symbols: bool = True) -> str:
    """A table of the choices, and a sentence on the best by each measure."""
    contract, leading = found.best.contract, bool(found.best.cards)
    subject = "Contracts"
    if leading:
        subject = f"Leads against {with_symbols(contract.name)} by {contract.declarer}"
    deals = counted(found.deals, "deal")
    lines = [f"{subject}, {VULNERABLE[found.vulnerability]}: {deals}, with 95% intervals", ""]
    lines += [*_table(found, leading), ""]
    shown = list(Measure) if leading else [Measure.IMPS, Measure.MATCHPOINTS]
    for measure in dict.fromkeys([found.by, *shown]):
        sentence = _verdict(measure, found, leading)
        lines += textwrap.wrap(sentence, _WIDTH, subsequent_indent="  ")
    return "\n".join(lines) if symbols else "\n".join(lines).translate(LETTERS)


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
    return (
        choice.cards[0].suit.symbol + str(choice)[1:] if choice.cards else with_symbols(str(choice))
    )
