"""Results as people and programs write them."""

import io

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge.formats import BadBoardError, read_results
from tests.bridge.results.sessions import DEAL, SAMPLES, SHEET, TRAVELLER, read


def scores(session):
    return [line.result.score for each in session.travellers for line in each.lines]


@pytest.mark.parametrize(
    ("name", "scoring", "expected"),
    [
        ("sheet", "matchpoints", [420, -50, 500, 1370, 0, None]),
        ("traveller", "matchpoints", [300, -100, -110]),
        ("usebio", "matchpoints", [300, 0, None]),
        ("match", "teams", [420, 170, 50, 0]),
    ],
)
def test_each_format(name, scoring, expected):
    session = read(SAMPLES[name])
    assert (session.scoring, scores(session)) == (scoring, expected)


@pytest.mark.parametrize(
    "data",
    [
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace(",", ";").encode("cp1252"),
        SHEET.replace(" ", "\xa0").encode(),
        SHEET.replace("1370", '"1,370"').replace("-50", "−50").encode(),
        ("Tuesday pairs,,\n\n" + SHEET.replace("\n2,1", "\n,,,\n2,1")).encode(),
        SHEET.replace(",420", ",").replace(",500", ",").encode(),
    ],
    ids=["excel", "utf-16", "semicolons", "hard blanks", "signs", "title", "no scores"],
)
def test_a_sheet_as_it_is_really_saved(data):
    assert read_results(io.BytesIO(data)) == read(SHEET)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,7,8,,,8S,N,,10,", "'8S' is not a contract"),
        ("2,7,8,,,4S,Q,,10,", "'Q'"),
        ("2,7,8,,,4S,N,,14,", "14"),
        ("2,7,8,,,4S,N,,10,420", "scores 620 for North-South, not 420"),
        ("2,7,8,,,4S,N,,,", "neither tricks nor a score"),
        ("2,7,8,,,,,,,425", "425 is not a score"),
        ("2,7,8,,,,,,,lots", "'lots' is not a whole number"),
        ("2,7,7,,,,,,,50", "pair 7 cannot play against itself"),
        ("2,1,8,,,,,,,50", "pair 1 has a result for it already on line 5"),
        ("two,7,8,,,,,,,50", "'two' is not a board's number"),
        (",7,8,,,,,,,50", "no board number"),
        ("2,7,8,,,,,,,50,60", "11 cells"),
    ],
)
def test_a_bad_row_has_its_line_and_can_be_left_out(row, cause):
    with pytest.raises(BadBoardError, match=f"line 8: .*{cause}") as caught:
        read(SHEET + row)
    assert caught.value.line == 8
    bad = []
    assert read(SHEET + row, on_bad=bad.append) == read(SHEET)
    assert [each.line for each in bad] == [8]


@pytest.mark.parametrize(
    ("name", "good", "bad", "line"),
    [
        ("traveller", "2H N 7", "2H N 17", 9),
        ("traveller", "3C E", "9C E", 10),
        ("usebio", "<SCORE>300", "<SCORE>3OO", 12),
        ("match", "3NE-1", "3NE+9", 2),
    ],
)
def test_a_bad_result_in_other_formats_has_its_line(name, good, bad, line):
    with pytest.raises(BadBoardError, match=f"line {line}: "):
        read(SAMPLES[name].replace(good, bad), warn=pytest.fail)


def test_a_ruling_stands_and_a_board_not_played_is_no_result():
    assert scores(read(SHEET + "2,7,8,,,4S,N,,10,^420\n2,9,10,,,NP,,,,"))[6:] == [420]


def test_a_programs_score_stands_with_a_warning():
    warnings = []
    assert scores(read(TRAVELLER.replace("300", "500"), warn=warnings.append))[0] == 500
    assert "line 8: board 2: 4SX-W with 8 tricks scores 300" in warnings[0]


def test_a_plus_that_a_spreadsheet_dropped_is_not_guessed():
    sheet = "board,ns,ew,contract,by,result,score\n1,1,3,2S,N,-1,\n1,2,4,2S,N,2,"
    with pytest.raises(BadBoardError, match=r"line 3: .*could mean"):
        read(sheet)
    assert scores(read(sheet + "170")) == [-50, 170]


def test_a_board_has_one_vulnerability():
    with pytest.raises(BadBoardError, match=r"line 3: .*at another table"):
        read("board,ns,ew,vulnerable,contract,by,tricks\n1,1,3,none,4S,N,10\n1,2,4,all,4S,N,10")


def test_a_mitchell_may_give_a_number_to_two_pairs():
    session = read("board,ns,ew,score\n1,1,1,50\n1,2,2,100\n2,1,2,50\n2,2,1,100")
    assert (sorted(session.pairs), session.winners) == (["1EW", "1NS", "2EW", "2NS"], 2)


def test_the_hands_may_come_in_another_file():
    session = read(SHEET, f'[Board "2"]\n[Deal "{DEAL}"]\n')
    assert [each.board and str(each.board.deal) for each in session.travellers] == [None, DEAL]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'[Board "2"]\n[Deal "{DEAL}"]\n', "there are no results"),
        ("ns,ew,contract,score\n1,2,4S,420", "no column for the board's number"),
        ("board,ns,ew,score,score\n1,1,2,50,50", "two columns"),
    ],
)
def test_files_that_are_no_session(text, message):
    with pytest.raises(FiftyTwoError, match=message):
        read(text)
