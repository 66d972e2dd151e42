import json
import os
import re
import subprocess
import sys

import pytest

from fiftytwo.bridge import Deal, Hand, points
from fiftytwo.bridge.reports import game_text
from tests.support import BRIDGE_GAME, FIFTYTWO, ROOT
from tests.terminal import spawn

SEATS = ["North", "East", "South", "West"]


def games_in(output):
    return [Deal.parse("North" + game) for game in output.split("North")[1:]]


def test_the_documents_layout():
    deal = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
    assert game_text(deal).startswith(
        "North\nSpades  : A, Q, 10, 8, 3\nHearts  : J, 8, 7\nDiamonds: 5, 3\nClubs   : 10, 9, 8\n"
        "7 points\n\nEast\n"
    )
    assert game_text(deal).endswith("Clubs   : A, K, 7, 2\n20 points")


def test_piped_answers_and_a_bad_seed(run):
    done = run(input="seven\n-1\n4294967296\n1999\n\nwhat\ny\nn\ny\n", program=BRIDGE_GAME)
    assert done.stderr.count("Seed: ") == 4
    assert games_in(done.stdout) == games_in(
        run("bridge", "game", "--seed", 1999, "--games", 3).stdout
    )


def test_the_end_of_input_ends_the_games(run):
    assert len(games_in(run("bridge", "game", input="1").stdout)) == 1
    assert "seed" in run("bridge", "game", status=2).stderr


def test_games_are_fixed_for_ever(run):
    fair, naive = (
        games_in(run("bridge", "game", "--seed", 1999, "--games", 2, "--shuffle", method).stdout)
        for method in ("fair", "naive")
    )
    assert str(fair[1]) == "N:AKJT943.J84.5.JT 75.A965.AT43.A86 862.KQT7.K8.Q943 Q.32.QJ9762.K752"
    assert str(naive[1]) == "N:AT6.AT3.52.AT542 KJ53.Q652.T74.93 94.K974.QJ98.Q87 Q872.J8.AK63.KJ6"


def test_in_a_terminal_until_ctrl_c():
    game = spawn(BRIDGE_GAME)
    game.expect("Seed:")
    game.sendline("5")
    game.expect("Another game")
    assert "West" in game.before
    game.sendintr()
    assert "Traceback" not in game.read()
    assert game.wait() == 130


@pytest.mark.parametrize(
    "command",
    ["bridge game --seed 1 --games 99999", "bridge deal --seed 1 -n 999999", "dealer -p 999999"],
)
def test_a_closed_pipe_is_quiet(command):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([FIFTYTWO, *command.split()], **pipes) as process:
        assert process.stdout.readline().endswith(b"\n")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_bridge_adds_points_in_any_letter_case(run):
    lines = run("deal", "bRIDGE", *SEATS, "--seed", 2468013579).stdout.splitlines()
    for name, line in zip(SEATS, lines, strict=True):
        assert re.fullmatch(rf"{name}:( [2-9TJQKA][CDHS]){{13}} \(\d+ points\)", line)
        assert line.endswith(f"({points.protected(Hand.parse(line))} points)")
    first = run("deal", "bridge", *SEATS, "--seed", 2468013579, "--method", "total").stdout.split(
        "\n"
    )[0]
    hand = Hand.parse(first)
    assert f"{points.hcp(hand)} high-card + {points.distribution(hand)} distribution" in first


def test_the_documents_required_runs():
    script = ROOT / "examples" / "five_seeds.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == script.with_suffix(".txt").read_text()


def test_the_example_is_what_the_command_prints(run):
    printed = run("deal", "bridge", *SEATS, "--seed", 2486248624).stdout
    assert printed in (ROOT / "examples" / "five_seeds.txt").read_text()


def test_whatever_is_left_out_is_asked_for(run):
    asked = run("deal", "--cards", 5, input="poker\nmany\n11\n2\nAnn\n\nBo\n7\n").stdout
    assert asked == run("deal", "poker", "Ann", "Bo", "--cards", 5, "--seed", 7).stdout
    assert re.fullmatch(r"Ann:( \w\w){5}\nBo:( \w\w){5}\n", asked)
    assert run("deal", "bridge", "A", "B", "--seed", 1, input="C\nD\n").stdout.count("points") == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal bridge A B C --seed 1", "four"),
        ("deal bridge A B C D E --seed 1", "four players"),
        ("deal bridge A B C D --cards 5", "13 cards"),
        ("deal poker A B --cards 27", "1 to 26"),
        ("deal poker A --seed -1", "seed"),
        ("deal bridge --method milton", "not a count"),
        ("bridge count KQJ.Q8642.AJT.7", "has 12"),
    ],
)
def test_bad_input(run, arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr


def test_count(run):
    document = json.loads(run("bridge", "count", "-", "--json", input="KQJ.Q8642.AJT.75").stdout)
    expected = {
        "hcp": 13,
        "shortness": 13,
        "total": 14,
        "protected": 12,
        "controls": 3,
        "losers": 7,
    }
    assert document.items() >= {**expected, "cccc": 1235}.items()
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    table = run("bridge", "count", "-.K.QJxxxx.AKxxxx", env=ascii_only).stdout
    assert "KH (-3): the king needs 1 other heart, and has 0" in table
    assert re.search(r"^H K +3 +2 +4 +5 +2 +1 +1 +0.80$", table, re.MULTILINE)


@pytest.mark.parametrize(
    "command",
    ["bridge game --seed 1 --games 1", "deal x a --seed 1", "bridge count AKQJT98765432..."],
)
def test_short_commands_import_nothing_heavy(run, command):
    imports = run(
        "-X", "importtime", "-m", "fiftytwo", *command.split(), program=sys.executable
    ).stderr
    assert not re.search(r"\| +(numpy|lark|rich|pydantic|textual)$", imports, re.MULTILINE)
