"""The search against a plain minimax, and against all that must not change an answer.

FIFTYTWO_THOROUGH=100 tries a hundred times as many positions.
"""

import os
from random import Random
from threading import Event, Thread

import pytest

from fiftytwo.bridge import Strain
from fiftytwo.bridge.solver import _double_dummy as kernel
from fiftytwo.bridge.solver.engines import ordering
from fiftytwo.bridge.solver.state import NOTRUMP, State
from tests.bridge.analysis.support import HARD
from tests.bridge.solver.support import after, cards_of, legal, minimax, random_state, turn

TIMES = int(os.environ.get("FIFTYTWO_THOROUGH", "1"))
SIGNATURE = 3_754_670


def engine(size=16 << 20, portable=False, weights=None):
    return kernel.Engine(weights or ordering(), size, portable)


def cards(searcher, state, least=0, most=13, guess=5, check=lambda: None):
    return dict(searcher.cards(kernel.Position(*state), guess, least, most, check))


def states(seed, count, least, most):
    random = Random(seed)
    return [
        random_state(random, random.randint(least, most), random.randrange(4))
        for _ in range(count * TIMES)
    ]


@pytest.mark.parametrize(("tricks", "count"), [(1, 100), (2, 200), (3, 150), (4, 15), (5, 1)])
def test_every_card_of_an_ending_agrees_with_minimax(tricks, count):
    """The table is never cleared, so each ending is also served by patterns from the others."""
    searchers = {trumps: engine() for trumps in (False, True)}
    for state in states(tricks, count, tricks, tricks):
        assert cards(searchers[state.trumps != NOTRUMP], state) == minimax(state), state


def with_small_cards_shuffled(state, marked, random):
    hands = list(state.hands)
    for suit, depth in enumerate(marked):
        held = [(card, seat) for seat in range(4) for card in cards_of(hands[seat])]
        small = sorted((each for each in held if each[0] // 13 == suit), reverse=True)[depth:]
        seats = random.sample([seat for _, seat in small], len(small))
        for (card, old), new in zip(small, seats, strict=True):
            hands[old] ^= 1 << card
            hands[new] ^= 1 << card
    return state._replace(hands=tuple(hands))


@pytest.mark.parametrize(
    ("tricks", "count"), [(2, 60), (3, 30), (4, 2), (5, 400), (6, 300), (8, 150)]
)
def test_an_answer_holds_however_the_unmarked_cards_lie(tricks, count):
    """The promise of partition search, for searches and for sure tricks that needed none.

    Minimax judges short endings. For longer ones it is a search with every choice made at random.
    """
    random, searcher = Random(tricks), engine()
    judge = engine(weights=kernel.Ordering(random.randbytes(kernel.WEIGHTS)))
    searched = set()
    for _ in range(count * TIMES):
        state = random_state(random, tricks)
        for need in range(1, tricks + 1):
            searcher.clear()
            judge.clear()
            before = searcher.nodes
            yes, marked = searcher.proof(kernel.Position(*state), need, lambda: None)
            searched.add((yes, searcher.nodes > before))
            other = with_small_cards_shuffled(state, marked, random)
            found = minimax(other) if tricks <= 4 else cards(judge, other)
            assert (max(found.values()) >= need) == yes, (state, need, other)
    assert len(searched) == 4 or count < 10


def test_a_position_is_worth_what_its_best_card_leads_to():
    searcher = engine()
    for state in states(1, 60, 6, 10):
        for card, tricks in cards(searcher, state).items():
            later = after(state, card)
            reply = max(cards(searcher, later).values())
            won = not later.table and later.leader % 2 == turn(state) % 2
            assert tricks == won + (
                reply if turn(later) % 2 == turn(state) % 2 else later.tricks - reply
            )


def test_seats_and_suits_are_all_alike():
    random = Random(2)
    for state in states(2, 60, 6, 11):
        suits, places = [*random.sample(range(4), 4), NOTRUMP], random.randrange(4)
        moved = {card: 13 * suits[card // 13] + card % 13 for card in range(52)}
        hands = [sum(1 << moved[card] for card in cards_of(hand)) for hand in state.hands]
        other = State(
            tuple(hands[(seat - places) % 4] for seat in range(4)),
            suits[state.trumps],
            (state.leader + places) % 4,
            tuple(moved[card] for card in state.table),
        )
        expected = {moved[card]: tricks for card, tricks in cards(engine(), state).items()}
        assert cards(engine(), other) == expected


def test_no_answer_depends_on_memory_ordering_guess_or_earlier_questions():
    random = Random(3)
    muddled = kernel.Ordering(random.randbytes(kernel.WEIGHTS))
    others = [engine(size=0), engine(weights=muddled), engine()]
    for state in states(3, 80, 6, 9):
        expected = cards(engine(), state)
        for other in others:
            assert cards(other, state, guess=random.randint(-2, 15)) == expected
        least, most = sorted(random.choices(range(14), k=2))
        clamped = {card: min(max(tricks, least), most) for card, tricks in expected.items()}
        assert cards(others[-1], state, least, most) == clamped


@pytest.mark.parametrize("portable", [False, True])
def test_both_paths_search_the_same_nodes_and_no_more_than_before(portable):
    """A refactoring keeps this number. A change to a heuristic or the weights records a new one."""
    random, searcher = Random(4), engine(portable=portable)
    for _ in range(20):
        searcher.clear()
        cards(searcher, random_state(random, 13, lopsided=False))
    assert searcher.nodes == SIGNATURE


def test_a_search_that_is_ended_leaves_nothing_false_behind():
    def refuse():
        raise TimeoutError

    state, searcher = State.of(HARD, Strain.NOTRUMP, 0), engine()
    for _ in range(2):
        with pytest.raises(TimeoutError):
            cards(searcher, state, check=refuse)
    random = Random(5)
    while state.tricks > 9:
        state = after(state, random.choice(legal(state)))
    assert cards(searcher, state) == cards(engine(), state)


def test_engines_work_side_by_side_but_one_serves_one_thread():
    searcher, begun, done = engine(), Event(), Event()

    def wait():
        begun.set()
        done.wait()

    [state] = states(6, 1, 9, 9)[:1]
    thread = Thread(target=cards, args=(searcher, state), kwargs={"check": wait})
    thread.start()
    try:
        assert begun.wait(60)
        with pytest.raises(ValueError, match="in use"):
            cards(searcher, state)
    finally:
        done.set()
        expected = cards(engine(), state)
        thread.join()
    assert cards(searcher, state) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((1, 2, 4, 4), 0, 0, ()), "repeated"),
        (((1, 2, 4, 1 << 52), 0, 0, ()), "unknown"),
        (((1, 2, 4, 24), 0, 0, ()), "unequal"),
        (((0, 0, 0, 0), 0, 0, ()), "empty"),
        (((1, 2, 4, 8), 5, 0, ()), "strain"),
        (((1, 2, 4, 8), 0, -1, ()), "seat"),
        (((1, 2, 4, 8), 0, 0, (1,)), "not legal"),
        (((1, 2, 4, 8), 0, 0, (64,)), "not legal"),
        (((17, 2 | 1 << 13, 36, 72), 0, 0, (0, 13)), "not legal"),
        (((1, 2, 4, 8), 0, 0, (0, 1, 2, 3)), "over"),
    ],
)
def test_an_unsound_position_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        kernel.Position(*arguments)


def test_other_unsound_arguments_are_refused():
    with pytest.raises(ValueError, match="weights"):
        kernel.Ordering(b"few")
    with pytest.raises(ValueError, match="memory"):
        engine(size=1 << 40)
    with pytest.raises(ValueError, match="range"):
        cards(engine(), State((1, 2, 4, 8), 0, 0), 3, 2)
