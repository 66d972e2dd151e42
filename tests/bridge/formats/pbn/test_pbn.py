import re
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo.bridge import Board, Comment, Deal, Par, Seat, Strain, Tag, Vulnerability
from fiftytwo.bridge.formats import BadBoardError
from fiftytwo.bridge.formats.pbn.writer import HEADER, plain_record
from fiftytwo.cards import parse_cards
from tests.bridge.formats.boards import DEAL, PLAYED, full_boards, plain_boards, read, written

NORTH, EAST, SOUTH, WEST = DEAL[2:].split()
DEAL_TAG = f'[Deal "{DEAL}"]\n'


def rewritten(text):
    return written(read(text), "pbn").decode()


def test_a_played_board():
    [board] = read(PLAYED)
    assert (board.number, board.dealer, board.vulnerability) == (7, Seat.WEST, Vulnerability.NS)
    assert " ".join(map(str, board.auction)) == "1H 1S 2H! 3S 4H Pass Pass Pass"
    assert board.auction[2].explanation == "Four trumps"
    assert list(board.play) == parse_cards("SA S4 S2 SJ CT C4 C3 CA HA")
    assert (str(board.contract), board.result, board.tag("North")) == ("4H-W", 11, "Noël")


@given(full_boards)
@settings(max_examples=60)
def test_everything_reads_back(board):
    assert read(written([board], "pbn")) == [board]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: "A title\nab" + text + "\nGenerated 12 hands\nTime needed 0.1 sec\n",
        lambda text: text.replace("]\n[", "] ["),
        lambda text: text.replace("[Deal ", "[ DEAL  ").replace('"7"', '"07"'),
        lambda text: text.replace('"4H"', '"4h"').replace("SA S4", "sa s4").replace("CT", "C10"),
        lambda text: text.replace('[Dealer "W"]\n', "") + '[Dealer "West"]',
        lambda text: text.replace('[Dealer "W"]\n', ""),
        lambda text: text.replace('[Contract "4H"]\n', "").replace('[Declarer "W"]\n', ""),
        lambda text: text.replace('"11"', '"NS 2 EW 11"'),
        lambda text: text.replace("2H!", "2H !").replace("AP", "pass P Pass"),
        lambda text: text.replace('[Auction "W"]\n', '[Auction "E"]\n- - '),
        lambda text: text.replace("*\n", ""),
        lambda text: text.replace(DEAL, f"South:{SOUTH} {WEST} {NORTH} {EAST}"),
        lambda text: text.replace(NORTH, "SAQT83.HJ87.D53.CT98").replace(EAST, EAST + "."),
        lambda text: text.replace(NORTH, "38TQA.j87.53.1098").replace(EAST, "-"),
    ],
)
def test_other_spellings_give_the_same_board(change):
    assert read(change(PLAYED)) == read(PLAYED)


def test_a_declared_charset_is_used():
    text = f'%Content-type: text/x-pbn; charset=ISO-8859-2\n[Event "Łódź"]\n{DEAL_TAG}'
    assert read(text.encode("iso-8859-2"))[0].tag("Event") == "Łódź"


@pytest.mark.parametrize(
    ("value", "sides"),
    [("Love", "None"), ("-", "None"), ("Both", "All"), ("ew", "EW"), ("", "NS"), ("?", "NS")],
)
def test_vulnerability(value, sides):
    assert read(f'[Board "2"]\n[Vulnerable "{value}"]\n{DEAL_TAG}')[0].vulnerability == sides


@pytest.mark.parametrize("between", ["", "\n"])
def test_deals_alone_are_counted(between):
    assert [board.number for board in read(between.join([DEAL_TAG] * 3))] == [1, 2, 3]


def test_a_hash_repeats_the_previous_value():
    boards = read(f'[Event "Cup"]\n{DEAL_TAG}\n' + '[Event "#"]\n[Deal "#"]\n\n' * 2)
    assert [(board.tag("Event"), str(board.deal)) for board in boards] == [("Cup", DEAL)] * 3


def test_the_second_room_shares_the_deal():
    first, second = read(f'{PLAYED}\n[Declarer "E"]\n[Contract "2NTx"]\n')
    assert (second.number, second.dealer, second.deal) == (7, Seat.WEST, first.deal)
    assert (str(second.contract), second.auction) == ("2NTX-E", ())


def test_two_unknown_hands_stay_unknown():
    text = f"N:{NORTH} - {SOUTH} -"
    [board] = read(f'[Deal "{text}"]')
    assert board.deal[Seat.EAST] is None
    for format in ("pbn", "lin", "json", "csv", "oneline"):
        assert str(read(written([board], format))[0].deal) == text
    with pytest.raises(ValueError, match="board 1 has no hand for East or West"):
        written([board], "dup")


@pytest.mark.parametrize(
    "kept",
    [
        '[Declarer "^S"]\n[Contract "3NT"]',
        '[Contract "3NT"]',
        '[Auction "N"]\n1S ^I 1H =1= Pass\n[Note "1:accepted"]',
        '[Auction "N"]\n1S Pass +',
        '[Auction "N"]\n1S\n{only four}\nPass 2S$2 Pass\n*',
        '[Play "N"]\nSA =1= S4 $7 S2 SJ\n[Note "1:from ace-queen"]',
        '[Play "N"]\nSA - S2 SJ\nCT C4 C3 CA',
        '[Mystery "a;b"]\n1 "two words"',
        '[OptimumScore "NS +90"]',
        '[Ability "N:77667 E:66775 S:77557 W:66775"]\n[Minimax "1NN90"]',
    ],
)
def test_what_a_board_has_no_field_for_survives(kept):
    assert kept in rewritten(DEAL_TAG + kept)


def test_commentary_keeps_its_place():
    text = rewritten(f"{{Before}}\n\n{PLAYED}{{Last\n\nof all}} ; and more\n")
    order = ["Before", "[Event", "[Result", "Lead the", "[Play", "Last\n\nof all", "and more"]
    assert sorted(order, key=text.index) == order


def test_analysis_is_read_in_each_spelling_and_rewritten_when_stale():
    tags = '[Ability "N:77667 E:66775 S:77557 W:A6775"]\n[Minimax "3NW-430"]'
    [board] = read(DEAL_TAG + tags)
    assert (board.tricks[Seat.WEST, Strain.NOTRUMP], board.par) == (10, Par(-430, ("W 3N",)))
    turned = written([board.rotated(1)], "pbn").decode()
    assert "Minimax" not in turned
    assert '[OptimumScore "NS 430"]' in turned
    assert read(turned)[0].tricks[Seat.NORTH, Strain.NOTRUMP] == 10


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("AQT83", "AQT8", 9, "North: a hand has 13 cards"),
        ("AQT83", "AQT84", 9, "4S more than once, and lacks 3S"),
        ("AQT83", "AQTxx", 9, "has an x"),
        (f' {WEST}"]', "", 9, "not a whole tag"),
        (DEAL_TAG, "", 2, "has no deal"),
        ('"NS"', '"NE"', 8, "'NE' is not a vulnerability"),
        ('"4H"', '"8H"', 11, "'8H' is not a contract"),
        ('"11"', '"14"', 12, "'14' is not a result"),
        ("SA.}", "SA.", 13, "never closed"),
        ("3S\n", "2C\n", 15, "2C, call 4 of the auction, is not higher than 2H"),
        ('[Auction "W"]', '[Auction "N"]', 15, "West is the dealer, but North calls first"),
        ("CT C4", "CT C9", 19, "9C is played at East's turn in trick 2"),
    ],
)
def test_a_bad_board_is_reported_and_can_be_skipped(old, new, line, cause):
    text = "\n".join([PLAYED.replace(old, new), PLAYED.replace('"7"', '"8"'), PLAYED])
    with pytest.raises(BadBoardError, match=f"line {line}: .*{re.escape(cause)}"):
        read(text, strict=True)
    skipped = []
    assert [board.number for board in read(text, on_bad=skipped.append, strict=True)] == [8, 7]
    assert len(skipped) == 1
    if "deal" not in cause and line != 9:  # where the deal is
        warnings = []
        assert len(read(text, warnings.append)) == 3
        assert re.search(f"line {line}: .*{re.escape(cause)}", warnings[0])


def test_a_deal_in_commentary_is_mentioned():
    warnings = []
    assert len(read(f"{DEAL_TAG}{{\n{DEAL_TAG}}}", warnings.append)) == 1
    assert "line 2: a deal within braces is only commentary" in warnings[0]


@pytest.mark.parametrize("preface", [f"{{Compare\n{DEAL}\n}}", "Deal, lesson 3", "% qx|o1|"])
def test_a_preface_does_not_pass_for_another_format(preface):
    assert [board.number for board in read(f"{preface}\n{PLAYED}")] == [7]


def test_boards_of_another_format_in_the_same_file_are_mentioned():
    warnings = []
    read(written(plain_boards(1), "pbn") + written(plain_boards(2), "lin"), warnings.append)
    assert warnings == ["the input, line 19: boards in another format start here, and are not read"]


AWKWARD = st.lists(
    st.sampled_from([*'"\\[]{};%#é \n', "\n\n", DEAL_TAG, "text"]), min_size=1, max_size=8
).map("".join)


@given(AWKWARD)
def test_text_stays_text(text):
    board = Board(1, Deal.parse(DEAL), tags=(Tag("Event", text),), commentary=(Comment(text),))
    [again] = read(written([board], "pbn"))
    assert again.tag("Event").split() == text.split()
    assert again.commentary == board.commentary


def test_plain_records_are_what_any_board_would_give():
    boards = [
        replace(board, dealer=Seat.EAST).with_tag("Event", '"A"') for board in plain_boards(3)
    ]
    records = [
        plain_record(board.number, board.dealer, board.vulnerability, str(board.deal), '"A"')
        for board in boards
    ]
    with_case = written([replace(board, case="x") for board in boards], "pbn").decode()
    assert with_case.replace('[Case "x"]\n', "") == HEADER + "".join(records)


def test_an_unclosed_comment_near_the_end_spoils_only_its_own_board():
    text = written(plain_boards(5), "pbn").decode().replace('[Board "2"]', '[Board "2"]\n{Oops')
    bad = []
    assert [board.number for board in read(text, on_bad=bad.append, strict=True)] == [1, 3, 4, 5]
    assert ["never closed" in str(error) for error in bad] == [True]
    assert len(read(text, len)) == 5
