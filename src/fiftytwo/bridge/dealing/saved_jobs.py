"""What a job of dealing or analysis has finished, read without its script or its input."""

import warnings
from collections.abc import Iterable, Iterator

from fiftytwo.arguments import checked
from fiftytwo.bridge.bare_boards import Setting
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import checkpoints as dealt
from fiftytwo.bridge.dealing.request import Counts, Matches
from fiftytwo.bridge.dealing.statistics import Simulation, Totals
from fiftytwo.bridge.script.actions import Histogram, Mean, Statistic
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.bridge.solver import checkpoints as solved
from fiftytwo.errors import FiftyTwoError, Warn
from fiftytwo.files import StrPath
from fiftytwo.jobs.chunk_files import Json
from fiftytwo.jobs.folder import Folder
from fiftytwo.progress import Batched, Monitor


@checked
def job_boards(job: StrPath, *, warn: Warn = warnings.warn) -> Iterator[Board]:
    """The boards that a job has finished so far, even while it runs. `warn` is told of gaps."""
    folder = Folder(job, warn)
    command, work = folder.manifest.command, folder.manifest.work
    if command not in (dealt.COMMAND, solved.COMMAND):
        raise FiftyTwoError(f"the job in {job} is for `{command}`")
    if command == solved.COMMAND or work["analyse"]:
        chunks = folder.finished(solved.TRACK)
        return (board for chunk in chunks for board in solved.saved_boards(chunk))
    if not work["keeping deals"]:
        raise FiftyTwoError(f"the job in {job} has only statistics, and no boards")
    settings = {case["name"]: _setting(case) for case in work.get("mix", [work | {"name": ""}])}
    titles = work.get("case titles") or {}
    batches = (each for matches in _matches(folder) for each in matches.as_boards(settings, titles))
    return Batched(Board, batches, Monitor())


@checked
def job_statistics(job: StrPath, *, warn: Warn = warnings.warn) -> Simulation:
    """The statistics of the deals that a job has finished so far."""
    folder = Folder(job, warn)
    command, work = folder.manifest.command, folder.manifest.work
    if command != dealt.COMMAND:
        raise FiftyTwoError(f"the job in {job} is for `{command}`, which has no statistics")
    cases = [case["name"] for case in work.get("mix", ())]
    totals = Totals(list(map(_statistic, work["statistics"])), cases)
    for matches in _matches(folder):
        totals.add(matches)
    return totals.simulation(work["seed"])


def _matches(folder: Folder) -> Iterable[Matches]:
    for chunk in folder.finished(dealt.TRACK):
        yield dealt.saved_matches(chunk.body, Counts(chunk.start))


def _statistic(saved: Json) -> Statistic:
    """An action that shapes the results as the script's did. Nothing is evaluated."""
    if "ranges" not in saved:
        return Mean(saved["label"], saved["written"], (TRUE,))
    ranges, buckets = (tuple(map(tuple, saved.get(key, ()))) for key in ("ranges", "buckets"))
    return Histogram(saved["label"], tuple(saved["written"]), (), ranges, buckets)


def _setting(saved: Json) -> Setting:
    dealer, sides = saved["dealer"], saved["vulnerable"]
    return Setting(dealer and Seat.parse(dealer), sides and Vulnerability.parse(sides))
