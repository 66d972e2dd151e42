"""Places in the text that a condition was read from, and what is said about them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fiftytwo.errors import FiftyTwoError

_WIDTH = 100


@dataclass(frozen=True, eq=False)
class ScriptText:
    """A script, or one of its includes, and the name that messages give it."""

    name: str
    text: str


class Place(NamedTuple):
    """A stretch of a script."""

    source: ScriptText
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        """The words here, on one line and cut short if long."""
        words = " ".join(self.source.text[self.start : self.end][: 10 * _WIDTH].split())
        return _printable(words if len(words) <= _WIDTH else words[: _WIDTH - 3] + "...")

    def through(self, last: "Place") -> "Place":
        return Place(self.source, self.start, last.end if last.source is self.source else self.end)

    def excerpt(self) -> str:
        """The line, and carets under this place."""
        text, before = self.source.text, min(self.column - 1, _WIDTH - 30)
        line = text[self.start - before : self.start - before + _WIDTH].partition("\n")[0]
        carets = max(1, min(self.end - self.start, len(line) - before))
        return f"    {_printable(line)}\n    {' ' * before}{'^' * carets}"

    def __str__(self) -> str:
        return f"{self.source.name}, line {self.line}"


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


@dataclass(frozen=True, slots=True)
class Remark:
    """Something worth saying about a place in a script."""

    message: str
    place: Place

    @property
    def line(self) -> int:
        return self.place.line

    def __str__(self) -> str:
        return f"{self.place}: {self.message}\n{self.place.excerpt()}"


class ScriptError(FiftyTwoError):
    """A script that cannot run, with the `line` and `column` of the cause."""

    def __init__(self, message: str, place: Place, remedy: str | None = None) -> None:
        super().__init__(message, place, remedy=remedy)
        self.line = place.line
        self.column = place.column

    def __str__(self) -> str:
        return str(Remark(*self.args))


class Remarks:
    """What reading a script finds to say, short of an error."""

    def __init__(self) -> None:
        self.warnings: list[Remark] = []
        self.additions: list[Remark] = []
        self.differences: list[Remark] = []
        self.version2_words: dict[str, Place] = {}  # where each first stands
        self.unset: dict[str, Place] = {}  # likewise, the parameters that were given no text

    def warn(self, message: str, place: Place) -> None:
        self.warnings.append(Remark(message, place))

    def addition(self, message: str, place: Place) -> None:
        """Note something that works here but not in the classic program, and so not on BBO."""
        self.additions.append(Remark(message, place))

    def version2(self, word: str, place: Place) -> None:
        """Note an addition that shows the script to be written for Dealer Version 2."""
        self.version2_words.setdefault(word, place)
        self.addition(f"{word} is from Dealer Version 2, and not in the classic language", place)

    def difference(self, message: str, place: Place) -> None:
        """Note what Version 2 reads otherwise, which is a warning only in a script for it."""
        self.differences.append(Remark(message, place))
