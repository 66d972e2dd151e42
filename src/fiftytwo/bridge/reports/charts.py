"""A simulation's statistics as a picture."""

from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fiftytwo.arguments import checked
from fiftytwo.bridge.dealing.statistics import Average, Frequency, Simulation
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import StrPath, atomic_write, check_writable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_PANELS = 24

_COLOUR = "#2f6f4f"


@checked
def check_chart(path: StrPath, tables: int = 1, *, force: bool = False) -> None:
    """Refuse, before any work is done, a chart of so many tables that `plot` would refuse."""
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise FiftyTwoError(f"cannot draw {path}: end its name in .png, .svg or .pdf")
    if tables > MAX_PANELS:
        raise FiftyTwoError(f"a chart holds up to {MAX_PANELS} frequency tables, not {tables}")
    check_writable(path, force=force)


@checked
def plot(simulation: Simulation, path: StrPath, *, force: bool = False) -> None:
    """Draw each frequency table, and the averages, in a .png, .svg or .pdf file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    check_chart(path, len(simulation.frequencies), force=force)
    panels = len(simulation.frequencies) + bool(simulation.averages)
    if not panels:
        raise FiftyTwoError("there is no average or frequency to draw")
    across = 1 if panels <= 2 else 2
    down = ceil(panels / across)
    # Labels are the user's text, and never mathematics.
    with rc_context(
        {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    ):
        figure = Figure(figsize=(7 * across, 3.6 * down + 0.4), layout="constrained")
        figure.suptitle(f"{simulation.produced:,} deals, seed {simulation.seed}", color="0.35")
        cells = figure.subfigures(down, across, squeeze=False).flat
        for table in simulation.frequencies:
            axes = next(cells).add_subplot(title=table.label)
            (_bars if len(table.ranges) == 1 else _grid)(axes, table)
        if simulation.averages:
            _averages(next(cells).add_subplot(), simulation.averages)
        with atomic_write(path, force=force) as file:
            figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=130)


def _ticks(rows: dict[int, str]) -> tuple[range, list[str]]:
    every = ceil(len(rows) / 24)
    return range(0, len(rows), every), list(rows.values())[::every]


def _bars(axes: "Axes", table: Frequency) -> None:
    rows = table.rows()
    shares = 100 * table.counts[list(rows)] / max(1, table.counts.sum())
    if len(rows) > 200:  # a bar apiece would be slow, and too thin to see
        axes.vlines(range(len(rows)), 0, shares, color=_COLOUR)
    else:
        axes.bar(range(len(rows)), shares, color=_COLOUR)
    axes.set_xticks(*_ticks(rows))
    axes.set(xlabel=table.axes[0], ylabel="% of deals")


def _grid(axes: "Axes", table: Frequency) -> None:
    rows, columns = table.rows(0), table.rows(1)
    shares = 100 * table.counts[np.ix_(list(rows), list(columns))] / max(1, table.counts.sum())
    image = axes.imshow(shares, cmap="Greens", origin="lower", aspect="auto")
    axes.figure.colorbar(image, label="% of deals")
    axes.set_xticks(*_ticks(columns))
    axes.set_yticks(*_ticks(rows))
    axes.set(xlabel=table.axes[1], ylabel=table.axes[0])


def _averages(axes: "Axes", averages: tuple[Average, ...]) -> None:
    means = np.nan_to_num([each.mean for each in averages])
    errors = 1.96 * np.nan_to_num([each.error for each in averages])
    bars = axes.barh(range(len(means)), means, 0.6, xerr=errors, color=_COLOUR, capsize=3)
    axes.bar_label(bars, fmt="%.4g", padding=5)
    axes.set_yticks(range(len(means)), [each.label[:40] for each in averages])
    axes.set(
        title="Averages, with 95% intervals", ylim=(max(len(means), 3) - 0.5, -0.5), xmargin=0.12
    )
