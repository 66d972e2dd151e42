"""Lists what programs can rely on: public names, their parameters, and the commands' options.

`python -m tests.surface` adds what is new to surface.txt. No line may ever leave that file.
"""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer

from fiftytwo.cli.app import app

RECORD = Path(__file__).with_name("surface.txt")
MODULES = [
    "fiftytwo",
    "fiftytwo.cards",
    "fiftytwo.bridge",
    "fiftytwo.bridge.arranging",
    "fiftytwo.bridge.editing",
    "fiftytwo.bridge.formats",
    "fiftytwo.bridge.numbering",
    "fiftytwo.bridge.points",
    "fiftytwo.bridge.practice",
    "fiftytwo.bridge.reports",
    "fiftytwo.bridge.sets",
    "fiftytwo.bridge.teaching",
    "fiftytwo.bridge.tournament",
    "fiftytwo.freecell",
    "fiftytwo.jobs",
]


def public_names():
    """Each name in an `__all__`, in full, with its value."""
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def commands(command=None, name="fiftytwo"):
    """Each command and group of commands, with its full name."""
    command = command or typer.main.get_command(app)
    yield name, command
    for word in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from commands(command.get_command(None, word), f"{name} {word}")


def _parameters(name, function):
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # built in
        return
    named = [each for each in parameters if each.name != "self"]
    for place, each in enumerate(named):
        if each.name[0] != "_":
            where = place if each.kind <= each.POSITIONAL_OR_KEYWORD else "*"
            yield f"{name}({where}: {each.name})"
            if each.default is not each.empty:
                yield f"{name}({each.name}=...)"


def _members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("fiftytwo")]
    members = {member for base in ours for member in vars(base)}
    if dataclasses.is_dataclass(kind):
        members.update(field.name for field in dataclasses.fields(kind))
    if issubclass(kind, Enum):
        members.update(kind.__members__)
    elif members & {"__init__", "__new__"}:
        yield from _parameters(name, kind)
    for member in members:
        if member[0] != "_":
            yield f"{name}.{member}"
            if callable(value := getattr(kind, member, None)) and inspect.isroutine(value):
                yield from _parameters(f"{name}.{member}", value)


def surface():
    for name, value in public_names():
        yield name
        if inspect.isclass(value):
            yield from _members(name, value)
        elif name == "fiftytwo.bridge.north":  # the other seats and sides are of its class
            yield from (line for line in _members(name, type(value)) if f"{name}." in line)
        elif inspect.isfunction(value):
            yield from _parameters(name, value)
    for name, command in commands():
        yield name
        for option in command.params:
            yield from (
                f"{name} {flag}" for flag in option.opts + option.secondary_opts if flag[0] == "-"
            )


def recorded():
    return set(RECORD.read_text().splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded().union(surface()))))
