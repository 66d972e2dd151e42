"""What a release offered stays, and is fit to be offered."""

import inspect
import os
import re
from collections import defaultdict
from importlib.metadata import version

import pytest

from tests.surface import commands, public_names, recorded, surface

COMMANDS = {name: each for name, each in commands() if not hasattr(each, "commands")}


def test_nothing_that_was_offered_is_gone():
    assert sorted(recorded().difference(surface())) == []


def test_everything_that_is_offered_is_recorded():
    assert sorted(set(surface()) - recorded()) == [], "run: python -m tests.surface"


def test_public_functions_and_classes_have_docstrings():
    defined = {
        name: each
        for name, each in public_names()
        if inspect.isroutine(each) or inspect.isclass(each)
    }
    made_up = re.compile(r"\w+\(.*\)", re.DOTALL)  # as dataclasses do
    assert [
        name for name, each in defined.items() if made_up.fullmatch(each.__doc__ or "no()")
    ] == []


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"fiftytwo dealer"}))
def test_each_command_has_an_example_and_help_for_each_option(name):
    assert re.search(rf"Examples?:\s+{name}\b", COMMANDS[name].help)
    assert [each.name for each in COMMANDS[name].params if not each.help] == []


def test_within_a_game_an_option_is_a_switch_everywhere_or_nowhere():
    kinds = defaultdict(set)
    for name, command in COMMANDS.items():
        for option in command.params:
            for flag in option.opts:
                kinds[name.split()[1], flag].add(getattr(option, "is_flag", False))
    assert [flag for flag, seen in kinds.items() if len(seen) > 1] == []


def test_the_version(run):
    assert run("--version").stdout == f"fiftytwo {version('fiftytwo')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("fiftytwo fr", ["freecell"]), ("fiftytwo bridge odds --gi", ["--given"])],
)
def test_shell_completion(run, typed, offered):
    asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    done = run(env=os.environ | asked | {"_FIFTYTWO_COMPLETE": "complete_bash"})
    assert done.stdout.split() == offered
