"""Between Python's values and the search kernel's numbers."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from struct import iter_unpack

from fiftytwo.cards import Card, Suit
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.rules.deals import dealt_cells
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, CELLS, HOME, USUAL_CELLS, Move
from fiftytwo.freecell.rules.position import RANKS, Position
from fiftytwo.freecell.rules.variants import Variant
from fiftytwo.freecell.solver import _search, weights

DEFAULT_BUDGET = 16_000_000  # at about 50 bytes a position, this fits in 1 GB
DEFAULT_EFFORT = 70_000
_RESERVE = 8 * DEFAULT_EFFORT  # for a deal that proves hard, unless an effort is given

_PLACES = (*ALL_COLUMNS, *CELLS, HOME)


class Verdict(StrEnum):
    """What a search found out."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # every position that can be reached was ruled out
    UNKNOWN = "unknown"  # the search ended first


VERDICTS = tuple(Verdict)  # by the kernel's number


@dataclass(frozen=True)
class Limits:
    """How hard to search; `solve` describes each limit."""

    short: bool = False
    effort: int | None = None
    budget: int = DEFAULT_BUDGET
    time_limit: float | None = None

    def __post_init__(self) -> None:
        for name, positions in (("budget", self.budget), ("effort", self.effort)):
            if positions is not None and not 1 <= positions <= _search.MOST_POSITIONS:
                raise FiftyTwoError(
                    f"the {name} must be 1 to {_search.MOST_POSITIONS:,} positions, not {positions}"
                )
        if self.time_limit is not None and not self.time_limit > 0:
            raise FiftyTwoError(f"the time limit must be above 0 seconds, not {self.time_limit}")

    @property
    def shortening(self) -> int:
        """The positions to spend on finding a shorter win."""
        return self.effort or (DEFAULT_EFFORT if self.short else 0)

    def settings(self, variant: Variant, cells: int, threads: int = 1) -> _search.Settings:
        quick = _quick_weights(variant, cells)
        return _search.Settings(
            heuristic(quick),
            weights.PACING[quick],
            heuristic(weights.SHORT),
            self.budget,
            self.shortening,
            _RESERVE if self.short and self.effort is None else 0,
            self.time_limit or 0,
            threads,
        )


def _quick_weights(variant: Variant, cells: int) -> int:
    if variant.by_suit:
        return weights.TOWERS if variant.kings_only else weights.BAKERS
    if variant.kings_only:
        return weights.FORECELL
    return weights.ROOMY if cells >= USUAL_CELLS else weights.CRAMPED


@cache
def heuristic(which: int) -> tuple[int, ...]:
    """One set of weights, in the kernel's order."""
    return (*(weights.FEATURES[name][which] for name in _search.FEATURES), *weights.ROOMS[which])


def encode_layout(variant: Variant, cells: int, relaxed: bool = False) -> _search.Layout:
    rules = _encode_rules(variant, relaxed)
    return _search.Layout(rules, variant.columns, cells, dealt_cells(variant, cells), variant.ranks)


def encode_position(position: Position) -> tuple[_search.Rules, list[list[int]], list[int]]:
    return (
        _encode_rules(position.variant, position.relaxed),
        [[_encode_card(card) for card in pile] for pile in position.columns],
        [_encode_card(card) for card in position.cells],
    )


def _encode_rules(variant: Variant, relaxed: bool) -> _search.Rules:
    return _search.Rules(variant.by_suit, variant.kings_only, bool(relaxed))


def _encode_card(card: Card | None) -> int:
    return 16 * card.suit + card.rank.ace_low if card else 0


def decode_moves(data: bytes) -> tuple[Move, ...]:
    return tuple(_decode_move(*fields) for fields in iter_unpack("BBB?", data))


@cache
def _decode_move(card: int, source: int, target: int, auto: bool) -> Move:
    suit, rank = divmod(card, 16)
    return Move(Card(RANKS[rank - 1], Suit(suit)), _PLACES[source], _PLACES[target], auto)
