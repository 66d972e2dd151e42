"""The other games' verdicts, against fc-solve's complete search and a search of every move."""

import shutil
import subprocess

import pytest

from fiftytwo.freecell import Verdict, deal, solve, sweep
from tests.freecell.solver.exhaustive import KINDS, TIMES, fewest_moves, miniature

GAMES = {"bakers": "bakers_game", "eight-off": "eight_off"}

# Of the first hundred deals, or thirty of Baker's Game. fc-solve proves each of them.
LOSSES = {
    "bakers": [10, 14, 22, 23, 26, 28],
    "eight-off": [],
    "seahaven": [21, 34, 68, 70, 73, 75, 80, 89, 91, 92, 100],
    "forecell": [1, 9, 10, 19, 21, 29, 46, 47, 57, 63, 72, 78, 82, 83, 86, 89, 92, 100],
}


@pytest.mark.parametrize("variant", LOSSES)
def test_the_first_deals_are_all_decided_and_their_wins_replay(variant):
    results = list(sweep(1, 30 if variant == "bakers" else 100, variant=variant, moves=True))
    assert [row.deal for row in results if row.verdict != Verdict.SOLVED] == LOSSES[variant]
    assert Verdict.UNKNOWN not in {row.verdict for row in results}
    for row in results[::4]:
        assert not row.moves or deal(row.deal, variant=variant).after(row.moves).is_won


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize(
    ("variant", "cells"), [("bakers", 3), ("eight-off", 5), ("seahaven", 3), ("forecell", 4)]
)
def test_losses_are_lost_to_the_complete_search_of_fc_solve(variant, cells):
    """Wins need no second opinion, as `solve` replays each through the Python rules."""
    command = ["fc-solve", "-g", GAMES.get(variant, variant), "--freecells-num", str(cells)]
    command += ["-to", "01ABCDE", "-sp", "r:tf", "-sel", "-mi", "30000"]
    proven = 0
    for row in sweep(101, 100 + 40 * TIMES, variant=variant, cells=cells):
        if row.verdict is Verdict.UNSOLVABLE:
            board = str(deal(row.deal, cells, variant=variant)) + "\n"
            said = subprocess.run(command, input=board, capture_output=True, text=True).stdout
            assert "This game is solveable" not in said, row.deal
            proven += "I could not solve" in said
    assert proven >= 2


@pytest.mark.parametrize("kind", KINDS)
def test_lost_miniature_games_are_lost_to_a_search_of_every_move(kind):
    games = [miniature(kind, number, ranks=6, columns=4) for number in range(1, 30 * TIMES)]
    lost = [game for game in games if solve(game).verdict is not Verdict.SOLVED]
    assert 1 < len(lost) < len(games)
    assert [fewest_moves(game) for game in lost] == [None] * len(lost)
