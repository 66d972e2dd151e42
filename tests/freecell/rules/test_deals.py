import random
import subprocess

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.cards import parse_cards
from fiftytwo.freecell import deal
from tests.support import peer

FIRST_ROWS = {
    1: "JD 2D 9H JC 5D 7H 7C 5H",
    617: "7D AD 5C 3S 5S 8C 2D AH",
    11982: "AH AS 4H AC 2D 6S TS JS",
    1000000: "2D 6H 6S TH JC 3C 4D TD",
    2**31 - 1: "9S 2H 7C 5H 4C 6D 3D 4S",
    2**31: "QH QC 2H 6S 2S 3D KS 8C",
    2**32 - 1: "JS 9C JH 2D QC 8H 7D 6S",
    2**32: "TS 5S 2S TD 3C AD JC 6D",
    2**33 - 1: "TC 2S JS 5S 4D 6H 3H 7C",
}


@pytest.mark.parametrize(("number", "row"), FIRST_ROWS.items())
def test_numbers_are_fixed_for_ever(number, row):
    assert [column[0] for column in deal(number).columns] == parse_cards(row)


def test_deals_match_the_peer_over_the_whole_range():
    program = peer("make-microsoft-freecell-board")
    for number in [*FIRST_ROWS, *random.Random(1).sample(range(1, 2**33), 100)]:
        board = subprocess.check_output([program, "-t", str(number)], text=True)
        theirs = [tuple(parse_cards(line)) for line in board.splitlines()]
        assert list(deal(number).columns) == theirs, number


@pytest.mark.parametrize("number", [0, -3, 2**33])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(FiftyTwoError, match=f"1 to 8589934591, not {number}"):
        deal(number)


@pytest.mark.parametrize("cells", [-1, 9])
def test_a_game_has_0_to_8_cells(cells):
    with pytest.raises(FiftyTwoError, match="0 to 8 cells"):
        deal(1, cells)


@pytest.mark.parametrize("number", [-1, -2])
def test_the_two_joke_deals_are_known(number):
    with pytest.raises(FiftyTwoError, match=f"deal {number} is one of Windows FreeCell's two"):
        deal(number)
