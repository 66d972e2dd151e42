"""What a player has asked to have remembered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, listed, quoted, suggestion
from fiftytwo.freecell.play.picking import Difficulty, check_difficulty
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.rules.deals import dealt_cells
from fiftytwo.freecell.rules.moves import CELLS
from fiftytwo.freecell.rules.variants import FREECELL, VARIANTS, Variant


class _Setting(NamedTuple):
    meaning: str
    values: Mapping[str, Any]  # by their words


_SWITCH = {"on": True, "off": False}
_SETTINGS = {
    "variant": _Setting("the game", {variant.name: variant for variant in VARIANTS}),
    "cells": _Setting(
        "usual, or 0 to 8", {"usual": None} | {f"{n}": n for n in range(len(CELLS) + 1)}
    ),
    "relaxed": _Setting("runs of any length move", _SWITCH),
    "autoplay": _Setting("safe, greedy or off", {word: word for word in ("safe", "greedy", "off")}),
    "difficulty": _Setting(
        "any, easy, medium or hard", {"any": None} | {str(level): level for level in Difficulty}
    ),
    "verdict": _Setting("the live verdict", _SWITCH),
    "animation": _Setting("show each card going home", _SWITCH),
    "ascii": _Setting("draw with ASCII only", _SWITCH),
}
_SYNONYMS = {"yes": "on", "true": "on", "no": "off", "false": "off", "none": "off"}


@checked
@dataclass(frozen=True)
class Settings:
    """The rules and the difficulty of new games, and how a table looks.

    >>> print(Settings().changed("variant", "Baker's Game").changed("autoplay", "greedy").rules)
    Baker's Game, greedy auto-play
    """

    variant: Variant = FREECELL
    cells: int | None = None
    relaxed: bool = False
    autoplay: str = "safe"
    difficulty: Difficulty | None = None
    verdict: bool = True
    animation: bool = True
    ascii: bool = False

    def __post_init__(self) -> None:
        for name, setting in _SETTINGS.items():
            if getattr(self, name) not in setting.values.values():
                raise _refusal(name, str(getattr(self, name)))
        dealt_cells(self.variant, self.rules.cells)
        check_difficulty(self.difficulty, self.rules.cells, self.variant)

    @property
    def rules(self) -> Rules:
        autoplay, greedy = self.autoplay != "off", self.autoplay == "greedy"
        return Rules(self.cells, self.relaxed, autoplay, self.variant, greedy)

    @checked
    def changed(self, name: str, value: str) -> "Settings":
        """With one setting as a player types it. A new variant brings its usual cells."""
        name, word = setting_name(name), value.strip().lower()
        if name == "variant":
            variant = Variant.parse(value)
            return self if variant == self.variant else replace(self, variant=variant, cells=None)
        word = _SYNONYMS.get(word, word)
        word = "safe" if (name, word) == ("autoplay", "on") else word
        if word not in (values := _SETTINGS[name].values):
            raise _refusal(name, value)
        return replace(self, **{name: values[word]})

    @checked
    def choices(self, name: str) -> tuple[str, ...]:
        """The values that a setting can take, given the others."""
        words = []
        for word in _SETTINGS[setting_name(name)].values:
            try:
                self.changed(name, word)
            except FiftyTwoError:
                continue
            words.append(word)
        return tuple(words)

    def to_json(self) -> dict[str, str]:
        """Each setting in the word that `changed` takes."""
        return {
            name: next(word for word, value in each.values.items() if value == getattr(self, name))
            for name, each in _SETTINGS.items()
        }

    def __str__(self) -> str:
        return "\n".join(
            f"{name:<12}{word:<11}{_SETTINGS[name].meaning}"
            for name, word in self.to_json().items()
        )


def setting_name(text: str) -> str:
    if (name := text.strip().lower().replace("-", "")) not in _SETTINGS:
        advice = suggestion(text, _SETTINGS) or f": choose from {listed(list(_SETTINGS))}"
        raise FiftyTwoError(f"{quoted(text)} is not a setting{advice}")
    return name


def read_settings(words: Mapping[str, str]) -> Settings:
    """A setting or a value that only a later release knows is passed over."""
    settings = Settings()
    for name in _SETTINGS:
        if words.get(name) in settings.choices(name):
            settings = settings.changed(name, words[name])
    return settings


def _refusal(name: str, value: str) -> FiftyTwoError:
    return FiftyTwoError(
        f"{name} can be {listed(list(_SETTINGS[name].values), 'or')}, not {quoted(value)}"
    )
