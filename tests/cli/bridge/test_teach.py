"""A teacher's week at the command line."""

import pytest

from fiftytwo.bridge import Auction, Seat, System, points
from fiftytwo.bridge.formats import read_boards, write_boards
from tests.bridge.formats.boards import essentials
from tests.bridge.teaching.support import course


@pytest.fixture
def bridge(run, tmp_path):
    write_boards(course(4), tmp_path / "week.pbn")
    return lambda line, *more, **how: run("bridge", *line.split(), *more, **how)


def test_a_set_is_dealt_and_edited_in_place(bridge, tmp_path):
    bridge("deal --example stayman --mix fit,denial -n 4 --seed 1 --rotate 1 -o a.pbn")
    before = list(read_boards(tmp_path / "a.pbn"))
    said = bridge(
        "edit a.pbn --board 2 --redeal --keep west --example stayman --seed 1 "
        "--drop 1 --order 4,2 --renumber -o a.pbn --force --auction",
        "1NT-2C",
    ).stderr
    first, second, third = read_boards(tmp_path / "a.pbn")
    assert (first.deal, third.deal, third.number) == (before[3].deal, before[2].deal, 3)
    assert second.deal.west == before[1].deal.west and second.deal != before[1].deal
    assert points.hcp(second.deal.east) >= 8 and second.contract.declarer is Seat.WEST
    assert "board 2: it has been turned" in said


def test_a_warning_is_said_once_for_all_its_boards(bridge):
    said = bridge("edit week.pbn --vulnerable none").stderr
    assert said.count("\n") == 1 and "boards 1-4: kept the auction" in said


def test_pupils_declare_in_turn_and_the_files_agree(bridge, tmp_path):
    assert (
        "dealer of" not in bridge("convert week.pbn --declarer NESW --fit -o a.dup -o a.lin").stderr
    )
    machine, online = (list(read_boards(tmp_path / name)) for name in ("a.dup", "a.lin"))
    assert essentials(machine) == essentials(online)
    assert [board.contract.declarer for board in online] == list(Seat)


@pytest.mark.parametrize(
    "line", ["deal --bid --where hcp(south)>12", "deal --auction 3C", "lesson preempts"]
)
def test_dealt_boards_give_every_pupil_a_turn_in_every_file(bridge, tmp_path, line):
    said = bridge(f"{line} -n 8 --seed 2 --declarer NESW --fit -o a.pbn -o a.dup -o a.lin").stderr
    boards, machine, online = (
        list(read_boards(tmp_path / f"a.{x}")) for x in ("pbn", "dup", "lin")
    )
    assert essentials(boards) == essentials(machine) == essentials(online)
    assert "vulnerability" not in said and "equally" not in said
    for four in (online[:4], online[4:]):
        assert {board.contract.declarer for board in four} == set(Seat)
    for board in boards:
        assert System.load().bid(board, Auction()).auction == board.auction
        assert "3C" not in line or board.auction[0].name == "3C"


def test_dealt_boards_are_fitted_with_their_par(bridge, tmp_path):
    bridge("deal --example stayman --vulnerable none -n 2 --seed 1 --analyse --fit -o a.json")
    board = list(read_boards(tmp_path / "a.json"))[1]
    assert (board.dealer, board.vulnerability) == (Seat.EAST, "NS") and board.par


def test_sheets_and_a_lesson(bridge, tmp_path):
    bridge("sheet counting week.pbn --method protected,shortness -o c.pdf -o c.html")
    bridge("sheet bidding week.pbn --seat west --turn 1 -o b.html --key k.pdf --club Riverside")
    bridge("sheet play week.pbn --boards 1 -o p.html")
    bridge("quiz week.pbn --boards 1 -o l.html")
    names = {path.name for path in tmp_path.iterdir()} - {"week.pbn", "home"}
    assert names == {
        *("c.pdf", "c.html", "c-key.pdf", "c-key.html", "b.html", "k.pdf"),
        *("p.html", "p-key.html", "l.html"),
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("edit week.pbn", "say what to change"),
        ("edit week.pbn --swap SA,SK", "say which boards"),
        ("edit week.pbn --board 9 --text x", "no board 9 to change"),
        ("edit week.pbn --board 1 --keep south --text x", "--keep goes only with --redeal"),
        ("edit week.pbn --board 1 --redeal", "name it with --script, --example"),
        ("edit week.pbn --drop 1-4", "every board is dropped"),
        ("deal --declarer NESW", "has no contract"),
        ("convert week.pbn --club x", "only in PDF and HTML"),
        ("sheet leads week.pbn --method hcp -o a.pdf", "goes only with counting"),
        ("sheet counting week.pbn --method hpc -o a.pdf", "'hpc' is not a count"),
    ],
)
def test_refusals(bridge, line, message):
    assert message in bridge(line, status=2).stderr
