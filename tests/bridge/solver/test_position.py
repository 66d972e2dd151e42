"""Positions in Python, and `bridge solve`."""

import json
from random import Random
from threading import Event

import pytest

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.bridge import Board, Contract, IllegalCardError, Position, Seat, Strain, deals
from fiftytwo.bridge.formats import write_boards
from fiftytwo.bridge.solver import engines
from fiftytwo.bridge.solver.state import CARDS
from tests.bridge.analysis.support import HARD, QUICK
from tests.bridge.solver.support import after, cards_of, minimax, random_state

FINESSE = "N:AQ... J.2.. 32... K4..."


def position_of(state):
    hands = [[CARDS[card] for card in cards_of(hand)] for hand in state.hands]
    return Position(hands, Strain.parse("SHDCN"[state.trumps]), Seat(state.leader))


def test_every_answer_along_a_play_agrees_with_minimax():
    random = Random(1)
    for _ in range(15):
        state = random_state(random, 4)
        position = position_of(state)
        while state.tricks:
            expected = minimax(state)
            assert position.card_tricks() == {CARDS[card]: n for card, n in expected.items()}
            assert position.tricks() == (best := max(expected.values()))
            assert [position.can_take(n) for n in range(6)] == [n <= best for n in range(6)]
            assert eval(repr(position)) == position
            card = random.choice(list(expected))
            assert position.play(CARDS[card]).undo() == position
            state, position = after(state, card), position.play(CARDS[card])
        assert position.tricks_won(Seat.NORTH) + position.tricks_won(Seat.EAST) == 4
        assert (position.card_tricks(), position.tricks(), position.legal_cards) == ({}, 0, ())


def test_a_best_line_takes_the_tricks_that_were_promised():
    random = Random(2)
    for _ in range(20):
        position = position_of(random_state(random, random.randint(2, 9)))
        for _ in range(random.randrange(7)):
            position = position.play(random.choice(position.legal_cards))
        found, side = position.solve(), position.turn
        end = position.play(found.best_line)
        assert end.tricks_left == 0
        assert end.tricks_won(side) - position.tricks_won(side) == found.tricks


def test_the_published_plays(list100):
    for entry in list100[:15]:
        position = Position.of(entry.board.deal, entry.strain, entry.leader)
        assert position.card_tricks() == entry.leads
        declarer = entry.leader.clockwise()
        for card, expected in zip(entry.play, entry.trace[1:], strict=False):
            position = position.play(card)
            taken = position.tricks()
            if (position.turn - declarer) % 2:
                taken = position.tricks_left - taken
            assert position.tricks_won(declarer) + taken == expected


def test_the_table_is_kept_forwards_and_back(monkeypatch):
    monkeypatch.setattr(engines, "_pool", engines._Pool())
    start = Position.of(next(deals(seed=1)), Strain.NOTRUMP, Seat.WEST)
    answers = start.card_tricks()
    [[(engine, _)]] = engines._pool.idle.values()
    cold = engine._engine.nodes
    later = start.play(start.solve().best_line[:9])
    before = engine._engine.nodes
    assert later.undo(9).card_tricks() == answers
    assert engine._engine.nodes - before < cold / 100


def test_a_stop_keeps_the_cards_and_the_line_so_far():
    stop = Event()
    start = Position.of(next(deals(QUICK, seed=1)), Strain.SPADES, Seat.WEST)
    found = start.solve(stop=stop, progress=lambda at: at.done == 5 and stop.set())
    assert (len(found.cards), found.best_line) == (13, start.solve().best_line[:5])
    with pytest.raises(UnfinishedError, match="stopped"):
        Position.of(HARD, Strain.NOTRUMP, Seat.WEST).solve(stop=stop)


def test_cards_on_the_table_may_be_left_out_of_the_hands():
    whole = Position.parse(FINESSE, "NT", "S", "2S 4S")
    assert Position.parse("S:3... K... AQ... J.2..", "NT", "S", "2S 4S") == whole
    assert str(whole) == "N:AQ... J.2.. 3... K..."
    assert str(Position.parse("AQ... J.x.. xx... Kx...", "NT", "S")) == "N:AQ... J.2.. 43... K2..."


@pytest.mark.parametrize(
    ("text", "played", "message"),
    [
        ("N:AQ... J.2.. 32...", "", "four hands"),
        ("N:AQ... J.2.. 32... K...", "", "same number.*West 1"),
        ("N:AQ... J.2.. 32... A4...", "", "AS more than once"),
        ("N:AQ... J.2.. 32... KZ...", "", "West"),
        ("N:... ... ... ...", "", "same number"),
        (FINESSE, "KS", "South's turn"),
        (FINESSE, "2S 4S QS 2H", "East cannot play 2H.*spades"),
        (FINESSE, "2S 4S QS JS AS 2H 3S KS 3S", "last trick is over"),
    ],
)
def test_what_is_wrong_is_named(text, played, message):
    with pytest.raises(IllegalCardError if played else FiftyTwoError, match=message):
        Position.parse(text, "NT", "S", played)


def test_the_command_on_an_ending(run):
    command = ("bridge", "solve", FINESSE, "--trumps", "NT", "--leader", "S", "--played", "2S 4S")
    found = json.loads(run(*command, "--json").stdout)
    assert (found["turn"], found["cards"]) == ("N", {"AS": 1, "QS": 2})
    assert found["best_line"][:2] == ["QS", "JS"]
    assert "North to play, and N-S take 2 of 2" in run(*command).stdout
    assert "--trumps and --leader" in run("bridge", "solve", FINESSE, status=2).stderr


def test_the_command_on_a_board(run, tmp_path):
    first, second = deals(QUICK, 2, seed=3)
    start = Position.of(second, Strain.SPADES, Seat.WEST)
    line = start.solve().best_line
    played = Board(2, second, contract=Contract.parse("4S-S"), play=line[:10])
    write_boards([Board(1, first), played], tmp_path / "a.pbn")
    command = ("bridge", "solve", "a.pbn", "--json")
    found = json.loads(run(*command, "--board", 2, "--after", 6, "--played", line[6]).stdout)
    assert found == start.play(line[:7]).solve().to_json()
    assert "has 10 cards" in run(*command, "--board", 2, "--after", 11, status=2).stderr
    assert "no contract" in run(*command, status=2).stderr


def test_an_ending_in_a_file_has_its_own_trumps_and_leader(run):
    record = f'[Board "1"]\n[Deal "{FINESSE}"]\n[Trumps "H"]\n[Leader "S"]\n'
    found = json.loads(run("bridge", "solve", "-", "--json", input=record).stdout)
    assert found == Position.parse(FINESSE, "H", "S").solve().to_json()
    assert (found["turn"], found["tricks"]) == ("S", 1)
