"""A game: its start, its history, and whether the player had help."""

from dataclasses import dataclass
from itertools import islice
from random import SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.cards import Generator, shuffled
from fiftytwo.errors import FiftyTwoError, counted
from fiftytwo.freecell.rules.choosing import describe_move, parse_move
from fiftytwo.freecell.rules.deals import deal, typed_number
from fiftytwo.freecell.rules.moves import HOME, USUAL_CELLS, Move, check_cell_count
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.typed.reader import as_position


@checked
@dataclass(frozen=True)
class Rules:
    """The choices that change how a game plays."""

    cells: int = USUAL_CELLS
    relaxed: bool = False
    autoplay: bool = True

    def __post_init__(self) -> None:
        check_cell_count(self.cells)

    def __str__(self) -> str:
        """How these differ from the usual rules, which print as nothing."""
        cells = counted(self.cells, "cell")
        changes = {
            cells: self.cells != USUAL_CELLS,
            "relaxed": self.relaxed,
            "no auto-play": not self.autoplay,
        }
        return ", ".join(name for name, changed in changes.items() if changed)


USUAL_RULES = Rules()


@dataclass(frozen=True)
class Turn:
    """What one `undo` takes back: a move or a shuffle, and the auto-play that followed it."""

    before: Position
    move: Move | None  # none for a shuffle or the deal
    made: Position  # before auto-play
    auto: tuple[Move, ...]
    after: Position

    def __str__(self) -> str:
        return describe_move(self.before, self.move) if self.move else "the shuffle"


class Game:
    """A game in progress, with undo and redo. Whatever is refused changes nothing.

    >>> game = Game.numbered(617)
    >>> print(game.play("JD"))
    JD to cell a
    >>> game.undo().move.card, game.move_count
    (Card.parse('JD'), 0)
    """

    @checked
    def __init__(
        self, start: Position | int | str, *, autoplay: bool = True, number: int | None = None
    ):
        """`start` may be a deal's number, or a typed position."""
        self.number = number if isinstance(start, Position) else typed_number(str(start)) or number
        self.start = start = as_position(start)
        self.rules = Rules(len(start.cells), start.relaxed, autoplay)
        self.assisted = False
        self.seconds = 0.0
        self.opening = self._turn(start, None, start)
        self._turns: list[Turn] = []
        self._played = 0

    @classmethod
    @checked
    def numbered(cls, number: int, rules: Rules = USUAL_RULES) -> "Game":
        start = deal(number, rules.cells, relaxed=rules.relaxed)
        return cls(start, autoplay=rules.autoplay, number=number)

    @property
    def title(self) -> str:
        return title_of(self.number)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns that lead to the present position."""
        return tuple(self._turns[: self._played])

    @property
    def undone(self) -> tuple[Turn, ...]:
        """The turns that `redo` would bring back, the next first."""
        return tuple(self._turns[self._played :])

    @property
    def position(self) -> Position:
        return (self._turns[self._played - 1] if self._played else self.opening).after

    @property
    def move_count(self) -> int:
        """A run is one move. Auto-play, shuffles and moves taken back are not counted."""
        return sum(turn.move is not None for turn in self.turns)

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    def since_shuffle(self) -> tuple[Turn, ...]:
        """The last shuffle, or else the deal, and then the moves made from it."""
        turns = (self.opening, *self.turns)
        return turns[max(i for i, turn in enumerate(turns) if not turn.move) :]

    @checked
    def play(self, move: Move | str) -> Turn:
        """Make a move, given as a `Move` or as a player types it: `7H 3`, `7H cell`, `7H`."""
        self.check_open()
        if isinstance(move, str):
            move = parse_move(self.position, move)
        move = Move(move.card, move.source, move.target)  # the player's own, even if it was `auto`
        return self._add(move, self.position.play(move))

    @checked
    def shuffle(self, generator: Generator | None = None) -> Turn:
        """Deal the columns' cards again at the same heights. The game becomes assisted."""
        cards = [card for pile in self.position.columns for card in pile]
        pack = iter(shuffled(cards, generator or SystemRandom()))
        columns = tuple(tuple(islice(pack, len(pile))) for pile in self.position.columns)
        return self.redeal(Position(columns, self.position.cells, self.rules.relaxed))

    @checked
    def redeal(self, outcome: Position) -> Turn:
        """Repeat a shuffle whose outcome is known."""
        self.check_open()
        self.assisted = True
        return self._add(None, outcome)

    def undo(self) -> Turn:
        self.check_open()
        if not self._played:
            raise FiftyTwoError("there is nothing to undo")
        self._played -= 1
        return self._turns[self._played]

    def redo(self) -> Turn:
        self.check_open()
        if not self.undone:
            raise FiftyTwoError("there is nothing to redo")
        self._played += 1
        return self._turns[self._played - 1]

    @checked
    def go_back(self, turns: int = 0) -> None:
        """Undo all but the first so many turns; by default, restart. `redo` brings them back."""
        self.check_open()
        if not 0 <= turns <= self._played:
            raise FiftyTwoError(f"cannot go back to turn {turns} of {self._played}")
        self._played = turns

    def finish(self) -> list[Turn]:
        """If sending cards home is all that is left to do, do it. Gives the turns that it took."""
        if not _only_needs_sending_home(self.position):
            return []
        turns = []
        while not self.is_won and (move := _home_move(self.position)):
            turns.append(self.play(move))
        return turns

    def check_open(self) -> None:
        if self.is_won:
            raise FiftyTwoError("this game is won")

    def _turn(self, before: Position, move: Move | None, made: Position) -> Turn:
        after, auto = made.autoplay() if self.rules.autoplay else (made, ())
        return Turn(before, move, made, auto, after)

    def _add(self, move: Move | None, made: Position) -> Turn:
        turn = self._turn(self.position, move, made)
        self._turns[self._played :] = [turn]
        self._played += 1
        return turn


def title_of(number: int | None) -> str:
    return f"deal {number}" if number else "a typed position"


def _home_move(position: Position) -> Move | None:
    for place in position.places:
        if (pile := position.pile(place)) and pile[-1] == position.needed(pile[-1].suit):
            return Move(pile[-1], place, HOME)
    return None


def _only_needs_sending_home(position: Position) -> bool:
    while move := _home_move(position):
        position = position.play(move)
    return position.is_won
