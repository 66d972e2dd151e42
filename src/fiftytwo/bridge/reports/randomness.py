"""A set of deals beside the exact odds, in words and as a chart."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.analysis.randomness.check import Randomness, Tally
from fiftytwo.bridge.reports.charts import check_chart
from fiftytwo.errors import counted
from fiftytwo.files import StrPath, atomic_write

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH = 88
_REACH, _BEYOND = 8, 4  # the places from the middle of a gauge to each bracket, and past it
_FEW_DEALS = 200
_UNITS = {"Breaks": "suits"}
_HEADLINES = {
    "fair": "No: these deals are neither wilder nor flatter than fair shuffling gives.",
    "wild": "Yes: these deals are wilder than fair shuffling gives.",
    "flat": "No: these deals are too flat, as they are from a pack that is shuffled too little.",
    "unusual": "These deals are not simply wild or flat, but they are unlike fair ones.",
}
_GREEN, _RED, _BAND = "#2f6f4f", "#c4161c", "#dde6dd"


@checked
def randomness_text(found: Randomness) -> str:
    """The verdict, and then each count with a gauge of the range in which a fair set has it."""
    lines = [_HEADLINES[found.verdict], *textwrap.wrap(" ".join(_reasons(found)), _WIDTH)]
    digits = max(8, len(f"{4 * found.deals:,}") + 2)
    for group, tallies in groupby(found.tallies, lambda each: each.group):
        heading = f"{'Seen':>{digits}}{'Expected':>{digits + 2}}{'Share':>8}{'Odds':>8}"
        lines += ["", f"{group:<21}{heading}  {'fair range':^{2 * (_REACH + _BEYOND) + 1}}"]
        for each in tallies:
            share = f"{each.seen / each.out_of:.2%}" if each.out_of else "-"
            flag = "too many" if each.seen > each.high else "too few" * each.is_unusual
            lines.append(
                f"  {each.name:<19}{each.seen:>{digits},}{each.expected:>{digits + 2},.1f}"
                f"{share:>8}{each.chance:>8.2%}  {_gauge(each)} {flag}"
            )
    return "\n".join(line.rstrip() for line in lines)


@checked
def randomness_json(found: Randomness) -> dict[str, Any]:
    """Its JSON, with the verdict in words: a `headline`, and the `reasons` for it."""
    words = {"headline": _HEADLINES[found.verdict], "reasons": " ".join(_reasons(found))}
    return found.to_json() | words


def _reasons(found: Randomness) -> Iterator[str]:
    unusual = [each for each in found.tallies if each.is_unusual]
    counts, deals = len(found.tallies), counted(found.deals, "deal")
    if unusual:
        worst = max(unusual, key=lambda each: abs(_lean(each)))
        yield (
            f"In {deals}, {len(unusual)} of the {counts} counts {'are' if unusual[1:] else 'is'} "
            f"outside the fair range. Furthest out is {worst.name!r} ({worst.group.lower()}), with "
            f"{worst.seen:,} where {worst.low:,} to {worst.high:,} would pass."
        )
    else:
        yield f"In {deals}, all {counts} counts are within the fair range."
    yield (
        f"The ranges allow for making {counts} comparisons: at most 1 fair set in "
        f"{1 / found.risk:,.6g} has any count outside them."
    )
    if unusual:
        yield "Deals that were chosen for a lesson are not meant to pass."
    elif found.deals < _FEW_DEALS:
        yield "So few deals can show only a gross fault; a season's boards would say more."
    if found.repeats:
        yield f"Left out as repeats of a deal: {counted(found.repeats, 'board')}."
    if found.partial:
        yield f"Left out for want of a hand: {counted(found.partial, 'board')}."


def _lean(tally: Tally) -> float:
    """From the expected count, in units that put each end of the fair range at 1."""
    gap = tally.seen - tally.expected
    room = tally.high - tally.expected if gap > 0 else tally.expected - tally.low
    return gap / (max(0, room) + 0.5)


def _gauge(tally: Tally) -> str:
    lean = _lean(tally)
    steps = round(abs(lean) * _REACH)
    steps = (
        min(max(steps, _REACH + 1), _REACH + _BEYOND)
        if tally.is_unusual
        else min(steps, _REACH - 1)
    )
    marks = list(f"{' ' * _BEYOND}[{'.':^{2 * _REACH - 1}}]{' ' * _BEYOND}")
    marks[_REACH + _BEYOND + (steps if lean > 0 else -steps)] = "*"
    return "".join(marks)


@checked
def plot_randomness(found: Randomness, path: StrPath, *, force: bool = False) -> None:
    """Draw each share beside its exact odds and its fair range, in a .png, .svg or .pdf file."""
    from matplotlib.figure import Figure

    check_chart(path, force=force)
    # The width of A4 and the height of Letter, so that it prints on either.
    figure = Figure(figsize=(8.27, 11), layout="constrained")
    figure.get_layout_engine().set(rect=(0.04, 0.06, 0.92, 0.82), hspace=0.05)  # type: ignore[union-attr, call-arg]
    figure.text(
        0.05, 0.965, textwrap.fill(_HEADLINES[found.verdict], 78), size=12, weight="bold", va="top"
    )
    figure.text(0.05, 0.928, textwrap.fill(" ".join(_reasons(found)), 116), size=8.5, va="top")
    groups = [list(tallies) for _, tallies in groupby(found.tallies, lambda each: each.group)]
    panels = figure.subplots(len(groups), height_ratios=[len(each) for each in groups])
    for axes, tallies in zip(panels, groups, strict=True):
        _panel(axes, [each for each in tallies if each.out_of], tallies[0].group)
    entries = panels[0].get_legend_handles_labels()
    figure.legend(*entries, loc="lower center", bbox_to_anchor=(0.5, 0.025), ncols=4, frameon=False)
    with atomic_write(path, force=force) as file:
        figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=130)


def _panel(axes: "Axes", tallies: list[Tally], group: str) -> None:
    rows = range(len(tallies))
    lows = [100 * each.low / each.out_of for each in tallies]
    widths = [100 * (each.high - each.low) / each.out_of for each in tallies]
    axes.barh(rows, widths, 0.7, lows, color=_BAND, label="Fair range")
    odds = [100 * each.chance for each in tallies]
    axes.plot(odds, rows, "|", color="black", markersize=11, label="Exact odds")
    for unusual, style, label in ((False, "o", "These deals"), (True, "D", "Outside the range")):
        chosen = [row for row in rows if tallies[row].is_unusual == unusual]
        shares = [100 * tallies[row].seen / tallies[row].out_of for row in chosen]
        colour = _RED if unusual else _GREEN
        [dots] = axes.plot(shares, chosen, style, color=colour, markersize=5, label=label)
        # A dot at zero shows whole. The layout would take an empty line to be in the page's corner.
        dots.set(clip_on=False, in_layout=False)
    axes.set_yticks(rows, [each.name for each in tallies], size=9)
    axes.set_title(f"{group}, as a percentage of {_UNITS.get(group, 'hands')}", loc="left", size=10)
    axes.set(ylim=(max(1, len(tallies)) - 0.4, -0.6))
    axes.set_xlim(left=0)
    axes.spines[["top", "right"]].set_visible(False)
