"""The tree of auctions, grown as they are met. It reads the rules both ways."""

from enum import StrEnum
from typing import NamedTuple

from fiftytwo.bridge.bidding.calls import PASS
from fiftytwo.bridge.bidding.grid import Held, region
from fiftytwo.bridge.bidding.players import ME, NO_MARKS, State
from fiftytwo.bridge.bidding.rulebook import Option, Rulebook
from fiftytwo.bridge.conditions.tree import FALSE


class Basis(StrEnum):
    """How a call was understood."""

    SYSTEM = "system"
    STRETCHED = "stretched"
    """The hands that its rule describes would have chosen another call."""
    NATURAL = "natural"
    """The system has no such call here, so it has its natural meaning."""
    IGNORED = "ignored"
    """No meaning fits the player's earlier calls, so it adds nothing."""


class Reading(NamedTuple):
    """A call means one of `options`. On the system's basis, it also denies those before."""

    basis: Basis
    options: list[Option]
    cells: int


class Situation:
    """A point in an auction."""

    __slots__ = ("_met", "_next", "_options", "_readings", "_room", "_rulebook", "is_over", "state")

    def __init__(self, rulebook: Rulebook, state: State, room: list[int]) -> None:
        self.state = state
        self.is_over = len(state.calls) > 3 and state.calls[-3:] == (PASS,) * 3
        self._rulebook = rulebook
        self._options: list[Option] = []
        self._next: dict[int, Situation] = {}
        self._readings: dict[int, Reading] = {}
        self._room = room  # how many more situations the tree may keep
        self._met = False

    @property
    def options(self) -> list[Option]:
        self._options = self._options or self._rulebook.options(self.state)
        return self._options

    def choose(self, hand: Held) -> Option:
        state = self.state
        for option in self._options or self.options:
            if option.holds is None or option.holds(state, hand, option.suits):
                break
        return option

    def after(self, call: int) -> "Situation":
        if found := self._next.get(call):
            return found
        # Reading a call is put off, unless its marks depend on it.
        marks = {option.marks for option in self.options if option.call == call}
        if len(marks) != 1:
            marks = {option.marks for option in self.read(call).options[:1]} or {NO_MARKS}
        state = self.state.after(call, marks.pop(), lambda: self.read(call).cells)
        found = Situation(self._rulebook, state, self._room)
        # Most long auctions never come again, so one is kept only when its start has.
        if self._met and self._room[0]:
            self._room[0] -= 1
            self._next[call] = found
        self._met = True
        return found

    def read(self, call: int) -> Reading:
        if call not in self._readings:
            self._readings[call] = self._by_the_rules(call) or self._loosely(call)
        return self._readings[call]

    def _by_the_rules(self, call: int) -> Reading | None:
        state, options = self.state, self.options
        last = max((at for at, each in enumerate(options) if each.call == call), default=-1)
        made, cells, left = [], 0, state.players[ME].shown.cells
        for option in options[: last + 1]:
            if (tree := option.tree(state)) is not FALSE:
                may, must = region(tree)
                if option.call == call and may & left:
                    made.append(option)
                    cells |= may & left
                left ^= left & must
        return Reading(Basis.SYSTEM, made, cells) if cells else None

    def _loosely(self, call: int) -> Reading:
        state, before = self.state, self.state.players[ME].shown.cells
        own = [option for option in self.options if option.call == call]
        natural = [each for each in self._rulebook.natural(state) if each.call == call]
        for basis, options in ((Basis.STRETCHED, own), (Basis.NATURAL, natural)):
            for option in options:
                if option.holds and (cells := region(option.tree(state))[0] & before):
                    return Reading(basis, [option], cells)
        return Reading(Basis.IGNORED, own[:1], before)
