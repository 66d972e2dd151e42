import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from fiftytwo.bridge import Comment, Seat, Vulnerability
from fiftytwo.bridge.formats import BadBoardError, read_boards
from fiftytwo.cards import parse_cards
from tests.bridge.formats.boards import DEAL, PLAYED, losses, played_boards, read, written

HANDS = "SK7652HQ9DQ94C653,SJHAK62DA862CAK72,SAQT83HJ87D53CT98"
LINE = (
    f"pn|Sue,Wanda,Noël,Ed|st||md|2{HANDS},|rh||ah|Board 7|sv|n|"
    "mb|1H|mb|1S|mb|2H!|an|Four trumps|nt|Brave, with !HT543|mb|3S|mb|4H|mb|p|mb|p|mb|p|pg||"
    "pc|SA|pc|S4|pc|S2|pc|SJ|pg||pc|CT|pc|C4|pc|C3|pc|CA|pg||pc|HA|mc|11|\n"
)


def record(board):
    return replace(board, tags=(), commentary=())


def test_lin_and_pbn_give_the_same_board():
    [board] = read(LINE)
    assert record(board) == record(read(PLAYED)[0])
    assert [board.tag(str(seat)) for seat in Seat] == ["Noël", "Ed", "Sue", "Wanda"]


@given(played_boards)
@settings(max_examples=50)
@pytest.mark.parametrize("format", ["lin", "handviewer"])
def test_auction_and_play_read_back(format, board):
    assert read(written([board], format)) == [board]


def test_remarks_keep_their_moment_through_pbn():
    again = written(read(written(read(LINE), "pbn")), "lin").decode()
    assert "|an|Four trumps|nt|Brave, with !HT543|mb|3S|" in again


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("|mb", "|\r\nmb").replace("|pc", "|\npc"),
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("SAQT83", "s38tqa").replace("pc|SA", "pc|sA"),
        lambda text: text.replace(f"{HANDS},", f"{HANDS},S94HT543DKJT7CQJ4"),
        lambda text: text.replace("mb|p|mb|p|mb|p|", "mb|ppp|zz|?|"),
        lambda text: text.replace("ah|Board 7|", "").replace("pn|", "qx|o7,BOARD 7|pn|"),
        lambda text: text.replace("pn|", "qx|o1|pn|"),
        lambda text: text.replace("mc|11|", "mc|11"),
        lambda text: f"My hands\n{text}The end\n",
        lambda text: text.encode("cp1252"),
    ],
)
def test_other_spellings_give_the_same_boards(change):
    two = LINE + LINE.replace("Sue", "Sam")
    assert read(change(two)) == read(two)


@pytest.mark.parametrize(
    ("letter", "sides"),
    [("o", "None"), ("O", "None"), ("0", "None"), ("n", "NS"), ("e", "EW"), ("b", "All")],
)
def test_vulnerability(letter, sides):
    assert read(LINE.replace("sv|n", f"sv|{letter}"))[0].vulnerability == sides


def test_a_match_has_two_rooms_and_its_results_in_the_header():
    header = "vg|Cup,Final,I,3,3,Reds,0,Blues,0|\nrs|4HW+1,3SNx-2|\npn|a,b,c,d,e,f,g,h|pg||\n"
    boards = read(f"{header}qx|o3|md|1{HANDS}|sv|e|\nqx|c3|md|1{HANDS}|sv|e|")
    for again in (boards, read(written(boards, "lin"))):
        assert [(b.tag("Event"), b.tag("Room"), b.tag("South")) for b in again] == [
            ("Cup", "Open", "a"),
            ("Cup", "Closed", "e"),
        ]
    assert [(str(b.contract), b.result) for b in boards] == [("4H-W", 11), ("3SX-N", 7)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("SK7652", "SK765", "South: a hand has 13 cards"),
        ("md|2", "md|5", "dealer must be 1, 2, 3 or 4"),
        (f"2{HANDS},", "", "there is no deal"),
        ("sv|n", "sv|x", "'x' is not a vulnerability"),
        ("mb|3S", "mb|3Z", "'3Z' is not a call"),
        ("pc|C4", "pc|C9", "East does not hold it"),
        ("Four trumps", "Four|or five", "'or five' is not a key"),
        ("mc|11", "mc|14", "'14' is not a result"),
    ],
)
def test_a_bad_board_is_reported_and_can_be_skipped(old, new, cause):
    text = LINE + LINE.replace(old, new) + LINE
    with pytest.raises(BadBoardError, match=f"line 2: board 7: .*{re.escape(cause)}"):
        read(text, strict=True)
    assert read(text, on_bad=lambda error: None, strict=True) == read(LINE) * 2


def test_a_deal_that_is_cut_off_is_not_taken_for_one_hand():
    with pytest.raises(BadBoardError, match="cut off within the deal"):
        read(LINE[: LINE.index(",SJ")])


def test_text_stays_text():
    attack = f"a,b|md|1{HANDS}|\nqx|o9"
    board = replace(read(LINE)[0], commentary=(Comment(attack),))
    board = board.with_tag("Event", attack).with_tag("South", attack)
    [again] = read(written([board], "lin"))
    assert record(again) == record(board)
    assert again.tag("West") == "Wanda"
    assert "cannot hold a | in text" in losses([board], "lin")


def test_a_contract_without_its_auction_is_a_loss():
    warnings = losses([replace(read(LINE)[0], auction=())], "lin")
    assert "cannot hold the contract and result of board 7" in warnings
    assert "cannot hold the play of board 7" in warnings


def test_a_link_with_a_field_for_each_hand():
    south, west, north = HANDS.lower().split(",")
    [board] = read_boards(
        f"https://www.bridgebase.com/tools/handviewer.html?s={south}&w={west}&n={north}"
        "&d=w&v=-&b=7&sn=Sue&a=1h1s2h!(4+%20trumps)3s{Bold}4hppp&p=SAS4S2SJ&c=11"
    )
    assert (str(board.deal), board.number, board.tag("South")) == (DEAL, 7, "Sue")
    assert (board.dealer, board.vulnerability) == (Seat.WEST, Vulnerability.NONE)
    assert (board.auction[2].explanation, str(board.contract)) == ("4+ trumps", "4H-W")
    assert (list(board.play), board.result) == (parse_cards("SA S4 S2 SJ"), 11)
    assert board.commentary[0].text == "After call 4: Bold"


def test_links_as_a_browser_shows_them_and_short_links():
    link = f"https://www.bridgebase.com/tools/handviewer.html?bbo=y&lin={LINE}"
    skipped = []
    assert read(f"{link}https://short.example/abc\n", on_bad=skipped.append) == read(LINE)
    assert "line 2: the link holds no deal" in str(skipped[0])
