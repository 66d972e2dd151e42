import random

import pytest

from fiftytwo.freecell import Game, Rules, export_game, parse_position, read_notation
from fiftytwo.freecell.rules.drawing import draw_board
from tests.freecell.tables import winning_turns


def wandering(rules, seed):
    generator = random.Random(seed)
    game = Game.numbered(25904, rules)
    for step in range(60):
        moves = list(game.position.legal_moves())
        if step == 20 or not moves:
            game.shuffle(generator)
        else:
            game.play(generator.choice(moves))
    return game


@pytest.mark.parametrize("rules", [Rules(), Rules(relaxed=True, autoplay=False), Rules(8)], ids=str)
def test_a_won_game_replays_move_for_move(rules):
    game = Game.numbered(7, rules)
    for turn in winning_turns(7, rules):
        game.play(turn.move)
    replay = read_notation(game.start, export_game(game))
    assert replay.is_won
    assert [str(move) for move in replay.moves if not move.auto] == [
        str(turn.move) for turn in game.turns
    ]


@pytest.mark.parametrize("cells", [4, 6, 8])
def test_after_a_shuffle_the_export_carries_its_own_board(cells):
    game = wandering(Rules(cells), seed=cells)
    if not game.turns[-1].move:
        game.undo()
    text = export_game(game)
    assert "from the last shuffle" in text
    board = "\n".join(line for line in text.splitlines() if ":" in line)
    assert read_notation(parse_position(board), text).end == game.position


@pytest.mark.parametrize("cells", [0, 1, 4, 8])
@pytest.mark.filterwarnings("ignore:no game could reach")  # but for its shuffles
def test_every_printed_board_reads_back(cells):
    for turn in wandering(Rules(cells), seed=cells).turns:
        assert parse_position(draw_board(turn.after)) == turn.after
