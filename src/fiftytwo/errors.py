"""The errors that the library raises on purpose, and the wording that messages share."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Any

Warn = Callable[[str], None]


class FiftyTwoError(ValueError):
    """Bad input. The message quotes the input and names the rule that it breaks.

    `remedy` names an argument that would get round it, for a front end to put in its own words.
    """

    def __init__(self, *args: object, remedy: str | None = None) -> None:
        super().__init__(*args)
        self.remedy = remedy
        if remedy:
            self.add_note(f"See `{remedy}`.")


class ArgumentError(FiftyTwoError, TypeError):
    """An argument of a kind that makes no sense where it is given."""


class NotationError(FiftyTwoError):
    """Text that does not spell a card, a hand, a deal or a position."""


class UnfinishedError(FiftyTwoError):
    """Sound input whose work could not be finished, as when a budget is spent."""

    so_far: Any = None
    """The result of the part that was done, where a call would have returned one."""


def quoted(text: str, limit: int = 80) -> str:
    """The text as a message shows it: control characters escaped, and cut short if long."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def counted(count: int, noun: str) -> str:
    """`1 deal` or `2,000 deals`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b` or `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else words[0]


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known word, or nothing if none is near.

    >>> suggestion("nrth", ["north", "east"])
    "; did you mean 'north'?"
    """
    spellings = {name.lower(): name for name in known}
    near = get_close_matches(word.lower()[:100], spellings, n=1, cutoff=0.7)
    return f"; did you mean {spellings[near[0]]!r}?" if near else ""
