from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import Script, ScriptError, Seat, Vulnerability, deals, points, simulate
from fiftytwo.bridge.conditions.expression import tree_of
from fiftytwo.bridge.script import vocabulary
from fiftytwo.cards import Suit
from tests.bridge.dealing.support import dealt

BATCH = dealt(n=200)


def values(text, **options):
    return BATCH.evaluate(Script.parse(text, **options).condition).tolist()


def same(first, second):
    return tree_of(Script.parse(first).condition) is tree_of(Script.parse(second).condition)


@pytest.mark.parametrize(
    ("text", "value"),
    [("1 + 2 * 3", 7), ("-7 / 2", -3), ("-7 % 3", -1), ("3 * 3 % 2", 1), ("not 0 * 2", 2),
     ("not 5 > 3", 0), ("15 <= 99 <= 17", 1), ("1 or 0 and 0", 1), ("2 and 3", 1), ("007", 7),
     ("0 ? 1 : 0 ? 2 : 3", 3), ("2147483647 + 1", -(2**31)), ("0 == 0 < 0", 1), ("1 2 3", 3),
     ("x = 5 condition x\n- 3", 2), ("imps(420)", 9), ("imps(-1290)", -15), ("imps(99999)", 24),
     ("-(3) - -1234", 1231)],
)  # fmt: skip
def test_the_meaning_of_operators(text, value):
    assert set(values(text)) == {value}


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffhcp(north) - 1 >= 15",
        "hcp(north)\u00a0–\u00a01 ≥ 15",
        "hcp(north) - 1 >= 15 // no newline",
        "  # indented\rhcp(north) - 1 # after code\r\n >= 15 #",
        "/* “é” <> */ Condition HCP(North) - 1 >= 15",
        "hcp(north) - 1 >= 15 action average “points” hcps(north),",
    ],
)
def test_what_is_broken_in_the_classic_program_is_mended(typed):
    assert same(typed, "hcp(north) - 1 >= 15")


def test_there_is_no_limit_of_31_shapes():
    script = Script.parse(" or ".join(f"shape(north, {n % 8}{n // 8}xx)" for n in range(40)))
    assert "31 times" in script.not_on_bbo[0].message
    assert values("shape(north, any 4333, 4432 5332 - 4xxx + 4333)") == values(
        "shape(north, any 4333 + 5332)"
    )


@pytest.mark.parametrize("name", [*vocabulary.ADDED, "opener", "include", "North", "HCP", "Any"])
def test_a_script_may_define_any_word_that_is_not_classic(name):
    assert same(f"{name} = hcp(south)\ncondition {name} > 3", "hcp(south) > 3")
    assert same(f"{name} = 1  x = {name}\n(hcp(south) > 3)", "hcp(south) > 3")


def test_added_words():
    listed = list(BATCH)
    for name, count in vocabulary.COUNTS.items():
        assert values(f"total = 1 points(east, {name})") == [count(deal.east) for deal in listed]
    assert values("stoppers(ew, clubs)") == [
        sum(points.stoppers(hand[Suit.CLUBS]) for hand in (deal.east, deal.west)) for deal in listed
    ]
    assert values("balanced = balanced(west) balanced") == values(
        "shape(west, any 4333 + any 4432 + any 5332)"
    )
    assert values("hascard(ns, 10s)") == values("hascard(north, TS) or hascard(south, TS)")


def test_altcount_follows_the_manual_unless_classic():
    assert values("altcount 0 1 1  tens(north)") == values("top2(north)")
    assert values("altcount 2 1 1  tens(north)", classic=True) == values("top2(north)")
    assert values("hcp(north)  pointcount 2 1") == values("controls(north)")


def test_statements():
    script = Script.parse("generate 7 produce 0 produce 3 generate 9 dealer west vulnerable NS")
    assert (script.generate, script.produce) == (7, 3)
    assert (script.dealer, script.vulnerable) == (Seat.WEST, Vulnerability.NS)
    after_predeal = Script.parse("predeal north SAK, H spades(south) == 4 and hcp(east) > 3")
    assert not after_predeal._body.predeal.lengths
    assert str(next(deals(after_predeal)).north).startswith("AK")


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("hcp(north) > 3\nspades(north) > 4", 1, "discarded.*line 2.*'and'"),
        ("\n15 <= hcp(north) <= 17", 2, "do not chain.*'and'"),
        ("not hcp(north) > 3", 1, r"not \(hcp\(north\) > 3\)"),
        ("shape(north, any 4333 +\n4432)", 2, "any 4432"),
        ("shape(north, -4333)", 1, "xxxx"),
        ("altcount 3 1", 1, r"jacks in the classic.*pt3 \(kings\)"),
        ("action printoneline hcp(north)", 1, r"printoneline\(...\)"),
        ("1NT = 5", 1, "starts with a letter"),
        ("action printall\naction printew", 1, "discarded"),
        ("produce 1 produce 2", 1, "first"),
    ],
)
def test_each_trap_is_warned_of(text, line, advice):
    [warning] = Script.parse(text).warnings
    assert warning.line == line
    with pytest.raises(ValueError, match=advice):
        raise ValueError(warning.message)


@pytest.mark.parametrize(
    "text",
    ["(1 < hcp(north)) < 2", "not (hcp(north) > 3)", "(not 1) > 3", "1 < 2 == 1",
     "shape(north, any 5332 - 5xxx)", "shape(north, any 4333 + any 4432 + 2353)"],
)  # fmt: skip
def test_no_warning_where_the_intent_is_plain(text):
    assert not Script.parse(text).warnings


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("hcp(nrth) > 3", (1, 5), "did you mean 'north'"),
        ("opener = 1\ncondition openr", (2, 11), "did you mean 'opener'"),
        ("hcp(N)", (1, 5), "did you mean 'north'"),
        ("x and 1\nx = 1", (1, 1), "before it is defined"),
        ("x = 1 x = 2", (1, 7), "already defined"),
        ("hcp(north) = 15", (1, 12), "'=='"),
        ("spades = 1", (1, 1), "word of the language"),
        ("(1 and\n(2)", (1, 1), "never closed"),
        ("1)", (1, 2), "closes nothing"),
        ("1 and", (1, 3), "a value must follow"),
        ("1; 2", (1, 2), "nothing between"),
        ("hcp(north) > 14.5", (1, 14), "whole"),
        ("shape(north, 4433)", (1, 14), "14 cards"),
        ("shape(north, 54x)", (1, 14), "four digits"),
        ("shape(ns, 4333)", (1, 7), "one seat"),
        ("quality(north)", (1, 1), r"quality\(seat, suit\)"),
        ("hcp(north, west)", (1, 12), "a suit"),
        ("hcp > 3", (1, 1), "needs a seat"),
        ("predeal north SA east SKA", (1, 23), "AS is predealt twice"),
        ("predeal north SAKQJT98765432, HA", (1, 31), "14 cards"),
        ("predeal north SAKxx", (1, 15), "name each card"),
        ("action evalcontract", (1, 8), "never worked"),
        ("action printall printew", (1, 17), "comma"),
        ("action frequency (1, 5, 4)", (1, 8), "lowest value first"),
        ("action frequency (1, 0, 999999)", (1, 1), "limit of 200,000"),
        ('action average "open 1', (1, 16), "never closed"),
        ("/* open", (1, 1), "never closed"),
        ("(" * 501 + "1" + ")" * 501, (1, 501), "limit of 500"),
        ("1 +" * 50_001, (1, 150_001), "limit of 100,000"),
        ("9" * 5000, (1, 1), "30 digits"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_points_at_its_cause(text, at, cause):
    with pytest.raises(ScriptError, match=cause) as error:
        Script.parse(text)
    assert (error.value.line, error.value.column) == at
    _, shown, carets = str(error.value).splitlines()
    assert shown[carets.index("^")] == text.splitlines()[at[0] - 1][at[1] - 1]


def test_include(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.dlr").write_text('include "parts/a.dlr" include "parts/b.dlr" a and b')
    (tmp_path / "parts/a.dlr").write_text('include "b.dlr"\na = b + 1')
    (tmp_path / "parts/b.dlr").write_text("b = hcp(north)", encoding="utf-16")
    assert repr(Script.load(tmp_path / "main.dlr")) == "<script (hcp(north) + 1) and hcp(north)>"
    for text, cause in [
        ('include "a.dlr"', "a.dlr includes b.dlr includes a.dlr"),
        ('include "c.dlr"', "no such file"),
        ("\nb = oops", r"b\.dlr, line 2"),
    ]:
        (tmp_path / "parts/b.dlr").write_text(text)
        with pytest.raises(ScriptError, match=cause):
            Script.load(tmp_path / "main.dlr")


def test_nested_variables_are_never_expanded():
    lines = [f"v{n + 1} = v{n} + v{n} - v{n}" for n in range(1500)]
    script = Script.parse("\n".join(["v0 = hcp(north)", *lines, "v1500 >= 27"]))
    assert simulate(script, 20, averages={"": "hcp(north)"}, seed=1).averages[0].mean >= 27
    with pytest.raises(FiftyTwoError, match="random operations"):
        simulate("\n".join(["v0 = rnd(2)", *lines[:50], "v50"]))


WORDS = [
    *vocabulary.CLASSIC,
    *vocabulary.ADDED,
    *[
        "(",
        ")",
        "(",
        ")",
        ",",
        ",",
        "=",
        "==",
        "<",
        "+",
        "-",
        "/",
        "?",
        ":",
        "x",
        "1",
        "13",
        "0",
        "4333",
        "xx4x",
    ],
]
WORDS += ["AS", "SAK", "x3N", '"a"', "\\n", "hcp(north)", "spades(east)", "\n", "include"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_is_read_or_refused(text):
    with suppress(ScriptError):
        assert repr(Script.parse(text)).startswith("<script")


def test_a_script_can_be_told_to_follow_no_include(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.dlr").write_text("strong = hcp(north) > 20")
    assert "strong" in Script.parse('include "other.dlr"')
    sealed = Script.parse("1", includes=False)
    for read in (
        lambda text: Script.parse(text, includes=False),
        sealed.where,
        (Script() & sealed).where,
    ):
        with pytest.raises(ScriptError, match="no file can be included"):
            read('include "other.dlr"')
