import pytest

from fiftytwo.bridge import Seat, deals
from fiftytwo.bridge.deal_notation import read_deal
from fiftytwo.errors import NotationError


@pytest.mark.parametrize("first", Seat)
def test_a_deal_reads_alike_from_any_seat_however_it_is_typed(first):
    for deal in deals(n=20, seed=1):
        text = f"{first.letter}:" + " ".join(str(deal[first.clockwise(n)]) for n in range(4))
        assert read_deal(text) == deal
        assert read_deal(text.lower().replace(" ", "  ")) == deal


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ("AKQJT98765432... .AKQJT9876543.. ..AKQJT98765432. ...AKQJT98765432", "South: a hand has"),
        ("AKQJT98765432... .AAQJT98765432.. ..AKQJT98765432. ...AKQJT98765432", "South: "),
        ("AKQJT98765432... AKQJT98765432... ..AKQJT98765432. ...AKQJT98765432", "more than once"),
    ],
)
def test_a_plainly_spelt_deal_that_is_impossible_says_why(hands, cause):
    with pytest.raises(NotationError, match=cause):
        read_deal("E:" + hands)
