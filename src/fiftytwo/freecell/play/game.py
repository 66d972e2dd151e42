"""A game: its start, its history, and whether the player had help."""

from dataclasses import dataclass, replace
from itertools import islice
from random import SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.cards import Generator, shuffled
from fiftytwo.errors import FiftyTwoError, listed, quoted
from fiftytwo.freecell.play.finishing import finishing_moves, greedy_moves, is_decided
from fiftytwo.freecell.play.rules import USUAL_RULES, Rules
from fiftytwo.freecell.rules.choosing import describe_move, parse_move
from fiftytwo.freecell.rules.deals import deal, typed_number
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, CELLS, IllegalMoveError, Move
from fiftytwo.freecell.rules.notation import meaning, typed_moves
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.typed.reader import as_position
from fiftytwo.freecell.typed.respelling import abbreviated

LEFT = "left"  # the bookmark of the position that going to another has left

_LONGEST_NAME, _MOST_BOOKMARKS = 20, 50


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
        self,
        start: Position | int | str,
        *,
        autoplay: bool = True,
        number: int | None = None,
        greedy: bool = False,
    ):
        """`start` may be a deal's number, or a typed position. A position carries its variant."""
        self.number = number if isinstance(start, Position) else typed_number(str(start)) or number
        self.start = start = as_position(start)
        self.rules = Rules(len(start.cells), start.relaxed, autoplay, start.variant, greedy)
        self.assisted = False
        self.hints = 0
        self.seconds = 0.0
        self.bookmarks: dict[str, tuple[Turn, ...]] = {}  # the turns that lead to each
        self.opening = self._turn(start, None, start)
        self._turns: list[Turn] = []
        self._played = 0

    @classmethod
    @checked
    def numbered(cls, number: int, rules: Rules = USUAL_RULES) -> "Game":
        start = deal(number, rules.cells, relaxed=rules.relaxed, variant=rules.variant)
        return cls(start, autoplay=rules.autoplay, number=number, greedy=rules.greedy)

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

    @property
    def is_under_way(self) -> bool:
        """Whether there is anything to give up."""
        return bool(self._turns) and not self.is_won

    @property
    def is_decided(self) -> bool:
        """Whether sending cards home is all that is left to do, so that `finish` will win."""
        return not self.is_won and is_decided(self.position)

    @property
    def is_stuck(self) -> bool:
        """Whether no move is left, but from one cell or empty column to another."""
        position = self.position
        return not self.is_won and all(_is_idle(position, move) for move in position.legal_moves())

    def since_shuffle(self) -> tuple[Turn, ...]:
        """The last shuffle, or else the deal, and then the moves made from it."""
        turns = (self.opening, *self.turns)
        return turns[max(i for i, turn in enumerate(turns) if not turn.move) :]

    @checked
    def play(self, move: Move | str, *, careful: bool = False) -> Turn:
        """Make a move, given as a `Move` or as a player types it: `7H 3`, `7H cell`, `7H`.

        After a `careful` move, even greedy auto-play sends home only what is safe.
        """
        self.check_open()
        if isinstance(move, str):
            move = parse_move(self.position, abbreviated(move))
        move = Move(move.card, move.source, move.target)  # the player's own, even if it was `auto`
        return self._add(move, self.position.play(move), greedy=self.rules.greedy and not careful)

    @checked
    def play_notation(self, text: str) -> list[Turn]:
        """Make moves in standard notation, such as `3a 32 7h`: all of them, or none."""
        self.check_open()
        turns, played = self._turns.copy(), self._played
        written = typed_moves(self.position, text)
        for number, entry in enumerate(written, 1):
            try:
                if not self.is_won:
                    self.play(meaning(self.position, entry, whole_runs=True))
            except IllegalMoveError as error:
                self._turns, self._played = turns, played
                if len(written) == 1:
                    raise
                raise IllegalMoveError(
                    f"move {number}, {entry.text.split()[0]}: {error}, so none was made"
                ) from None
        return self._turns[played : self._played]

    @checked
    def shuffle(self, generator: Generator | None = None) -> Turn:
        """Deal the columns' cards again at the same heights. The game becomes assisted."""
        cards = [card for pile in self.position.columns for card in pile]
        pack = iter(shuffled(cards, generator or SystemRandom()))
        columns = tuple(tuple(islice(pack, len(pile))) for pile in self.position.columns)
        return self.redeal(replace(self.position, columns=columns))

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

    @checked
    def mark(self, name: str = "") -> str:
        """Bookmark this position, and give the bookmark's name: by default the next free number."""
        self.check_open()
        numbers = map(str, range(1, _MOST_BOOKMARKS + 2))
        name = _plain(name) or next(number for number in numbers if number not in self.bookmarks)
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise FiftyTwoError(
                f"a bookmark's name is at most {_LONGEST_NAME} letters, not {quoted(name)}"
            )
        if len(self.bookmarks.keys() - {name, LEFT}) >= _MOST_BOOKMARKS:
            raise FiftyTwoError(f"a game keeps {_MOST_BOOKMARKS} bookmarks: use a name again")
        self.bookmarks.pop(name, None)
        self.bookmarks[name] = self.turns
        return name

    @checked
    def go_to_mark(self, name: str = "") -> str:
        """Go to a bookmark, by default the latest, whatever has been played or undone since.

        Gives its name. The position that is left becomes the bookmark `left`.
        """
        self.check_open()
        if not self.bookmarks:
            raise FiftyTwoError("this game has no bookmark")
        name = _plain(name) or max(reversed(self.bookmarks), key=lambda each: each != LEFT)
        if (way := self.bookmarks.get(name)) is None:
            raise FiftyTwoError(
                f"there is no bookmark {quoted(name)}, only {listed(list(self.bookmarks))}"
            )
        if way != self.turns:
            self.bookmarks[LEFT] = self.turns
        if way != tuple(self._turns[: len(way)]):
            self._turns = list(way)
        self._played = len(way)
        return name

    def finish(self) -> list[Turn]:
        """Win a decided game in as few moves as can be found. Gives the turns that it took."""
        if not self.is_decided:
            return []
        moves = finishing_moves(self.position, autoplay=self.rules.autoplay)
        return [self.play(move, careful=True) for move in moves if not self.is_won]

    def check_open(self) -> None:
        if self.is_won:
            raise FiftyTwoError("this game is won")

    def _turn(
        self, before: Position, move: Move | None, made: Position, *, greedy: bool = False
    ) -> Turn:
        if greedy:
            auto = greedy_moves(made)
            return Turn(before, move, made, auto, made.after(auto))
        after, auto = made.autoplay() if self.rules.autoplay else (made, ())
        return Turn(before, move, made, auto, after)

    def _add(self, move: Move | None, made: Position, *, greedy: bool = False) -> Turn:
        turn = self._turn(self.position, move, made, greedy=greedy)
        self._turns[self._played :] = [turn]
        self._played += 1
        return turn


def title_of(number: int | None) -> str:
    return f"deal {number}" if number else "a typed position"


def _plain(name: str) -> str:
    return " ".join(name.lower().split())


def _is_idle(position: Position, move: Move) -> bool:
    if move.source in ALL_COLUMNS:
        return move.target in position.empty_columns and move.card == position.pile(move.source)[0]
    return move.target in CELLS
