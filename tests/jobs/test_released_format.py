"""Folders that a release has written must open whole in every later one.

Those in format-1/ were stopped part-way by release 0.1.0, and each .jsonl or .json file beside
them is what it exported then. Never regenerate them: add others for a new format.
"""

import json
import shutil
import warnings
from pathlib import Path

import pytest

from fiftytwo import bridge, freecell
from fiftytwo.bridge import Script, north, south
from fiftytwo.bridge.dealing import request as stream
from fiftytwo.bridge.formats import read_boards
from fiftytwo.bridge.solver import checkpoints as tables
from fiftytwo.freecell.sweeps import checkpoints as sweeps
from fiftytwo.jobs import Job, job_status

RELEASED = Path(__file__).with_name("format-1")

SCRIPT = """# Nearly one suit each, which is quick to solve.
predeal north SAKQJT9876 east HAKQJT9876 south DAKQJT9876 west CAKQJT9876
dealer south  condition tricks(north, spades) >= 11
"""
CASES = {"any": ("dealer west", 1), "strong": ("vulnerable ew  hcp(south) > 21", 2)}


def played():
    return read_boards(RELEASED / "played.pbn")


def statistics(**job):
    fit = north.spades + south.spades
    return bridge.simulate(
        north.hcp > 15, 90_000, averages={"fit": fit}, frequencies={"": (fit, 7, 8)}, seed=1, **job
    )


WORK = {
    "sweep": (9, lambda **job: freecell.sweep(1, 9, cells=2, moves=True, **job)),
    "plain": (5, lambda **job: bridge.deal_boards(n=5, seed=1, analyse=True, **job)),
    "deal": (6, lambda **job: bridge.deal_boards(Script.parse(SCRIPT), 6, seed=1, **job)),
    "mix": (9, lambda **job: bridge.mix_boards(CASES, 9, seed=1, **job)),
    "filter": (4, lambda **job: bridge.filter_boards(played(), "tricks(north, spades) > 5", **job)),
    "analyse": (4, lambda **job: bridge.analyse_boards(played(), review=True, **job)),
}


@pytest.fixture(params=[0, 1], ids=["this release", "a changed stream"])
def copy(request, tmp_path, monkeypatch):
    for module in (stream, sweeps, tables):
        monkeypatch.setattr(module, "STREAM_VERSION", module.STREAM_VERSION + request.param)
    return lambda name: shutil.copytree(RELEASED / name, tmp_path / name)


def includes(now, then):
    """A later release may add keys."""
    if not isinstance(then, dict):
        return now == then
    return all(includes(now[key], value) for key, value in then.items())


@pytest.mark.parametrize("name", WORK)
def test_rows_export_as_they_did(run, name):
    then = (RELEASED / f"{name}.jsonl").read_text().splitlines()
    now = run("job", "export", RELEASED / name).stdout.splitlines()
    assert then
    assert all(includes(*map(json.loads, pair)) for pair in zip(now, then, strict=True))


@pytest.mark.parametrize("name", WORK)
@pytest.mark.parametrize("work_first", [False, True])
def test_a_job_resumes(copy, name, work_first):
    job, (total, work) = copy(name), WORK[name]
    before = job_status(job)
    kept = list((freecell.job_results if name == "sweep" else bridge.job_boards)(job))
    with warnings.catch_warnings(record=True, action="always") as said:
        rows = list(work(job=Job(job, work_first=work_first)))
    after = job_status(job)
    assert rows[: len(kept)] == kept and len(kept) < len(rows) == total
    assert after.finished and not before.finished
    if after.stream == before.stream:
        assert rows == list(work()) and not said
    else:
        assert len(after.boundaries) == 1 and "stream has changed" in str(said[0].message)


@pytest.mark.filterwarnings("ignore:the stream has changed")
def test_statistics_export_and_resume(copy, run):
    job = copy("statistics")
    then = json.loads((RELEASED / "statistics.json").read_text())
    assert includes(json.loads(run("job", "export", job, "--json").stdout), then)
    found = statistics(job=job)
    assert then["produced"] < found.produced == found.frequencies[0].counts.sum() == 90_000
