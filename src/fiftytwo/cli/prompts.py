"""Asking for what the command line left out, from a terminal or a pipe."""

import sys
from collections.abc import Callable
from typing import Annotated, TypeVar

from fiftytwo.cards import GlibcRandom, Shuffle
from fiftytwo.cli.console import note
from fiftytwo.cli.options import option
from fiftytwo.errors import FiftyTwoError, quoted
from fiftytwo.system import is_terminal

T = TypeVar("T")

ShuffleOption = Annotated[
    Shuffle, option("--shuffle", "'naive' swaps each card with any of the 52, which is biased.")
]


def read_line(prompt: str) -> str | None:
    """The answer, or None at the end of input. Prompts stay out of the results."""
    sys.stdout.flush()
    note(prompt, end="")
    line = sys.stdin.readline(1000)
    if not (line.endswith("\n") and is_terminal(sys.stdin)):
        note("")  # no Enter was echoed
    return line.strip().lstrip("\ufeff") if line else None


def ask(prompt: str, what: str, read: Callable[[str], T]) -> T:
    """Ask until `read` takes the answer."""
    while (answer := read_line(prompt)) is not None:
        try:
            return read(answer)
        except FiftyTwoError as error:
            note(f"error: {error}")
    raise FiftyTwoError(f"the input ended before {what} was given")


def whole_number(text: str) -> int:
    if not (text.isascii() and text.removeprefix("-").isdigit()):
        raise FiftyTwoError(f"{quoted(text)} is not a whole number")
    return int(text)


def ask_for_seed() -> int:
    def read(answer: str) -> int:
        GlibcRandom(seed := whole_number(answer))
        return seed

    return ask("Seed: ", "a seed (--seed N)", read)
