"""The state of the full-screen game, and what the player can do to it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Protocol

from textual.geometry import Offset

from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import (
    HOME,
    IllegalMoveError,
    Position,
    Reply,
    Session,
    Turn,
    place_name,
)
from fiftytwo.ui.commands import read_command, sentence
from fiftytwo.ui.screen.lifted import Lifted
from fiftytwo.ui.screen.look import Ink, Look
from fiftytwo.ui.screen.question import Action, Question, giving_up, shuffling
from fiftytwo.ui.screen.show import Show
from fiftytwo.ui.screen.thinker import Thinker

_WELCOME = "Click or drag a card, press two keys (from, to), or type a move such as 7H 3."


class Window(Protocol):
    def thinker(self) -> Thinker: ...
    def redraw(self) -> None: ...
    def open_page(self, title: str, text: str) -> None: ...
    def open_keys(self) -> None: ...
    def leave(self) -> None: ...


class Play:
    def __init__(self, session: Session, look: Look, window: Window, *, live_verdict: bool):
        self.session = session
        self.live_verdict = live_verdict and session.settings.verdict
        self.is_offering = session.offer is not None
        self.is_setting = False  # the menu of settings is open
        self.is_stuck = False
        self.question: Question | None = None
        self.cursor: str | None = None
        self.found: tuple[Card, ...] = ()
        self.hand: Lifted | None = None
        self.dragged_to: Offset | None = None
        self.show: Show | None = None
        self.frames: deque[Position] = deque()  # cards on their way home, one position a card
        self.scroll = 0
        self.message = (_WELCOME, Ink.BAR)
        self._look, self._window = look, window
        self._assessor, self._helper = window.thinker(), window.thinker()
        self._assessed: Position | None = None
        self._warned: str | None = None

    @property
    def look(self) -> Look:
        return replace(self._look, unicode=False) if self.session.settings.ascii else self._look

    @property
    def takes_moves(self) -> bool:
        """Whether the game is on the table, with nothing in front of it."""
        is_hidden = self.is_offering or self.show or self.session.is_paused
        return not (is_hidden or self.question or self.is_setting)

    def start(self, opening: Reply | None = None) -> None:
        if opening:
            self._present(opening, is_loaded=True)
        self._settle()

    def stop(self) -> None:
        self._assessor.cancel()
        self._helper.cancel()

    def say(self, text: str, ink: Ink = Ink.BAR) -> None:
        self.message = (self.look.spell(text), ink)

    # Moving cards

    def pick_up(self, source: str, card: Card | None = None) -> None:
        self._attempt(lambda: self._pick_up(source, card))

    def _pick_up(self, source: str, card: Card | None) -> Reply | None:
        self.session.game.check_open()
        position = self.session.game.position
        if not (run := position.run_at(source)):
            raise IllegalMoveError(f"{place_name(source)} is empty")
        self.hand = Lifted(position, source, card if card in run else None)
        self.say("" if self.hand.targets else f"{self.hand.cards[0]} has nowhere to go.")
        return None

    def put_down(self, target: str | None = None) -> None:
        """Move the cards in hand to a place, or without one, to the obvious place."""
        if hand := self.hand:
            self._attempt(
                lambda: self.session.play(hand.move_to(target) if target else hand.obvious_move())
            )

    def let_go(self) -> None:
        self._helper.cancel()
        self.hand = self.dragged_to = None
        self.found = ()
        self.say("")

    def go_to_turn(self, played: int) -> None:
        game = self.session.game
        while played != len(game.turns) and not game.is_won:
            self.type_line("undo" if played < len(game.turns) else "redo")

    # Commands

    def type_line(self, line: str) -> None:
        self._attempt(lambda: self._command(*read_command(line)))

    def _command(self, name: str, argument: str) -> Reply | None:
        if question := self.question_for(name, argument):
            self.question = question
        elif name == "quit":
            self._window.leave()
        elif name == "board":
            return Reply()
        elif name == "settings" or (name, argument) == ("set", ""):
            self.is_setting = True
        elif name == "load":
            self._present(self.session.run(name, argument), is_loaded=True)
        elif name == "help":
            self._window.open_keys()
        elif name == "verdict":
            word = "off" if self.live_verdict else "on"
            self._set(f"verdict {word}")
            return Reply(f"The verdict is {word}.")
        elif name == "set":
            return self._set(argument)
        elif self.session.is_ready(name):
            return self.session.run(name, argument)
        else:
            self.say("Thinking... (Esc stops)", Ink.BAR_FAINT)
            self._helper.start(
                lambda stop: self.session.think(name, stop), lambda: self._answer(name)
            )
        return None

    def _answer(self, name: str) -> None:
        self._attempt(lambda: self.session.run(name))
        self._window.redraw()

    def _set(self, text: str) -> Reply:
        reply = self.session.run("set", text)
        if text.lower().startswith("verdict"):
            self.live_verdict, self._assessed = self.session.settings.verdict, None
        return reply

    def choose_setting(self, key: str) -> None:
        """A setting's number gives it its next value. Any other key closes the menu."""
        settings = self.session.settings
        numbered = {str(at): each for at, each in enumerate(settings.to_json().items(), 1)}
        if key not in numbered:
            self.is_setting = False
            return
        name, word = numbered[key]
        words = settings.choices(name)
        self.type_line(f"set {name} {words[(words.index(word) + 1) % len(words)]}")

    # Questions

    def question_for(self, name: str, argument: str = "") -> Question | None:
        """What must be asked before a command runs."""
        session, game = self.session, self.session.game
        if name == "shuffle" and not (game.assisted or game.is_won):
            return shuffling(partial(session.run, name))
        if name in ("new", "next", "daily") and game.is_under_way:
            deal = partial(session.new_game, argument if name == "new" else f"{argument} {name}")
            return giving_up(session, game, deal, partial(deal, give_up=False))
        return None

    def answer(self, key: str) -> bool:
        """Close the question. Gives whether the key was one of its answers."""
        question, self.question = self.question, None
        if not (question and (answer := question.answers.get(key))):
            return False
        self._attempt(answer[1])
        return True

    def ask_about_offer(self) -> None:
        if offer := self.session.offer:
            ways = (partial(self.answer_offer, accepted=accepted) for accepted in (False, None))
            self.question = giving_up(self.session, offer, *ways)

    def answer_offer(self, *, accepted: bool | None) -> None:
        """With no answer either way, the saved game stays unfinished."""
        self.is_offering = False
        if accepted is None:
            self.say("Your other game is kept; the command resume goes back to it.")
        else:
            self._attempt(lambda: self.session.answer_offer(accepted=accepted))
        self._settle()

    def _attempt(self, action: Action) -> None:
        self.let_go()
        try:
            if reply := action():
                self._present(reply)
        except IllegalMoveError as error:
            self.say(sentence(str(error)), Ink.BAD)
        except FiftyTwoError as error:  # these quote what is typed, so their cards stay letters
            self.message = (sentence(str(error)), Ink.BAD)
        self._settle()

    def _present(self, reply: Reply, *, is_loaded: bool = False) -> None:
        if reply.title:
            self._window.open_page(reply.title, reply.text)
            return
        self.say(reply.text)
        self.found = reply.found
        self._animate(reply.turns)
        if reply.hint:
            self.hand = Lifted.showing(self.session.game.position, reply.hint)
            self.say(f"{reply.text} Enter plays it.", Ink.GOOD)
        if reply.solution:
            self.show = Show(reply.solution, is_paused=is_loaded, is_loaded=is_loaded)

    def _settle(self) -> None:
        """Catch up with whatever has just changed."""
        session = self.session
        if session.trouble and session.trouble != self._warned:
            self.message = (f"Warning: {session.trouble}. Play goes on.", Ink.BAD)
        self._warned = session.trouble
        position = session.game.position
        if self.is_offering or position is self._assessed:
            return
        self._assessed, self.scroll = position, 0
        self.is_stuck = session.game.is_stuck
        if self.cursor not in (*position.places, HOME):
            self.cursor = None
        self._assessor.cancel()
        if position.is_won:
            self._assessor.start(lambda stop: session.think("compare", stop), self._window.redraw)
        elif self.live_verdict and session.coach.known_verdict(position) is None:
            self._assessor.start(
                lambda stop: session.coach.verdict(position, stop), self._window.redraw
            )

    # The solver's game

    def step_show(self, by: int) -> None:
        if show := self.show:
            if by > 0 and show.coming:
                self._animate([show.coming])
            show.step(by)

    def take_over(self) -> None:
        """Go on playing from where the solver has got to."""
        if show := self.show:
            self.show = None
            self._attempt(lambda: self.session.follow(show.solution, show.shown))
            self.frames.clear()

    def end_show(self) -> None:
        self.show = None
        self.say("Back to your game.")

    # Time

    def _animate(self, turns: Iterable[Turn]) -> None:
        self.frames.clear()
        for turn in turns:
            self.frames.extend(accumulate(turn.auto, Position.play, initial=turn.made))
        if self.frames:
            self.frames.pop()  # the last is the game's own position

    def pass_time(self, seconds: float) -> bool:
        """Whether anything on the table has moved."""
        if self.frames:
            self.frames.popleft()
        elif self.show and self.show.is_due_after(seconds):
            self.step_show(1)
        else:
            return False
        return True
