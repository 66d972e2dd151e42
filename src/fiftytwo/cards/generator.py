"""The seeded generator behind `bridge game` and `deal`."""

from collections import deque
from typing import Protocol

from fiftytwo.arguments import checked, converted
from fiftytwo.errors import FiftyTwoError

MAX_SEED = 2**32 - 1

_DRAWS = 2**31
_MODULUS = 2**31 - 1


class Generator(Protocol):
    """A source of fair draws. `random.Random` and `random.SystemRandom` are such sources too."""

    def randrange(self, stop: int, /) -> int:
        """A whole number from 0 to `stop` - 1."""
        ...


class GlibcRandom:
    """The GNU C library's `srandom` and `random`, the same on every platform.

    >>> GlibcRandom(1).random()
    1804289383
    """

    @checked
    def __init__(self, seed: int) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise FiftyTwoError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed}")
        # The C library takes 0 for 1, and holds the seed in a signed 32-bit word.
        words = [seed - 2**32 if seed >= 2**31 else seed or 1]
        while len(words) < 31:
            words.append(16807 * words[-1] % _MODULUS)
        self._words = deque(words + words[:3], maxlen=31)
        for _ in range(310):
            self.random()

    def random(self) -> int:
        """The next number, from 0 to 2**31 - 1."""
        word = (self._words[0] + self._words[-3]) % 2**32
        self._words.append(word)
        return word >> 1

    def randrange(self, stop: int, /) -> int:
        """`random() % stop`, drawn again in the rare case that would favour small results."""
        stop = stop if type(stop) is int else converted(stop, int, "randrange: stop")
        if not 0 < stop <= _DRAWS:
            raise FiftyTwoError(f"cannot draw from a range of {stop} numbers")
        while (draw := self.random()) >= _DRAWS - _DRAWS % stop:
            pass
        return draw % stop
