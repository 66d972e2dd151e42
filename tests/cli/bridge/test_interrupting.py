"""Progress and Ctrl-C, at a terminal."""

import json

import pytest

from fiftytwo.bridge import Board, deal_boards
from fiftytwo.bridge.formats import read_boards, write_boards
from tests.bridge.analysis.support import HARD, QUICK
from tests.support import FIFTYTWO
from tests.terminal import spawn

FOR_EVER = ("--where", QUICK, "-n", 10**6, "--seed", 1)


@pytest.fixture
def interrupt(tmp_path):
    """Press Ctrl-C once the command has shown something, and return what it says after that."""

    def interrupt(*arguments, after=r"[1-9][\d,]* of [\d,]+ (deals|boards), "):
        terminal = spawn(FIFTYTWO, ["bridge", *arguments], cwd=tmp_path, timeout=120, wide=True)
        terminal.expect(after)
        terminal.sendintr()
        said = terminal.read()
        terminal.close()
        assert "Traceback" not in said
        assert terminal.exitstatus == 130, said
        return said

    return interrupt


@pytest.mark.parametrize(
    "question",
    [("leads", "--hand", "3.KQJ98642.Q7.T9", "--contract", "4S"), ("compare", "4S-S", "5D-N")],
    ids=lambda question: question[0],
)
def test_the_results_so_far_are_those_of_a_shorter_run(interrupt, run, question):
    said = interrupt(*question, *FOR_EVER, "--json")
    kept = json.JSONDecoder().raw_decode(said, said.index('{"seed"'))[0]
    assert f"Interrupted after {kept['deals']:,} deal" in said
    shorter = run("bridge", *question, *FOR_EVER[:2], "--seed", 1, "-n", kept["deals"], "--json")
    assert json.loads(shorter.stdout) == kept


def test_a_long_search_is_cut_short_and_the_boards_before_it_are_kept(interrupt, tmp_path):
    write_boards([*deal_boards(QUICK, 1, seed=1), Board(2, HARD)], tmp_path / "in.pbn")
    said = interrupt("analyse", "in.pbn", "-o", "-", "-o", "out.pbn", after="Par ")
    assert "Interrupted after 1 board" in said
    [board] = read_boards(tmp_path / "out.pbn")
    assert board.tricks


def test_part_of_a_file_never_replaces_the_whole(interrupt, tmp_path):
    write_boards(deal_boards(None, 500, seed=1), tmp_path / "in.pbn")
    before = (tmp_path / "in.pbn").read_bytes()
    interrupt("analyse", "in.pbn", "-o", "in.pbn", "--force")
    assert (tmp_path / "in.pbn").read_bytes() == before


def test_part_of_a_tournament_set_is_not_written(interrupt, tmp_path):
    interrupt("boards", 500, "--analyse", "-o", "set.pbn")
    assert list(tmp_path.iterdir()) == []
