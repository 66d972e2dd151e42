"""`tricks()` and `par` in conditions."""

import json
import re

import pytest

from fiftytwo.bridge import (
    Script,
    Seat,
    Strain,
    Vulnerability,
    analyse_boards,
    deal_batches,
    deal_boards,
    deals,
    ew,
    points,
    simulate,
    south,
)
from fiftytwo.bridge.solver.engines import Solver

# Long suits make deals quick to solve.
QUICK = "spades(south) == 8 and hearts(west) == 8 and diamonds(north) == 8 and clubs(east) == 8"


@pytest.fixture
def asked(monkeypatch):
    """Each question that reaches the solver."""
    questions, tricks = [], Solver.tricks

    def recorded(self, deal, cells, windows=None):
        for seat, strain in cells:
            questions.append((deal, strain, seat, windows and windows[seat, strain]))
        return tricks(self, deal, cells, windows)

    monkeypatch.setattr(Solver, "tricks", recorded)
    return questions


def test_conditions_and_actions_agree_with_whole_tables(asked):
    boards = list(analyse_boards(deal_boards(QUICK, 12, seed=1)))
    wanted = [board for board in boards if board.tricks[Seat.SOUTH, Strain.SPADES] >= 11]
    assert 2 < len(wanted) < 11
    script = Script.parse(QUICK).where(south.tricks("S") >= 11)
    assert list(deals(script, len(wanted), seed=1)) == [board.deal for board in wanted]
    found = simulate(script, len(wanted), averages={"": "tricks(west, notrump)"}, seed=1)
    taken = [board.tricks[Seat.WEST, Strain.NOTRUMP] for board in wanted]
    assert found.averages[0].mean == pytest.approx(sum(taken) / len(taken))

    pars = simulate(QUICK, 4, averages={"ns": "par", "ew": ew.par, "e": "par(east)"}, seed=1)
    mean = sum(board.par.score for board in boards[:4]) / 4
    assert [average.mean for average in pars.averages] == [mean, -mean, -mean]


def test_par_follows_the_board_that_a_deal_becomes(asked):
    boards = list(analyse_boards(deal_boards(f"{QUICK} and par >= 300", 3, seed=2)))
    assert all(board.par.score >= 300 for board in boards)
    assert boards[1].vulnerability is Vulnerability.NS


def test_only_what_is_needed_is_solved(asked):
    script = f"""
        made = tricks(south, spades) >= 9 and hcp(south) > 11
        condition (made or hcp(south) > 40) and {QUICK} and tricks(north, diamonds) > 3
        action average tricks(east, clubs)
    """
    simulate(script, 3, seed=1, threads=1)
    assert {question[1:] for question in asked} == {
        (Strain.SPADES, Seat.SOUTH, (8, 9)),
        (Strain.DIAMONDS, Seat.NORTH, (3, 4)),
        (Strain.CLUBS, Seat.EAST, (0, 13)),
    }
    questions = list(asked)
    assert all(
        points.hcp(deal.south) > 11 and deal.west.shape.hearts == 8 for deal, *_ in questions
    )
    later = {deal for deal, strain, *_ in questions if strain is not Strain.SPADES}
    cell = (Seat.SOUTH, Strain.SPADES)
    assert all(Solver().tricks(deal, [cell])[cell] >= 9 for deal in later)


@pytest.mark.parametrize(
    ("test", "window"),
    [
        ("t >= 11", (10, 11)),
        ("t > 10", (10, 11)),
        ("11 <= t", (10, 11)),
        ("10 < t", (10, 11)),
        ("t < 11", (10, 11)),
        ("10 >= t", (10, 11)),
        ("t == 11", (10, 12)),
        ("t != 13", (12, 13)),
        ("t >= 9 and t <= 11", (8, 12)),
        ("t < 10 or hcp(south) > 10 and t > 11", (9, 12)),
        ("t > 20 or hcp(south) > 10", None),
        ("t % 2 == 1", (0, 13)),
        ("t > hcp(south)", (0, 13)),
    ],
)
def test_a_comparison_with_a_number_asks_only_that(asked, test, window):
    batch = next(deal_batches(QUICK, 25, seed=1))
    exact = batch.evaluate("tricks(south, spades)")
    assert {question[3] for question in asked} == {(0, 13)}
    asked.clear()
    found = batch.evaluate(re.sub(r"\bt\b", "tricks(south, spades)", test))
    python = test.replace("hcp(south)", "hcp")
    pairs = zip(exact.tolist(), batch.evaluate("hcp(south)").tolist(), strict=True)
    assert found.tolist() == [eval(python, {"t": t, "hcp": hcp}) for t, hcp in pairs]
    assert {question[3] for question in asked} <= {window or (0, 0)}


def test_a_division_may_be_guarded_by_the_solver(asked):
    condition = f"{QUICK} and tricks(south, spades) > 13 - spades(west) * 13 and 8 / spades(west)"
    assert all(deal.west.shape.spades for deal in deals(condition, 4, seed=1))


def test_the_commands(run, asked):
    options = ["--where", QUICK, "--seed", 1, "-n", 2]
    boards = json.loads(run("bridge", "deal", *options, "--analyse", "--format", "json").stdout)
    script = f'produce 2 {QUICK} action printes(tricks(south, spades), " ")'
    printed = run("dealer", "-v", "-s", 1, "-g", 10**15, input=script).stdout
    assert printed.split() == [str(board["tricks"]["S"]["S"]) for board in boards]
