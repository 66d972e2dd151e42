"""Jobs as a user runs them: killed, interrupted, short of disk, and read from outside."""

import json
import os
from types import SimpleNamespace

import pytest

from fiftytwo import Progress
from fiftytwo.cli.console import ProgressBar
from tests.jobs.clusters import wait_until
from tests.jobs.support import EASY, chunks, damage, read_until, short_of_disk, started
from tests.terminal import press_ctrl_c

SWEEP = ("freecell", "sweep", "1-1250", "--moves", "--format", "jsonl")
DEAL = ("bridge", "deal", "easy.dlr", "-n", 250, "--seed", 1, "--analyse", "--format", "jsonl")
ANALYSE = ("bridge", "analyse", "easy.pbn", "--format", "jsonl")


@pytest.fixture(autouse=True)
def _easy_deals(tmp_path):
    from fiftytwo.bridge import deal_boards
    from fiftytwo.bridge.formats import write_boards

    (tmp_path / "easy.dlr").write_text(EASY + "action average hcp(north) + spades(south)")
    write_boards(deal_boards(EASY, 250, seed=1), tmp_path / "easy.pbn")


@pytest.mark.parametrize("command", [SWEEP, DEAL, ANALYSE], ids=lambda command: command[1])
def test_a_killed_job_ends_with_the_rows_of_an_undisturbed_run(run, tmp_path, command):
    whole = run(*command, "-o", "-", "-o", "whole.parquet")
    command = (*command, "-o", "-", "-o", "rows.parquet", "--job", "job")
    track = "results" if "sweep" in command else "tables"
    with started(tmp_path, *command) as process:
        read_until(process, lambda: chunks(tmp_path / "job", track))
        assert "in use by another run" in run(*command, status=2).stderr
    assert not (tmp_path / "rows.parquet").exists()
    so_far = run("job", "export", "job").stdout
    assert so_far and so_far != whole.stdout and whole.stdout.startswith(so_far)

    resumed = run(*command, "--threads", 3)
    assert resumed.stdout == whole.stdout
    assert f"Going on after {len(so_far.splitlines()):,} " in resumed.stderr
    assert (tmp_path / "rows.parquet").read_bytes() == (tmp_path / "whole.parquet").read_bytes()
    assert not list(tmp_path.rglob("*.part"))


def test_ctrl_c_keeps_the_work_and_leaves_no_file_in_the_way(run, tmp_path):
    command = (
        "bridge",
        "deal",
        "easy.dlr",
        "-n",
        10**7,
        "--analyse",
        "-o",
        "a.csv",
        "--job",
        "job",
    )
    seeds = set()
    for _ in range(2):
        before = len(chunks(tmp_path / "job", "tables"))
        with started(tmp_path, *command) as process:
            wait_until(lambda: len(chunks(tmp_path / "job", "tables")) > before)  # noqa: B023
            press_ctrl_c(process)
            said = process.communicate()[1]
        assert process.returncode == 130 and "Run the same command again" in said, said
        assert not (tmp_path / "a.csv").exists()
        seeds.add(said.splitlines()[0])
    status = json.loads(run("job", "show", "job", "--json").stdout)
    assert seeds == {f"Seed {status['work']['seed']}"}
    assert status["rows"] > 1 and not status["finished"] and not status["problems"]


@pytest.mark.parametrize("most_bytes", [100, 1000], ids=["manifest", "chunk"])
def test_a_full_disk_stops_the_job_and_loses_nothing(run, tmp_path, most_bytes):
    command = ("freecell", "sweep", "1-1000", "--moves")
    failed = run(*command, "--job", "job", status=1, preexec_fn=short_of_disk(most_bytes))
    assert "error: cannot write to the job in job: File too large" in failed.stderr
    assert not list(tmp_path.rglob("*.part"))
    assert run(*command, "--job", "job").stdout == run(*command).stdout


def test_work_outlasts_an_output_that_fills_the_disk(run, tmp_path):
    command = ("freecell", "sweep", "1-1000")
    failed = run(
        *command, "--job", "job", "-o", "a.jsonl", status=1, preexec_fn=short_of_disk(30000)
    )
    assert "File too large" in failed.stderr and not (tmp_path / "a.jsonl").exists()
    assert "Going on after" in run(*command, "--job", "job", "-o", "a.jsonl").stderr
    assert (tmp_path / "a.jsonl").read_text() == run(*command, "--format", "jsonl").stdout


def test_printing_statistics_and_mixes_read_back_as_they_ran(run, tmp_path):
    (tmp_path / "a.dlr").write_text(
        "big = hcp(north) > 19  small = hcp(north) < 3  dealer west\n"
        'action printes(hcp(north), " ", rnd(9), \\n), average hcp(south),'
        " frequency (aces(east), 0, 2)"
    )
    command = ("bridge", "deal", "a.dlr", "--mix", "big=1,small=2", "-n", 30, "--seed", 4)
    whole = run(*command).stdout
    assert run(*command, "--job", "job").stdout == whole
    again = run(*command, "--job", "job")
    assert again.stdout == whole and "Cases: big 10, small 20" in again.stderr
    statistics = json.loads(run("job", "export", "job", "--json", "-o", "a.pbn").stdout)
    direct = json.loads(run(*command, "--json", "-o", "b.pbn").stdout)
    assert statistics | {"cases": direct["cases"]} == direct
    assert (tmp_path / "a.pbn").read_text() == (tmp_path / "b.pbn").read_text()


def test_show_and_export_tell_of_damage(run, tmp_path):
    run("freecell", "sweep", "1-300", "--job", "job")
    assert "300 rows done; finished" in run("job", "show", "job").stdout
    damage(chunks(tmp_path / "job")[0])
    assert "is damaged" in run("job", "show", "job").stderr
    assert "some rows are missing" in run("job", "export", "job", status=1).stderr
    assert "will be redone" in run("freecell", "sweep", "1-300", "--job", "job").stderr
    assert len(run("job", "export", "job", "--format", "csv").stdout.splitlines()) == 301


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--job", "job", "--time-limit", 1), "cannot have a time limit"),
        (("--job", "."), "holds other files"),
        (("--job", "easy.dlr"), "it is a file"),
        (("--job", "no/such"), "there is no folder no"),
        (("--job", ""), "needs the name"),
        (("--scheduler", ""), "is not a scheduler's address"),
        (("--scheduler", "127.0.0.1:99999"), "is not a scheduler's address"),
    ],
)
def test_bad_options_are_refused_before_anything_is_made(run, tmp_path, options, reason):
    before = set(tmp_path.iterdir())
    assert reason in run("freecell", "sweep", "1-9", *options, status=2).stderr
    assert set(tmp_path.iterdir()) == before


def test_without_the_extras_a_job_works_and_the_rest_says_how_to_install(run, tmp_path):
    (tmp_path / "absent").mkdir()
    for name in ("distributed", "dask", "pyarrow"):
        (tmp_path / "absent" / f"{name}.py").write_text("raise ImportError")
    bare = {"env": os.environ | {"PYTHONPATH": str(tmp_path / "absent")}}
    for command in (("freecell", "sweep", "1-9"), ("bridge", "deal")):
        run(*command, "--job", command[1], "-o", f"{command[1]}.csv", **bare)
        assert '".[parquet]"' in run(*command, "-o", "a.parquet", status=2, **bare).stderr
    refused = run("freecell", "sweep", "1", "--scheduler", "127.0.0.1:1", status=2, **bare)
    assert '".[cluster]"' in refused.stderr


def test_a_log_gets_the_rate_and_time_left_of_new_work_alone(monkeypatch, capsys, tmp_path):
    clock = SimpleNamespace(monotonic=iter([0, 2, 3, 12, 13]).__next__)
    monkeypatch.setattr("fiftytwo.cli.console.time", clock)
    bar = ProgressBar("deals", logged=True)
    for read_back, done in [(True, 30_000), (False, 31_000), (False, 40_000), (False, 41_000)]:
        bar(Progress(done, 100_000, read_back=read_back))
    assert capsys.readouterr().err == "40,000 of 100,000 deals, 1,000 a second, 1 min 0 s left\n"
