import pickle
import subprocess
from dataclasses import replace

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.freecell import (
    VARIANTS,
    IllegalMoveError,
    Position,
    Variant,
    deal,
    move_between,
    read_notation,
    write_notation,
)
from tests.freecell.tables import move, table
from tests.support import peer

PEER_NAMES = {"bakers": "bakers_game", "eight-off": "eight_off"}


@pytest.mark.parametrize(
    ("name", "heights", "cells"),
    [
        ("bakers", [7] * 4 + [6] * 4, "- - - -"),
        ("eight-off", [6] * 8, "6S - 9C - 2H - 6H -"),
        ("seahaven", [5] * 10, "- 2H 6H -"),
        ("forecell", [6] * 8, "6S 9C 2H 6H"),
    ],
)
def test_the_same_cards_are_dealt_across_and_then_to_the_cells(name, heights, cells):
    position = deal(1, variant=name)
    assert [len(pile) for pile in position.columns] == heights
    assert " ".join(str(pile[0]) for pile in position.columns[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert f"Freecells: {cells}\n" in str(position)


def test_dealt_cells_close_up_and_cannot_be_done_without():
    assert "Freecells: 6S 9C 2H 6H -\n" in str(deal(1, 5, variant="eight-off"))
    with pytest.raises(FiftyTwoError, match="Forecell deals 4 cards to the cells"):
        deal(1, 3, variant="forecell")


def test_names():
    spellings = ["FreeCell", "Baker's Game", "eight_off", "seahaven towers", " FORECELL"]
    assert tuple(map(Variant.parse, spellings)) == VARIANTS == pickle.loads(pickle.dumps(VARIANTS))
    with pytest.raises(FiftyTwoError, match="did you mean 'seahaven'"):
        Variant.parse("seaheaven")
    with pytest.raises(FiftyTwoError, match="choose from freecell, bakers"):
        Variant.parse("spider")


def test_a_miniature_starts_with_its_low_cards_home():
    small = Variant("small", columns=3, cells=2, dealt_cells=(1,), by_suit=True, ranks=4)
    position = deal(5, variant=small)
    assert (position.foundations, position.places) == ((9,) * 4, tuple("123ab"))
    assert [len(position.pile(place)) for place in position.places] == [5, 5, 5, 0, 1]
    assert eval(repr(small)) == small
    with pytest.raises(IllegalMoveError, match="there is no column 4"):
        position.pile("4")
    assert len(Position([()] * 8, variant="eight-off").cells) == 8


def test_building_by_suit():
    position = replace(table("8H", "7H", "7S", "9H 8S", "KH"), variant="bakers")
    assert position.is_legal(move("7H 2 1"))
    assert len(position.run_at("4")) == 1
    with pytest.raises(IllegalMoveError, match="7S cannot go on 8H: suits must match"):
        position.play(move("7S 3 1"))
    assert position.safe_move() == replace(move("7H 2 h"), auto=True)


def test_columns_that_take_only_kings_do_not_lengthen_a_move():
    position = replace(table("KS QH JS", "QD JC", "KC", cells="- KH"), variant="forecell")
    assert position.run_limit() == 2
    assert position.is_legal(move("QD 2 3"))
    assert position.is_legal(move("KH b 5"))
    with pytest.raises(IllegalMoveError, match="only a king may fill an empty column"):
        position.play(move("JC 2 5"))
    with pytest.raises(IllegalMoveError, match=r"only 2 can move with 1 free cell$"):
        move_between(position, "1", "5")


@pytest.mark.parametrize("style", [["-m"], ["-m", "-snx"]])
@pytest.mark.parametrize("variant", VARIANTS[1:], ids=str)
def test_the_peers_wins_obey_our_rules(variant, style):
    game = PEER_NAMES.get(variant.name, variant.name)
    wins = 0
    for number in range(2, 8):
        start = deal(number, variant=variant)
        command = [peer("fc-solve"), "-g", game, "-mi", "5000", *style]
        text = subprocess.run(command, input=f"{start}\n", text=True, capture_output=True).stdout
        if "This game is solveable" not in text:
            continue
        wins += 1
        replay = read_notation(start, text)
        assert replay.is_won
        assert read_notation(start, write_notation(start, replay.moves)).is_won
    assert wins
