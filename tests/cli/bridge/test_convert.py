import json

import pytest

from fiftytwo.bridge import Seat
from fiftytwo.bridge.formats import read_boards
from tests.bridge.formats.boards import DEAL, PLAYED, essentials, plain_boards, written

BOARDS = plain_boards(8)


@pytest.fixture
def bridge(run, tmp_path):
    (tmp_path / "in.dat").write_bytes(written(BOARDS, "pbn"))
    return lambda line, *more, **options: run("bridge", *line.split(), *more, **options)


def test_one_command_makes_a_club_evening(bridge, tmp_path):
    bridge("boards 32 -o a.dup -o a.pbn -o a.pdf -o a.html --event", "Monday pairs")
    boards = list(read_boards(tmp_path / "a.pbn"))
    assert essentials(read_boards(tmp_path / "a.dup")) == essentials(boards)
    assert len({board.deal for board in boards}) == 32
    assert boards[0].tag("Event") == "Monday pairs"
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert str(boards[0].deal) not in bridge("boards 1 --format pbn").stdout


def test_join_pick_renumber_and_turn(bridge):
    line = "convert in.dat - --boards 2-3,7 --first 5 --dealer south --format json"
    done = bridge(line, input=PLAYED)
    boards = json.loads(done.stdout)
    assert [(board["number"], board["dealer"]) for board in boards] == [
        (n, "S") for n in range(5, 9)
    ]
    assert boards[0]["deal"] == str(BOARDS[1].rotated(1).deal)
    assert boards[3]["declarer"] == "S"
    assert "commentary still names the old seats" in done.stderr


def test_a_lesson_can_be_fitted_to_a_machine(bridge, tmp_path):
    done = bridge("convert in.dat --dealer south -o lesson.lin -o lesson.dup")
    assert "warning: lesson.dup cannot hold the dealer" in done.stderr
    assert "warning" not in bridge("convert lesson.lin --fit -o fitted.dup").stderr
    assert list(read_boards(tmp_path / "fitted.dup")) == BOARDS


def test_a_bad_board_leaves_every_file_as_it_was(bridge, tmp_path):
    (tmp_path / "bad.pbn").write_text(f"{PLAYED}\n{PLAYED.replace('AQT83', 'AQT8')}")
    (tmp_path / "old.lin").write_text("precious")
    before = sorted(tmp_path.iterdir())
    done = bridge("convert bad.pbn -o old.lin -o new.pdf --force", status=2)
    assert "bad.pbn, line 33: board 7: North: a hand has 13 cards" in done.stderr
    assert sorted(tmp_path.iterdir()) == before
    assert (tmp_path / "old.lin").read_text() == "precious"
    assert "Skipped 1 bad board" in bridge("convert bad.pbn -o old.lin --force --skip-bad").stderr
    assert len(list(read_boards(tmp_path / "old.lin"))) == 1


def test_a_file_can_replace_itself_only_with_force(bridge, tmp_path):
    line = "convert in.dat --rotate 2 --format pbn -o in.dat"
    assert "use --force" in bridge(line, status=2).stderr
    bridge(line, "--force")
    assert next(read_boards(tmp_path / "in.dat")).dealer is Seat.SOUTH


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert nothing.pbn", "cannot read nothing.pbn"),
        ("convert in.dat -o out.xyz", "cannot tell what format"),
        ("convert in.dat -o a.pbn -o ./a.pbn", "named twice"),
        ("convert in.dat -o a.pbn --format lin", "the format is lin, but the name a.pbn"),
        ("convert in.dat -o a.pbn --seat south", "only in diagrams"),
        ("convert in.dat -o a.pbn --boards 1,40", "no board 40"),
        ("convert in.dat --rotate 1 --fit", "cannot be used together"),
        ("boards", "how many boards"),
        ("boards 8 --value 7", "--value needs --key"),
        ("boards --commit --key k", "--source TEXT"),
    ],
)
def test_a_mistake_is_explained(bridge, tmp_path, line, cause):
    assert cause in bridge(line, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.dat"]


def test_show(bridge):
    shown = bridge("show -", input=PLAYED).stdout
    assert "4♥ by West, lead ♠A, made +1" in shown
    assert " 3. W  ♥A" in shown


def test_number_goes_both_ways(bridge):
    assert bridge("number", bridge("number", DEAL).stdout).stdout == DEAL + "\n"


def test_commit_deal_and_verify(bridge):
    terms = "--key cup.key --set A:1-8 --set B:9-16 --source Lotto --date 2999-01-01"
    digest = json.loads(bridge(f"boards --commit {terms}").stdout)["commitment"]
    bridge("boards --key cup.key --set B --value 42 -o b.pbn -o b.dup")
    check = "verify b.pbn b.dup --key cup.key --set B --commitment"
    assert "b.dup is verified: boards 9-16" in bridge(f"{check} cup.commitment --value 42").stdout
    refused = bridge(f"{check} {digest} --value 43", status=2)
    assert "b.pbn is NOT verified" in refused.stderr
    assert not refused.stdout
    done = bridge("boards 9 --key cup.key --set B --value 42", status=2)
    assert "B was committed as boards 9-16" in done.stderr


def test_nothing_replaces_a_key(bridge, tmp_path):
    commit = "boards 4 --commit --key a.key --source Lotto --date 2999-01-01 --force"
    bridge(commit)
    key = (tmp_path / "a.key").read_bytes()
    assert "never replaced" in bridge(commit, status=2).stderr
    assert (
        "is the key"
        in bridge("boards --key a.key --value 1 -o a.key --format pbn --force", status=2).stderr
    )
    assert (tmp_path / "a.key").read_bytes() == key
