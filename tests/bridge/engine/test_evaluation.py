"""The kernel against plain Python, on expressions that are generated as text and as functions."""

import operator

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo import FiftyTwoError, UnfinishedError
from fiftytwo.bridge import (
    Board,
    Holding,
    ImpossibleError,
    PointCount,
    Script,
    ScriptError,
    Seat,
    deals,
    filter_boards,
    north,
    ns,
    point_count,
    points,
    rnd,
    simulate,
    south,
)
from fiftytwo.bridge.conditions.expression import tree_of
from fiftytwo.bridge.conditions.tables import holding_table
from fiftytwo.cards import Card, Rank, Suit
from tests.bridge.dealing.support import UNLIKELY, dealt, fits

BATCH = dealt(n=60, seed=3)
DEALS = list(BATCH)


def wrap(value):
    return (value + 2**31) % 2**32 - 2**31


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATIONS = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": quotient},
    **{"%": lambda a, b: a - quotient(a, b) * b, "==": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


@st.composite
def leaves(draw):
    seat, suit = draw(st.sampled_from(Seat)), draw(st.sampled_from(Suit))
    who, what = seat.name.lower(), suit.name.lower()
    count = draw(st.sampled_from([points.hcp, points.losers, points.controls]))
    number = draw(st.integers(-3, 12) | st.sampled_from([2**31 - 1, -(2**31), 65536, 46341]))
    queen = Card(Rank.QUEEN, suit)
    choices = [
        (f"({number})", lambda deal: number),
        (f"{what}({who})", lambda deal: len(deal[seat][suit])),
        (f"{count.name}({who})", lambda deal: count(deal[seat])),
        (f"{count.name}({who}, {what})", lambda deal: count(deal[seat][suit])),
        (f"hascard({who}, {queen})", lambda deal: int(queen in deal[seat])),
        (
            f"shape({who}, any 5xxx - xxx2)",
            lambda d: int(5 in d[seat].shape and d[seat].shape[3] != 2),
        ),
    ]
    return draw(st.sampled_from(choices[:2] + choices))


def combine(sign, left, right, other):
    (a, f), (b, g), (c, h) = left, right, other
    if sign == "not":
        return f"(not {a})", lambda deal: int(not f(deal))
    if sign == "?":
        return f"({a} ? {b} : {c})", lambda deal: g(deal) if f(deal) else h(deal)
    if sign == "and":
        return f"({a} and {b})", lambda deal: int(bool(f(deal) and g(deal)))
    if sign == "or":
        return f"({a} or {b})", lambda deal: int(bool(f(deal) or g(deal)))
    return f"({a} {sign} {b})", lambda deal: wrap(int(OPERATIONS[sign](f(deal), g(deal))))


signs = st.sampled_from([*OPERATIONS, "not", "?", "and", "or", "and", "or"])
expressions = st.recursive(leaves(), lambda e: st.builds(combine, signs, e, e, e), max_leaves=20)


def safe_prefix(function):
    """The values up to the first deal that divides by zero."""
    values = []
    try:
        for deal in DEALS:
            values.append(function(deal))
    except ZeroDivisionError:
        pass
    return values


@settings(max_examples=300)
@given(expressions)
def test_values_equal_plain_python(expression):
    text, function = expression
    values = safe_prefix(function)
    assert BATCH[: len(values)].evaluate(text).tolist() == values
    if len(values) < len(DEALS):
        with pytest.raises(ScriptError, match=f"division by zero on the deal {DEALS[len(values)]}"):
            BATCH.evaluate(text)


@settings(max_examples=60)
@given(st.lists(expressions, min_size=2, max_size=5))
def test_reordered_clauses_pass_the_same_deals(clauses):
    passes = safe_prefix(lambda deal: all(function(deal) for _, function in clauses))
    wanted = [deal for deal, passed in zip(DEALS, passes, strict=False) if passed]
    script = Script.parse(f"generate {len(DEALS)} condition {' and '.join(t for t, _ in clauses)}")
    found, failed = [], False
    try:
        for deal in deals(script, seed=3, threads=1):
            found.append(deal)
    except ImpossibleError:
        pass
    except ScriptError:
        failed = True
    assert (found, failed) == (wanted, len(passes) < len(DEALS))


def test_a_guarded_division_is_safe_and_an_action_divides_only_on_matches():
    guarded = "hearts(north) > 0 and hcp(north) / hearts(north) > 2"
    assert simulate(guarded, 300_000, seed=1).produced == 300_000
    ratio = {"ratio": "hcp(north) / hearts(north)"}
    assert simulate("hearts(north) > 0", averages=ratio, seed=1).averages[0].mean > 2
    with pytest.raises(ScriptError, match="division by zero"):
        simulate(averages=ratio, seed=1)


def test_a_plan_does_not_hide_a_division_by_zero():
    with pytest.raises(ScriptError, match="division by zero"):
        simulate("hcp(north) >= 32 and 1 / hearts(east) >= 0 and hearts(east) > 0", seed=1)


def test_each_rnd_is_drawn_afresh():
    script = Script.parse("die = rnd(6) + 1  pair = die + die")
    die = rnd(6) + 1
    for pair in (script["pair"], die + die):
        table = simulate(frequencies={"pair": (pair, 2, 12)}, seed=1).frequencies[0]
        assert fits(table.counts[1:-1], [(6 - abs(7 - n)) / 36 for n in range(2, 13)]) > UNLIKELY
    both = simulate(script.where("die == 1 and die == 2"), averages={"die": "die"}, seed=1)
    assert both.produced / both.generated == pytest.approx(1 / 36, rel=0.02)
    assert both.averages[0].mean == pytest.approx(3.5, abs=0.03)
    assert set(dealt(n=500).evaluate("rnd(0) + rnd(-3)").tolist()) == {0, -1, -2}


def test_python_builds_the_same_tree_as_a_script():
    built = (south.hcp >= 15) & south.shape("any 4333") | ~(ns.spades - 1 == 7) & north.has("AS")
    text = "hcp(south) >= 15 and shape(south, any 4333)"
    text += " or not (spades(ns) - 1 == 7) and hascard(north, AS)"
    assert tree_of(built) is tree_of(Script.parse(text).condition)


def test_python_misuse_is_refused():
    with pytest.raises(TypeError, match="between"):
        assert 15 <= south.hcp <= 17
    with pytest.raises(TypeError, match="whole numbers"):
        assert south.hcp > 14.5
    with pytest.raises(FiftyTwoError, match=r"gives 0\.5"):
        BATCH.evaluate(north.points(point_count(lambda holding: len(holding) / 2)))


def test_a_users_count_runs_in_the_kernel():
    zar = PointCount(
        "zar", lambda h: points.hcp(h) + points.controls(h), lambda s: 2 * max(s) - min(s)
    )
    huge = point_count(lambda holding: 70_000 * holding.bits - 99)
    for count in (zar, huge):
        assert BATCH.evaluate(north.points(count)).tolist() == [count(d.north) for d in DEALS]
    assert all(zar(deal.south) >= 45 for deal in deals(south.points(zar) >= 45, 50, seed=1))


def test_a_python_function_filters_afterwards():
    def wanted(deal):
        return len(deal.north[Suit.SPADES]) == 5

    in_python = simulate("hcp(north) > 14", 300, where=wanted, averages={"a": north.hcp}, seed=1)
    in_kernel = simulate(
        "hcp(north) > 14 and spades(north) == 5", 300, averages={"a": north.hcp}, seed=1
    )
    assert in_python == in_kernel
    with pytest.raises(UnfinishedError, match="budget"):
        next(deals(where=lambda deal: False, budget=100_000))


def test_statistics_equal_numpys():
    values = {"big": "hcp(north) * 50000000 - 999", "length": "spades(east)"}
    found = simulate(
        "hcp(north) > 9", 300_000, averages=values, frequencies={"f": ("hcp(east)", 5, 9)}, seed=4
    )
    batch = dealt("hcp(north) > 9", 300_000, seed=4)
    for average, text in zip(found.averages, values.values(), strict=True):
        column = batch.evaluate(text).astype(float)
        assert average.mean == pytest.approx(column.mean())
        assert average.error == pytest.approx(column.std(ddof=1) / len(column) ** 0.5)
    expected = np.bincount(np.clip(batch.evaluate("hcp(east)"), 4, 10))[4:]
    assert found.frequencies[0].counts.tolist() == expected.tolist()
    assert found.frequencies[0][7] == expected[3]


def test_boards_are_filtered_as_they_are():
    boards = [Board(number, deal) for number, deal in enumerate(dealt(n=700), 100)]
    strong = [board for board in boards if points.hcp(board.deal.north) >= 17]
    assert list(filter_boards(boards, north.hcp >= 17)) == strong


@pytest.mark.parametrize("count", points.OUR_COUNTS, ids=repr)
def test_each_table_equals_its_definition(count):
    assert holding_table(count).values.tolist() == [count(Holding(bits)) for bits in range(8192)]
