import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.bridge import Seat
from fiftytwo.bridge.arranging import changed, dropped, reordered, turned
from tests.bridge.formats.boards import essentials, plain_boards, read, written

BOARDS = plain_boards(6)


def numbers(boards):
    return [board.number for board in boards]


def bid(distances):
    """South deals, and declarer sits so far from South."""
    boards = plain_boards(len(distances))
    return [
        replace(board, dealer=Seat.SOUTH, auction="AP" if far is None else "P " * far + "1NT AP")
        for board, far in zip(boards, distances, strict=True)
    ]


def declarers(boards):
    return "".join(board.contract.declarer.letter if board.contract else "-" for board in boards)


def test_ordering_dropping_and_changing():
    assert numbers(reordered(BOARDS, "5-99, 2")) == [5, 6, 2, 1, 3, 4]
    assert numbers(reordered(BOARDS * 2, [range(6, 4, -1)]))[:5] == [6, 6, 5, 5, 1]
    assert numbers(dropped(BOARDS, "2,4-5")) == [1, 3, 6]
    marked = changed(BOARDS, [3], lambda board: replace(board, case="x"))
    assert "".join(board.case or "." for board in marked) == "..x..."


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reordered(BOARDS, "1-3,2"), "names board 2 twice"),
        (lambda: reordered(BOARDS, "7-99999999999"), "no board 7-99999999999 to put in order"),
        (lambda: dropped(BOARDS, "1,9"), "no board 9 to drop"),
        (lambda: turned(BOARDS, declarer="NESW", fit=True), "board 1 has no contract"),
        (lambda: turned(bid([0]), declarer="NS", fit=True), "all four seats declare"),
        (lambda: turned(bid([0]), declarer=""), "is not a seat"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(FiftyTwoError, match=message):
        list(call())


def test_declarers_take_turns_and_a_boards_tables_stay_together():
    boards = bid([0, 2, None, 1, 3, 0])
    assert declarers(turned(boards, declarer="NESW")) == "NE-SWN"
    assert declarers(turned(boards, declarer=[Seat.SOUTH, Seat.NORTH])) == "SN-SNS"
    other_table = replace(boards[0], auction="P 1S AP", contract=None)
    one, two, three = turned([boards[0], other_table, boards[1]], declarer="NESW")
    assert one.deal == two.deal and three.contract.declarer is Seat.EAST


@pytest.mark.parametrize("seed", range(40))
def test_fitted_boards_are_shared_as_evenly_as_any_order_would(seed):
    chance, said = random.Random(seed), []
    distances = chance.choices(range(4), [6, 1, 3, 1], k=chance.choice([3, 4, 6, 8, 16, 24]))
    given = bid(distances)
    boards = list(turned(given, declarer="NESW", fit=True, warn=said.append))
    assert {frozenset(board.deal) for board in boards} == {frozenset(b.deal) for b in given}
    seats, said = declarers(boards), [each for each in said if "equally often" in each]
    assert all(len(set(seats[at : at + 4])) == 4 for at in range(0, len(seats) - 6, 4))
    if len(seats) % 4 == 0:
        assert (len(set(Counter(seats).values())) == len(set(seats)) - 3) == (not said)
        assert bool(said) == bool(sum(distances) % 4)
    else:
        orders = ([(at + far) % 4 for at, far in enumerate(o)] for o in permutations(distances))
        assert len(set(seats)) == max(len(set(order)) for order in orders)
    for format in ("dup", "lin", "pbn"):
        assert essentials(read(written(boards, format))) == essentials(boards)


def test_boards_that_were_found_are_given_before_the_budgets_error():
    def source():
        yield from bid([0] * 5)
        raise UnfinishedError("spent")

    found = []
    with pytest.raises(UnfinishedError), pytest.warns(match="another vulnerability.*board 2"):
        found.extend(turned(source(), declarer="NESW", fit=True))
    assert declarers(found) == "NESWN"
