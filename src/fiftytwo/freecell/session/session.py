"""A sitting at the FreeCell table: what each command does, on the screen or line by line."""

import time
from collections.abc import Callable
from inspect import signature
from random import Random, SystemRandom

from fiftytwo.arguments import checked
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, counted, quoted
from fiftytwo.freecell.play.coach import Coach
from fiftytwo.freecell.play.export import export_game
from fiftytwo.freecell.play.game import LEFT, Game, Turn
from fiftytwo.freecell.play.picking import Difficulty, today
from fiftytwo.freecell.play.rules import Rules
from fiftytwo.freecell.rules.choosing import describe_move, parse_move
from fiftytwo.freecell.rules.deals import read_number
from fiftytwo.freecell.rules.moves import Move
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.saves.database import SavedGamesError
from fiftytwo.freecell.saves.games import Outcome, SavedGames
from fiftytwo.freecell.saves.settings import Settings, setting_name
from fiftytwo.freecell.saves.stats import Stats
from fiftytwo.freecell.session import coaching, pages
from fiftytwo.freecell.session.dealer import Dealer
from fiftytwo.freecell.session.game_files import load_game, write_game
from fiftytwo.freecell.session.reply import Reply
from fiftytwo.freecell.session.wishes import DAILY, NEXT, cards_wanted, read_wish, whereabouts
from fiftytwo.freecell.typed.respelling import abbreviated
from fiftytwo.progress import Stop

# These leave the table alone, so they do not end a pause.
_ASIDES = ("pause", "rules", "stats", "settings", "set")


class Session:
    """Runs commands on one game after another, keeping the clock and saving each change.

    It begins with `start`, the saved game `game_id`, or a random deal. Unless a `new` game is
    asked for, the latest unfinished one of that kind is its `offer`, which `resume` accepts.
    Without `rules` or a `difficulty` it takes those of its `settings`, by default the remembered.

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
        settings: Settings | None = None,
    ) -> None:
        self.saves = saves or SavedGames()
        self.trouble: str | None = None  # why the game is not being saved
        self.settings = settings or self._remembered()
        self._generator = SystemRandom() if seed is None else Random(seed)
        self._dealer = Dealer(
            rules or self.settings.rules, difficulty, self.settings, winnable, self._generator
        )
        if game_id is not None:
            start = self.saves.load(game_id)
        self.game = start if isinstance(start, Game) else self._dealer.game(start)
        if not rules:
            self._dealer.follow(self.game)
        self.coach = Coach()
        self.finishes_itself = False  # even without auto-play
        self.offer: Game | None = None  # what a bare `resume` goes back to
        self.is_paused = False
        self._hinted: tuple[Position, Card] | None = None
        self._ticked = time.monotonic()
        # Whoever asks for a difficulty or a seed's deal wants a new game, and not a question.
        if not (
            new or game_id or difficulty or (start is None and seed is not None and not resume)
        ):
            any_deal = start is None
            self.offer = self._unfinished(self.game, any_deal, any_rules=any_deal and not rules)
        if resume:
            if not self.offer:
                raise FiftyTwoError(self.trouble or "there is no such unfinished game to resume")
            self.answer_offer(accepted=True)

    def _remembered(self) -> Settings:
        try:
            return self.saves.settings()
        except SavedGamesError as error:
            self.trouble = str(error)
            return Settings()

    def _unfinished(
        self, like: Game, any_deal: bool = False, *, any_rules: bool = False
    ) -> Game | None:
        try:
            for record in reversed(self.saves.records()):
                if (
                    record.outcome is Outcome.UNFINISHED
                    and (any_rules or record.rules == like.rules)
                    and (any_deal or record.deal == like.number)
                ):
                    game = self.saves.load(record.id)
                    if any_deal or game.start == like.start:
                        return game
        except SavedGamesError as error:
            self.trouble = str(error)
        return None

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
        if counted and not (self.is_paused or self.game.is_won):
            self.game.seconds += now - self._ticked
        self._ticked = now

    def close(self) -> None:
        self.tick()
        self._save(self.game)
        self.saves.close()

    @checked
    def streak_at_stake(self, game: Game | None = None) -> int:
        """The run of wins that giving up a game, by default this one, would end."""
        game = game or self.game
        try:
            records = self.saves.records() if game.is_under_way else []
        except SavedGamesError:
            return 0
        return Stats.of(records, assisted=game.assisted, variant=game.rules.variant).streak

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
            coaching.demonstration(self.game, self.coach, stop)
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
        try:
            arguments = signature(command).bind(*[argument] * bool(argument)).args
        except TypeError:
            fault = f"takes nothing after it, not {quoted(argument)}" if argument else "needs more"
            raise FiftyTwoError(f"{name} {fault}") from None
        return self._saving(lambda: command(*arguments), ends_pause=name not in _ASIDES)

    @checked
    def play(self, move: Move) -> Reply:
        return self._saving(lambda: self._do_move(move))

    @checked
    def new_game(self, wish: str = "", *, give_up: bool = True) -> Reply:
        """The command `new`. Without `give_up` the game on the table stays unfinished.

        The wish is a deal, a variant or both: `617`, `hard`, `daily`, `next`, `seahaven 12`.
        """
        return self._saving(lambda: self._new_game(wish, give_up=give_up))

    @checked
    def follow(self, solution: Game, turns: int) -> Reply:
        """Make the first moves of a solution that has been watched."""
        self.game.check_open()
        if solution.opening.after != self.game.position:
            self.game.go_back(len(self.game.turns) - len(self.game.since_shuffle()[1:]))
        for turn in solution.turns[:turns]:
            if turn.move:
                self.game.play(turn.move, careful=True)
        if turns:
            self._finished()
        self._save(self.game)
        return Reply("Your move." * (not self.game.is_won))

    def _saving(self, command: Callable[[], Reply], *, ends_pause: bool = True) -> Reply:
        self.tick()
        reply = command()
        self.is_paused &= not ends_pause
        self._save(self.game)
        return reply

    def _save(self, game: Game, *, given_up: bool = False) -> None:
        if game.turns or game.undone or self.saves.id_of(game):
            try:
                self.saves.save(game, given_up=given_up)
                self.trouble = None
            except SavedGamesError as error:
                self.trouble = str(error)

    # Playing

    def _do_move(self, move: Move | str) -> Reply:
        position = self.game.position
        self.game.check_open()
        move = parse_move(position, abbreviated(move)) if isinstance(move, str) else move
        # Greed could lose the game that a hint has promised to win.
        return self._played(self.game.play(move, careful=(position, move.card) == self._hinted))

    def _do_play(self, notation: str = "") -> Reply:
        if not notation:
            raise FiftyTwoError("play takes moves in standard notation, such as play 3a 32 7h")
        return Reply(turns=(*self.game.play_notation(notation), *self._finished()))

    def _do_shuffle(self) -> Reply:
        turn = self.game.shuffle(self._generator)
        return self._played(turn, "Shuffled the columns; the game counts as assisted.")

    def _played(self, turn: Turn, text: str = "") -> Reply:
        return Reply(text, turns=(turn, *self._finished()))

    def _finished(self) -> list[Turn]:
        return self.game.finish() if self.finishes_itself or self.game.rules.autoplay else []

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
            rules = game.rules
            self.game = Game(
                game.start, autoplay=rules.autoplay, number=game.number, greedy=rules.greedy
            )
            return Reply(f"Started {game.title} again.")
        if game.turns:
            game.bookmarks[LEFT] = game.turns  # the next move would drop them from redo
        game.go_back()
        return Reply("Back at the start." + " Redo brings your moves back." * bool(game.undone))

    def _do_pause(self) -> Reply:
        self.game.check_open()
        self.is_paused = not self.is_paused
        time_so_far = pages.clock(self.game.seconds)
        return Reply(f"Paused at {time_so_far}." if self.is_paused else "The clock runs again.")

    def _do_find(self, text: str = "") -> Reply:
        self.game.check_open()
        cards = cards_wanted(self.game.position, text)
        return Reply(whereabouts(self.game.position, cards), found=cards)

    def _do_mark(self, name: str = "") -> Reply:
        return Reply(f"This position is now bookmark {self.game.mark(name)}.")

    def _do_back(self, name: str = "") -> Reply:
        left = self.game.turns
        name = self.game.go_to_mark(name)
        way_back = " The position that you were in is bookmark left." * (left != self.game.turns)
        return Reply(f"At bookmark {name}.{way_back}")

    def _do_marks(self) -> Reply:
        if not self.game.bookmarks:
            raise FiftyTwoError("this game has no bookmark")
        return Reply(pages.bookmarks_page(self.game), title="Bookmarks")

    # Other games

    def _do_new(self, wish: str = "") -> Reply:
        return self._new_game(wish)

    def _do_next(self) -> Reply:
        return self._new_game(NEXT)

    def _do_daily(self, variant: str = "") -> Reply:
        return self._new_game(f"{variant} {DAILY}")

    def _new_game(self, text: str, *, give_up: bool = True) -> Reply:
        left, wish, news = self.game, read_wish(text), []
        game = self._dealer.wished(wish, left)
        if wish.deal == DAILY:
            news.append(f"The daily deal for {today()} is {game.number}.")
            if (game.start, game.rules) == (left.start, left.rules) and not left.is_won:
                return Reply(f"{news[0]} You are playing it.")
            game = self._unfinished(game) or game
        self._turn_to(game, give_up=give_up)
        if left.is_under_way:
            fate = f"Gave up {left.title}" if give_up else f"Kept {left.title} for later"
            news.append(f"{fate}; the command resume goes back to it.")
        return Reply(" ".join(news))

    def _turn_to(self, game: Game, *, give_up: bool = False) -> None:
        left, self.game = self.game, game
        if left.is_under_way:
            self._save(left, given_up=give_up)
            self.offer = left
        elif self.offer is game:
            self.offer = None

    def _do_resume(self, game_id: str = "") -> Reply:
        self._save(self.game)  # the game that is asked for may be this one
        game = self.saves.load(read_number(game_id, "game")) if game_id else self.offer
        if not game:
            raise FiftyTwoError("there is no game to go back to; stats lists the saved ones")
        self._turn_to(game)
        self._dealer.follow(game)
        return Reply(f"Back in {game.title}, after {pages.game_progress(game)}.")

    def _do_load(self, path: str = "") -> Reply:
        return self._show(load_game(path, self.game))

    @checked
    def show(self, solution: Game) -> Reply:
        """Offer a game to be stepped through. If it is another deal, that comes on the table."""
        return self._saving(lambda: self._show(solution))

    def _show(self, solution: Game) -> Reply:
        rules, start = solution.rules, solution.opening.after
        starts = (self.game.position, self.game.since_shuffle()[0].after)
        if start not in starts or rules.autoplay != self.game.rules.autoplay:
            self._turn_to(Game(solution.start, autoplay=rules.autoplay, number=solution.number))
        self.game.assisted |= not self.game.is_won
        outcome = "a win" if solution.is_won else "not a win"
        text = f"Loaded {counted(solution.move_count, 'move')} of {self.game.title}: {outcome}."
        return Reply(text, solution=solution)

    # Settings

    def _do_settings(self) -> Reply:
        return Reply(str(self.settings), title="Settings")

    def _do_set(self, text: str = "") -> Reply:
        if not text:
            return self._do_settings()
        name, value = [*text.replace("=", " ").split(maxsplit=1), "", ""][:2]
        name, before = setting_name(name), self.settings
        self.settings = before.changed(name, value)
        news = f"Set {name} to {self.settings.to_json()[name]}"
        if self._dealer.adopt(name, self.settings):
            game = self.game
            is_fresh = not (game.turns or game.undone or game.assisted or name == "difficulty")
            if is_fresh and game.number:
                self.game = self._dealer.again(game)
            else:
                news += ", from the next new game"
        try:
            self.saves.remember(self.settings, before)
        except SavedGamesError as error:
            return Reply(f"{news}. It is not remembered: {error}.")
        return Reply(f"{news}.")

    # The coach

    def _do_verdict(self) -> Reply:
        return coaching.verdict(self.game, self.coach)

    def _do_hint(self) -> Reply:
        self.game.check_open()
        position = self.game.position
        move = self.coach.hint(position)
        self.game.assisted = True
        self.game.hints += self._hinted != (position, move.card)  # asking again tells nothing new
        self._hinted = (position, move.card)
        to_go = counted(self._length(self.coach.line(position)), "move")
        return Reply(f"Hint: {describe_move(position, move)} (wins in {to_go}).", hint=move)

    def _do_rewind(self) -> Reply:
        return coaching.rewind(self.game, self.coach)

    def _do_watch(self) -> Reply:
        return coaching.watch(self.game, self.coach)

    def _do_compare(self) -> Reply:
        return coaching.compare(self.game, self.coach)

    # Pages

    def _do_rules(self) -> Reply:
        return Reply(
            pages.rules_page(self.game.rules), title=f"The rules of {self.game.rules.variant.title}"
        )

    def _do_stats(self) -> Reply:
        return Reply(pages.stats_page(self.saves.records()), title="Your games")

    def _do_export(self, path: str = "") -> Reply:
        if not path:
            return Reply(export_game(self.game), title="This game in standard notation")
        write_game(self.game, path)
        return Reply(f"Wrote {path}.")
