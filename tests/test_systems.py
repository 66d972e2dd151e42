"""What systems do differently: open files, names, pipes and Ctrl-C. Most hold on any system."""

import ctypes
import json
import os
import subprocess
import threading
import urllib.request

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import deal_boards
from fiftytwo.bridge.formats import read_boards, write_boards
from fiftytwo.files import atomic_write, open_outputs, read_text
from fiftytwo.freecell import SavedGames
from tests.jobs.clusters import wait_until
from tests.jobs.support import chunks, started
from tests.support import FIFTYTWO, WINDOWS, is_private
from tests.terminal import press_ctrl_c, spawn

only_windows = pytest.mark.skipif(not WINDOWS, reason="this is Windows' own rule")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    return tmp_path / "a.txt"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_file_is_replaced_while_we_read_it(tmp_path):
    write_boards(deal_boards(None, 2000, seed=1), path := tmp_path / "a.pbn")
    reading = read_boards(path)
    write_boards([first := next(reading)], path, force=True)
    assert len(list(reading)) == 1999
    assert list(read_boards(path)) == [first]
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_is_held_for_a_moment_is_replaced(old):
    with atomic_write(old, force=True) as file:
        file.write(b"new")
        threading.Timer(0.1, old.open().close).start()
    assert contents(old.parent) == {"a.txt": "new"}


def test_a_file_that_is_marked_read_only_is_replaced_by_force(old):
    old.chmod(0o444)
    with atomic_write(old, force=True) as file:
        file.write(b"new")
    assert contents(old.parent) == {"a.txt": "new"}


@only_windows
def test_a_file_that_is_open_elsewhere_is_refused_before_any_work(run, tmp_path):
    with (tmp_path / "a.pdf").open("w"):
        said = run("bridge", "deal", "-n", 10**9, "-o", "a.pdf", "--force", status=2).stderr
    assert "cannot replace a.pdf: another program has it open" in said


@only_windows
def test_work_is_kept_though_its_file_is_opened_meanwhile(old):
    with (
        pytest.raises(PermissionError, match=r"the new one is named a \(2\).txt"),
        open_outputs([old.with_stem("b"), old, old.with_stem("c")], force=True) as files,
    ):
        for file in files:
            file.write(b"new")
        held = old.open()
    held.close()
    new = dict.fromkeys(["a (2).txt", "b.txt", "c.txt"], "new")
    assert contents(old.parent) == {"a.txt": "old", **new}


@only_windows
def test_a_file_that_is_locked_against_reading_says_so(old):
    handle = ctypes.windll.kernel32.CreateFileW(str(old), 1 << 30, 0, None, 3, 0, None)
    try:
        with pytest.raises(FiftyTwoError, match="another program has it open"):
            read_text(old)
    finally:
        ctypes.windll.kernel32.CloseHandle(handle)


@only_windows
@pytest.mark.parametrize("name", ["Monday 19:30.pbn", "why?.pbn", 'a"b.pbn'])
def test_a_name_that_windows_forbids(tmp_path, name):
    with pytest.raises(FiftyTwoError, match="name cannot hold"):
        write_boards(deal_boards(None, 1, seed=1), f"{tmp_path}/{name}")
    assert contents(tmp_path) == {}


@only_windows
def test_wildcards_are_expanded_and_other_words_are_left_alone(run, tmp_path):
    for name, seed in (("a 1.pbn", 1), ("a [1].pbn", 2), ("b [1].pbn", 3)):
        write_boards(deal_boards(None, seed, seed=seed), tmp_path / name)
    text = run("bridge", "convert", "? [1].pbn", "--renumber", "--event", "$$ 100%% %OS%").stdout
    assert text.count("[Deal ") == 5 and '[Event "$$ 100%% %OS%"]' in text


def test_a_private_file_is_its_owners_alone(tmp_path):
    for private in (True, False):
        with atomic_write(path := tmp_path / f"{private}.key", private=private) as file:
            file.write(b"one\ntwo")
        assert (is_private(path), path.read_bytes()) == (private, b"one\ntwo")


def test_pipes_carry_utf_8_and_plain_line_ends():
    command = [FIFTYTWO, "bridge", "count", "-"]
    hand = "♠KQJ ♥Q8642 ♦AJT ♣75".encode()
    counted = subprocess.run(command, input=hand, capture_output=True, check=True).stdout
    assert "♠".encode() in counted and b"\r" not in counted
    assert (
        "Żółć".encode()
        in subprocess.run([*command[:2], "show", "Żółć"], capture_output=True).stderr
    )


def test_the_null_device_is_no_terminal(run):
    command = [FIFTYTWO, "bridge", "deal", "--format", "dup", "-n", "1"]
    assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0
    run("bridge", "deal", "--format", "pbn", "-o", os.devnull)


def test_a_job_is_locked_is_stopped_by_ctrl_c_and_goes_on(run, tmp_path):
    command = ("freecell", "sweep", "1-9999999", "--job", "job", "--threads", 1)
    with started(tmp_path, *command) as process:
        wait_until(lambda: chunks(tmp_path / "job"))
        assert "in use by another run" in run(*command, status=2).stderr
        press_ctrl_c(process)
        assert "Run the same command again" in process.communicate()[1]
    assert process.returncode == 130
    rows = json.loads(run("job", "show", "job", "--json").stdout)["rows"]
    with started(tmp_path, *command) as process:
        assert process.stderr.readline().startswith(f"Going on after {rows:,} ")


def test_the_line_game_in_a_terminal_takes_suit_symbols_and_ctrl_c():
    game = spawn(FIFTYTWO, ["freecell", "play", 617, "--plain"])
    game.expect("help")
    game.sendline("J♦")
    game.expect(r"\[JD\](?s:.*)>")
    game.sendintr()
    assert "Traceback" not in game.read()
    assert game.wait() == 130
    assert SavedGames().load(1).move_count == 1


def test_a_terminal_shows_suit_symbols():
    terminal = spawn(FIFTYTWO, ["bridge", "deal", "--seed", 1])
    assert set("♠♥♦♣") <= set(terminal.read())
    assert terminal.wait() == 0


def test_the_app_serves_its_scripts_and_ends_on_ctrl_c(tmp_path):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with started(tmp_path, "web", "--no-browser", "--port", 0) as process:
        address = process.stdout.readline().strip()
        with fetch(f"{address}/static/shared/dom.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
        with fetch(address) as page:
            assert b"FreeCell" in page.read()
        press_ctrl_c(process)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0
