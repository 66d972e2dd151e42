import random
import re
import subprocess

import pytest

from fiftytwo import NotationError
from fiftytwo.cards import Card, Suit, parse_cards
from fiftytwo.freecell import IllegalMoveError, Position, deal
from tests.freecell.tables import alternating, move, table
from tests.support import peer

MIDDLE = table("9S 8H 7C", "TD", "8D", "6S", "KC 2H", "7S", "TH", cells="AH 5D - -")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("6S 4 6", "6S cannot go on 7S: colours must alternate"),
        ("6S 4 3", "6S cannot go on 8D: ranks must go down by one"),
        ("KC 5 c", "KC is buried under 2H"),
        ("8H 1 c", "a cell takes cards one at a time"),
        ("8H 1 h", "cards go home one at a time"),
        ("2H 5 h", "2H cannot go home before AH"),
        ("2H 5 a", "a cell holds one card"),
        ("2H 5 e", "there is no cell e: this game has 4 cells"),
        ("2H 5 5", "2H is already in column 5"),
        ("2H 4 c", "2H is in column 5"),
        ("AS h 1", "cards never leave the foundations"),
    ],
)
def test_a_refusal_names_the_rule(text, rule):
    assert not MIDDLE.is_legal(move(text))
    with pytest.raises(IllegalMoveError, match=rule):
        MIDDLE.play(move(text))


def test_a_run_moves_whole():
    after = MIDDLE.play(move("9S 1 2"))
    assert after.columns[:2] == ((), tuple(parse_cards("TD 9S 8H 7C")))


@pytest.mark.parametrize(
    ("cells", "empty", "onto_card", "into_empty"),
    [("", 1, 2, 1), ("- KH", 1, 4, 2), ("- -", 2, 12, 6), ("- - - -", 1, 10, 5)],
)
def test_the_limit_on_runs(cells, empty, onto_card, into_empty):
    run = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    position = table(run, "KS", *["KD", "QD", "JD", "TD"][: 5 - empty], cells=cells)
    assert (position.run_limit(), position.run_limit(to_empty_column=True)) == (
        onto_card,
        into_empty,
    )
    cards = run.split()
    assert position.is_legal(move(f"{cards[-into_empty]} 1 7"))
    with pytest.raises(IllegalMoveError, match=f"run of {into_empty + 1}, but only {into_empty}"):
        position.play(move(f"{cards[-into_empty - 1]} 1 7"))
    assert position.is_legal(move("QH 1 2")) == (onto_card == 12)
    assert Position(position.columns, position.cells, relaxed=True).is_legal(move("QH 1 7"))


def test_autoplay_keeps_a_card_that_could_still_hold_another():
    position, moves = table("3H 2H AH", "2S KS", "2C", "AD KD").autoplay()
    assert [str(played.card) for played in moves] == ["AH", "2H", "2C"]
    assert all(played.auto for played in moves)
    assert position.is_legal(move("3H 1 h"))
    assert position.play(move("KS 2 a")).autoplay()[0].foundations[Suit.HEARTS] >= 3


def test_both_wins():
    assert table().is_won
    assert table(*(alternating(*suits) for suits in ["SH", "HS", "CD", "DC"])).is_won
    assert not table(*(alternating(*suits) for suits in ["SC", "CS", "HD", "DH"])).is_won
    assert not deal(1).is_won


def test_repeated_and_missing_cards_are_named_together():
    columns = list(deal(1).columns)
    columns[0] = (*columns[0][:-1], Card.parse("2D"))
    with pytest.raises(NotationError, match="has 2D more than once and lacks 6S"):
        Position(columns)


def test_a_column_may_be_any_height():
    position = Position([sum(deal(1).columns, ()), *[()] * 7])
    assert len(position.play(move("TC 1 2")).columns[0]) == 51


@pytest.mark.parametrize("cells", [0, 4, 8])
def test_play_keeps_every_card(cells):
    choose = random.Random(cells).choice
    position = deal(25904, cells)
    for _ in range(60):
        if moves := list(position.legal_moves()):
            position = position.play(choose(moves)).autoplay()[0]
        rebuilt = Position(position.columns, position.cells)
        assert (rebuilt, rebuilt.foundations) == (position, position.foundations)


@pytest.mark.parametrize("number", [1, 617, 2**32 + 5])
def test_the_peer_reads_our_board_and_its_solution_obeys_our_rules(number):
    position = deal(number).autoplay()[0]
    position = position.play(next(m for m in position.legal_moves() if m.target == "b"))
    output = subprocess.check_output(
        [peer("fc-solve"), "-l", "lg", "-m", "-snx"], input=f"{position}\n", text=True
    )
    for source, target, count in re.findall(r"\b([1-8a-d])([1-8a-dh])(?:v(\w))?(?= |\n)", output):
        run = position.run_at(source)
        cards = [run[-int(count, 16)]] if count else reversed(run)
        moves = [move(f"{card} {source} {target}") for card in cards]
        position = position.play(next(filter(position.is_legal, moves)))
        if position.is_won:
            break
    assert position.is_won
