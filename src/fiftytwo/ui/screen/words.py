"""Telling a word that is being typed from keys that are pressed one after another."""

import time
from collections.abc import Callable

from fiftytwo.ui.commands import WORDS

_PAUSE_SECONDS = 2.0  # a longer one ends a word
_COSTLY = "nm"


class Letters:
    """The letters that have just acted as keys, each with the way to take back what it did."""

    def __init__(self) -> None:
        self._letters: list[tuple[str, Callable[[], None]]] = []
        self._last = 0.0

    def add(self, letter: str, take_back: Callable[[], None]) -> None:
        if self._text.endswith(letter):
            self.clear()  # a key that is pressed again is a key
        self._letters.append((letter, take_back))
        self._last = time.monotonic()

    def clear(self) -> None:
        self._letters.clear()

    @property
    def _text(self) -> str:
        return "".join(letter for letter, _ in self._letters)

    def word_with(self, letter: str, *, is_key: bool, cells: tuple[str, ...]) -> str | None:
        """The word that one more letter shows these to be, with what they did taken back.

        `is_key` is whether the letter would otherwise do something.
        """
        if time.monotonic() - self._last > _PAUSE_SECONDS:
            self.clear()
        text = self._text + letter
        # Redo is often followed by undo, or by taking a card from cell e.
        keys = ("ru", "re") if "e" in cells else ("ru",)
        starts = [at for at in range(len(text) - 1) if begins_a_command(text[at:])]
        start = next((at for at in starts if text[at:] not in keys), None)
        if start is None:
            if not self._letters or (is_key and letter not in _COSTLY):
                return None
            start = 0
        for _, take_back in reversed(self._letters[start:]):
            take_back()
        self.clear()
        return text[start:]


def begins_a_command(text: str) -> bool:
    return any(word.startswith(text.lower()) for word in WORDS)
