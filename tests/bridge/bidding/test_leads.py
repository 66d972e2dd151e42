import pytest

from fiftytwo.bridge import Hand
from fiftytwo.bridge.bidding.leads import conventional_lead
from fiftytwo.cards import Suit


@pytest.mark.parametrize(
    ("hand", "trumps", "partners", "theirs", "lead"),
    [
        ("K9742.J73.Q65.84", "", "", "", "4S"),
        ("QJT42.J73.Q65.84", "", "", "", "QS"),
        ("KJT42.J73.Q65.84", "", "", "", "JS"),
        ("K9742.J732.Q6.84", "", "", "S", "2H"),
        ("K9742.J73.Q65.84", "", "C", "", "8C"),
        ("742.J732.KQ65.84", "S", "", "S", "KD"),
        ("742.J7532.A965.4", "S", "", "S", "4C"),
    ],
)
def test_a_textbook_lead(hand, trumps, partners, theirs, lead):
    shown = [[Suit.parse(letter) for letter in letters] for letters in (partners, theirs)]
    trumps = Suit.parse(trumps) if trumps else None
    assert str(conventional_lead(Hand.parse(hand), trumps, *shown)) == lead
