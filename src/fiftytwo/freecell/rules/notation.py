"""Standard notation: two characters a move, the source and then the target.

The text alone does not fix a game. Catalogues leave out auto-play, and a move to an empty column
takes as much of the run as can go. fc-solve lists every move, and takes one card unless `v` and a
hexadecimal count follow. We write as catalogues do, adding a count only where they have no way.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from fiftytwo.arguments import checked
from fiftytwo.cards.card import strip_invisible
from fiftytwo.errors import NotationError, quoted
from fiftytwo.freecell.rules.choosing import move_between
from fiftytwo.freecell.rules.deals import deal
from fiftytwo.freecell.rules.moves import CELLS, HOME, IllegalMoveError, Move, place_name
from fiftytwo.freecell.rules.position import Position

_MOVE = re.compile(r"([1-8a-ik])([0-8a-ik])(?:v([1-9a-d]))?")
_MOVES = re.compile(f"(?:{_MOVE.pattern})+")
_DIALECT = {"0": HOME, "k": CELLS[7]}  # k is fc-solve's eighth cell
# Comments, move numbers, and the boards that fc-solve can print between moves.
_NOT_MOVES = re.compile(r"(?:#|//).*|^\s*(?::|foundations:|freecells:).*|^\s*(?:\d+[.):]|move:)")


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


class _Written(NamedTuple):
    line: int
    text: str
    source: str
    target: str
    cards: int | None


class _Refusal(NamedTuple):
    moves_made: int
    reason: str


@checked
def read_notation(start: Position | int, text: str) -> Replay:
    """Replay moves in standard notation, under whichever conventions suit them.

    If none does, `IllegalMoveError` names the first illegal move of the reading that got furthest.
    """
    start = deal(start) if isinstance(start, int) else start
    written = list(_written_moves(text))
    if not written and not start.autoplay()[0].is_won:
        raise NotationError(
            "found no moves in standard notation, which looks like 3a 32 7h a5",
            remedy="write_notation",
        )
    outcomes = [_replay(start, written, *ways) for ways in product((True, False), repeat=2)]
    if replays := [outcome for outcome in outcomes if isinstance(outcome, Replay)]:
        return max(replays, key=lambda replay: replay.is_won)
    refusals = [outcome for outcome in outcomes if isinstance(outcome, _Refusal)]
    made, reason = max(refusals, key=lambda refusal: refusal.moves_made)
    move = written[made]
    raise IllegalMoveError(f"move {made + 1}, {move.text} on line {move.line}: {reason}")


def _written_moves(text: str) -> Iterator[_Written]:
    for number, line in enumerate(strip_invisible(text).lower().splitlines(), 1):
        words = re.findall(r"[^\s,;.\"|=-]+", _NOT_MOVES.sub("", line))
        strays = [word for word in words if not _MOVES.fullmatch(word)]
        if 2 * len(strays) >= len(words) and any(re.match("[a-z]{4}", word) for word in strays):
            continue  # a title or a remark, and not moves with a slip among them
        if strays:
            raise NotationError(
                f"line {number}: {quoted(strays[0])} is not a move: write where from and where "
                "to, with 1 to 8 for columns, a to d for cells and h for home, such as 3a"
            )
        for move in _MOVE.finditer("".join(words)):
            source, target = (_DIALECT.get(place, place) for place in move.group(1, 2))
            yield _Written(number, move[0], source, target, int(move[3], 16) if move[3] else None)


def _replay(
    position: Position, written: list[_Written], autoplay: bool, whole_runs: bool
) -> Replay | _Refusal:
    moves: list[Move] = []
    for made, entry in enumerate(written):
        if autoplay:
            position, automatic = position.autoplay()
            moves += automatic
        try:
            moves.append(_meaning(position, entry, whole_runs))
        except IllegalMoveError as error:
            return _Refusal(made, str(error))
        position = position.play(moves[-1])
    # Even a list of every move often stops where the game finishes itself.
    end, automatic = position.autoplay()
    if autoplay or end.is_won:
        return Replay((*moves, *automatic), end, autoplay, whole_runs)
    return Replay(tuple(moves), position, autoplay, whole_runs)


def _meaning(position: Position, entry: _Written, whole_runs: bool) -> Move:
    if entry.source == HOME:
        raise IllegalMoveError("cards never leave the foundations")
    pile = position.pile(entry.source)
    count = entry.cards
    if not count and not whole_runs and entry.target in position.empty_columns:
        count = 1
    if not (count and pile):
        return move_between(position, entry.source, entry.target)
    if count > len(pile):
        raise IllegalMoveError(f"{place_name(entry.source)} does not have {count} cards")
    position.check(move := Move(pile[-count], entry.source, entry.target))
    return move
