"""FreeCell line by line, for any terminal or none."""

import sys
from contextlib import suppress

from fiftytwo.cards import spell_cards
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import Game, Reply, Session, Turn, draw_board, game_progress, titled
from fiftytwo.system import is_terminal
from fiftytwo.ui.commands import COMMANDS, CONGRATULATIONS, read_command, sentence

_MOVES = {
    "7H": "send a card home if it can go, else to a cell",
    "7H 3": "move a card, with any run that lies on it, to column 3",
    "7H cell": "move a card to a cell",
    "7H home": "send a card home",
}
_ANSWERS = {"": True, "y": True, "yes": True, "resume": True, "n": False, "no": False}


class LineGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._unread: str | None = None  # a command that was typed in answer to a question
        self._warned: set[str] = set()

    def run(self) -> None:
        """Play until the game is won, the player quits or input ends."""
        if is_terminal(sys.stdin):
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)
        with suppress(EOFError):
            self._warn()
            self._offer()
            self._introduce()
            print("Type a move such as 7H 3, or help.")
            while not self._session.game.is_won:
                if (line := self._ask("> ")) and not self._obey(line):
                    return
            print(f"{game_progress(self._session.game)}.\n{CONGRATULATIONS}")

    def _ask(self, prompt: str) -> str:
        if self._unread is not None:
            line, self._unread = self._unread, None
            return line
        is_typed = is_terminal(sys.stdin)
        try:
            return input(prompt if is_typed else "").strip()
        except (EOFError, KeyboardInterrupt):
            print(end="\n" * is_typed)
            raise

    def _offer(self) -> None:
        if not (game := self._session.offer):
            return
        name = titled(game.number, game.rules)
        print(f"You left {name} after {game_progress(game)}. Resume it? [Y/n]")
        try:
            line = self._ask("> ")
        except EOFError:
            line = "quit"
        if line.lower() in _ANSWERS:
            self._session.answer_offer(accepted=_ANSWERS[line.lower()])
        else:
            # A script knows nothing of the question: it gets its new game, and the old one waits.
            self._unread = line

    def _introduce(self) -> None:
        game = self._session.game
        print(f"FreeCell, {titled(game.number, game.rules)}")
        if not game.turns:
            self._report_autoplay(game.opening)
        self._draw(game)

    def _obey(self, line: str) -> bool:
        """Whether to go on after this line."""
        game, position = self._session.game, self._session.game.position
        try:
            name, argument = read_command(line)
            if name == "quit":
                return False
            reply = Reply(_help()) if name == "help" else self._session.run(name, argument)
        except FiftyTwoError as error:
            print(sentence(str(error)))
            return True
        self._warn()
        if reply.title:
            print(f"{reply.title}\n")
        if reply.text:
            print(reply.text)
        for turn in reply.turns:
            if turn.move and name != "redo":
                print(f"{turn}.")
            self._report_autoplay(turn)
        if reply.solution:
            self._watch(reply.solution)
        elif self._session.game is not game:
            self._introduce()
        elif game.position is not position:
            self._draw(game)
        return True

    def _watch(self, solution: Game) -> None:
        print("Enter shows the next move, all shows the rest, and stop goes back to your game.")
        line = ""
        for number, turn in enumerate(solution.turns, 1):
            line = line or self._ask("watch> ")
            if line.lower() not in ("", "all"):
                self._unread = None if line.lower() == "stop" else line
                break
            print(f"Move {number} of {solution.move_count}: {turn}.")
            self._report_autoplay(turn)
            print(f"\n{draw_board(turn.after)}\n")
        else:
            self._obey("compare")
        print("Back to your game.")
        self._draw(self._session.game)

    def _report_autoplay(self, turn: Turn) -> None:
        if turn.auto:
            print(f"Sent home: {spell_cards(move.card for move in turn.auto)}")

    def _draw(self, game: Game) -> None:
        print(f"\n{draw_board(game.position)}\n")

    def _warn(self) -> None:
        if (trouble := self._session.trouble) and trouble not in self._warned:
            self._warned.add(trouble)
            print(f"warning: {trouble}", file=sys.stderr)


def _help() -> str:
    rows = _MOVES | {command.usage: command.summary for command in COMMANDS}
    lines = [f"  {usage:<15}{summary}" for usage, summary in rows.items()]
    lines.insert(len(_MOVES), "")
    return "\n".join(["TH, 10h and H10 are the same card.", *lines])
