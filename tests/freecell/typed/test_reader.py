"""Positions as people type them."""

import random
import re
import subprocess
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, zip_longest

import pytest
from hypothesis import given, strategies as st

from fiftytwo import NotationError
from fiftytwo.freecell import Move, Position, deal, load_position, parse_position, solve
from fiftytwo.freecell.rules.drawing import draw_board
from tests.freecell.solver.test_solver import shuffled_position
from tests.support import ROOT, peer

NEW = deal(617)
GAME = list(accumulate(solve(NEW).moves, Position.play, initial=NEW))[:-4]
MIDDLE = GAME[21]
CASES = ROOT / "tests/freecell/typed/cases"


def columns_of(position, between=" "):
    return [between.join(map(str, pile)) for pile in position.columns]


def rows_of(position, between=" ", gap=""):
    rows = zip_longest(*position.columns, fillvalue=gap)
    return [between.join(map(str, row)).rstrip() for row in rows]


def cells_of(position):
    return "Free cells: " + " ".join(str(card or "-") for card in position.cells)


def lines(*parts):
    return "\n".join(parts)


@pytest.mark.filterwarnings("ignore:no game could reach")
def test_both_printed_forms_read_back():
    rng = random.Random(3)
    for position in GAME + [replace(shuffled_position(rng), relaxed=False) for _ in range(100)]:
        assert parse_position(draw_board(position)) == position
        assert parse_position(str(position), cells=len(position.cells)) == position


def test_moves_may_follow_fc_solves_format():
    assert parse_position(f"# FreeCell\n{MIDDLE}\n\n2h 3c 12\n4h") == MIDDLE


def test_the_line_games_words_around_its_board_are_passed_over():
    text = f"FreeCell, deal 617\nSent home: AS 2S\n\n{draw_board(MIDDLE)}\n\nYour move?\n"
    assert parse_position(text) == MIDDLE


def in_words(text, form):
    ranks = "ace two three four five six 7 8 nine ten jack queen king"
    names = dict(zip("A23456789TJQK", ranks.split(), strict=True))
    suits = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
    return re.sub(r"(\w)([SHDC])", lambda card: form.format(names[card[1]], suits[card[2]]), text)


SPELLINGS = {
    "plain": lambda text: text,
    "tens": lambda text: text.replace("T", "10"),
    "lower": str.lower,
    "symbols": lambda text: text.translate(str.maketrans("SHDC", "♠♥♦♣")),
    "words": lambda text: in_words(text, "{} of {}"),
    "words and commas": lambda text: in_words(text.replace(" ", ", "), "{} {}").title(),
    "suit first": lambda text: in_words(text, "{1} {0}").upper(),
    "emoji": lambda text: text.replace("H", "♥\ufe0f"),
    "commas": lambda text: text.replace(" ", ","),
    "commas and spaces": lambda text: text.replace(" ", ", "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "quoted": lambda text: '"' + text.replace(" ", '";"').replace("\n", '"\n"') + '"',
    "run together": lambda text: text.replace(" ", ""),
    "ones and zeros": lambda text: text.replace("A", "1").replace("T", "0"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "comments": lambda text: "# from AH to KS\n" + text.replace("\n", " # 7H?\n// next\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n",
    "indented": lambda text: "\t" + text.replace("\n", "\n\t"),
    "colons": lambda text: ": " + text.replace("\n", "\n: "),
    "titled": lambda text: f"FreeCell game 617, as dealt\n======\n{text}\nThanks for any help!",
    "numbered": lambda text: lines(*(f"{i}. {line}" for i, line in enumerate(text.split("\n"), 1))),
}


@pytest.mark.parametrize("layout", [columns_of, rows_of])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_new_deal_reads_in_any_spelling_and_either_layout(spelling, layout):
    assert parse_position(SPELLINGS[spelling](lines(*layout(NEW))) + "\n\n") == NEW


@pytest.mark.parametrize(("between", "gap"), [(" ", "--"), (",", ""), ("\t", ""), ("  ", "  ")])
def test_rows_with_gaps_are_read_rightly_or_asked_about(between, gap):
    for position in GAME:
        text = lines(cells_of(position), *rows_of(position, between, gap))
        read = parse_position(text, layout="rows")
        # Spaces cannot show that the first column is empty.
        assert list(filter(None, read.columns)) == list(filter(None, position.columns))
        assert read == position or gap.isspace()
        try:
            assert parse_position(text) == read
        except NotationError as error:
            assert "or say which" in str(error)


def test_rows_with_their_gaps_closed_up_are_not_taken_for_columns():
    position = NEW.play(Move(NEW.columns[0][-1], "1", "a"))
    text = lines(cells_of(position), *(" ".join(row.split()) for row in rows_of(position)))
    with pytest.raises(NotationError, match=r"lines 2 to \d could be .* or say which"):
        parse_position(text)


@pytest.mark.parametrize("label", [":", "{}."])
def test_colons_and_numbers_do_not_prove_that_lines_are_columns(label):
    first, *middle, last = NEW.columns
    rows = rows_of(replace(NEW, columns=((*first, last[-1]), *middle, last[:-1])))
    text = lines("Foundations:", *(f"{label.format(i)} {row}" for i, row in enumerate(rows, 1)))
    assert len(rows) == 8
    with pytest.raises(NotationError, match="or say which"):
        parse_position(text)


def test_an_ambiguous_text_reads_either_way_when_told():
    text = "KS KH KD\nQS KC"
    with pytest.raises(NotationError, match="or say which"):
        parse_position(text)
    assert columns_of(parse_position(text, layout="rows"))[:3] == ["KS QS", "KH KC", "KD"]
    assert columns_of(parse_position(text, layout="columns"))[:3] == ["KS KH KD", "QS KC", ""]
    assert parse_position("Row 1: KS KH KD\nRow 2: QS KC") == parse_position(text, layout="rows")


def test_labels_may_stand_anywhere_and_columns_in_any_order():
    labelled = [f"Column {i}: {line}" for i, line in enumerate(columns_of(MIDDLE), 1)]
    assert parse_position(lines(*reversed(labelled), cells_of(MIDDLE).upper())) == MIDDLE


@pytest.mark.parametrize("empty", ["", ":", "-", "(empty)"])
def test_empty_columns_keep_their_places(empty):
    position = parse_position(lines("KS", empty, "KH QS", empty, "KD KC"))
    assert columns_of(position)[:5] == ["KS", "", "KH QS", "", "KD KC"]


@pytest.mark.parametrize("home", ["H-Q C-K D-K S-J", "QH, KC, KD, JS", "hq sj", "[Q♥] [--]", ""])
def test_foundations_are_stated_or_inferred(home):
    assert parse_position(f"Foundations: {home}\nKH\nKS QS").foundations == (11, 12, 13, 13)


def test_fc_solves_blank_cells_keep_their_places():
    cells = parse_position("Freecells:      KH        \n: KS\n:").cells
    assert [str(card) for card in cells] == ["None", "KH", "None", "None"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no cards"),
        ("-" * 5000 + "x", "line 1 is too long"),
        ("KS\nKH KX", "line 2: 'KX' is not a card"),
        ("KS\n11H KH", "line 2: '11H' is not a card"),
        ("KS\nking of harts\nKD", "line 2: 'king' is not a card"),
        ("Col 1: KS\n<b>Column 2: QS and more words", "line 2: '<b>Column' is not a card"),
        ("Frecells: KS\nKH", "line 1: .* did you mean 'Freecells:'"),
        ("Foundations: H-X\nKH", "line 1: 'H-X' is not a foundation"),
        ("Foundations: H-K S-J\nKH KS", "KH is on line 2 and home on line 1; QS is missing"),
        ("Cells: KS\nCells: KH", "line 2: the cells are given twice"),
        ("Col 1: KS\nCol 1: KH", "line 2: column 1 is given twice"),
        ("Col 9: KS", "line 1: column 9 does not exist"),
        ("Row 1: KS QS JS TS 9S 8S 7S 6S 5S", "line 1: 5S would be in column 9"),
        ("KS -- KH\nQS QH JS", "line 2: QH is below a gap in column 2"),
        ("KS\nQS JS\nTS\n9S\n8S\n7S\n6S\n5S\n4S", "line 9: this would be column 9"),
        (str(NEW).replace("7D", "7H"), r"7H is on line 3 and on line \d+; 7D is missing"),
        (lines(*columns_of(NEW)).replace("AD", "7D"), "line 1 and on line 2; missing or home: AD"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(NotationError, match=message):
        parse_position(text)


def test_the_cells_must_fit_the_game():
    assert len(parse_position("Cells: - - KS\nCol 1: KH", cells=1).cells) == 1
    with pytest.raises(
        NotationError, match="line 1: the cells hold KS KH, but this game has 1 cell"
    ):
        parse_position("Cells: KS KH", cells=1)


PIECES = ["KS", "kh", "QS", "KD", "--", " ", "  ", "\n", "\n", ",", "\t", ":", "1", "9.", "|", "[]"]
PIECES += ["Cells:", "Foundations:", "H-Q", "Row 1:", "Col 2", "#", "word", "1 2 3 4 5 6 7 8"]


@pytest.mark.filterwarnings("ignore:no game could reach")
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), st.sampled_from([None, "rows"]))
def test_any_text_is_read_or_refused(text, layout):
    with suppress(NotationError):
        position = parse_position(text, layout=layout)
        assert parse_position(draw_board(position)) == position


@pytest.mark.parametrize(
    "text",
    [
        "Cells:\nJS KD\nColumn 1: QS KH QH\nColumn 2: JH KS",
        "Cells: JS KD\nColumn 1:\nQS KH QH\nColumn 2:\nJH KS",
        "Cell 1: JS\nCell 2: KD\nColumn 1: QS KH QH\nColumn 2: JH KS",
        "Free cell a: JS\nFree cell b: KD\nFree cell c:\n1. QS KH QH\n2. JH KS",
    ],
)
def test_cards_may_stand_under_their_label_and_cells_one_a_line(text):
    plain = parse_position("Cells: JS KD\nColumn 1: QS KH QH\nColumn 2: JH KS")
    assert parse_position(text, layout="columns") == plain


def test_labels_are_never_overruled():
    with pytest.raises(NotationError, match="line 2 has no label"):
        parse_position("Column 1: QS KH QH\n  JS\nColumn 2: JH KS")
    with pytest.raises(NotationError, match="line 1 is labelled as a column"):
        parse_position("Column 1: KS KH\nColumn 2: KD", layout="rows")


def test_a_line_with_cards_side_by_side_is_never_passed_over_as_a_title():
    with pytest.raises(NotationError, match="line 1"):
        parse_position("the first of my columns has QS QH\nColumn 2: KS KH")


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("one-line-deal", deal(2)),
        ("fc-solve-display", deal(2)),
        ("card-words", parse_position("Column 1: KS QH\nColumn 2: QS KH")),
    ],
)
def test_files_as_people_have_them(name, position):
    assert load_position(CASES / f"{name}.txt", warn=pytest.fail) == position
    assert solve(position).verdict == "solved"


DEALT = " ".join(rows_of(NEW)).split()


@pytest.mark.parametrize("between", [" ", ",", ", ", "", "\t"])
def test_one_line_of_52_cards_is_in_dealing_order(between):
    assert parse_position(between.join(DEALT), warn=pytest.fail) == NEW


@pytest.mark.parametrize("width", [1, 13, 24, 26])
def test_so_are_52_cards_wrapped_and_that_is_said(width):
    text = lines(*(" ".join(DEALT[at : at + width]) for at in range(0, 52, width)))
    with pytest.warns(UserWarning, match="read as one list of cards"):
        assert parse_position(text) == NEW


@pytest.mark.parametrize("layout", [columns_of, rows_of])
@pytest.mark.parametrize("mark", [" / ", "|", "; ", ", ", "  ", " : "])
def test_one_line_may_mark_its_columns_or_rows(layout, mark):
    assert parse_position(mark.join(layout(NEW))) == NEW
    assert parse_position(str([pile.split() for pile in layout(NEW)])) == NEW


@pytest.mark.parametrize(
    ("text", "layout", "said"),
    [
        (" ".join(DEALT), "columns", "as a column, .* 52, 0, 0"),
        (" ".join(card for card in DEALT if card != "AS"), None, "as a column, .* 51, 0"),
        (lines(*rows_of(NEW)), "columns", "as a column, .* 8, 8, 8, 8, 8, 8, 4, 0"),
        (lines(*(" ".join(DEALT[at::13]) for at in range(13))), None, "as a row, .* 13, 13"),
    ],
)
def test_a_layout_that_no_game_could_reach_is_told_of(text, layout, said):
    with pytest.warns(UserWarning, match=f"no game could reach .* {said}"):
        parse_position(text, layout=layout)


def test_the_solver_passes_that_on_and_a_real_game_never_gets_it():
    with pytest.warns(UserWarning, match="no game could reach"):
        solve("Column 1: " + " ".join(DEALT))
    for position in GAME:
        assert parse_position(str(position), warn=pytest.fail) == position


def test_words_that_are_lined_up_keep_their_columns():
    rows = ["".join(f"{in_words(card, '{} of {}'):20}" for card in row.split(","))
            for row in rows_of(MIDDLE, ",")]  # fmt: skip
    assert parse_position(lines(cells_of(MIDDLE), *rows), layout="rows") == MIDDLE
    text = "Cell one: the Ace of Spades\nHome: Hearts Queen\nColumn two: K hearts and 2♠ ♠3"
    with pytest.raises(NotationError, match=r"^4S 5S .* KS are missing"):
        parse_position(text)


@pytest.mark.parametrize(("cells", "tens"), [(2, []), (4, []), (4, ["-t"]), (7, [])])
def test_every_board_that_fc_solve_draws(cells, tens):
    def boards(*options):
        command = [peer("fc-solve"), "--freecells-num", str(cells), *tens, *options]
        done = subprocess.run(command, input=f"{deal(2, cells)}\n", capture_output=True, text=True)
        return done.stdout

    assert parse_position(boards()) == parse_position(boards("-p"), cells=cells) == deal(2, cells)
    drawn, listed = (text.split("=" * 20)[1:-1] for text in (boards(), boards("-p", "-t")))
    assert len(drawn) > 52
    for picture, text in zip(drawn, listed, strict=True):
        assert parse_position(picture) == parse_position(text, cells=cells)
