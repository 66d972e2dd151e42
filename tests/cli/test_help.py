"""Finding one's way: the lists of commands, the manual page, and options' earlier names."""

import re
import subprocess

import pytest

from tests.support import peer
from tests.surface import commands

COMMANDS = {name: each for name, each in commands() if not hasattr(each, "commands")}


def test_the_bridge_commands_are_listed_by_purpose_and_take_a_line_each(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listed = run("bridge", "--help").stdout.partition("Dealing")[2]
    assert re.search(r"Teaching.*lesson.*Directing.*results", listed, re.DOTALL)
    names = [name.split()[2] for name in COMMANDS if name.startswith("fiftytwo bridge ")]
    assert re.findall(r"^[│|] (\S*) ", listed, re.MULTILINE) == names


def test_the_manual_page_has_every_command_and_option(run):
    drawn = subprocess.run(
        [peer("groff"), "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"],
        input=run("--man-page").stdout,
        capture_output=True,
        encoding="utf-8",
    )
    assert drawn.stderr == ""
    sections = re.split(r"\n   (?=fiftytwo )", drawn.stdout)[1:]
    for (name, command), section in zip(COMMANDS.items(), sections, strict=True):
        assert section.startswith(name) and "Example" in section
        for option in command.params:
            assert option.hidden or " ".join(option.help.split()) in " ".join(section.split())
    assert "-p n   deals to produce" in drawn.stdout


@pytest.mark.parametrize(
    ("command", "name", "earlier"),
    [
        ("bridge convert a.pbn", "--turn-to south", "--dealer south"),
        ("freecell solve 617", "--positions", "--boards"),
        ("freecell export", "--start", "--board"),
    ],
)
def test_an_earlier_name_works_but_is_not_offered(run, command, name, earlier):
    if "convert" in command:
        run("bridge", "deal", "--seed", 1, "-o", "a.pbn")
    if "export" in command:
        run("freecell", "play", 617, input="JD\n")
    now, before, plain = (run(*f"{command} {each}".split()).stdout for each in (name, earlier, ""))
    assert now == before != plain
    offered = COMMANDS[" ".join(["fiftytwo", *command.split()[:2]])].params
    flags = {flag for each in offered if not each.hidden for flag in each.opts}
    assert name.split()[0] in flags and earlier.split()[0] not in flags
