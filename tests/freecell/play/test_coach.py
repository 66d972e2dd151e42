import random

import pytest

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.freecell import Coach, Game, Rules, Stop, Verdict, deal, random_deal
from tests.freecell.tables import losing_game


@pytest.mark.parametrize(
    ("number", "rules"),
    [(1, Rules()), (1941, Rules(autoplay=False)), (3, Rules(2)), (11982, Rules(8, relaxed=True))],
)
def test_following_hints_wins_without_a_loop_even_after_detours(number, rules):
    game, coach, choose = Game.numbered(number, rules), Coach(), random.Random(number).choice
    seen = set()
    while not game.is_won:
        if game.move_count in (15, 25):
            game.play(choose(list(game.position.legal_moves())))
            if coach.verdict(game.position) is Verdict.SOLVED:
                coach.hint(game.position)
            game.undo()
        assert game.position not in seen
        seen.add(game.position)
        game.play(coach.hint(game.position))
    assert game.move_count < (50 if rules.autoplay else 100)


def test_a_lost_deal_has_no_hint_and_no_mistake():
    game, coach = Game.numbered(11982), Coach()
    assert coach.verdict(game.position) is Verdict.UNSOLVABLE
    with pytest.raises(FiftyTwoError, match="no way to win"):
        coach.hint(game.position)
    game.play(next(game.position.legal_moves()))
    with pytest.raises(FiftyTwoError, match="could not be won from the start"):
        coach.find_mistake(game)


def test_the_mistake_is_the_move_between_winnable_and_lost():
    game, coach = losing_game(), Coach()
    mistake = coach.find_mistake(game)
    assert mistake.proven
    assert mistake.turn is game.turns[mistake.turns_before] is not game.turns[-1]
    assert Coach().verdict(mistake.turn.after) is Verdict.UNSOLVABLE
    game.go_back(mistake.turns_before)
    assert Coach().demonstrate(game.position).is_won
    with pytest.raises(FiftyTwoError, match="can still be won"):
        coach.find_mistake(game)


def test_a_stopped_search_is_not_remembered():
    coach, stop = Coach(), Stop()
    stop.set()
    with pytest.raises(UnfinishedError):
        coach.verdict(deal(11982), stop)
    assert coach.known_verdict(deal(11982)) is None


class Among:
    """Draws only deals that the published table of fewest cells covers."""

    def __init__(self, deals):
        self.random, self.deals = random.Random(1), deals

    def randrange(self, stop):
        return self.random.randrange(self.deals)


@pytest.mark.parametrize(
    ("cells", "difficulty", "fewest"),
    [
        (4, "easy", {0, 1}),
        (4, "medium", {2}),
        (4, "hard", {3, 4}),
        (1, None, {0, 1}),
        (0, None, {0}),
    ],
)
def test_difficulty_agrees_with_the_published_table(samples, cells, difficulty, fewest):
    lines = (samples / "freecell" / "fewest-cells.txt").read_text().splitlines()
    table = dict(map(int, line.split()) for line in lines)
    generator = Among(len(table))
    picks = [random_deal(cells, difficulty, generator=generator) for _ in range(8 if cells else 2)]
    assert {table[number] for number in picks} <= fewest


def test_a_lost_deal_is_skipped_unless_any_will_do():
    class Script:
        def __init__(self):
            self.draws = iter([11981, 616])

        def randrange(self, stop):
            return next(self.draws)

    assert random_deal(generator=Script()) == 617
    assert random_deal(winnable=False, generator=Script()) == 11982


def test_a_difficulty_that_needs_more_cells_is_refused():
    with pytest.raises(FiftyTwoError, match="hard deal needs at least 3 cells"):
        random_deal(2, "hard")
