"""A sitting at the FreeCell table: what each command does, on the screen or line by line."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.errors import FiftyTwoError, counted, quoted
from fiftytwo.files import atomic_write
from fiftytwo.freecell.play.coach import Coach
from fiftytwo.freecell.play.export import export_game
from fiftytwo.freecell.play.game import USUAL_RULES, Game, Rules, Turn
from fiftytwo.freecell.play.picking import Difficulty, random_deal
from fiftytwo.freecell.rules.choosing import describe_move
from fiftytwo.freecell.rules.deals import read_number
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.saves.database import SavedGamesError
from fiftytwo.freecell.saves.games import Outcome, SavedGames
from fiftytwo.freecell.session import pages
from fiftytwo.freecell.solver.kernel import Verdict
from fiftytwo.progress import Stop

_VERDICTS = {
    Verdict.SOLVED: "This game can still be won.",
    Verdict.UNSOLVABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "The solver cannot tell whether this game can be won.",
}


@dataclass(frozen=True)
class Reply:
    """What came of a command."""

    text: str = ""
    title: str = ""  # set when the text is a whole page
    turns: tuple[Turn, ...] = ()  # those just played
    hint: Move | None = None
    solution: Game | None = None  # the solver's game, to be watched


class Session:
    """Runs commands on one game after another, keeping the clock and saving each change.

    It begins with `start`, the saved game `game_id`, or a random deal. Unless a `new` game is
    asked for, the latest unfinished one of that kind is its `offer`, which `resume` accepts.

    >>> session = Session(617, new=True)
    >>> session.run("move", "JD").turns[0].move.target, session.run("undo").text
    ('a', 'Took back JD to cell a.')
    >>> session.close()
    """

    @checked
    def __init__(
        self,
        start: Game | int | None = None,
        rules: Rules | None = None,
        *,
        difficulty: Difficulty | None = None,
        winnable: bool = True,
        seed: int | None = None,
        new: bool = False,
        resume: bool = False,
        game_id: int | None = None,
        saves: SavedGames | None = None,
    ) -> None:
        self._rules = rules or USUAL_RULES
        self._generator = SystemRandom() if seed is None else Random(seed)
        self._random_deal = partial(
            random_deal, self._rules.cells, difficulty, winnable=winnable, generator=self._generator
        )
        self.saves = saves or SavedGames()
        if game_id is not None:
            start = self.saves.load(game_id)
        self.game = start if isinstance(start, Game) else self._new_game(start)
        self.coach = Coach()
        self.finishes_itself = False  # even without auto-play
        self.offer: Game | None = None  # what a bare `resume` goes back to
        self.trouble: str | None = None  # why the game is not being saved
        self._ticked = time.monotonic()
        # Whoever asks for a difficulty or a seed's deal wants a new game, and not a question.
        if not (
            new or game_id or difficulty or (start is None and seed is not None and not resume)
        ):
            self._find_offer(any_deal=start is None, any_rules=start is None and rules is None)
        if resume:
            if not self.offer:
                raise FiftyTwoError(self.trouble or "there is no such unfinished game to resume")
            self.answer_offer(accepted=True)

    def _new_game(self, number: int | None) -> Game:
        return Game.numbered(self._random_deal() if number is None else number, self._rules)

    def _find_offer(self, *, any_deal: bool, any_rules: bool) -> None:
        try:
            for record in reversed(self.saves.records()):
                fits = any_rules or record.rules == self.game.rules
                if (
                    record.outcome is Outcome.UNFINISHED
                    and fits
                    and (any_deal or record.deal == self.game.number)
                ):
                    game = self.saves.load(record.id)
                    if any_deal or game.start == self.game.start:
                        self.offer = game
                        return
        except SavedGamesError as error:
            self.trouble = str(error)

    @checked
    def answer_offer(self, *, accepted: bool) -> Reply:
        self._ticked = time.monotonic()
        if accepted:
            return self.run("resume")
        if self.offer:
            self._save(self.offer, given_up=True)
        return Reply()

    @checked
    def tick(self, *, counted: bool = True) -> None:
        now = time.monotonic()
        if counted and not self.game.is_won:
            self.game.seconds += now - self._ticked
        self._ticked = now

    def close(self) -> None:
        self.tick()
        self._save(self.game)
        self.saves.close()

    @checked
    def is_ready(self, name: str) -> bool:
        """Whether a command can run without waiting for the solver."""
        if name in ("hint", "watch") and not self.game.is_won:
            return self.coach.known_line(self.game.position) is not None
        return name not in ("rewind", "watch", "compare")

    @checked
    def think(self, name: str, stop: Stop) -> None:
        """Do a command's slow part, changing nothing, so that `run` is then instant."""
        if name == "hint":
            self.coach.line(self.game.position, stop)
        elif name == "rewind":
            self.coach.find_mistake(self.game, stop)
        elif name == "watch":
            self._demonstration(stop)
        elif name == "compare":
            self.coach.line(self.game.since_shuffle()[0].after, stop)

    def solvers_count(self) -> int | None:
        """The solver's moves for this game, if it has been asked to compare them."""
        line = self.coach.known_line(self.game.since_shuffle()[0].after)
        return None if line is None else self._length(line)

    def _length(self, line: tuple[Move, ...]) -> int:
        return sum(not (move.auto and self.game.rules.autoplay) for move in line)

    @checked
    def run(self, name: str, argument: str = "") -> Reply:
        """Run a command. A refusal is a `FiftyTwoError`, and changes nothing."""
        if not (command := getattr(self, f"_do_{name}", None)):
            raise FiftyTwoError(f"{quoted(name)} is not a command")
        return self._saving(lambda: command(argument) if argument else command())

    @checked
    def play(self, move: Move) -> Reply:
        return self._saving(lambda: self._do_move(move))

    @checked
    def follow(self, solution: Game, turns: int) -> Reply:
        """Make the first moves of a solution that has been watched."""
        self.game.check_open()
        if solution.start != self.game.position:
            self.game.go_back(len(self.game.turns) - len(self.game.since_shuffle()[1:]))
        for turn in solution.turns[:turns]:
            if turn.move:
                self.game.play(turn.move)
        self._save(self.game)
        return Reply("Your move." * (not self.game.is_won))

    def _saving(self, command: Callable[[], Reply]) -> Reply:
        self.tick()
        reply = command()
        self._save(self.game)
        return reply

    def _save(self, game: Game, *, given_up: bool = False) -> None:
        if game.turns or game.undone:
            try:
                self.saves.save(game, given_up=given_up)
                self.trouble = None
            except SavedGamesError as error:
                self.trouble = str(error)

    # Playing

    def _do_move(self, move: Move | str) -> Reply:
        return self._played(self.game.play(move))

    def _do_shuffle(self) -> Reply:
        turn = self.game.shuffle(self._generator)
        return self._played(turn, "Shuffled the columns; the game counts as assisted.")

    def _played(self, turn: Turn, text: str = "") -> Reply:
        finish = self.game.finish() if self.finishes_itself or self.game.rules.autoplay else []
        return Reply(text, turns=(turn, *finish))

    def _do_finish(self) -> Reply:
        self.game.check_open()
        if not (turns := self.game.finish()):
            raise FiftyTwoError("some cards are still in the way of those that must go home first")
        return Reply(turns=tuple(turns))

    def _do_undo(self) -> Reply:
        return Reply(f"Took back {self.game.undo()}.")

    def _do_redo(self) -> Reply:
        turn = self.game.redo()
        return self._played(turn, f"Made {turn} again.")

    def _do_restart(self) -> Reply:
        game = self.game
        if game.is_won:
            self.game = Game(game.start, autoplay=game.rules.autoplay, number=game.number)
            return Reply(f"Started {game.title} again.")
        game.go_back()
        return Reply("Back at the start." + " Redo brings your moves back." * bool(game.undone))

    def _do_new(self, number: str = "") -> Reply:
        left = self.game
        self.game = self._new_game(read_number(number, "deal") if number else None)
        if not _is_under_way(left):
            return Reply()
        self._save(left, given_up=True)
        self.offer = left
        return Reply(f"Gave up {left.title}; the command resume goes back to it.")

    def _do_resume(self, game_id: str = "") -> Reply:
        game = self.saves.load(read_number(game_id, "game")) if game_id else self.offer
        if not game:
            raise FiftyTwoError("there is no game to go back to; stats lists the saved ones")
        self._save(self.game)
        self.game, self.offer = game, self.game if _is_under_way(self.game) else None
        return Reply(f"Back in {game.title}, after {pages.game_progress(game)}.")

    # The coach

    def _do_verdict(self) -> Reply:
        return Reply(_VERDICTS[self.coach.verdict(self.game.position)])

    def _do_hint(self) -> Reply:
        self.game.check_open()
        position = self.game.position
        move = self.coach.hint(position)
        self.game.assisted = True
        to_go = counted(self._length(self.coach.line(position)), "move")
        return Reply(f"Hint: {describe_move(position, move)} (wins in {to_go}).", hint=move)

    def _do_rewind(self) -> Reply:
        self.game.check_open()
        mistake = self.coach.find_mistake(self.game)
        self.game.go_back(mistake.turns_before)
        self.game.assisted = True
        number = self.game.move_count + 1
        named = f"Move {number}, {mistake.turn}," if mistake.turn.move else "The shuffle"
        blame = "lost the game" if mistake.proven else "may have lost the game"
        return Reply(f"{named} {blame}. You are back just before it.")

    def _demonstration(self, stop: Stop | None = None) -> Game:
        """From here if there is still a win to show, else from the start."""
        start = self.game.position
        if self.game.is_won or self.coach.verdict(start, stop) is not Verdict.SOLVED:
            start = self.game.since_shuffle()[0].after
        return self.coach.demonstrate(start, autoplay=self.game.rules.autoplay, stop=stop)

    def _do_watch(self) -> Reply:
        solution = self._demonstration()
        self.game.assisted |= not self.game.is_won
        where = "here" if solution.start == self.game.position else "the start"
        moves = counted(solution.move_count, "move")
        return Reply(f"The solver wins from {where} in {moves}.", solution=solution)

    def _do_compare(self) -> Reply:
        start, *yours = self.game.since_shuffle()
        solution = self.coach.demonstrate(start.after, autoplay=self.game.rules.autoplay)
        self.game.assisted |= not self.game.is_won
        page = pages.comparison_page(yours, solution.turns, is_won=self.game.is_won)
        origin = "the start" if start is self.game.opening else "the last shuffle"
        return Reply(page, title=f"You and the solver, from {origin}")

    # Pages

    def _do_rules(self) -> Reply:
        return Reply(pages.rules_page(self.game.rules), title="The rules of FreeCell")

    def _do_stats(self) -> Reply:
        return Reply(pages.stats_page(self.saves.records()), title="Your games")

    def _do_export(self, path: str = "") -> Reply:
        notation = export_game(self.game)
        if not path:
            return Reply(notation, title="This game in standard notation")
        if not path.isprintable():
            raise FiftyTwoError(f"cannot write {quoted(path)}: it is not a file's name")
        target = Path(os.path.expanduser(path))  # noqa: PTH111  (Path's own raises for a stray ~)
        try:
            if target.is_file():
                raise FiftyTwoError(f"cannot write {path}: it already exists")
            with atomic_write(target) as file:
                file.write(f"{notation}\n".encode())
        except OSError as error:
            raise FiftyTwoError(f"cannot write {path}: {error.strerror}") from error
        return Reply(f"Wrote {path}.")


def _is_under_way(game: Game) -> bool:
    return bool(game.turns or game.undone) and not game.is_won
