"""What a job of dealing or analysis has finished, read without its script or its input."""

import warnings
from collections.abc import Iterator

from fiftytwo.bridge.analysis import table_job
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.conditions.tree import TRUE
from fiftytwo.bridge.dealing import recording
from fiftytwo.bridge.dealing.batch import Batch
from fiftytwo.bridge.dealing.library import Simulation
from fiftytwo.bridge.dealing.run import Order, Run, table_setting
from fiftytwo.bridge.script.actions import Mean, Statistic, Tally
from fiftytwo.bridge.script.model import Script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import StrPath
from fiftytwo.jobs.chunk_files import Json, SavedChunk
from fiftytwo.jobs.folder import Folder, Tell


def job_boards(job: StrPath, *, warn: Tell = warnings.warn) -> Iterator[Board]:
    """The boards that a job has finished so far, even while it runs. `warn` is told of gaps."""
    folder = Folder(job, warn)
    command, work = folder.manifest.command, folder.manifest.work
    if command not in (recording.COMMAND, table_job.COMMAND):
        raise FiftyTwoError(f"the job in {job} is for `{command}`")
    if command == table_job.COMMAND or work["analyse"]:
        chunks = folder.finished(table_job.TRACK)
        return (board for chunk in chunks for board in table_job.saved_boards(chunk))
    if not work["keeping deals"]:
        raise FiftyTwoError(f"the job in {job} has only statistics, and no boards")
    return (board for chunk in folder.finished(recording.TRACK) for board in _dealt(chunk, work))


def job_statistics(job: StrPath, *, warn: Tell = warnings.warn) -> Simulation:
    """The statistics of the deals that a job has finished so far."""
    folder = Folder(job, warn)
    command, work = folder.manifest.command, folder.manifest.work
    if command != recording.COMMAND:
        raise FiftyTwoError(f"the job in {job} is for `{command}`, which has no statistics")
    run = Run(Script(), Order(seed=work["seed"], statistics=[*map(_statistic, work["statistics"])]))
    for chunk in folder.finished(recording.TRACK):
        body = chunk.body
        run.recall(recording.saved_harvest(body), body, chunk.end)
    return Simulation._of(run)


def _statistic(saved: Json) -> Statistic:
    """An action that shapes the results as the script's did. Nothing is evaluated."""
    if "ranges" not in saved:
        return Mean(saved["label"], saved["written"], (TRUE,))
    return Tally(saved["label"], tuple(saved["written"]), (), tuple(map(tuple, saved["ranges"])))


def _dealt(chunk: SavedChunk, work: Json) -> Iterator[Board]:
    body = chunk.body
    if "boards" in body:
        yield from table_job.saved_boards(chunk)
        return
    settings = {case["name"]: _setting(case) for case in work.get("mix", [work | {"name": ""}])}
    deals = Batch._of(recording.saved_harvest(body).columns)
    cases = body.get("cases") or [""] * len(deals)
    for number, (deal, case) in enumerate(zip(deals, cases, strict=True), chunk.start + 1):
        yield Board(number, deal, *table_setting(settings[case], number), case=case)


def _setting(saved: Json) -> Script:
    return Script(
        dealer=saved["dealer"] and Seat.parse(saved["dealer"]),
        vulnerable=saved["vulnerable"] and Vulnerability.parse(saved["vulnerable"]),
    )
