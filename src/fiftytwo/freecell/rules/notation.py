"""Standard notation: two characters a move, the source and then the target.

The text alone does not fix a game. Catalogues leave out auto-play, and a move to an empty column
takes as much of the run as can go. fc-solve lists every move, and takes one card unless `v` and a
hexadecimal count follow. We write as catalogues do, adding a count only where they have no way.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.errors import NotationError, counted, quoted
from fiftytwo.freecell.rules.choosing import move_between
from fiftytwo.freecell.rules.deals import deal
from fiftytwo.freecell.rules.moves import HOME, IllegalMoveError, Move, place_name
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.rules.written import Written, written_moves


@checked
def write_notation(start: Position | int, moves: Iterable[Move]) -> str:
    """The moves that are not automatic, ten to a line.

    >>> from fiftytwo.cards import Card
    >>> write_notation(deal(617), [Move(Card.parse("JD"), "1", "a")])
    '1a'
    """
    words, position = [], deal(start) if isinstance(start, int) else start
    for move in moves:
        cards = position.check(move)
        if not move.auto:
            is_part = move.target in position.empty_columns and (
                move.card != move_between(position, move.source, move.target).card
            )
            words.append(move.source + move.target + (f"v{len(cards):x}" if is_part else ""))
        position = position.play(move)
    return "\n".join(" ".join(words[i : i + 10]) for i in range(0, len(words), 10))


@dataclass(frozen=True)
class Replay:
    """A written solution played out, and the conventions under which its moves are legal."""

    moves: tuple[Move, ...]  # automatic ones included
    end: Position
    autoplay: bool  # the text leaves out the moves that auto-play makes
    whole_runs: bool  # a move to an empty column takes all that can go, not one card
    in_notation: bool = True  # if not, each move says what it takes, and `whole_runs` is idle

    @property
    def is_won(self) -> bool:
        return self.end.is_won

    @property
    def length(self) -> int:
        return sum(not move.auto for move in self.moves)

    def to_json(self) -> dict[str, Any]:
        return {
            "won": self.is_won,
            "length": self.length,
            "autoplay": self.autoplay,
            "whole_runs": self.whole_runs,
            "moves": [move.to_json() for move in self.moves],
        }


class _Refusal(NamedTuple):
    moves_made: int
    reason: str


@checked
def read_notation(start: Position | int, text: str) -> Replay:
    """Replay a solution, under whichever conventions suit it.

    It may be in standard notation, in words such as `7H to column 5`, in fc-solve's sentences, or
    a solution's JSON. Boards drawn among the moves are passed over.

    If no convention suits, `IllegalMoveError` names the first illegal move of the reading that
    got furthest.
    """
    start = deal(start) if isinstance(start, int) else start
    written = written_moves(text, len(start.columns))
    if not written and not start.autoplay()[0].is_won:
        raise NotationError(
            "found no moves in words or in standard notation, which looks like 3a 32 7h a5",
            remedy="write_notation",
        )
    autoplay = (False,) if any(move.auto is not None for move in written) else (True, False)
    outcomes = [_replay(start, written, *ways) for ways in product(autoplay, (True, False))]
    if replays := [outcome for outcome in outcomes if isinstance(outcome, Replay)]:
        return max(replays, key=lambda replay: replay.is_won)
    refusals = [outcome for outcome in outcomes if isinstance(outcome, _Refusal)]
    made, reason = max(refusals, key=lambda refusal: refusal.moves_made)
    raise IllegalMoveError(f"move {made + 1}, {written[made].text}: {reason}")


def _replay(
    position: Position, written: list[Written], autoplay: bool, whole_runs: bool
) -> Replay | _Refusal:
    moves: list[Move] = []
    for made, entry in enumerate(written):
        if autoplay:
            position, automatic = position.autoplay()
            moves += automatic
        try:
            moves.append(meaning(position, entry, whole_runs))
        except IllegalMoveError as error:
            return _Refusal(made, str(error))
        position = position.play(moves[-1])
    # Even a list of every move often stops where the game finishes itself.
    end, automatic = position.autoplay()
    in_notation = any(entry.card is None and entry.auto is None for entry in written)
    if autoplay or end.is_won:
        return Replay((*moves, *automatic), end, autoplay, whole_runs, in_notation)
    return Replay(tuple(moves), position, autoplay, whole_runs, in_notation)


def typed_moves(position: Position, text: str) -> list[Written]:
    """The moves in a line of standard notation, each to be given its `meaning` in turn."""
    if not (written := written_moves(text, len(position.columns))):
        raise NotationError(f"{quoted(text)} is not standard notation, which looks like 3a 32 7h")
    return written


def meaning(position: Position, entry: Written, whole_runs: bool) -> Move:
    if card := entry.card:
        # A text's word is not taken for a move being free.
        auto = bool(entry.auto) and entry.target == HOME and position.is_safe_home(card)
        move = Move(card, entry.source or position.place_of(card), entry.target, auto)
        if entry.size not in (None, size := len(position.check(move))):
            raise IllegalMoveError(f"{card} has {counted(size - 1, 'card')} on it")
        return move
    if not entry.source or entry.source == HOME:
        raise IllegalMoveError("cards never leave the foundations")
    pile = position.pile(entry.source)
    count = entry.size
    if not count and not whole_runs and entry.target in position.empty_columns:
        count = 1
    if not (count and pile):
        return move_between(position, entry.source, entry.target)
    if count > len(pile):
        raise IllegalMoveError(f"{place_name(entry.source)} does not have {count} cards")
    position.check(move := Move(pile[-count], entry.source, entry.target))
    return move
