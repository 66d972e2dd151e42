"""The state of the full-screen game, and what the player can do to it."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Protocol

from textual.geometry import Offset

from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import (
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
        self.live_verdict = live_verdict
        self.is_offering = session.offer is not None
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

    def start(self) -> None:
        self._settle()

    def stop(self) -> None:
        self._assessor.cancel()
        self._helper.cancel()

    def say(self, text: str, ink: Ink = Ink.BAR) -> None:
        self.message = (self._look.spell(text), ink)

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
        self.say("")

    # Commands

    def type_line(self, line: str) -> None:
        self._attempt(lambda: self._command(*read_command(line)))

    def _command(self, name: str, argument: str) -> Reply | None:
        if name == "quit":
            self._window.leave()
        elif name == "help":
            self._window.open_keys()
        elif name == "verdict":
            self.live_verdict = not self.live_verdict
            self._assessed = None
            return Reply(f"The verdict is {'on' if self.live_verdict else 'off'}.")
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

    def answer_offer(self, accepted: bool | None) -> None:
        """With no answer either way, the saved game stays unfinished."""
        self.is_offering = False
        if accepted is not None:
            self._attempt(lambda: self.session.answer_offer(accepted=accepted))
        if not accepted:
            self.say(_WELCOME)
        self._settle()

    def _attempt(self, action: Callable[[], Reply | None]) -> None:
        self.let_go()
        try:
            if reply := action():
                self._present(reply)
        except IllegalMoveError as error:
            self.say(sentence(str(error)), Ink.BAD)
        except FiftyTwoError as error:  # these quote what is typed, so their cards stay letters
            self.message = (sentence(str(error)), Ink.BAD)
        self._settle()

    def _present(self, reply: Reply) -> None:
        if reply.title:
            self._window.open_page(reply.title, reply.text)
            return
        self.say(reply.text)
        self._animate(reply.turns)
        if reply.hint:
            self.hand = Lifted.showing(self.session.game.position, reply.hint)
            self.say(f"{reply.text} Enter plays it.", Ink.GOOD)
        if reply.solution:
            self.show = Show(reply.solution)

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
