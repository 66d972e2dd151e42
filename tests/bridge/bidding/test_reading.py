"""A user's system: building on another, its errors, and the rules that it can never use."""

import pytest

from fiftytwo import FiftyTwoError
from fiftytwo.bridge import ScriptError, System

FOURTEEN = "KQ83.AJ5.Q94.Q72"
CLUB = """
title "Our club"
extends sayc

notrump_opening = balanced and hcp >= 14 and hcp <= 16

opening
  2D: never

after 1M when passed_hand(me)
  2C: M >= 3 and hcp >= 10  "Drury: a good raise in {M}"  alert forcing
"""


def test_a_file_replaces_a_definition_drops_a_call_and_adds_a_heading():
    system = System.parse(CLUB)
    assert system.title == "Our club"
    assert system.call(FOURTEEN).name == "1NT"
    assert system.explain("1NT")[0].points == (14, 16)
    assert system.call("83.85.KQT942.J72").name == "Pass"
    drury = system.call("K83.A85.QJ42.972", "P P 1S P")
    assert (drury.name, drury.alerted) == ("2C", True)
    assert drury.explanation == "Drury: a good raise in spades"
    assert system.call("K83.A85.QJ42.972", "1S P").name == "3S"


def test_partner_counts_from_the_new_range():
    ten = "K83.A85.QJ42.972"
    assert System.load().call(ten, "1NT P").name == "3NT"
    assert System.load("weak-notrump").call(ten, "1NT P").name == "Pass"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_a_word_processor_saves_it(tmp_path, encoding):
    text = CLUB.replace('"Our club"', "“Our café”").replace("\n", "\r\n").replace("  2", "\t2")
    (tmp_path / "club.sys").write_bytes(text.encode(encoding))
    system = System.load(tmp_path / "club.sys")
    assert (system.title, system.call(FOURTEEN).name) == ("Our café", "1NT")


def test_one_file_extends_another_but_text_reaches_no_file(tmp_path):
    (tmp_path / "club.sys").write_text(CLUB)
    (tmp_path / "mine.sys").write_text("extends club.sys")
    (tmp_path / "round.sys").write_text("extends round.sys")
    assert System.load(tmp_path / "mine.sys").call(FOURTEEN).name == "1NT"
    with pytest.raises(FiftyTwoError, match="there is no system"):
        System.parse(f'extends "{tmp_path / "club.sys"}"')
    with pytest.raises(FiftyTwoError, match="circle"):
        System.load(tmp_path / "round.sys")


@pytest.mark.parametrize(
    ("rule", "marked", "message"),
    [
        ('1NT: hpc >= 15 "Strong"', "hpc", "not defined"),
        ("1Z: hcp >= 15", "1Z", "not a call"),
        ("1NT: hcp(south) >= 15", "south", "names no seat"),
        ("1NT: x >= 5", "x", "must be in the heading or in the call"),
        ("1NT: said(partner, forsing)", "forsing", "forcing"),
        ("1NT: 15 <= hcp < 18", "<", "do not chain"),
        ('1NT: hcp >= 15 "Strong', '"Strong', "never closed"),
    ],
)
def test_an_error_has_its_line_and_a_caret(rule, marked, message):
    with pytest.raises(ScriptError, match=message) as caught:
        System.parse(f"extends sayc\nopening\n  {rule}\n")
    heading, line, carets = str(caught.value).splitlines()[:3]
    assert "line 3" in heading
    assert line[carets.index("^") : carets.rindex("^") + 1] == marked


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("opening\n  1C: hcp >= 12\n  1NT: hcp >= 15", "taken by an earlier rule"),
        ("opening\n  1NT: balanced and spades >= 7", "no hand meets"),
        ("opening\n  1S: hcp >= 12\nafter 1S\n  1H: hcp >= 6", "not legal"),
        (
            "opening\n  1S: hcp >= 12\nafter 1S\n  2S: hcp >= 6\nafter 1S 2S\n  4S: hcp <= 5",
            "earlier calls rule out",
        ),
    ],
)
def test_a_call_that_can_never_be_made_is_found(text, reason):
    [remark] = System.parse(text).check()
    assert reason in str(remark)
    assert f"line {len(text.splitlines())}" in str(remark)
