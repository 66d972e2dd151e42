import pytest

from fiftytwo import bridge
from fiftytwo.bridge import Board, Script, mix_boards, mix_cases
from tests.bridge.formats.boards import DEAL, read, written

SCRIPT = """
# Case fit: Major fit
// case flat :  No fit, "flat" \\ hands
fit = spades(ns) >= 8  // not a title
flat = not fit
long_suit = spades(north) > 5
"""
TITLES = {"fit": "Major fit", "flat": 'No fit, "flat" \\ hands', "long_suit": "Long suit"}


def titles(boards):
    return {board.case: board.case_title for board in boards}


def test_a_scripts_titles_reach_its_boards_their_files_and_their_job(tmp_path):
    cases = mix_cases("fit,flat,long_suit", Script.parse(SCRIPT))
    boards = list(mix_boards(cases, 3, seed=1, job=tmp_path / "job"))
    assert titles(boards) == TITLES
    assert boards == list(bridge.job_boards(tmp_path / "job"))
    assert boards == read(written(boards, "pbn")) == read(written(boards, "json"))


def test_a_whole_script_goes_by_its_title(tmp_path):
    (tmp_path / "big.dlr").write_text('title "Strong hands"\ncondition hcp(south) > 19')
    cases = mix_cases("big,fit", Script.parse('title "Week 1"\n' + SCRIPT), tmp_path)
    assert titles(mix_boards(cases, 2, seed=1)) == {"big": "Strong hands", "fit": "Major fit"}


@pytest.mark.parametrize(
    ("case", "title"),
    [
        *(("majorFit", "Major fit"), ("partner-of-1nt", "Partner of 1NT"), ("4-4", "4-4")),
        *(("five-card major", "Five-card major"), ("RKCB", "RKCB"), ("", "")),
    ],
)
def test_a_name_without_a_title_is_put_in_words(case, title):
    assert Board(1, DEAL, case=case).case_title == title
