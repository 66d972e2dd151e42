"""The smallest form of each fault that was met in real files, with its right result."""

import json
from pathlib import Path

import pytest

from fiftytwo.bridge import Seat
from fiftytwo.bridge.formats import BadBoardError, diagram
from tests.bridge.formats.boards import essentials, read, written

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text())
FLAWED = {"bad-result.pbn", "brace-in-comment.pbn", "odd-call.pbn", "unquoted-tag.pbn"}
MISLEADING = {"placeholder-tricks.pbn", "table-of-ones.pbn", "play-in-progress.pbn"}


def case(name, **options):
    return read((CASES / name).read_bytes(), **{"warn": len, **options})


def holds(found, expected):
    if isinstance(expected, dict):
        return all(holds(found.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_result_and_warns_only_of_a_loss(name):
    warnings = []
    found = json.loads(written(case(name, warn=warnings.append), "json"))
    assert holds(found, EXPECTED[name]), found
    assert bool(warnings) == (name in FLAWED | MISLEADING)
    assert all(", line " in warning for warning in warnings)


@pytest.mark.parametrize("name", sorted(FLAWED))
def test_strict_reading_refuses_a_flaw(name):
    with pytest.raises(BadBoardError):
        case(name, strict=True)


@pytest.mark.parametrize(
    "name", sorted(path.name for path in CASES.glob("*") if path.stem != "expected")
)
def test_each_case_survives_every_format_that_holds_cards_and_numbers(name):
    boards = case(name)
    assert read(written(boards, "json")) == boards
    for format in ("pbn", "lin", "csv"):
        assert essentials(read(written(boards, format))) == essentials(boards)
    assert written(boards, "html")


@pytest.mark.parametrize("name", ["placeholder-tricks.pbn", "table-of-ones.pbn"])
def test_fillers_do_not_come_back_through_pbn(name):
    again = read(written(case(name), "pbn"))
    assert {(board.tricks, board.par) for board in again} == {(None, None)}


def test_hidden_hands_turn_with_the_board():
    assert case("hidden-hands.pbn")[0].rotated(1).tag("Hidden") == "NS"


@pytest.mark.parametrize("code", ["!c", "!C", "@C", "@c"])
def test_a_suit_code_is_shown_as_its_symbol(code):
    text = (CASES / "lower-case-suit-code.lin").read_text().replace("!c", code)
    shown = diagram(read(text + f"nt|Lead a {code}.|")[0])
    assert "3+ ♣, or 4441" in shown
    assert "Lead a ♣." in shown


def test_a_match_is_written_with_its_teams_and_results():
    header = written(case("match.pbn"), "lin").decode().splitlines()[:2]
    assert header == ["vg|Town cup,,I,1,1,Otters,0,Herons,0|", "rs|1SN=,1SN+1|"]


def test_an_unfinished_play_has_no_result():
    [board] = case("play-in-progress.pbn")
    assert len(board.play) == 8
    assert "down" not in diagram(board)


def test_an_ending_is_read_shown_and_printed():
    [board] = case("ending.pbn")
    assert board.deal.is_ending
    assert str(board.deal[Seat.SOUTH]) == "3.3.A."
    assert "♠ KJ" in diagram(board)
    assert written([board], "pdf").startswith(b"%PDF")
