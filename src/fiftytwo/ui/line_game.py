"""FreeCell line by line, for any terminal or none."""

import sys
from contextlib import suppress

from fiftytwo.cards import spell_cards
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell import (
    Game,
    IllegalMoveError,
    Reply,
    Session,
    Turn,
    draw_board,
    game_progress,
    titled,
)
from fiftytwo.system import is_terminal
from fiftytwo.ui.commands import COMMANDS, CONGRATULATIONS, read_command, sentence

_MOVES = {
    "7H": "send a card home if it can go, else to a cell",
    "7H 3": "move a card, with any run that lies on it, to column 3",
    "7H cell": "move a card to a cell",
    "7H home": "send a card home",
    "3a 32": "standard notation: column 3 to cell a, then 3 to 2",
}
_ANSWERS = {"": True, "y": True, "yes": True, "resume": True, "n": False, "no": False}


class LineGame:
    def __init__(self, session: Session, *, ends_at_win: bool = False) -> None:
        self._session = session
        self._unread: str | None = None  # a command that was typed in answer to a question
        self._warned: set[str] = set()
        self._ends_at_win = ends_at_win
        self._in_notation = False  # the last move was, so `2h` is too

    def run(self, opening: Reply | None = None) -> None:
        """Play until the player quits or input ends. `opening` is shown first."""
        if is_terminal(sys.stdin):
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` editing and history)
        with suppress(EOFError):
            self._warn()
            self._offer()
            self._introduce()
            print("Type a move such as 7H 3, or help.")
            if opening:
                self._present("load", opening)
            self._remark()
            while not (self._ends_at_win and self._session.game.is_won):
                if not self._obey(self._ask("> ")):
                    return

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
        print(f"You left {name} after {game_progress(game)}. Resume it? [Y/n] (n gives it up)")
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
        changes = ", ".join(game.rules.changes)
        print(f"{game.rules.variant.title}, {game.title}" + f" ({changes})" * bool(changes))
        if not game.turns:
            self._report_autoplay(game.opening)
        self._draw(game)

    def _obey(self, line: str) -> bool:
        """Whether to go on after this line."""
        session = self._session
        game, position = session.game, session.game.position
        if was_paused := session.is_paused:
            print(session.run("pause").text)
        if not line or (was_paused and line.lower() == "pause"):
            if not is_terminal(sys.stdin):
                return True
            line = "board"
        try:
            name, argument = read_command(line, in_notation=self._in_notation)
            if name == "quit":
                return False
            if game.is_won and name in ("move", "play") and not is_terminal(sys.stdin):
                return True  # a script's last moves, which the game has made by itself
            reply = self._reply(name, argument)
        except FiftyTwoError as error:
            print(sentence(str(error)))
            if isinstance(error, IllegalMoveError) and not self._in_notation:
                self._suggest_notation(line)
            return True
        self._present(name, reply)
        if session.game is not game and not reply.solution:
            self._introduce()
        elif name == "board" or (game.position is not position and not reply.solution):
            self._draw(game)
        if session.game.position is not position or (name == "board" and not game.is_won):
            self._remark()
        return True

    def _suggest_notation(self, line: str) -> None:
        if read_command(line)[0] != read_command(line, in_notation=True)[0]:
            print(f"If you meant standard notation, type play {line}.")

    def _reply(self, name: str, argument: str) -> Reply:
        if name in ("help", "board"):
            return Reply(_help() if name == "help" else "")
        reply = self._session.run(name, argument)
        if name == "play" and not self._in_notation:
            print("In standard notation 2h is column 2 to home, so write a card in capitals: 2H.")
        if name in ("move", "play"):
            self._in_notation = name == "play"
        return reply

    def _present(self, name: str, reply: Reply) -> None:
        self._warn()
        if reply.title:
            print(f"{reply.title}\n")
        if reply.text:
            print(reply.text + " Enter goes on." * self._session.is_paused)
        for turn in reply.turns:
            if turn.move and (name != "redo" or turn is not reply.turns[0]):
                print(f"{turn}.")
            self._report_autoplay(turn)
        if reply.solution:
            self._watch(reply.solution, is_solvers=name == "watch")

    def _remark(self) -> None:
        """Say what a glance at the board might miss."""
        game = self._session.game
        if game.is_won:
            print(f"{game_progress(game)}.\n{CONGRATULATIONS}")
            if is_terminal(sys.stdin) and not self._ends_at_win:
                print("Type compare, new, next or quit.")
        elif game.is_decided:
            print("Nothing is in the way now: finish sends every card home.")
        elif game.is_stuck:
            ways = "undo, rewind, restart, " * bool(game.turns)
            print(f"No move is left. Type {ways}shuffle or new.")

    def _watch(self, solution: Game, *, is_solvers: bool) -> None:
        if not is_solvers:
            print(f"\n{draw_board(solution.opening.after)}\n")
        print(
            "Enter shows the next move, back the one before, and all the rest.\n"
            "take plays on from there, and stop goes back to your game."
        )
        turns, shown, word = solution.turns, 0, ""
        while shown < len(turns) or not (is_solvers or word == "all"):
            line = "" if word == "all" else self._ask("watch> ")
            word = line.lower() or word * (word == "all")
            if word == "take" and not self._session.game.is_won:
                self._session.follow(solution, shown)
                break
            if word not in ("", "next", "all", "back") or (word != "back" and shown == len(turns)):
                self._unread = None if word in ("", "next", "all", "stop", "take") else line
                break
            shown = max(shown - 1, 0) if word == "back" else shown + 1
            turn = turns[shown - 1] if shown else solution.opening
            print(f"Move {shown} of {solution.move_count}: {turn}." if shown else "The start.")
            self._report_autoplay(turn)
            print(f"\n{draw_board(turn.after)}\n")
        else:
            if is_solvers:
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
    lines = [f"  {usage:<18}{summary}" for usage, summary in rows.items()]
    lines.insert(len(_MOVES), "")
    return "\n".join(["TH, 10h and H10 are the same card.", *lines])
