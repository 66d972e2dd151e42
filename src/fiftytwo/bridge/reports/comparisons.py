"""A ranking of cards or contracts as text."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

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
    lines = [f"{_subject(found)}: {counted(found.deals, 'deal')}, with 95% intervals", ""]
    lines += [*_table(found), "", *_strategies(found)]
    shown = list(Measure) if found.best.cards else [Measure.IMPS, Measure.MATCHPOINTS]
    for measure in dict.fromkeys([found.by, *shown]):
        if measure in found.verdicts:
            lines += textwrap.wrap(_verdict(measure, found), _WIDTH, subsequent_indent="  ")
    if not found.verdicts:
        lines.append("There is no other card to play.")
    return "\n".join(lines) if symbols else "\n".join(lines).translate(LETTERS)


@checked
def comparison_json(found: Comparison) -> dict[str, Any]:
    """Its JSON, with the text's words: a `subject`, each choice's `label`, each verdict's `text`.

    `defends` says that the chance is that of beating the contract.
    """
    told: dict[str, Any] = found.to_json()
    told |= {"subject": _subject(found), "defends": _defends(found)}
    for standing, fields in zip(found.standings, told["standings"], strict=True):
        fields["label"] = _name(standing.choice, found)
    for measure, fields in told["verdicts"].items():
        fields["text"] = _verdict(measure, found)
    return told


def _subject(found: Comparison) -> str:
    contract, view = found.best.contract, found.view
    played = f"{with_symbols(contract.name)} by {contract.declarer}"
    subject = f"Leads against {played}" if found.best.cards else "Contracts"
    if view and view.played:
        subject = f"{view.turn}'s card at trick {len(view.played) // 4 + 1} of {played}"
    return f"{subject}, {VULNERABLE[found.vulnerability]}"


def _defends(found: Comparison) -> bool:
    declarer = found.best.contract.declarer
    return bool(found.best.cards) and not (found.view and found.view.player is declarer)


def _noun(found: Comparison) -> str:
    if found.best.cards:
        return "card" if found.view and found.view.played else "lead"
    return "choice" if any(each.choice.strategy for each in found.standings) else "contract"


def _table(found: Comparison) -> Iterator[str]:
    chance = "Beats it %" if _defends(found) else "Makes %"
    standings = found.standings
    columns = [
        [
            _noun(found).title() * bool(found.best.cards),
            *(_name(each.choice, found) for each in standings),
        ],
        [chance, *_ranges([each.chance for each in standings], ".1f", ".0f", 100)],
        ["Tricks", *_ranges([each.tricks for each in standings], ".2f", ".1f")],
        ["IMPs", *_ranges([each.imps for each in standings], "+.2f", "+.1f")],
        ["Matchpoints %", *_ranges([each.matchpoints for each in standings], ".1f", ".0f", 100)],
    ][: 2 if found.quick else None]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _strategies(found: Comparison) -> Iterator[str]:
    """The table has no room for a strategy, so each is spelt out below it."""
    for each in found.standings:
        if each.reached:
            shares = (f"{with_symbols(str(one))} on {share:.0%}" for one, share in each.reached)
            yield f"{_name(each.choice, found)} is {each.choice}"
            yield f"  It reaches {', '.join(shares)} of the deals."
            yield ""


def _ranges(column: Sequence[Estimate], mean: str, ends: str, scale: int = 1) -> Iterator[str]:
    means = [format(scale * each.mean, mean) for each in column]
    for text, each in zip(means, column, strict=True):
        low, high = (format(scale * end, ends) for end in (each.low, each.high))
        yield f"{text:>{max(map(len, means))}} ({low}{' to ' if '+' in ends else '-'}{high})"


def _verdict(measure: Measure, found: Comparison) -> str:
    verdict = found.verdicts[measure]
    best, following = _name(verdict.best, found), _name(verdict.next, found)
    margin = verdict.margin
    topic = {
        Measure.CHANCE: "To beat the contract" if _defends(found) else "To make the contract",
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
        best += f" (or {_listed(verdict.alike, found)})"
    if verdict.clear:
        return f"{topic}, {best} is clearly best: it {gain} {following}."
    rivals = _listed(verdict.rivals, found)
    if len(verdict.rivals) > 3 and len(verdict.rivals + verdict.alike) == len(found.standings) - 1:
        rivals = f"any other {_noun(found)}"
    return f"{topic}, this sample cannot separate {best} from {rivals}. It {gain} {following}."


def _listed(choices: Sequence[Choice], found: Comparison) -> str:
    *others, last = (_name(choice, found) for choice in choices)
    return f"{', '.join(others)} or {last}" if others else last


def _name(choice: Choice, found: Comparison) -> str:
    if choice.strategy:
        strategies = [each.choice for each in found.standings if each.choice.strategy]
        return "Strategy" + f" {strategies.index(choice) + 1}" * (len(strategies) > 1)
    return (
        choice.cards[0].suit.symbol + str(choice)[1:] if choice.cards else with_symbols(str(choice))
    )
