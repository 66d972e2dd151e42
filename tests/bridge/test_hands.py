from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from fiftytwo import NotationError
from fiftytwo.bridge import Deal, Hand, Holding, Seat, Vulnerability, games, point_count, points
from fiftytwo.bridge.reports import game_text
from fiftytwo.cards import Card, Rank, Suit

HENRY = Hand.parse("KQJ.Q8642.AJT.75")
DOCUMENT = Deal.parse("N:AQT83.J87.53.T98 94.T543.KJT7.QJ4 K7652.Q9.Q94.653 J.AK62.A862.AK72")
any_deal = st.integers(0, 2**32 - 1).map(lambda seed: next(games(seed)))


@pytest.mark.parametrize(
    "text",
    [
        "kqj.q8642.aj10.75",
        "5C 7C TD JD AD 2H 4H 6H 8H QH JS QS KS",
        "Henry: 5C 7C TD JD AD 2H 4H 6H 8H QH JS QS KS (12 points)",
        "5c,7c,10d,jd,ad,2h,4h,6h,8h,qh,js,qs,ks",
        "SK SQ SJ HQ H8 H6 H4 H2 DA DJ D10 C7 C5",
        "S KQJ H Q8642 D AJT C 75",
        "C: 75, D: AJT, H: Q8642, S: KQJ",
        "SKQJHQ8642DAJTC75",
        "♠KQJ ♥Q8642 ♦AJ10 ♣75",
        "♠\ufe0f K Q J ♥\ufe0f Q 8 6 4 2 ♦\ufe0f A J 10 ♣\ufe0f 7 5",
        "!SKQJ !HQ8642 !DAJT !C75",
        "KQJ Q8642 AJT 75",
        "KQJ, Q8642, AJT, 75",
        "KQJ/Q8642/AJT/75",
        "K Q J\nQ 8 6 4 2\nA J 10\n7 5\n",
        "South\nSpades  : K, Q, J\nHearts  : Q, 8, 6, 4, 2\nDiamonds: A, J, 10\n"
        "Clubs: 7, 5\n13 points",
    ],
)
def test_hands_as_people_type_them(text):
    assert Hand.parse(text) == HENRY


@pytest.mark.parametrize(
    "text",
    [".AKQ32.K432.Q432", "-.AKQxx.Kxxx.Qxxx", "S - H AKQx2 D KXXX C Qxxx", "— AKQxx Kxxx Qxxx"],
)
def test_voids_and_spot_cards(text):
    assert str(Hand.parse(text)) == ".AKQ32.K432.Q432"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("KQK.Q8642.AJT.75", "KS more than once"),
        ("KQJ.Q8642.AJT.7", "has 12"),
        ("KQJ.Q8642.AJT.752", "has 14"),
        ("KQZ.Q8642.AJT.75", "'Z' is not a rank"),
        ("KQJ.Q8642.AJT", "four suits"),
        ("S KQJ H Q8642 D AJT C 75?", "'\\?' is not a rank"),
        ("5C 7C TD JD AD 2H 4H 6H 8H QH JS QS K", "cannot tell the suit"),
        ("xxxxxxxxx.A.A.AK", "too many x"),
        ("", "empty"),
    ],
)
def test_an_error_names_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Hand.parse(text)


@given(any_deal)
def test_values_print_and_parse_back(deal):
    assert eval(repr(deal)) == Deal.parse(game_text(deal)) == deal
    for hand in deal:
        assert eval(repr(hand)) == Hand.of(hand) == Hand.parse(" ".join(map(str, hand))) == hand
        assert [eval(repr(held)) for held in hand.holdings] == list(hand.holdings)


@given(st.text("AKQJT98765432x10SHDC.,:- \nN♠(p)") | st.text())
def test_any_text_is_read_or_refused(text):
    for kind in (Hand, Holding, Deal):
        with suppress(NotationError):
            value = kind.parse(text)
            assert kind.parse(str(value)) == value


def test_a_deal_may_start_at_any_seat_but_not_repeat_a_card():
    assert (
        Deal.parse(f"W:{DOCUMENT.west} {DOCUMENT.north} {DOCUMENT.east} {DOCUMENT.south}")
        == DOCUMENT
    )
    with pytest.raises(NotationError, match="AS more than once, and lacks KS"):
        Deal.parse(str(DOCUMENT).replace("K7652", "A7652"))


def test_a_hand_is_a_set():
    assert Card.parse("TD") in HENRY
    assert Card.parse("TS") not in HENRY
    assert list(HENRY[Suit.CLUBS]) == [Rank.SEVEN, Rank.FIVE]


def test_the_board_cycle():
    cycle = "None NS EW All NS EW All None EW All None NS All None NS EW None"
    assert [Vulnerability.of_board(number) for number in range(1, 18)] == cycle.split()
    assert Seat.dealer_of_board(7) is Seat.SOUTH


def test_the_documents_counts():
    assert [points.shortness(hand) for hand in DOCUMENT] == [7, 7, 7, 20]
    assert (points.protected(HENRY), points.total(HENRY), points.hcp(HENRY)) == (12, 14, 13)
    assert points.unprotected(Holding.parse("QJT")) == [Rank.JACK]


@pytest.mark.parametrize(
    ("holding", "shortness", "protected", "losers", "stoppers"),
    [("-", 2, 3, 0, 0), ("A", 5, 6, 0, 1), ("K", 4, 2, 1, 0), ("Kx", 3, 4, 1, 1),
     ("Qx", 2, 1, 2, 0), ("AQ", 6, 5, 1, 1), ("Qxx", 2, 2, 2, 1), ("Jxx", 1, 0, 3, 0),
     ("Jxxx", 1, 1, 3, 1)],
)  # fmt: skip
def test_counts_of_short_suits(holding, shortness, protected, losers, stoppers):
    counts = (points.shortness, points.protected, points.losers, points.stoppers)
    found = [count(Holding.parse(holding)) for count in counts]
    assert found == [shortness, protected, losers, stoppers]


def test_a_users_own_count():
    @point_count
    def long_suits(holding):
        return max(0, len(holding) - 4)

    assert (long_suits.name, long_suits(HENRY)) == ("long_suits", 1)
