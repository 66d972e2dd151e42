"""Input past the stated limits is refused by name, under caps on memory and processor time."""

import pytest

from tests.bridge.formats.boards import DEAL
from tests.support import WINDOWS, limited

MB = 1 << 20
DEAL_IT = "bridge deal -n 1 --seed 1 --threads 1 input"
CONVERT = "bridge convert --strict input"


def lines(count, line):
    return "\n".join(line.format(n=n, before=n - 1) for n in range(1, count)) + "\n"


# Each is a command, what makes its input, and words of the refusal.
CASES = {
    "script size": (DEAL_IT, lambda: "#" * 2 * MB, "limit of 1,048,576 bytes"),
    "script words": (DEAL_IT, lambda: "1+" * 400_000, "limit of 100,000"),
    "brackets": (DEAL_IT, lambda: "(" * 90_000, "limit of 500"),
    "draws": (
        DEAL_IT,
        lambda: "v0 = rnd(2)\n" + lines(200, "v{n} = v{before} + v{before}") + "condition v199",
        "limit of 50,000",
    ),
    "cells": (DEAL_IT, lambda: "action frequency (1, 0, 99999, 1, 0, 99999)", "limit of 200,000"),
    "digits": (DEAL_IT, lambda: "9" * 900_000, "at most 30 digits"),
    "hand": ("bridge count -", lambda: "A" * 900_000, "too long"),
    "position line": ("freecell solve input", lambda: "AS " * 300_000, "too long"),
    "position lines": ("freecell solve input", lambda: "AS\n" * 300_000, "at most 2,000 lines"),
    "solution": ("freecell verify 1 input", lambda: "1a a1 " * 170_000, "move"),
    "key": ("bridge boards --key input --value 1", lambda: "[" * 900_000, "not JSON"),
    "PBN line": (CONVERT, lambda: '[Event "' + "a" * 30 * MB, "over 1,048,576"),
    "PBN comment": (CONVERT, lambda: '[Board "1"]\n{' + "{ some words\n" * 100_000, "never closed"),
    "PBN tags": (CONVERT, lambda: lines(300_000, '[Tag{n} "x"]'), "over 2,097,152"),
    "PBN auction": (
        CONVERT,
        lambda: f'[Deal "{DEAL}"]\n[Auction "N"]\n' + "Pass\n" * 5 * MB,
        "over 2,097,152",
    ),
    "PBN remarks": (
        CONVERT,
        lambda: f'[Deal "{DEAL}"]\n[Auction "N"]\n' + "1C {}\n" * 100_000,
        "call",
    ),
    "PBN notes": (
        CONVERT,
        lambda: f'[Deal "{DEAL}"]\n' + '[Note "1:a"]{}\n' * MB,
        "over 2,097,152",
    ),
    "LIN calls": (CONVERT, lambda: "md|3SAKQJT98765432|" + "mb|d|nt|a|" * 100_000, "call"),
    "LIN value": (CONVERT, lambda: "md|" + "a" * 30 * MB, "over 1,048,576"),
    "LIN board": (CONVERT, lambda: "qx|o1|" + "nt|words|" * 3 * MB, "over 2,097,152"),
    "JSON depth": (CONVERT, lambda: '[{"deal":' + "[" * 900_000, "too deep"),
    "JSON board": (CONVERT, lambda: '[{"deal":"' + "a" * 30 * MB, "over 1,048,576"),
    "CSV cell": (CONVERT, lambda: 'deal\n"' + "a\n" * 15 * MB, "limit"),
    "DLM": (CONVERT, lambda: "[Document]\n" + lines(300_000, "[Board {n}]\nA=1"), "over 2,097,152"),
}


capped = None if WINDOWS else limited(DATA=400 * MB, CPU=30)


@pytest.mark.parametrize("case", CASES)
def test_too_much_is_refused(run, tmp_path, case):
    command, make, refusal = CASES[case]
    (tmp_path / "input").write_text(text := make())
    piped = text if command.endswith("-") else ""
    error = run(*command.split(), input=piped, status=2, preexec_fn=capped).stderr
    assert refusal in error
    assert len(error) < 2000


@pytest.mark.parametrize(
    "script",
    [
        "v0 = hcp(north)\n" + lines(5000, "v{n} = v{before} + v{before} % 3") + "v4999 >= v4999",
        "not " * 40_000 + "spades(north)",
        "1 ? " * 20_000 + "1" + " : 0" * 20_000,
        " and ".join(f"hcp(north) + spades(south) != -{n}" for n in range(7000)),
    ],
    ids=["variables", "negations", "choices", "clauses"],
)
def test_deep_scripts_within_the_limits_run(run, tmp_path, script):
    (tmp_path / "input").write_text(script)
    assert "Board 1" in run(*DEAL_IT.split(), preexec_fn=capped).stdout
