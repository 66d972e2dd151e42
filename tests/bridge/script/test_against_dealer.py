"""Debian's `dealer` as the oracle."""

import re
import subprocess
from pathlib import Path

import pytest

from fiftytwo.bridge import Batch, Deal, Script
from fiftytwo.bridge.script.vocabulary import ALTERNATE_SCALES
from tests.support import missing, peer

EXAMPLES = Path("/usr/share/doc/dealer/examples")
SUITS = ["spades", "hearts", "diamonds", "clubs"]
COUNTS = ["hcp", "controls", "losers", *ALTERNATE_SCALES, *(f"pt{n}" for n in range(10))]
VALUES = [
    *(f"{count}(north)" for count in [*COUNTS, "cccc", *SUITS, "loser", "hcps", "spade"]),
    *(f"{count}(north, {suit})" for count in [*COUNTS, "quality"] for suit in SUITS[:2]),
    *(f"hascard(east, {card})" for card in ("AS", "TH", "2D", "9C")),
    *(f"shape(west, {s})" for s in ("any 4432", "5xxx + any 6xxx - xx2x", "any 54xx 4333, 3433")),
    *(
        f"score({v}, x{n}{s}, spades(north))"
        for v in ("nv", "vul")
        for n in "1234567"
        for s in "CHN"
    ),
    *(
        f"imps((hcp(east) * 14 + clubs(west)) * {step} - {less})"
        for step, less in ((10, 999), (1, 0), (17, 9))
    ),
    "(hcp(east) - 10) / (hearts(east) + 1)",
    "(hcp(east) - 10) % (hearts(east) + 1)",
    "not hcp(east) > 3 or 5 < hcp(west) < 9 ? cccc(south) * 3000000 : 7",
]


def classic(script, *flags):
    return subprocess.run(
        [peer("dealer"), *flags], input=script + "\n", capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "start",
    [
        "produce 1500",
        "produce 400 predeal north S98765, H432 condition spades(north) > 6",
        "produce 400 predeal north SAT987 condition spades(north) > 5",
        "produce 300 predeal north CAKQJT9876, D32",
        "produce 100 pointcount 9 7 -5 3 1 altcount 4 0 0 1 1 1 1 1 1 1 1 1 1 2",
    ],
)
def test_every_function_value_for_value(start):
    shown = ", ".join(f'{value}, " "' for value in VALUES)
    output = classic(f"{start} action printoneline, printes({shown}, \\n)", "-v", "-s", "7").stdout
    lines = output.splitlines()
    batch = Batch(Deal.parse(" ".join(line.split()[1::2])) for line in lines[::2])
    theirs = list(zip(*(map(int, line.split()) for line in lines[1::2]), strict=True))
    assert len(batch) >= 100
    script = Script.parse(start, classic=True).without_condition()
    for value, column in zip(VALUES, theirs, strict=True):
        assert tuple(batch.evaluate(script.where(value).condition).tolist()) == column, value


FIXED = """
    predeal north SAKQJT98765, HA2, C2 east HKQJT9876543, D2, C3
            south S4, DAKQJT9, CAKQJT9 west S32, D876543, C87654
"""
PRINTING = """
    produce 6 action printall, printew, printoneline, printcompact, printoneline(hcp(north)),
    printcompact(0 - 7), printes("a", hcp(north), \\n), average "x" hcp(north), print(south, north),
    average 1234567 * hcp(south), frequency "f" (hcp(north), 8, 12), frequency (0 - 3, -4, -2),
    frequency "two" (hcp(north), 13, 15, spades(north), 3, 4), frequency (1, 2, 2)
"""


def timeless(text):
    return re.sub(r"Time needed +[0-9]+\.[0-9]{3} sec", "Time", text)


@pytest.mark.parametrize(
    ("actions", "flags"),
    [
        (PRINTING, ""),
        ("", "-p 2"),
        ("", "-v"),
        ("produce 3 action printpbn", ""),
        ("produce 18 action printpbn", "-u"),
        ("produce 2 dealer south vulnerable ew action printpbn", "-v"),
        ("produce 3 action printpbn", "-q"),
        ("generate 50 action", "-g 20"),
        ('generate 9 condition 0 action average "a" 1, frequency (1, 0, 1), printall', ""),
        ("action printoneline", "-3 -p 6"),
        ("action printoneline", "-2 -p 2"),
    ],
)
def test_output_is_the_same_to_the_character(run, actions, flags):
    arguments = ["-s", "9", *flags.split()]
    ours = run("dealer", *arguments, input=FIXED + actions).stdout
    assert timeless(ours) == timeless(classic(FIXED + actions, *arguments).stdout)


@pytest.mark.parametrize(
    ("script", "flags"),
    [("oops", ""), ("1 +", ""), ("", "-z"), ("", "-h"), ("", "-V"), ("", "absent.dlr")],
)
def test_exit_statuses(run, script, flags):
    status = classic(script, *flags.split()).returncode
    assert status
    run("dealer", *flags.split(), input=script, status=status)


def example_names():
    return sorted(path.name for path in EXAMPLES.glob("[DT]es*")) or ["none"]


@pytest.mark.parametrize("name", example_names())
def test_debians_examples(run, name):
    if name == "none":
        missing("Debian's dealer and its examples are not installed")
    text = (EXAMPLES / name).read_text(encoding="latin-1")
    tries = "100000" if "Descr.test_dealer" not in name else "5000"
    flags = ["-s", "1", "-g", tries, "-p", tries if "test_op" not in name else "1"]
    if name in ("Descr.evaluation", "Descr.pbn"):
        flags[-1] = "2"
    ours, theirs = run("dealer", *flags, input=text).stdout, classic(text, *flags).stdout
    if "test_op" in name:
        assert timeless(ours) == timeless(theirs)
    produced = [int(re.search(r"Produced (\d+)", output)[1]) for output in (ours, theirs)]
    assert abs(produced[0] - produced[1]) <= 5 * (1 + sum(produced)) ** 0.5


@pytest.mark.parametrize(
    "text",
    ["balanced(north)", "HCP(north)", "hcp(ns)", "-hcp(north)", "1 # why", "hascard(north, SA)",
     "C2 = 1", "shape(north, 4XXX)", "hcp(north) – 1", "vulnerable both", "action printns",
     "predeal north SKA", "-1234", "-123", "hascard(north, AS)", "# why\nN = 1", "vulnerable NS"],
)  # fmt: skip
def test_the_bbo_check_lists_just_what_the_classic_program_refuses(text):
    theirs = classic(f"{text}\ngenerate 1", "-s", "1")
    understood = theirs.returncode == 0 and "Generated 1 " in theirs.stdout
    assert bool(Script.parse(text).not_on_bbo) != understood
