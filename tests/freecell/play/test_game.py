import random
from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from fiftytwo import FiftyTwoError, NotationError
from fiftytwo.cards import Card
from fiftytwo.freecell import Game, IllegalMoveError, Rules, obvious_move
from fiftytwo.freecell.rules.choosing import (
    ANY_CELL,
    move_between,
    moves_from,
    parse_move,
)
from tests.freecell.tables import move, table

SPREAD = table("9S 8H 7C", "TD", "8D", "KC AH", "TH", "9C", "", "AC AD 2S", cells="5D - - -")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("AH", "AH 4 h"),
        ("TH", "TH 5 b"),
        ("10h", "TH 5 b"),
        ("H10", "TH 5 b"),
        (" ♥\ufe0fT ", "TH 5 b"),
        ("ah cell", "AH 4 b"),
        ("AH free cell", "AH 4 b"),
        ("AH to cell d", "AH 4 d"),
        ("AH HOME", "AH 4 h"),
        ("9s 2", "9S 1 2"),
        ("9S2", "9S 1 2"),
        ("9S, 2", "9S 1 2"),
        ("8H to column 6", "8H 1 6"),
        ("5D 7", "5D a 7"),
    ],
)
def test_typed_moves(text, meant):
    assert parse_move(SPREAD, text) == move(meant)


def test_2h_is_a_card_and_never_column_2_to_home():
    assert parse_move(table("2H", "AS"), "2h") == move("2H 1 h")


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("9S 9", NotationError, "'9' is not a place"),
        ("9S 2 3", NotationError, "'2 3' is not a place"),
        ("12", NotationError, "'12' is not a move"),
        ("KC", IllegalMoveError, "KC is buried under AH"),
        ("9S", IllegalMoveError, "a cell takes cards one at a time"),
        ("5D", IllegalMoveError, "5D cannot go home before"),
        ("5D cell", IllegalMoveError, "5D is already in cell a"),
        ("AS 1", IllegalMoveError, "cards never leave the foundations"),
    ],
)
def test_refusals(text, error, reason):
    with pytest.raises(error, match=reason):
        parse_move(SPREAD, text)


@pytest.mark.parametrize("cells", ["", "KS"])
@pytest.mark.parametrize("text", ["TH", "TH cell"])
def test_no_free_cell(cells, text):
    with pytest.raises(IllegalMoveError, match="no cell is free"):
        parse_move(table("TH", "AH", cells=cells), text)


def test_two_places_give_the_part_of_the_run_that_fits():
    assert move_between(SPREAD, "1", "2") == move("9S 1 2")
    assert move_between(SPREAD, "1", "3") == move("7C 1 3")
    assert move_between(SPREAD, "1", "7") == move("9S 1 7")
    assert move_between(SPREAD, "1", "7", Card.parse("8H")) == move("8H 1 7")
    assert move_between(SPREAD, "1", ANY_CELL) == move("7C 1 b")
    cramped = table("9S 8H 7C", "8D", "9D", "TD", "JD", "QD", cells="-")
    assert move_between(cramped, "1", "7") == move("8H 1 7")
    assert {each.target for each in moves_from(SPREAD, "1")} == set("23567bcd")


def test_the_obvious_move():
    assert obvious_move(SPREAD, "4") == move("AH 4 h")
    assert obvious_move(SPREAD, "6") == move("9C 6 2")
    assert obvious_move(SPREAD, "2") == move("TD 2 b")
    assert obvious_move(SPREAD, "a") == move("5D a 7")
    assert obvious_move(SPREAD, "1", Card.parse("7C")) == move("7C 1 3")


def test_autoplay_is_undone_and_redone_with_its_move():
    game = Game(table("KS 2H AH 9C", "3C KD"))
    before = game.position
    turn = game.play("9C")
    assert [str(each.card) for each in turn.auto] == ["AH", "2H", "3H"]
    game.undo()
    assert (game.position, game.move_count) == (before, 0)
    game.redo()
    assert (game.position, game.move_count) == (turn.after, 1)


def test_without_autoplay_nothing_moves_by_itself():
    game = Game(start := table("KS 2H AH"), autoplay=False)
    assert game.position == start
    assert game.play("AH").auto == ()


def test_a_new_move_drops_what_was_undone_but_a_restart_keeps_it():
    game = Game.numbered(617)
    game.play("JD"), game.play("KS")
    game.go_back()
    assert (game.position, len(game.undone)) == (game.start, 2)
    game.play("KC")
    with pytest.raises(FiftyTwoError, match="nothing to redo"):
        game.redo()


def test_a_shuffle_keeps_heights_and_cells_and_can_be_undone():
    game = Game.numbered(617, Rules(autoplay=False))
    before = game.play("JD").after
    after = game.shuffle(random.Random(1)).after
    assert after != before
    assert [len(pile) for pile in after.columns] == [len(pile) for pile in before.columns]
    assert (after.cells, after.foundations) == (before.cells, before.foundations)
    game.undo()
    assert game.position == before
    assert game.assisted
    assert game.redo().after == after


def test_a_decided_game_can_be_finished_and_is_then_closed():
    game = Game(table("QS KH", "KS"), autoplay=False)
    assert len(game.finish()) == game.move_count == 3
    assert game.is_won
    for change in (game.undo, game.shuffle, game.go_back, lambda: game.play("KS")):
        with pytest.raises(FiftyTwoError, match="this game is won"):
            change()


def test_finish_leaves_an_undecided_game_alone():
    game = Game(table("QS KS", "KH"), autoplay=False)
    assert (game.finish(), game.move_count) == ([], 0)


@given(st.lists(st.text("23479TJQKA10SHDChomecl ♥", max_size=6), max_size=20))
def test_any_text_either_moves_or_changes_nothing(lines):
    game = Game(SPREAD)
    for line in lines:
        before, turns = game.position, game.turns
        with suppress(FiftyTwoError):
            game.play(line)
            game.undo()
        assert (game.position, game.turns) == (before, turns)
