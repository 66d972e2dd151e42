"""Typed positions of the other games."""

import subprocess
from itertools import accumulate

import pytest

from fiftytwo import NotationError
from fiftytwo.freecell import VARIANTS, Position, deal, draw_board, parse_position, solve
from tests.freecell.typed.test_reader import cells_of, columns_of, lines, rows_of
from tests.support import peer

pytestmark = pytest.mark.filterwarnings("error")
each_variant = pytest.mark.parametrize("variant", VARIANTS[1:], ids=str)


@each_variant
def test_every_position_of_a_game_reads_back_in_each_form(variant):
    start = deal(5, variant=variant)
    for at in list(accumulate(solve(start).moves, Position.play, initial=start))[:-9:4]:
        columns = (f"Column {n}: {pile}" for n, pile in enumerate(columns_of(at), 1))
        for text in (str(at), draw_board(at), lines(cells_of(at), *columns)):
            assert parse_position(text, variant=variant) == at
        rows = lines(cells_of(at), *rows_of(at, ","))
        assert parse_position(rows, variant=variant, layout="rows") == at


@each_variant
def test_a_new_deal_needs_no_labels(variant):
    start = deal(617, variant=variant)
    dealt = rows_of(deal(617))
    for text in (
        lines(cells_of(start), *rows_of(start)),
        lines(cells_of(start), *columns_of(start)),
        lines(cells_of(start), " / ".join(columns_of(start))),
        " ".join(dealt),
        lines(*rows_of(start), " ".join(str(card) for card in start.cells if card)),
    ):
        assert parse_position(text, variant=variant, warn=lambda _: None) == start


@each_variant
def test_a_text_that_names_its_game_is_read_as_that(variant):
    start = deal(617, variant=variant)
    with pytest.warns(UserWarning, match=variant.title):
        assert parse_position(f"{variant.title}, deal 617\n\n{draw_board(start)}") == start


def test_ten_columns_are_not_taken_for_freecell():
    start = deal(617, variant="seahaven")
    plain = (lines(cells_of(start), *way(start)) for way in (rows_of, columns_of))
    for text in (str(start), draw_board(start), *plain):
        with pytest.raises(NotationError, match=r"only 8|has 8") as refusal:
            parse_position(text)
        assert refusal.value.remedy == "variant"


@pytest.mark.parametrize("name", ["eight_off", "seahaven"])
@pytest.mark.parametrize("options", [[], ["-p", "-t"]])
def test_the_boards_that_fc_solve_prints(name, options):
    start = deal(5, variant=name)
    command = [peer("fc-solve"), "-g", name, "-l", "lg", *options]
    printed = subprocess.run(
        command, input=f"{start}\n", text=True, capture_output=True, check=True
    )
    assert parse_position(printed.stdout, variant=name) == start
