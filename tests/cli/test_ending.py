"""Signals, closed streams, full disks and a system that has no threads to give."""

import re
import signal
import subprocess
import sys
import time

import pytest

from fiftytwo.bridge import deals
from fiftytwo.bridge.formats import read_boards
from tests.jobs.clusters import wait_until
from tests.support import FIFTYTWO, limited, needs_posix

RARE = "hcp(north) >= 20 and rnd(3000) == 0"


def draft_has_boards(folder):
    return any(path.stat().st_size for path in folder.glob(".*.part"))


@needs_posix("SIGTERM")
@pytest.mark.parametrize("pause", [0, 0.0001, 0.0003, 0.001, 0.01])
@pytest.mark.parametrize("second", [signal.SIGTERM, signal.SIGINT])
def test_two_signals_in_a_row_are_one_request(tmp_path, pause, second):
    command = [FIFTYTWO, "bridge", "deal", "--where", RARE, "-n", "999999999", "--seed", "1"]
    with subprocess.Popen(
        [*command, "-o", "a.pbn"], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        wait_until(lambda: draft_has_boards(tmp_path))
        process.terminate()
        time.sleep(pause)
        process.send_signal(second)
        said = process.stderr.read().decode()
    assert process.returncode == 130, said
    kept = [board.deal for board in read_boards(tmp_path / "a.pbn")]
    assert said == f"Wrote {len(kept):,} boards to a.pbn\nInterrupted after {len(kept):,} deals.\n"
    assert kept == list(deals(RARE, len(kept), seed=1))


@needs_posix("SIGTERM")
def test_a_signal_ends_the_wait_for_input_and_keeps_the_boards_so_far(tmp_path):
    command = [FIFTYTWO, "bridge", "deal", "--from", "-", "-o", "a.pbn"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{deal}\n" for deal in deals(n=3000, seed=1)).encode())
        process.stdin.flush()
        wait_until(lambda: draft_has_boards(tmp_path))
        process.terminate()
        assert process.wait(60) == 130
    assert next(read_boards(tmp_path / "a.pbn")).deal == next(deals(seed=1))


COMMANDS = [
    "bridge deal --seed 1",
    "bridge count KQJ.Q8642.AJT.75",
    "bridge game --seed 1",
    "freecell solve 617",
    "freecell play 617",
    "freecell sweep 1-5 --format csv",
    "--help",
]


def shell(run, line, **options):
    return run("-c", f"{FIFTYTWO} {line}", program="sh", **options)


@needs_posix("sh")
@pytest.mark.parametrize("command", COMMANDS)
def test_closed_streams(run, command):
    said = shell(run, f"{command} >&-", status=1).stderr
    assert said.endswith("error: standard output: Bad file descriptor\n")
    usual = shell(run, command).stdout
    assert shell(run, f"{command} <&- 2>&-").stdout == usual
    assert shell(run, f"{command} 2>/dev/full").stdout == usual


@needs_posix("sh")
def test_a_file_is_written_with_every_stream_closed(run, tmp_path):
    shell(run, "bridge deal -n 3 -o a.pbn <&- >&- 2>&-")
    assert len(list(read_boards(tmp_path / "a.pbn"))) == 3
    assert "it is empty" in shell(run, "bridge show - <&-", status=2).stderr


@pytest.mark.parametrize(
    "command", ["bridge deal -n 999 -o a.pbn", "freecell sweep 1-999 -o a.csv"]
)
def test_a_failed_write_names_its_file(run, tmp_path, command):
    said = run(*command.split(), status=1, preexec_fn=limited(FSIZE=4096)).stderr
    assert said.endswith(f"error: {command.split()[-1]}: File too large\n")
    assert list(tmp_path.iterdir()) == []
    said = shell(run, f"{command[:-9]} > /dev/full", status=1).stderr
    assert said.endswith("error: standard output: No space left on device\n")


@pytest.mark.parametrize(
    "command",
    ["bridge deal -n 2 --seed 1", "freecell sweep 1-600 --json", "freecell solve 617 --short"],
)
def test_the_work_is_done_though_no_thread_will_start(run, command):
    vast_stacks = limited(STACK=1 << 40, AS=1 << 36)
    probe = "import threading; threading.Thread().start()"
    assert subprocess.run(
        [sys.executable, "-c", probe], preexec_fn=vast_stacks, capture_output=True
    ).returncode
    assert run(*command.split(), preexec_fn=vast_stacks).stdout == run(*command.split()).stdout


def test_an_option_that_takes_one_value_is_refused_two(run):
    said = run("bridge", "deal", "--example", "slam", "--example=stayman", status=2).stderr
    assert re.search("--example takes one value.*--mix slam,stayman", said)
    assert (
        "--cells takes one"
        in run("freecell", "solve", 1, "--cells", 2, "--cells", 3, status=2).stderr
    )
    assert run("bridge", "deal", "-n", 2, "-n", 2, "--format", "oneline").stdout.count("\n") == 2


def test_a_mix_takes_bundled_examples(run):
    said = run("bridge", "deal", "--mix", "slam,stayman=3", "-n", 4).stderr
    assert "Cases: slam 1, stayman 3" in said
