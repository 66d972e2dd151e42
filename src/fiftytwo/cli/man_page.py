"""The manual page, made from the commands' own help."""

import inspect
from collections.abc import Iterator
from typing import Any

_CLOSING = {
    "EXIT STATUS": {
        "0": "Done.",
        "1": "The work could not be finished.",
        "2": "Bad input.",
        "130": "Stopped by Ctrl-C.",
    },
    "ENVIRONMENT": {
        "FIFTYTWO_HOME": "The folder of saved games and sets.",
        "FIFTYTWO_DDS": "A DDS library to use in place of the built-in double-dummy solver.",
        "NO_COLOR": "Turns colour off.",
    },
}
_ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", '"': r"\(dq"}


def man_page(program: Any, version: str) -> str:
    """In roff, with the `man` macros."""
    summary = program.help.splitlines()[0].rstrip(".")
    lines = [f'.TH FIFTYTWO 1 "" "fiftytwo {version}" "User Commands"', ".nh", ".ad l"]
    lines += [".SH NAME", rf"fiftytwo \- {_escaped(summary[0].lower() + summary[1:])}"]
    lines += [".SH SYNOPSIS", r"\fBfiftytwo\fR [\fIGROUP\fR] \fICOMMAND\fR [\fIOPTIONS\fR]"]
    lines += [".SH DESCRIPTION", *_paragraphs(program.epilog)]
    commands = dict(_commands(program, "fiftytwo"))
    for name, command in commands.items():
        lines += _item(name, command.short_help)
    lines += [".SH OPTIONS", *_parameters(program), ".SH COMMANDS"]
    for name, command in commands.items():
        arguments = [_argument(each) for each in command.params if each.opts[0][0] != "-"]
        lines.append(".SS " + _escaped(" ".join([name, *arguments])))
        lines += [*_paragraphs(command.help), *_parameters(command)]
    for heading, items in _CLOSING.items():
        lines += [f".SH {heading}", *(line for item in items.items() for line in _item(*item))]
    return "\n".join(lines) + "\n"


def _commands(group: Any, name: str) -> Iterator[tuple[str, Any]]:
    for word in group.list_commands(None):
        command = group.get_command(None, word)
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def _argument(parameter: Any) -> str:
    name = str(parameter.metavar).strip("[]")
    return name if parameter.required else f"[{name}]"


def _parameters(command: Any) -> Iterator[str]:
    for each in (each for each in command.params if not each.hidden):
        choices = "|".join(map(str, getattr(each.type, "choices", ())))
        flags = ", ".join(flag for flag in each.opts if flag[0] == "-")
        usual = each.show_default if isinstance(each.show_default, str) else each.default
        is_shown = each.show_default and usual is not None and usual is not False
        text = each.help + f" Default: {usual}." * bool(is_shown)
        yield from _item(f"{flags} {each.metavar or choices}".strip(), text)


def _item(term: str, text: str) -> list[str]:
    return [".TP", rf"\fB{_escaped(term)}\fR", _escaped(text)]


def _paragraphs(text: str) -> Iterator[str]:
    """Examples, tables and whatever the help marks with a backspace keep their lines."""
    for paragraph in inspect.cleandoc(text).split("\n\n"):
        lines = [_escaped(line) for line in paragraph.removeprefix("\b\n").splitlines()]
        is_kept = paragraph.startswith("\b") and len(lines) > 1
        yield from [".PP", ".nf", *lines, ".fi"] if is_kept else [".PP", *lines]


def _escaped(line: str) -> str:
    text = "".join(
        _ESCAPES.get(each, each) if each.isascii() else rf"\[u{ord(each):04X}]" for each in line
    )
    return r"\&" * text.startswith(".") + text
