"""A FreeCell position, and the rules that lead from one to the next."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import pairwise

from fiftytwo.arguments import checked, converted
from fiftytwo.cards import Card, Rank, Suit
from fiftytwo.cards.card import repeated, spell_cards
from fiftytwo.errors import NotationError, counted
from fiftytwo.freecell.rules.moves import (
    ALL_COLUMNS,
    CELLS,
    HOME,
    USUAL_CELLS,
    IllegalMoveError,
    Move,
    check_cell_count,
    place_name,
)
from fiftytwo.freecell.rules.variants import FREECELL, Variant, is_run, stacks_on

Pile = tuple[Card, ...]

RANKS = (Rank.ACE, *tuple(Rank)[:-1])  # the ace is low in FreeCell
FOUNDATION_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)

_USUAL_CELLS = (None,) * USUAL_CELLS  # as a default, it stands for as many as the variant has


@checked
@dataclass(frozen=True, slots=True)
class Position:
    """Where every card lies. The cards that are in no column and no cell are home.

    `columns` are as many piles as the `variant` has, each with its buried card first. `cells` has
    a card or `None` for each of the game's 0 to 8 cells. `relaxed` lifts the limit on the length
    of a moving run. `foundations` counts the cards at home, indexed by `Suit`. A position prints
    in fc-solve's board format.
    """

    columns: tuple[Pile, ...]
    cells: tuple[Card | None, ...] = _USUAL_CELLS
    relaxed: bool = False
    variant: Variant = FREECELL
    foundations: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if len(self.columns) != self.variant.columns:
            raise NotationError(
                f"a position has {self.variant.columns} columns, not {len(self.columns)}"
            )
        if self.cells is _USUAL_CELLS:
            object.__setattr__(self, "cells", (None,) * self.variant.cells)
        check_cell_count(len(self.cells))
        cards = [card for place in self.places for card in self.pile(place)]
        object.__setattr__(self, "foundations", _foundations_without(cards))

    # What lies where

    @property
    def column_names(self) -> tuple[str, ...]:
        return ALL_COLUMNS[: len(self.columns)]

    @property
    def places(self) -> tuple[str, ...]:
        """The names of the columns and of this game's cells."""
        return self.column_names + CELLS[: len(self.cells)]

    def pile(self, place: str) -> Pile:
        """The cards in a column or a cell."""
        if str(place) in ALL_COLUMNS:
            if int(place) > len(self.columns):
                raise IllegalMoveError(
                    f"there is no column {place}: this game has {len(self.columns)} columns"
                )
            return self.columns[int(place) - 1]
        if place not in self.places:
            count = len(self.cells)
            raise IllegalMoveError(
                f"there is no cell {place}: this game has {count or 'no'} cell{'s' * (count != 1)}"
            )
        card = self.cells[CELLS.index(place)]
        return (card,) if card else ()

    @checked
    def place_of(self, card: Card) -> str:
        return next((place for place in self.places if card in self.pile(place)), HOME)

    def run_at(self, place: str) -> Pile:
        """The longest run at the exposed end of a column, or the card in a cell."""
        pile = self.pile(place)
        start = max(len(pile) - 1, 0)
        while start and stacks_on(pile[start], pile[start - 1], self.variant):
            start -= 1
        return pile[start:]

    @checked
    def top_of(self, suit: Suit) -> Card | None:
        """The highest card of a suit that is home."""
        height = self.foundations[suit]
        return Card(RANKS[height - 1], suit) if height else None

    def needed(self, suit: Suit) -> Card | None:
        """The card that a foundation takes next, or `None` once it is complete."""
        suit = suit if type(suit) is Suit else converted(suit, Suit, "the suit")
        height = self.foundations[suit]
        return Card(RANKS[height], suit) if height < len(RANKS) else None

    @property
    def free_cells(self) -> tuple[str, ...]:
        return tuple(place for place, card in zip(CELLS, self.cells, strict=False) if not card)

    @property
    def empty_columns(self) -> tuple[str, ...]:
        return tuple(ALL_COLUMNS[at] for at, pile in enumerate(self.columns) if not pile)

    @checked
    def run_limit(self, *, to_empty_column: bool = False) -> int:
        """How many cards can move at once: (free cells + 1) x 2^(other empty columns).

        Columns that only a king may fill are of no help.
        """
        if self.relaxed:
            return len(RANKS)
        spare_columns = max(len(self.empty_columns) - to_empty_column, 0)
        if self.variant.kings_only:
            spare_columns = 0
        return min((len(self.free_cells) + 1) << spare_columns, len(RANKS))

    @property
    def is_won(self) -> bool:
        """Whether all the cards are home, or lie in four runs from king to ace."""
        full_runs = sum(
            len(pile) == len(RANKS) and is_run(pile, self.variant) for pile in self.columns
        )
        return sum(self.foundations) == 52 or full_runs == 4

    # The rules

    def check(self, move: Move) -> Pile:
        """The cards that a move carries. Raises `IllegalMoveError`, naming the rule it breaks."""
        move = move if type(move) is Move else converted(move, Move, "the move")
        cards = self.lift(move.card, move.source)
        if move.target == move.source:
            raise IllegalMoveError(f"{move.card} is already in {place_name(move.source)}")
        if move.target in ALL_COLUMNS:
            self._check_column(cards, move.target)
        elif len(cards) > 1:
            rule = "cards go home" if move.target == HOME else "a cell takes cards"
            raise IllegalMoveError(f"{move.card} is under {cards[-1]}, and {rule} one at a time")
        elif move.target == HOME:
            if move.card != (needed := self.needed(move.card.suit)):
                raise IllegalMoveError(
                    f"{move.card} cannot go home before {needed}: a foundation goes up from the ace"
                )
        elif held := self.pile(move.target):
            raise IllegalMoveError(
                f"{move.card} cannot join {held[0]} in cell {move.target}: a cell holds one card"
            )
        return cards

    def lift(self, card: Card, source: str) -> Pile:
        """A card and those that lie on it, if they can be picked up together."""
        card = card if type(card) is Card else converted(card, Card, "the card")
        if source == HOME or card not in (pile := self.pile(source)):
            if self.place_of(card) == HOME:
                raise IllegalMoveError(f"{card} is home, and cards never leave the foundations")
            raise IllegalMoveError(f"{card} is in {place_name(self.place_of(card))}, not {source}")
        cards = pile[pile.index(card) :]
        for holder, cover in pairwise(cards):
            if not stacks_on(cover, holder, self.variant):
                raise IllegalMoveError(
                    f"{card} is buried under {cover}: only an exposed card or a run can move"
                )
        return cards

    def _check_column(self, cards: Pile, target: str) -> None:
        card, pile = cards[0], self.pile(target)
        if pile and not stacks_on(card, pile[-1], self.variant):
            if card.rank.ace_low + 1 != pile[-1].rank.ace_low:
                raise IllegalMoveError(f"{card} cannot go on {pile[-1]}: ranks must go down by one")
            rule = "suits must match" if self.variant.by_suit else "colours must alternate"
            raise IllegalMoveError(f"{card} cannot go on {pile[-1]}: {rule}")
        if not pile and self.variant.kings_only and card.rank != Rank.KING:
            raise IllegalMoveError(
                f"{card} cannot go to column {target}: only a king may fill an empty column"
            )
        if len(cards) > (limit := self.run_limit(to_empty_column=not pile)):
            cells, columns = len(self.free_cells), len(self.empty_columns) - (not pile)
            room = counted(cells, "free cell")
            if not self.variant.kings_only:
                room += " and " + counted(columns, "empty column" if pile else "other empty column")
            raise IllegalMoveError(
                f"{card} heads a run of {len(cards)}, but only {limit} can move with {room}"
            )

    def is_legal(self, move: Move) -> bool:
        try:
            self.check(move)
        except IllegalMoveError:
            return False
        return True

    def play(self, move: Move) -> "Position":
        """The position after this one move. `autoplay` makes those that follow by themselves."""
        cards = self.check(move)
        columns, cells = list(self.columns), list(self.cells)
        foundations = list(self.foundations)
        if move.source in ALL_COLUMNS:
            columns[int(move.source) - 1] = self.pile(move.source)[: -len(cards)]
        else:
            cells[CELLS.index(move.source)] = None
        if move.target in ALL_COLUMNS:
            columns[int(move.target) - 1] += cards
        elif move.target == HOME:
            foundations[move.card.suit] += 1
        else:
            cells[CELLS.index(move.target)] = move.card
        # A legal move leaves a sound position, so the constructor's checks can be skipped.
        after = copy(self)
        object.__setattr__(after, "columns", tuple(columns))
        object.__setattr__(after, "cells", tuple(cells))
        object.__setattr__(after, "foundations", tuple(foundations))
        return after

    @checked
    def after(self, moves: Iterable[Move]) -> "Position":
        """The position after these moves, in turn."""
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move. Each free cell and each empty column is a target of its own."""
        for source in self.places:
            for card in self.run_at(source):
                for target in (HOME, *self.column_names, *self.free_cells):
                    if self.is_legal(move := Move(card, source, target)):
                        yield move

    # Safe auto-play

    def is_safe_home(self, card: Card) -> bool:
        """Horne's rule: the card fits its foundation, and nothing but an ace could need it.

        Where runs are built by suit, the only card that could need it is home already.
        """
        card = card if type(card) is Card else converted(card, Card, "the card")
        rank = card.rank.ace_low
        return self.foundations[card.suit] == rank - 1 and (
            rank <= 2
            or self.variant.by_suit
            or all(
                self.foundations[suit] >= rank - 1
                for suit in Suit
                if suit.is_red != card.suit.is_red
            )
        )

    def safe_move(self) -> Move | None:
        """The next move that auto-play would make."""
        for place in self.places:
            if (pile := self.pile(place)) and self.is_safe_home(pile[-1]):
                return Move(pile[-1], place, HOME, auto=True)
        return None

    def autoplay(self) -> tuple["Position", tuple[Move, ...]]:
        """Send home every card that is safe there. Gives the new position and the moves made."""
        position, moves = self, []
        while move := position.safe_move():
            position = position.play(move)
            moves.append(move)
        return position, tuple(moves)

    def __str__(self) -> str:
        heights = ((suit, self.foundations[suit]) for suit in FOUNDATION_ORDER)
        tops = " ".join(f"{suit}-{RANKS[height - 1] if height else 0}" for suit, height in heights)
        lines = [f"Foundations: {tops}"]
        lines.append("Freecells: " + " ".join(str(card or "-") for card in self.cells))
        lines += [f": {spell_cards(pile)}" for pile in self.columns]
        return "\n".join(line.rstrip() for line in lines)


def _foundations_without(cards: list[Card]) -> tuple[int, ...]:
    """The height of each foundation, given the cards that are still on the table."""
    present = set(cards)
    heights: list[int] = []
    missing: list[Card] = []
    for suit in Suit:
        ladder = [Card(rank, suit) for rank in RANKS]
        heights.append(next((i for i, card in enumerate(ladder) if card in present), len(RANKS)))
        missing += [card for card in ladder[heights[-1] :] if card not in present]
    faults = [f"has {spell_cards(twice)} more than once"] if (twice := repeated(cards)) else []
    if missing:
        faults.append(f"lacks {spell_cards(missing)}")
    if faults:
        raise NotationError(f"the position {' and '.join(faults)}")
    return tuple(heights)
