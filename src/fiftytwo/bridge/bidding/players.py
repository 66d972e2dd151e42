"""The state of an auction, as the player whose turn it is sees it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from fiftytwo.bridge.bidding.calls import DOUBLE, LOWEST_BID, PASS, cheapest_level
from fiftytwo.bridge.bidding.grid import EVERY_CELL, Picture, picture

ALERT = "alert"
ME, LHO, PARTNER, RHO = range(4)
NO_MARKS = frozenset[str]()
_CHEAPEST = [[cheapest_level(strain, bid) for strain in range(5)] for bid in range(40)]


class Player:
    """What one seat has done so far."""

    def __init__(self, cells: Callable[[], int] = lambda: EVERY_CELL) -> None:
        self._cells = cells
        self.marks = NO_MARKS  # of the last call
        self.ever = NO_MARKS  # of any call
        self.named: tuple[int, ...] = ()  # the strains bid without an alert, in order
        self.passed = self.passed_hand = False
        self.turns = self.actions = 0

    @cached_property
    def shown(self) -> Picture:
        """It costs more than choosing a call does, and often nobody asks."""
        return picture(self._cells())


class Remembered(dict[tuple[Any, ...], Any]):
    """The values of definitions, by function and suits. Each is worked out once."""

    __slots__ = ()

    def __missing__(self, key: tuple[Any, ...]) -> Any:
        self[key] = value = key[0](self, *key[1:])
        return value


class State(Remembered):
    """`players` run clockwise from the caller, and `vulnerable` has the caller's side first."""

    __slots__ = (
        "bid",
        "bidder",
        "calls",
        "cheapest",
        "doubled",
        "opener",
        "players",
        "strain",
        "vulnerable",
        "written",
    )

    def __init__(self, vulnerable: tuple[bool, bool], players: tuple[Player, ...] = ()) -> None:
        self.vulnerable = vulnerable
        self.players = players or (Player(),) * 4
        self.calls: tuple[int, ...] = ()
        self.bid = self.doubled = 0
        self.cheapest = _CHEAPEST[0]
        self.strain: int | None = None
        self.bidder: int | None = None
        self.opener: int | None = None
        # As patterns see it, for each side: from the opening bid on, without the other's passes.
        # A call is `w` or `t` for we or they, then its level, which may be 0, then its strain.
        self.written = ("", "")

    def after(self, call: int, marks: frozenset[str], cells: Callable[[], int]) -> "State":
        was, now = self.players[ME], Player(cells)
        now.marks, now.ever = marks, was.ever | marks if marks else was.ever
        natural = call >= LOWEST_BID and ALERT not in marks
        now.named = (*was.named, call % 5) if natural else was.named
        now.passed, now.passed_hand = call == PASS, was.passed_hand or not (call or self.bid)
        now.turns, now.actions = was.turns + 1, was.actions + (call != PASS)

        state = State(self.vulnerable[::-1], (*self.players[1:], now))
        state.calls = (*self.calls, call)
        if call >= LOWEST_BID:
            state.bid, state.bidder = call, RHO
        elif self.bidder is not None:
            state.bid, state.bidder = self.bid, (self.bidder - 1) % 4
            state.doubled = call or self.doubled
        else:
            return state
        state.opener = RHO if self.opener is None else (self.opener - 1) % 4
        state.strain, state.cheapest = state.bid % 5, _CHEAPEST[state.bid]
        (ours, theirs), digits = self.written, f"{call // 5}{call % 5}"
        state.written = f"{theirs}t{digits}" if call else theirs, f"{ours}w{digits}"
        return state

    @property
    def lowest_calls(self) -> tuple[int, ...]:
        """The calls below a bid that the laws allow."""
        if self.bidder is None or self.doubled != (self.bidder in (ME, PARTNER)):
            return (PASS,)
        return PASS, DOUBLE + self.doubled
