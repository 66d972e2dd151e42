"""Machine files, JSON, CSV and Dealer's output, and what holds for every reader."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Par, Seat, Vulnerability
from fiftytwo.bridge.formats import BadBoardError, read_boards, write_boards
from tests.bridge.formats.boards import (
    DEAL,
    PLAYED,
    READABLE,
    essentials,
    full_board,
    full_boards,
    losses,
    plain_boards,
    read,
    written,
)

MACHINES = ["dup", "bri", "dge", "dlm"]
BOARDS = plain_boards(20)


@pytest.mark.parametrize("format", READABLE)
def test_plain_boards_read_back_with_nothing_lost(format):
    assert read(written(BOARDS, format)) == BOARDS
    assert not losses(BOARDS, format)


@pytest.mark.parametrize("format", sorted(set(READABLE) - {"dup", "dlm"}))
def test_reading_starts_before_the_file_ends(format):
    one = written(BOARDS, format)
    data = one * (400_000 // len(one))
    stream = io.BytesIO(data)
    assert next(read_boards(stream)) == BOARDS[0]
    assert stream.tell() < len(data) / 2
    assert [board.deal for board in read(data[: 10 * len(one)])] == [b.deal for b in BOARDS] * 10


@pytest.mark.parametrize("format", [*MACHINES, "oneline"])
def test_what_a_machine_cannot_hold_is_a_warning(format):
    lesson = [replace(b, dealer=Seat.SOUTH, vulnerability=Vulnerability.NONE) for b in BOARDS[:4]]
    assert "cannot hold the dealer of board 1 and 2 more" in losses(lesson, format)
    assert "cannot hold the vulnerability of board 2 and 2 more" in losses(lesson, format)
    assert "the auction, contract, play and commentary of board 7" in losses(read(PLAYED), format)
    assert ("the number of board 17" in losses(BOARDS[16:], format)) == (format != "dlm")


def test_dlm_holds_a_range():
    data = written(BOARDS[16:], "dlm")
    assert read(data) == BOARDS[16:]
    assert b"Checksum=8\r\n" in written(plain_boards(8, first=17), "dlm")
    assert data.count(b"\n") == 208


@pytest.mark.parametrize(
    ("boards", "format", "cause"),
    [
        (plain_boards(100), "dup", "at most 99 boards"),
        (plain_boards(1, first=100), "dlm", "not board 100"),
        (BOARDS[::2], "dlm", "board 2 is missing"),
        ([BOARDS[0], replace(BOARDS[1], number=1)], "dlm", "two deals are both board 1"),
    ],
)
def test_what_a_machine_file_cannot_be_is_refused(boards, format, cause):
    with pytest.raises(FiftyTwoError, match=cause):
        written(boards, format)


def test_a_blind_dup_is_read_from_its_digits():
    data = written(BOARDS, "dup")
    assert read(data[:78] + b" " * 68 + data[146:] + b"\r\n\x1a") == BOARDS


@pytest.mark.parametrize(
    ("format", "damage", "cause", "good"),
    [
        ("bri", lambda data: data[:-70], "record 20: the file ends after 58 of its 128", 19),
        ("bri", lambda data: data[:128] + b"53" + data[130:], "record 2: '53' is not a card", 19),
        ("bri", lambda data: data[:128] + b"0101" + data[132:], "AS more than once", 19),
        ("dge", lambda data: data[:128] + b"?" + data[129:], "record 2: .* is not a hand", 19),
        ("dup", lambda data: data[: 156 * 12], "declares 20 boards, but ends", 12),
        ("dlm", lambda data: data.replace(b"Board 02", b"Board 03"), "line 14: .*check value", 19),
        ("dlm", lambda data: data[: data.index(b"Board 20")], "board 20 is in the file's", 19),
        ("oneline", lambda data: data.replace(b" w ", b" ", 1), "line 1: .*no hand for West", 19),
        ("json", lambda data: data.replace(b'"E"', b"1", 1), 'line 3: "dealer" must be text', 19),
        ("csv", lambda data: data.replace(b",NS,", b",SN,", 1), "line 3: 'SN' is not a vul", 19),
    ],
)
def test_damage_is_reported_and_can_be_skipped(format, damage, cause, good):
    data = damage(written(BOARDS, format))
    with pytest.raises(BadBoardError, match=cause):
        read(data, strict=True)
    assert len(read(data, on_bad=lambda error: None, strict=True)) == good


@given(full_boards)
@settings(max_examples=30)
def test_json_holds_everything(board):
    data = written([board], "json")
    assert read(data) == read(json.dumps(json.loads(data), indent=2)) == [board]


def test_the_json_that_scripts_rely_on():
    [plain, full] = json.loads(written([*read(f'[Deal "{DEAL}"]'), full_board(1)], "json"))
    assert plain == {"number": 1, "dealer": "N", "vulnerable": "None", "deal": DEAL}
    assert list(full["tricks"]) == ["N", "E", "S", "W"]
    assert list(full["tricks"]["W"]) == ["NT", "S", "H", "D", "C"]
    assert list(full["par"]) == ["score", "contracts"]


def test_json_that_is_cut_short_is_an_error_even_when_skipping():
    with pytest.raises(BadBoardError, match="ends before its closing"):
        read(written(BOARDS, "json")[:-3], on_bad=lambda error: None)


@given(full_boards)
@settings(max_examples=30)
def test_csv_holds_all_but_explanations_and_tags(board):
    calls = tuple(replace(call, explanation="") for call in board.auction)
    assert read(written([board], "csv")) == [replace(board, auction=calls, tags=board.tags[:1])]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "'=1", 'a,"b"\nc', "'tis"])
def test_a_spreadsheet_gets_text_and_never_a_formula(text):
    data = written([BOARDS[0].with_tag("Event", text)], "csv")
    [row] = csv.DictReader(io.StringIO(data.decode()))
    assert row["event"][0] not in "=+-@"
    assert read(data)[0].tag("Event") == text


def test_a_spreadsheet_made_by_hand():
    hands = DEAL[2:].replace(" ", ";")
    [board] = read(f"Lesson 3\n\nBoard;Vul;North;East;South;West;My note\n;;;\n2;-;{hands};hi\n")
    assert (board.number, board.vulnerability, str(board.deal)) == (2, "None", DEAL)
    assert board.tag("MyNote") == "hi"


def test_json_made_by_hand():
    [board] = read(json.dumps({"Board": "3", "Vulnerability": "Both", "Deal": DEAL}))
    assert (board.number, board.vulnerability) == (3, "All")


def test_a_list_of_deals():
    assert essentials(read("\n".join(str(board.deal) for board in BOARDS))) == essentials(BOARDS)


@pytest.mark.parametrize("data", [b"", b" \n", b"% PBN 2.1\n", b"[]", b"hello", b"\xff\x00\x01"])
def test_a_file_with_no_boards_is_an_error(data):
    with pytest.raises(FiftyTwoError, match="has no boards"):
        read(data)


def test_analysis_that_another_file_keeps_is_not_reported_lost(tmp_path):
    boards = [replace(BOARDS[0], par=Par(0))]
    assert "double-dummy analysis" in losses(boards, "dup")
    assert write_boards(boards, tmp_path / "a.dup", tmp_path / "a.pbn", warn=pytest.fail) == 1


def test_a_column_in_capitals_is_the_standard_tag():
    [board] = read(written(read(f"DEAL,DATE,SITE\n{DEAL},2026.01.05,Oslo\n"), "pbn"))
    assert (board.tag("Date"), board.tag("Site")) == ("2026.01.05", "Oslo")


@pytest.mark.parametrize("start", ["2. N:", "Board 2: N:", "North: ", '[Deal "N:'])
def test_a_listed_deal_may_have_a_label(start):
    first, second = (str(board.deal) for board in BOARDS[:2])
    assert essentials(read(f"{first}\n{start}{second[2:]}\n")) == essentials(BOARDS[:2])


def test_boards_that_are_not_read_are_reported():
    with pytest.raises(BadBoardError, match="line 2: these cards have no seat"):
        read(f"{DEAL}\n{DEAL[2:]}\n")
    warnings = []
    assert len(read(written(BOARDS, "lin") + written(BOARDS, "pbn"), warnings.append)) == 20
    assert "also has boards in PBN" in warnings[0]
