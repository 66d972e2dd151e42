"""What the game does for the player: the obvious move, auto-play, the finish and the deals."""

import datetime
import random
from pathlib import Path

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.cards import parse_cards
from fiftytwo.freecell import (
    VARIANTS,
    Game,
    IllegalMoveError,
    Position,
    Rules,
    Variant,
    Verdict,
    daily_deal,
    deal,
    load_position,
    moves_from,
    obvious_move,
    random_deal,
    solve,
)
from tests.freecell.tables import move, table, winning_turns

TRAP = load_position(Path(__file__).with_name("obvious-move.txt"))
DAILY = {
    "freecell": [219912, 392122, 796589],
    "bakers": [825895, 527620, 805588],
    "eight-off": [678921, 225348, 343179],
    "seahaven": [96154, 173859, 812453],
    "forecell": [89766, 561243, 865616],
}


def can_be_won(position):
    return solve(position).verdict is Verdict.SOLVED


def test_the_obvious_move_does_not_send_home_a_card_that_is_needed():
    assert not can_be_won(TRAP.play(move("3H 5 h")))
    assert can_be_won(TRAP.play(obvious_move(TRAP, "5")))


def test_the_obvious_move_wins_if_any_move_of_that_pile_does():
    passed_over = 0
    for number, rules in enumerate([Rules(1), Rules(2), *(Rules(variant=v) for v in VARIANTS)], 2):
        position = Game.numbered(number, rules).position
        for step in solve(position).moves[:10]:
            for source in position.places:
                if len(choices := moves_from(position, source)) > 1:
                    chosen = obvious_move(position, source)
                    passed_over += chosen != choices[0]
                    if not can_be_won(position.play(chosen)):
                        assert not any(can_be_won(position.play(each)) for each in choices)
            position = position.play(step)
    assert passed_over


@pytest.mark.parametrize("number", [1941, 6, 8, 11, 24, 28])
def test_finishing_takes_no_more_moves_than_the_win_that_was_being_played(number):
    game, turns = Game.numbered(number), winning_turns(number)
    for turn in turns:
        game.play(turn.move)
        if game.finish() or game.is_won:
            break
    assert game.is_won
    assert game.move_count <= len(turns)


def test_one_move_aside_finishes_sooner_than_several_moves_home():
    game = Game(table("TS JH", "KS QS JS", "KH QH", "KD", "KC", cells="- - - -"))
    assert game.is_decided
    assert (len(game.finish()), game.is_won, game.is_decided) == (1, True, False)


def test_greedy_autoplay_sends_all_that_can_go_and_undo_takes_it_back():
    start = table("AS 9C", "4H 3H KD", "2C KC")
    game = Game(start, greedy=True)
    assert [str(each.card) for each in game.play("KD").auto][:2] == ["3H", "4H"]
    assert game.move_count == 1
    game.undo()
    assert game.play("KD", careful=True).after == Game(start).play("KD").after
    with pytest.raises(FiftyTwoError, match="both greedy and off"):
        Rules(autoplay=False, greedy=True)


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("JD 0", "JD 1 a"),
        ("jd0", "JD 1 a"),
        ("Heart 4", "4H 4 a"),
        ("jack of diamonds b", "JD 1 b"),
    ],
)
def test_pile_0_is_no_pile_and_cards_may_be_words(text, made):
    assert Game(617).play(text).move == move(made)


def test_a_line_of_notation_is_made_whole_or_not_at_all():
    game = Game(617)
    game.play_notation("1a 2B")
    game.undo()
    with pytest.raises(IllegalMoveError, match=r"move 2, 34: .* so none was made"):
        game.play_notation("8b 34")
    assert [str(turn) for turn in game.turns + game.undone] == ["JD to cell a", "KS to cell b"]


def test_stuck_means_no_move_but_an_idle_one():
    assert not Game(617).is_stuck
    columns = [parse_cards("KH"), parse_cards("KS QH JS QS"), []]
    position = Position(columns, (), variant=Variant("small", 3, 0, by_suit=True, kings_only=True))
    assert [str(each) for each in position.legal_moves()] == ["KH to column 3"]
    assert Game(position).is_stuck


def test_a_bookmark_outlives_other_play_and_keeps_the_way_back():
    game = Game(617)
    marked = game.play("JD").after
    assert (game.mark(), game.mark(" Two  Words")) == ("1", "two words")
    game.go_back()
    other = game.play("KS").after
    assert (game.go_to_mark(), game.position, game.move_count) == ("two words", marked, 1)
    assert (game.go_to_mark("left"), game.position) == ("left", other)
    with pytest.raises(FiftyTwoError, match="no bookmark 'x', only 1, two words and left"):
        game.go_to_mark("x")


def test_daily_deals_are_fixed_for_ever_and_can_be_won():
    days = [datetime.date(2027, 1, day) for day in (1, 2, 3)]
    found = {each.name: [daily_deal(day, variant=each) for day in days] for each in VARIANTS}
    assert found == DAILY
    assert all(can_be_won(deal(n, variant=name)) for name in found for n in found[name])
    assert daily_deal() in {
        daily_deal(datetime.datetime.now(datetime.UTC).date() - datetime.timedelta(n))
        for n in (0, 1)
    }


@pytest.mark.parametrize("variant", VARIANTS[1:], ids=str)
def test_a_variants_hard_deal_takes_longer_than_its_easy_one(variant):
    easy, hard = (
        solve(
            deal(
                random_deal(None, level, generator=random.Random(1), variant=variant),
                variant=variant,
            ),
            effort=9000,
        )
        for level in ("easy", "hard")
    )
    assert easy.length < hard.length


def test_rules_that_win_no_deal_are_refused_and_not_searched_for_ever(monkeypatch):
    monkeypatch.setattr("fiftytwo.freecell.play.picking._MOST_DRAWS", 20)
    with pytest.raises(FiftyTwoError, match="hardly any deal of Baker's Game can be won with 0"):
        random_deal(0, variant="bakers", generator=random.Random(1))
