"""A simulation's statistics as text and as JSON."""

from collections.abc import Iterator, Sequence
from math import floor, isnan, log10
from typing import Any

from fiftytwo.bridge.dealing.library import Simulation
from fiftytwo.bridge.dealing.statistics import Average, Frequency
from fiftytwo.cli.console import can_print

_BAR = 40


def statistics_json(found: Simulation) -> dict[str, Any]:
    def number(value: float) -> float | None:
        return None if isnan(value) else value

    return {
        "seed": found.seed,
        "produced": found.produced,
        "generated": found.generated,
        "averages": [
            {"label": each.label, "mean": number(each.mean), "error": number(each.error)}
            for each in found.averages
        ],
        "frequencies": list(map(_frequency_json, found.frequencies)),
    }


def _frequency_json(table: Frequency) -> dict[str, Any]:
    values = [list(range(low, high + 1)) for low, high in table.ranges]
    if len(values) == 2:
        rows, columns = (["low", *each, "high"] for each in values)
        counts = table.counts.tolist()
        return {"label": table.label, "rows": rows, "columns": columns, "counts": counts}
    low, *counts, high = table.counts.tolist()
    return {"label": table.label, "values": values[0], "counts": counts, "low": low, "high": high}


def statistics_text(found: Simulation) -> str:
    blocks = [list(_averages(found.averages))] if found.averages else []
    for table in found.frequencies:
        blocks.append([table.label, *(_bars(table) if len(table.ranges) == 1 else _grid(table))])
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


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


def _bars(table: Frequency) -> Iterator[str]:
    rows = table._rows()
    counts = table.counts.tolist()
    total, most = max(1, sum(counts)), max(1, *counts)
    names, digits = max(map(len, rows.values())), len(f"{most:,}")
    eighths = " ▏▎▍▌▋▊▉█" if can_print("▏█") else "        #"
    for row, name in rows.items():
        whole, part = divmod(round(8 * _BAR * counts[row] / most), 8)
        bar = eighths[8] * whole + eighths[part]
        yield f"  {name:>{names}}  {counts[row]:>{digits},}  {counts[row] / total:7.2%}  {bar}"


def _grid(table: Frequency) -> Iterator[str]:
    rows, columns = table._rows(0), table._rows(1)
    counts, total = table.counts, max(1, table.counts.sum())
    width = max(6, *map(len, [*rows.values(), *columns.values()])) + 1
    yield f"  percentages, with {table.axes[0]} down and {table.axes[1]} across"
    yield "".join(name.rjust(width) for name in ["", *columns.values(), "all"])
    lines = [*((name, counts[row]) for row, name in rows.items()), ("all", counts.sum(axis=0))]
    for name, line in lines:
        cells = [*line[list(columns)], line.sum()]
        texts = (f"{100 * cell / total:.2f}" if cell else "." for cell in cells)
        yield "".join(text.rjust(width) for text in [name, *texts])
