import io
import json
import re
import signal
import subprocess
import time
from collections import Counter
from xml.etree import ElementTree

import pytest

from fiftytwo.bridge import Board, Seat, deal_boards, deals, points
from fiftytwo.bridge.formats import diagram, read_boards, write_boards
from tests.support import FIFTYTWO, needs_posix
from tests.terminal import spawn

STATISTICS = """
    condition hcp(north) > 14
    action average "$x^$ <b>" hcp(south), frequency "fit" (spades(ns), 4, 9),
           frequency (hcp(east), 0, 5, clubs(east), 2, 3)
"""


@pytest.fixture
def deal(run):
    return lambda *arguments, **options: run("bridge", "deal", *arguments, **options)


def boards_in(text):
    return list(read_boards(io.BytesIO(text.encode())))


def test_one_diagram_and_its_seed(deal):
    done = deal()
    seed = int(re.fullmatch(r"Seed (\d+)\n", done.stderr)[1])
    assert done.stdout == diagram(Board(1, next(deals(seed=seed)))) + "\n"


def test_pbn_from_batches_is_what_the_writer_gives(deal):
    script = "dealer east condition hcp(north) > 11"
    event = 'A "big" [Board "17"] night'
    expected = io.BytesIO()
    write_boards((b.with_tag("Event", event) for b in deal_boards(script, 2500, seed=1)), expected)
    done = deal("-", "-n", 2500, "--seed", 1, "--format", "pbn", "--event", event, input=script)
    assert done.stdout == expected.getvalue().decode()


def test_pbn_is_free_of_stray_text(deal):
    done = deal("-", input='produce 2 action printpbn, average "points" hcp(north), printes("x")')
    assert len(boards_in(done.stdout)) == 2
    assert all(line[:1] in "[%" for line in done.stdout.splitlines())
    assert "points" in done.stderr


def test_a_scripts_own_printing(deal):
    done = deal("-", "--seed", 1, input='produce 2 action printes(hcp(north), "!", \\n), printns')
    assert re.findall(r"(\d+)!", done.stdout) == [
        str(points.hcp(d.north)) for d in deals(n=2, seed=1)
    ]


def test_statistics_alone_sample_100000_and_print_no_deals(deal):
    document = json.loads(deal("-", "--seed", 1, "--json", input=STATISTICS).stdout)
    assert (document["seed"], document["produced"]) == (1, 100_000)
    [average], [fit, grid] = document["averages"], document["frequencies"]
    assert average["label"] == "$x^$ <b>"
    assert 0 < average["error"] < 0.02
    assert fit["low"] + sum(fit["counts"]) + fit["high"] == sum(map(sum, grid["counts"])) == 100_000
    text = deal("-", "--seed", 1, input=STATISTICS).stdout
    assert f"{average['mean']:.3f}" in text
    assert re.search(rf" 7 +{fit['counts'][3]:,} +[\d.]+% +█+", text)
    assert "Board" not in text


def test_a_chart_keeps_labels_as_text(deal, tmp_path):
    deal("-", "-n", 500, "--plot", "chart.svg", input=STATISTICS)
    assert ElementTree.parse(tmp_path / "chart.svg").getroot().tag.endswith("svg")
    assert "--force" in deal("-", "--plot", "chart.svg", input=STATISTICS, status=2).stderr


def test_generate_limits_the_tries_unless_n_is_given(deal):
    script = "generate 1000 produce 500 condition hcp(north) > 17"
    done = deal("-", "--json", input=script, status=1)
    assert json.loads(done.stdout)["generated"] == 1000
    assert "hcp(north) > 17" in done.stderr
    assert json.loads(deal("-", "--json", "-n", 600, input=script).stdout)["produced"] == 600


def test_boards_found_before_the_budget_ends_are_kept(deal, tmp_path):
    where = ("--where", "rnd(100000) == 0", "--seed", 1)
    assert "budget" in deal(*where, "-n", 9999, "--budget", 1, "-o", "a.lin", status=1).stderr
    assert list(read_boards(tmp_path / "a.lin"))


def test_a_mix_of_variables_and_files(deal, tmp_path):
    (tmp_path / "huge.dlr").write_text("dealer west hcp(north) > 12")
    done = deal(
        "--example", "stayman", "--mix", "fit=2,denial=1,huge.dlr=1", "-n", 16, "--format", "pbn"
    )
    boards = boards_in(done.stdout)
    assert Counter(board.case for board in boards) == {"fit": 8, "denial": 4, "huge": 4}
    assert all((board.dealer is Seat.WEST) == (board.case == "huge") for board in boards)
    assert all(15 <= points.hcp(board.deal.south) <= 17 for board in boards)


def test_from_filters_a_files_boards(deal):
    deal("-n", 300, "--seed", 1, "-o", "all.pbn")
    kept = boards_in(
        deal("--from", "all.pbn", "--where", "hcp(west) > 17", "--format", "pbn").stdout
    )
    assert [(board.number, board.deal) for board in kept] == [
        (number, each)
        for number, each in enumerate(deals(n=300, seed=1), 1)
        if points.hcp(each.west) > 17
    ]


def test_explain(deal):
    said = deal("--example", "weak-two", "--explain", "-n", 1).stderr
    assert "hcp(south) is 6 to 10" in said
    assert float(re.search(r"Acceptance rate: ([\d.]+)%", said)[1]) > 10


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-n", "0"], "at least 1"),
        (["absent.dlr"], "cannot read"),
        (["hcp(north)>3"], "--where"),
        (["--where", "hcp(north) >= 25 and hcp(south) >= 25", "-o", "a.pbn"], "no deal can meet"),
        (["--where", "1 / (hcp(north) - hcp(north))"], "division by zero"),
        (["--example", "staymen"], "did you mean 'stayman'"),
        (["--example", "stayman", "--mix", "fitt=1"], "did you mean 'fit'"),
        (["--example", "stayman", "--mix", "fit=0.5"], "whole shares"),
        (["--dealer", "middle"], "not a seat"),
        (["--json", "--format", "pbn"], "-o"),
        (["--plot", "a.png"], "average or a frequency"),
    ],
)
def test_bad_input(deal, tmp_path, arguments, cause):
    assert cause in deal(*arguments, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_ctrl_c_reports_the_results_so_far(tmp_path):
    arguments = ["bridge", "deal", "--example", "partner-of-1nt", "-n", str(10**12), "--json"]
    dealing = spawn(FIFTYTWO, arguments, wide=True)
    dealing.expect("a second")
    dealing.sendintr()
    output = dealing.read()
    assert dealing.wait() == 130
    assert json.loads(re.search(r'\{"seed.*\}', output)[0])["averages"][0]["mean"] == pytest.approx(
        8.07, abs=0.1
    )


def test_check(run):
    done = run("bridge", "check", "-", "--bbo", input="balanced(north)\n15 <= hcp(north) <= 17")
    assert done.stdout.endswith("no errors, 2 warnings, 1 that BBO would refuse or misread\n")
    assert "^^^^" in run("bridge", "check", "-", input="hcp(nrth)", status=2).stderr


def test_examples_are_listed_and_can_be_saved_and_edited(run, tmp_path):
    assert "stayman\n  South opens 1NT" in run("bridge", "examples").stdout
    (tmp_path / "mine.dlr").write_text(run("bridge", "examples", "stayman").stdout)
    options = ("-n", 2, "--seed", 1)
    bundled = run("bridge", "deal", "--example", "stayman", *options).stdout
    assert run("bridge", "deal", "mine.dlr", *options).stdout == bundled
    assert "write --example stayman" in run("bridge", "deal", "stayman", status=2).stderr


def test_an_empty_script_gets_a_warning(run):
    assert "nothing here" in run("bridge", "deal", "-", "-n", 1, input="# lost\n").stderr


def test_a_repeated_mix_adds_up_and_claims_no_odds(run):
    mix = ("--mix", "fit=1", "--mix", "nofit=3")
    found = json.loads(
        run("bridge", "deal", "--example", "stayman", *mix, "-n", 8, "--json").stdout
    )
    assert (found["cases"], found["generated"]) == ({"fit": 2, "nofit": 6}, None)


@needs_posix("SIGTERM or SIGHUP")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_being_asked_to_end_keeps_the_boards_so_far(tmp_path, name):
    number = signal.Signals[name]
    command = [FIFTYTWO, "bridge", "deal", "-n", "10000000000", "--seed", "1", "-o", "a.lin"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(
            file.stat().st_size for file in tmp_path.glob(".*")
        ):
            time.sleep(0.01)
        process.send_signal(number)
        assert b"Interrupted after" in process.communicate()[1]
    assert [file.name for file in tmp_path.iterdir()] == ["a.lin"]
