"""`freecell solve`, `verify` and `sweep`, as their users run them."""

import csv
import json
import subprocess
import time

import pexpect
import pytest

from fiftytwo.cards import Card
from fiftytwo.freecell import Move, deal, read_notation, solve
from fiftytwo.freecell.rules.drawing import draw_board
from tests.freecell.tables import table
from tests.support import FIFTYTWO, ROOT
from tests.terminal import INTERRUPTIBLE, press_ctrl_c, spawn


def wins(start, records):
    moves = (Move(Card.parse(r["card"]), r["from"], r["to"], r["auto"]) for r in records)
    return start.after(moves).is_won


def test_solve_names_the_cards_and_leaves_out_automatic_moves(run):
    title, *steps = run("freecell", "solve", 617, "--effort", 5000).stdout.splitlines()
    assert (
        title == f"Deal 617 is solved with 4 cells in {len(steps)} moves, not counting auto-play."
    )
    assert any(" and two more to column " in step for step in steps)
    assert not any(". A" in step for step in steps)


def test_the_shortest_win_lists_every_move_and_verifies(run):
    text = run("freecell", "solve", 3, "--shortest").stdout
    title, *steps = text.splitlines()
    assert title.endswith("in 73 moves of one card, counting those home. No win is shorter.")
    assert len(steps) == 73
    assert "wins" in run("freecell", "verify", 3, input=text).stdout
    answer = json.loads(run("freecell", "solve", 3, "--shortest", "--whole-runs", "--json").stdout)
    assert (len(answer["moves"]), answer["lower_bound"], answer["proven"]) == (70, 70, True)
    assert wins(deal(3), answer["moves"])


def test_a_shortest_win_that_is_not_proven_says_so(run):
    done = run("freecell", "solve", 2, "--shortest", "--budget", 3000, status=1)
    assert "not proven shortest, but no win has fewer than 7" in done.stdout
    assert "raise --budget" in done.stderr
    assert "unsolvable" in run("freecell", "solve", 781948, "--shortest").stdout
    assert "--whole-runs" in run("freecell", "solve", 2, "--shortest", "--relaxed", status=2).stderr


@pytest.mark.parametrize("variant", ["bakers", "eight-off", "seahaven", "forecell"])
def test_a_variant_is_solved_and_each_form_of_its_solution_verifies(run, variant):
    for form in ([], ["--json"], ["--notation"]):
        text = run("freecell", "solve", 3, "--variant", variant, *form).stdout
        assert "wins" in run("freecell", "verify", 3, "--variant", variant, input=text).stdout


def test_solve_json(run):
    answer = json.loads(run("freecell", "solve", 2, "--cells", 1, "--json").stdout)
    assert answer["verdict"] == "solved"
    assert answer["length"] == sum(not move["auto"] for move in answer["moves"])
    assert wins(deal(2, 1), answer["moves"])


def test_a_loss_is_an_answer_and_a_spent_budget_is_not(run):
    assert "is unsolvable with 4 cells" in run("freecell", "solve", 11982).stdout
    done = run("freecell", "solve", 11982, "--budget", 100, "--json", status=1)
    assert json.loads(done.stdout).items() >= {"verdict": "unknown", "length": None}.items()
    assert "raise --budget" in done.stderr


def test_a_typed_position_is_shown_and_each_board_follows(run):
    start = table("QS KS", cells="- - - -")
    done = run("freecell", "solve", "-", "--boards", input="Column 1: qs, ks")
    assert done.stdout.startswith(draw_board(start))
    assert done.stdout.strip().endswith(draw_board(start.after(solve(start).moves)))


def test_rows_or_columns_is_asked_for(run, tmp_path):
    (tmp_path / "stuck.txt").write_text("KS KH KD\nQS KC")
    assert "stuck.txt: lines 1 to 2" in run("freecell", "solve", "stuck.txt", status=2).stderr
    assert "is solved" in run("freecell", "solve", "stuck.txt", "--rows").stdout


def test_fewest_cells(run):
    assert run("freecell", "solve", 11982, "--fewest-cells").stdout.startswith(
        "Deal 11982 needs 5 cells.\n"
    )


def test_verify_takes_what_solve_writes(run):
    notation = run("freecell", "solve", 617, "--notation").stdout
    words = notation.split()
    assert f"wins in {len(words)} moves" in run("freecell", "verify", 617, input=notation).stdout
    assert "not won" in run("freecell", "verify", 617, input=words[0], status=1).stderr
    assert "move 2, 1a on line 1" in run("freecell", "verify", 617, input="1a 1a", status=2).stderr


def test_sweep_writes_each_format_in_deal_order(run, tmp_path):
    outputs = ("-o", "deals.csv", "-o", "deals.jsonl")
    done = run("freecell", "sweep", "1-9", "--cells", 2, "--moves", *outputs)
    assert "unsolvable  2  1 6" in done.stdout
    records = list(map(json.loads, (tmp_path / "deals.jsonl").read_text().splitlines()))
    rows = csv.DictReader((tmp_path / "deals.csv").read_text().splitlines())
    for number, record, row in zip(range(1, 10), records, rows, strict=True):
        assert (record["deal"], record["verdict"]) == (number, row["verdict"])
        assert row["length"] == str(record["length"] or "")
        if row["verdict"] == "solved":
            assert wins(deal(number, 2), record["moves"])
            assert read_notation(deal(number, 2), row["moves"]).is_won
    assert "already exists" in run("freecell", "sweep", "1-2", *outputs, status=2).stderr


def test_sweep_keeps_its_totals_off_the_lines(run):
    done = run("freecell", "sweep", "11982-11983", "--format", "jsonl", "--budget", 5000, status=1)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == {"deal": 11982, "verdict": "unknown", "length": None}
    assert second["verdict"] == "solved"
    assert "no verdict for 1 deal" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve 0", "numbered 1 to"),
        ("solve 1-9", "use fiftytwo freecell sweep"),
        ("solve nowhere.txt", "cannot read nowhere.txt"),
        ("sweep 9-1", "runs backwards"),
        ("sweep all", "not a range"),
        ("sweep 1-2 -o deals.xls", "cannot tell the format"),
    ],
)
def test_bad_input(run, arguments, message):
    assert message in run("freecell", *arguments.split(), status=2).stderr


def test_ctrl_c_stops_a_search():
    command = [FIFTYTWO, "freecell", "solve", "1", "--boards", "--effort", "30000000"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **INTERRUPTIBLE
    ) as process:
        process.stdout.readline()  # the board comes before the search
        time.sleep(0.3)
        press_ctrl_c(process)
        assert process.communicate(timeout=20)[1] == b""
    assert process.returncode == 130


def test_a_sweep_shows_progress_and_ctrl_c_leaves_no_half_file(tmp_path):
    arguments = ["freecell", "sweep", "1-8589934591", "-o", "deals.csv"]
    child = spawn(FIFTYTWO, arguments, cwd=tmp_path)
    child.expect("of 8,589,934,591 deals")
    child.sendintr()
    child.expect(r"Stopped after deal \d+")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("style", ["", "--boards", "--notation", "--json", "--fewest-cells"])
def test_verify_reads_all_that_solve_prints(run, style):
    start = ROOT / "tests/freecell/typed/cases/one-line-deal.txt"
    solved = run("freecell", "solve", start, *style.split())
    checked = run("freecell", "verify", start, "--json", input=solved.stderr + solved.stdout)
    assert json.loads(checked.stdout)["won"]


def test_a_verdict_on_a_layout_that_no_game_could_reach_says_how_it_was_read(run):
    start = ROOT / "tests/freecell/typed/cases/one-line-deal.txt"
    done = run("freecell", "solve", start, "--columns", "--json")
    assert "warning: no game could reach this position" in done.stderr
    assert "read as a column" in done.stderr
