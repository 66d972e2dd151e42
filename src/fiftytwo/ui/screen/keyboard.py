"""What each key does."""

from fiftytwo.freecell import ANY_CELL, CELLS, COLUMNS, HOME, Position
from fiftytwo.ui.commands import COMMANDS
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.show import Show

_COMMAND_KEYS = {command.key: command.name for command in COMMANDS if command.key}
# Small letters that name places or commands are taken; every other start of a card is free.
_STARTS_A_CARD = set("9AKQJTSHDCkjts♠♥♦♣")
_SUITS = set("SHDCs♠♥♦♣")
_RANK_KEYS = set("2345678a")
_LONGEST_LINE = 200

_KEYS = """\
Two keys: from, then to
  1-8         a column            a-d     a cell (then e, f, g, i)
  h           home                Space   any free cell
  Enter       the obvious place, as does the same key twice
  Up, Down    take more or less of the run to an empty column
  Esc         put the cards back

Mouse
  Click a card and then its place, or drag it there.
  Double-click or right-click for the obvious move.

Typing
  7H 3, 7H cell, 7H home or just 7H, and then Enter. Write the card in
  capitals, since 7h is the two keys for column 7 to home. After : any
  case will do, and so will any command of the line game.

The table
  Tinted cards with a dot are next to go home. Up, Down and the wheel
  scroll a column that is too long for the window.

Commands
"""


def keys_page() -> str:
    summaries = {command.key: command.summary for command in COMMANDS if command.key} | {
        "n": "give up this game for a random deal (p: for a numbered one)",
        "v": "switch the live verdict off or on",
    }
    return _KEYS + "\n".join(f"  {key}  {summary}" for key, summary in summaries.items())


class Keyboard:
    """A key is its character, or a name such as `Enter`, as the footer shows it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._line: str | None = None
        self._is_picking_deal = False
        self._source_key = ""  # the key just before, if it was the first of two
        self._card_keys: tuple[str, Position] | None = None  # two keys that also spell a card

    @property
    def prompt(self) -> str | None:
        """The line being typed."""
        if self._line is None:
            return None
        return ("Deal number: " if self._is_picking_deal else "> ") + self._line

    def press(self, key: str) -> None:
        play = self._play
        source_key, self._source_key = self._source_key, ""
        card_keys, self._card_keys = self._card_keys, None
        if key in "cdh" and source_key in _RANK_KEYS:
            self._card_keys = (source_key + key, play.session.game.position)

        if play.is_offering:
            self._answer(key)
        elif self._line is not None:
            self._edit(self._line, key)
        elif play.show:
            self._watch(play.show, key)
        elif card_keys and key == "Space":
            self._retype(*card_keys)
        elif (source_key and key in _SUITS) or source_key + key == "10":
            self.open_line(source_key + key)
        elif play.hand and not play.hand.hinted and key in (*COLUMNS, *CELLS, HOME):
            play.put_down(None if key == play.hand.source else key)
        elif source_key and (key == HOME or self._card_keys):
            pass  # the first key was refused, and its partner must not pass for a hint or a source
        elif key in (*COLUMNS, *CELLS):
            self._source_key = key
            play.pick_up(key)
        else:
            self._other(key)

    def press_button(self, key: str) -> None:
        """A click on a listed key is that command, even where the key would now mean a place."""
        self._source_key, self._card_keys = "", None
        self._play.hand = None
        if len(key) == 1:
            self.close_line()
        self.press(key)

    def open_line(self, text: str = "", *, is_picking_deal: bool = False) -> None:
        self._play.let_go()
        self._line, self._is_picking_deal = text[:_LONGEST_LINE], is_picking_deal

    def close_line(self) -> None:
        self._line, self._source_key, self._card_keys = None, "", None

    def paste(self, text: str) -> None:
        if not (self._play.is_offering or self._play.show):
            line = (self._line or "") + " ".join(text.split())
            self.open_line(line, is_picking_deal=self._line is not None and self._is_picking_deal)

    def _retype(self, keys: str, before: Position) -> None:
        """`7h` and a space was the start of `7h 3`, so take back what the two keys did."""
        if self._play.session.game.position is not before:
            self._play.type_line("undo")
        self.open_line(f"{keys} ")

    def _other(self, key: str) -> None:
        play = self._play
        if key in _COMMAND_KEYS:
            play.type_line(_COMMAND_KEYS[key])
        elif key in _STARTS_A_CARD:
            self.open_line(key)
        elif key in (":", "/", "p"):
            self.open_line(is_picking_deal=key == "p")
        elif key in ("Esc", "Backspace"):
            play.let_go()
        elif key in ("Enter", "Space"):
            play.put_down(ANY_CELL if key == "Space" else None)
        elif key in ("Up", "Down") and play.hand:
            play.hand = play.hand.with_more(1 if key == "Up" else -1)
        elif key in ("Up", "Down"):
            play.scroll += 1 if key == "Up" else -1

    def _edit(self, line: str, key: str) -> None:
        if key == "Esc" or (key == "Backspace" and not line):
            self.close_line()
        elif key == "Enter":
            self.close_line()
            if line.strip():
                self._play.type_line(f"new {line}" if self._is_picking_deal else line)
        elif key == "Backspace":
            self._line = line[:-1]
        elif key == "Space" or len(key) == 1:
            self._line = (line + key.replace("Space", " "))[:_LONGEST_LINE]

    def _answer(self, key: str) -> None:
        answers = {"y": True, "Y": True, "r": True, "Enter": True, "n": False, "N": False}
        if key in answers or key == "Esc":
            self._play.answer_offer(answers.get(key))
        elif key == "q":
            self._play.type_line("quit")

    def _watch(self, show: Show, key: str) -> None:
        if key == "Space":
            show.is_paused = not show.is_paused
        elif key in ("Left", "Right"):
            show.is_paused = True
            self._play.step_show(1 if key == "Right" else -1)
        elif key in ("+", "-"):
            show.hurry(1 if key == "+" else -1)
        elif key == "Enter":
            self._play.take_over()
        elif key in ("Esc", "w"):
            self._play.end_show()
        elif key in ("q", "?", "="):
            show.is_paused = True
            self._play.type_line(_COMMAND_KEYS[key])
