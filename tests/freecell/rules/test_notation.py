"""Standard notation, ours and fc-solve's."""

import json
import subprocess

import pytest

from fiftytwo import NotationError
from fiftytwo.freecell import (
    IllegalMoveError,
    deal,
    parse_position,
    read_notation,
    solution_steps,
    solve,
    write_notation,
)
from tests.freecell.tables import move, table
from tests.support import peer


def fc_solve(position, *options, style=("-snx",)):
    command = [peer("fc-solve"), "-m", *style, "--freecells-num", str(len(position.cells))]
    done = subprocess.run(
        [*command, *options], input=f"{position}\n", capture_output=True, text=True
    )
    assert "This game is solveable" in done.stdout
    return done.stdout


@pytest.mark.parametrize("cells", [3, 4, 8])
def test_what_is_written_reads_back(cells):
    for number in range(1, 6):
        start = deal(number, cells)
        moves = solve(start).moves
        replay = read_notation(start, write_notation(start, moves))
        assert (replay.moves, replay.is_won) == (moves, True)


def test_only_part_of_a_run_needs_a_count():
    start = table("2S 9H 8S 7H")
    written = [write_notation(start, [move(f"{card} 1 2")]) for card in ("9H", "8S", "7H")]
    assert written == ["12", "12v2", "12v1"]


@pytest.mark.parametrize(("number", "cells"), [(1, 4), (2, 4), (24, 4), (617, 4), (11982, 8)])
def test_fc_solves_solutions_replay(number, cells):
    replay = read_notation(deal(number, cells), fc_solve(deal(number, cells)))
    assert replay.is_won
    assert not replay.autoplay


def test_fc_solves_boards_are_passed_over_and_can_be_read_as_positions():
    output = fc_solve(deal(24), "-p", "-t", "-sam")
    replay = read_notation(deal(24), output)
    boards = [part for part in output.split("\n\n") if part.startswith("Foundations")]
    assert len(boards) == len(replay.moves) + 1
    position = deal(24)
    for played, board in zip(replay.moves, boards[1:], strict=True):
        position = position.play(played)
        assert parse_position(board) == position


@pytest.mark.parametrize(
    "respell",
    [
        str.upper,
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", ", "),
        lambda text: f"\ufeff#617 by hand\r\nDeal 617, with four cells\r\n{text}",
        lambda text: "\n".join(f"{i}. {word}" for i, word in enumerate(text.split(), 1)),
    ],
)
def test_spellings(respell):
    moves = solve(deal(617)).moves
    assert read_notation(deal(617), respell(write_notation(deal(617), moves))).moves == moves


def test_legal_moves_need_not_win():
    replay = read_notation(deal(617), "4a 4b")
    assert (len(replay.moves), replay.is_won) == (2, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4a\n1a 2b", "move 2, 1a on line 2: .* a cell holds one card"),
        ("4a 4e", "move 2, 4e on line 1: there is no cell e"),
        ("a1", "move 1, a1 on line 1: cell a is empty"),
        ("h1", "never leave the foundations"),
        ("12v9", "column 1 does not have 9 cards"),
    ],
)
def test_the_first_illegal_move_is_named(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        read_notation(deal(617), text)


@pytest.mark.parametrize(
    ("text", "message"), [("4a\n4b 9x", "line 2: '9x' is not a move"), ("Hello", "no moves")]
)
def test_what_is_not_notation_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        read_notation(deal(617), text)


@pytest.mark.parametrize("cells", [2, 4, 7])
@pytest.mark.parametrize("style", ["", "-sam", "-sam -t", "-sam -p -t", "-sam -snx"])
def test_fc_solves_sentences_and_drawings_give_the_moves_of_its_notation(style, cells):
    start = deal(2, cells)
    replay = read_notation(start, fc_solve(start, style=style.split()))
    assert (replay.is_won, replay.autoplay) == (True, False)
    assert replay.moves == read_notation(start, fc_solve(start)).moves


@pytest.mark.parametrize("number", [1, 2, 617])
def test_words_and_json_read_back(number):
    found = solve(number)
    texts = [json.dumps(found.to_json(), indent=1), json.dumps(found.to_json()["moves"])]
    texts += ["\n".join(solution_steps(deal(number), found.moves, boards=b)) for b in (False, True)]
    for text in texts:
        replay = read_notation(number, text)
        assert (replay.moves, replay.length, replay.is_won) == (found.moves, found.length, True)


def test_json_cannot_pass_a_move_off_as_automatic():
    text = '{"moves": [{"card": "JD", "from": "1", "to": "a", "auto": true}]}'
    assert read_notation(617, text).length == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. JD to cell a\n2. KS to cell a", "move 2, KS to cell a on line 2: .* holds one card"),
        ("JD and one more to cell a", "JD has 0 cards on it"),
        ("1. JD to cell a\n2. KS too cell b", "line 2: 'ks too cell b' is not a move"),
        ("JD to cell a\nJX to column 3", "line 2: 'jx to column 3' is not a move"),
        ("JD to cell a\n<b>Move a card from stack 1 to freecell 1", "line 2: .* is not a move"),
        ("Move 2 cards from stack 0 to stack 1", "move 1, 12 on line 1: .* is buried"),
        ('{"moves": [{"card": "JD", "from": "2", "to": "a"}]}', "JD is in column 1, not 2"),
        ('{"moves": [{"card": "JD", "from": [], "to": "a"}]}', "move 1: .* is not a place"),
        ('{"moves": [3]}', "move 1 needs a 'card'"),
        ('{"moves": [', "JSON cannot be read"),
        ('{"verdict": "solved"}', "no list of 'moves'"),
        ('{"moves": []}\n{"moves": []}', "more than one"),
        ('{"verdict": "unsolvable", "moves": []}', "no moves"),
    ],
)
def test_a_slip_in_words_or_json_is_named(text, message):
    with pytest.raises((NotationError, IllegalMoveError), match=message):
        read_notation(617, text)
