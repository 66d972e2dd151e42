"""The manual's commands and links. Its Python examples are doctests."""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.support import FIFTYTWO, ROOT
from tests.surface import commands

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXT = "\n".join(page.read_text() for page in PAGES).replace("\\\n", "")
COMMANDS = dict(commands())

LINES = re.findall(
    r"^(?:\$ |\s*Example: )?(fiftytwo [a-z].*)",
    "\n".join([TEXT, *(each.help.replace("\\\n", "") for each in COMMANDS.values())]),
    re.MULTILINE,
)
SESSIONS = [
    shown
    for block in re.findall(r"```console\n(.*?)```", TEXT, re.DOTALL)
    for shown in re.findall(
        r"^\$ ((?:fiftytwo|bridge_game) .*)\n((?:(?!\$ ).*\n)+)", block, re.MULTILINE
    )
]


def test_every_command_shown_is_one_that_the_program_takes():
    assert len(LINES) > 50
    for line in LINES:
        words = shlex.split(re.split(r" [>|] ", line)[0], comments=True)
        size = 3 if " ".join(words[:3]) in COMMANDS else 2
        COMMANDS[" ".join(words[:size])].make_context("fiftytwo", words[size:])


@pytest.mark.parametrize(("line", "output"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_output_that_is_shown_is_real(run, line, output):
    program, *arguments = shlex.split(line, comments=True)
    real = run(*arguments, program=Path(FIFTYTWO).with_stem(program)).stdout
    assert doctest.OutputChecker().check_output(output, real, doctest.ELLIPSIS), real


def test_the_plotting_example(run, tmp_path):
    done = run(ROOT / "examples" / "plot_fits.py", program=sys.executable)
    assert done.stdout.startswith("48.9%")
    assert (tmp_path / "fits.png").read_bytes().startswith(b"\x89PNG")


def test_links_in_the_manual_lead_somewhere():
    for page in PAGES:
        for path, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert heading in slugs, (page, path, heading)
