"""What a programmer might write in passing either works as meant or is refused."""

import io

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import (
    Board,
    Deal,
    Script,
    Seat,
    TrickTable,
    Vulnerability,
    deal_batches,
    deals,
    north,
    ns,
    odds,
    points,
    score,
    south,
)
from fiftytwo.bridge.formats import read_boards, write_boards
from tests.bridge.formats.boards import DEAL


@pytest.mark.parametrize(
    "test", [north.hcp > 17, north.balanced, north.has("AS"), "shape(west, 5xxx)"]
)
def test_a_test_picks_its_deals_from_a_batch(test):
    batch = next(deal_batches(n=1000, seed=1))
    picked = batch[batch.evaluate(test)]
    assert list(picked) == list(deals(test, len(picked), seed=1)) != []


def test_numbers_that_look_like_a_mask_are_refused():
    batch = next(deal_batches(n=1000, seed=1))
    with pytest.raises(FiftyTwoError, match="!= 0"):
        batch[batch.evaluate(ns.has("AS"))]


def test_missing_brackets_and_a_misplaced_number_are_refused():
    with pytest.raises(TypeError, match="brackets"):
        odds(south.hcp >= 15 & south.balanced)
    with pytest.raises(TypeError, match="n="):
        deals(16)


def test_text_serves_for_values():
    deal = Deal.parse(DEAL)
    assert ("AS" in deal["north"], "KS" in deal["N"], "Q" in deal["N"]["spades"]) == (
        True,
        False,
        True,
    )
    assert Board(1, DEAL, "S", "all") == Board(1, deal, Seat.SOUTH, Vulnerability.ALL)
    assert (score("4S-N", 10), points.hcp("KQJ.Q8642.AJT.75")) == (420, 13)
    assert TrickTable.of(lambda seat, strain: seat + strain)["W", "NT"] == 7
    assert repr(south.points("protected")) == repr(south.points(points.protected))
    assert points.hcp(next(deals(where="hcp(north) > 24")).north) > 24


def test_bare_deals_are_numbered_as_they_are_written():
    write_boards(deals(n=2, seed=1), file := io.BytesIO())
    assert [board.number for board in read_boards(io.BytesIO(file.getvalue()))] == [1, 2]


def test_an_x_is_a_card_that_no_other_hand_has():
    script = Script().predeal("west", "Qxxx...").predeal("north", "Kx...")
    deal = next(deals(script))
    assert ("4S" in deal.west, "5S" in deal.north) == (True, True)
