"""Statistics and odds as text."""

from collections.abc import Iterator, Sequence
from math import floor, isnan, log10

from fiftytwo.arguments import checked
from fiftytwo.bridge.dealing.probability import Odds
from fiftytwo.bridge.dealing.statistics import Average, Frequency, Simulation

_BAR = 40


@checked
def statistics_text(found: Simulation, *, symbols: bool = True) -> str:
    """The averages, and each frequency table with its bars. Without `symbols`, in ASCII."""
    blocks = [list(_averages(found.averages))] if found.averages else []
    for table in found.frequencies:
        body = _bars(table, symbols) if len(table.ranges) == 1 else _grid(table)
        blocks.append([table.label, *body])
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


@checked
def odds_text(found: Odds) -> str:
    """As a percentage and as one in so many, with the fraction or else the error."""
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


def _averages(averages: Sequence[Average]) -> Iterator[str]:
    rows = [("", "average", "standard error")]
    for each in averages:
        if each.error > 0:
            places = max(0, 1 - floor(log10(each.error)))
            rows.append((each.label, f"{each.mean:.{places}f}", f"{each.error:.{places}f}"))
        else:
            mean = "-" if isnan(each.mean) else f"{each.mean:g}"
            rows.append((each.label, mean, "-" if isnan(each.error) else "0"))
    labels, means = (max(len(row[column]) for row in rows) for column in (0, 1))
    for label, mean, error in rows:
        yield f"{label:<{labels}}  {mean:>{means}}  {error}"


def _bars(table: Frequency, symbols: bool) -> Iterator[str]:
    rows = table.rows()
    counts = table.counts.tolist()
    total, most = max(1, sum(counts)), max(1, *counts)
    names, digits = max(map(len, rows.values())), len(f"{most:,}")
    eighths = " ▏▎▍▌▋▊▉█" if symbols else "        #"
    for row, name in rows.items():
        whole, part = divmod(round(8 * _BAR * counts[row] / most), 8)
        bar = eighths[8] * whole + eighths[part]
        yield f"  {name:>{names}}  {counts[row]:>{digits},}  {counts[row] / total:7.2%}  {bar}"


def _grid(table: Frequency) -> Iterator[str]:
    rows, columns = table.rows(0), table.rows(1)
    counts, total = table.counts, max(1, table.counts.sum())
    width = max(6, *map(len, [*rows.values(), *columns.values()])) + 1
    yield f"  percentages, with {table.axes[0]} down and {table.axes[1]} across"
    yield "".join(name.rjust(width) for name in ["", *columns.values(), "all"])
    lines = [*((name, counts[row]) for row, name in rows.items()), ("all", counts.sum(axis=0))]
    for name, line in lines:
        cells = [*line[list(columns)], line.sum()]
        texts = (f"{100 * cell / total:.2f}" if cell else "." for cell in cells)
        yield "".join(text.rjust(width) for text in [name, *texts])
