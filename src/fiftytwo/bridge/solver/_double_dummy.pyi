"""The double-dummy search, in kernel/double_dummy.

A card is the number of its bit in `Hand.bits`, and a strain is a `Suit`, or 4 for notrump.
"""

from collections.abc import Callable, Sequence

WEIGHTS: int

class Ordering:
    """The move ordering's network, from `WEIGHTS` signed bytes. Engines may share one."""

    def __init__(self, weights: bytes, /) -> None: ...

class Position:
    """The hands as the trick began, by seat, and the cards played to it since."""

    def __init__(
        self, hands: Sequence[int], strain: int, leader: int, table: Sequence[int], /
    ) -> None: ...

class Engine:
    """A search with a transposition table of at most `size` bytes, for one thread at a time.

    Tricks are those of the side to play, from this trick on, raised to `least` or lowered to
    `most`. The `guess` affects only the speed. `check` is called every few milliseconds, and may
    raise to end the search.
    """

    def __init__(self, ordering: Ordering, size: int, portable: bool) -> None: ...
    def tricks(
        self, position: Position, guess: int, least: int, most: int, check: Callable[[], None], /
    ) -> int: ...
    def cards(
        self, position: Position, guess: int, least: int, most: int, check: Callable[[], None], /
    ) -> list[tuple[int, int]]:
        """Each legal card, with its tricks."""
    def proof(
        self, position: Position, need: int, check: Callable[[], None], /
    ) -> tuple[bool, list[int]]:
        """Whether the leader's side takes `need`, and on how many top cards of each suit."""
    def clear(self) -> None:
        """Forget what was learnt, which stays true but only slows the search of another deal."""
    @property
    def nodes(self) -> int: ...
