"""`tricks()` and `par` in conditions."""

import json

import pytest

from fiftytwo.bridge import (
    Script,
    Seat,
    Strain,
    Vulnerability,
    analyse_boards,
    deal_boards,
    deals,
    ew,
    points,
    simulate,
    south,
)
from fiftytwo.bridge.solver.dds import Solver, SolverError
from tests.support import missing

# Long suits make deals quick to solve.
QUICK = "spades(south) == 8 and hearts(west) == 8 and diamonds(north) == 8 and clubs(east) == 8"


@pytest.fixture
def asked(monkeypatch):
    """Each question that reaches the solver."""
    try:
        Solver().check()
    except SolverError as error:
        missing(str(error))
    questions, tricks = [], Solver.tricks

    def recorded(self, deal, cells):
        questions.extend((deal, strain, seat) for seat, strain in cells)
        return tricks(self, deal, cells)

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
        (Strain.SPADES, Seat.SOUTH),
        (Strain.DIAMONDS, Seat.NORTH),
        (Strain.CLUBS, Seat.EAST),
    }
    questions = list(asked)
    assert all(
        points.hcp(deal.south) > 11 and deal.west.shape.hearts == 8 for deal, *_ in questions
    )
    later = {deal for deal, strain, _ in questions if strain is not Strain.SPADES}
    cell = (Seat.SOUTH, Strain.SPADES)
    assert all(Solver().tricks(deal, [cell])[cell] >= 9 for deal in later)


def test_a_division_may_be_guarded_by_the_solver(asked):
    condition = f"{QUICK} and tricks(south, spades) > 13 - spades(west) * 13 and 8 / spades(west)"
    assert all(deal.west.shape.spades for deal in deals(condition, 4, seed=1))


def test_the_commands(run, asked):
    options = ["--where", QUICK, "--seed", 1, "-n", 2]
    boards = json.loads(run("bridge", "deal", *options, "--analyse", "--format", "json").stdout)
    script = f'produce 2 {QUICK} action printes(tricks(south, spades), " ")'
    printed = run("dealer", "-v", "-s", 1, "-g", 10**15, input=script).stdout
    assert printed.split() == [str(board["tricks"]["S"]["S"]) for board in boards]
