"""`fiftytwo bridge wild`: whether a file's deals could have come from a fair shuffle."""

import json
from itertools import chain
from typing import Annotated

from fiftytwo.bridge import check_randomness, reports
from fiftytwo.cli.bridge.board_input import Files, InputFormat, SkipBad, read_files
from fiftytwo.cli.console import ProgressBar, note
from fiftytwo.cli.ending import Ending
from fiftytwo.cli.options import Force, Json, option


def wild(
    files: Files,
    plot: Annotated[
        str | None, option("--plot --output -o FILE", "Draw the chart: .png, .svg or .pdf.")
    ] = None,
    risk: Annotated[float, option("--risk P", "The most often that a fair set may fail.")] = 0.05,
    as_json: Json = False,
    force: Force = False,
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
) -> None:
    """Are these deals wild? Set their shapes, voids, breaks and points beside the exact odds.

    Example: fiftytwo bridge wild autumn.pbn spring.pbn --plot season.pdf
    """
    if plot:
        reports.check_chart(plot, force=force)
    # One at a time, since each evening's boards have the same numbers.
    sets = (read_files([file], skip_bad=skip_bad, format=input_format) for file in files)
    with Ending() as end:
        with ProgressBar("deals") as bar:
            boards = chain.from_iterable(sets)
            found = check_randomness(boards, risk=risk, progress=bar, stop=end.stop)
        print(json.dumps(found.to_json()) if as_json else reports.randomness_text(found))
        if plot:
            reports.plot_randomness(found, plot, force=force)
            note(f"Drew {plot}")
