"""What each key does."""

from functools import partial

from fiftytwo.freecell import ANY_CELL, CELLS, HOME, Position
from fiftytwo.ui.commands import COMMANDS
from fiftytwo.ui.screen import cursor
from fiftytwo.ui.screen.play import Play
from fiftytwo.ui.screen.show import Show
from fiftytwo.ui.screen.words import Letters, begins_a_command

_COMMAND_KEYS = {command.key: command.name for command in COMMANDS if command.key}
_STARTS_A_CARD = set("9♠♥♦♣")  # and so does any letter that is no key
_SUITS = set("SHDCs♠♥♦♣")
_RANK_KEYS = set("23456789a")
_LONGEST_LINE = 1000  # a whole game in standard notation
_PICKING = "Deal (number, easy, hard, daily or variant): "

# A key that cannot be taken back waits this long, in case it is the first letter of a word.
_WAIT_SECONDS, _QUIT_SECONDS = 0.5, 1.0
_ALWAYS_WAIT, _ASSISTS = set("qlnNm"), set("hzw")

_KEYS = """\
Two keys: from, then to
  1-8         a column (9, 0)     a-d     a cell (then e, f, g, i)
  h           home                Space   any free cell
  Enter       the obvious place, as does the same key twice
  Up, Down    take more or less of the run to an empty column
  Esc         put the cards back

Cursor keys
  Left and Right bring out a cursor. Up and Down take it to the cells
  and back. Enter picks cards up, and Enter puts them down.

Mouse
  Click a card and then its place, or drag it there.
  Double-click or right-click for the obvious move.

Typing
  7H 3, 7H cell, 7H home or just 7H, and then Enter. Write the card in
  capitals, since 7h is the two keys for column 7 to home. A command
  can be typed by its name too. After : any line will do.

The table
  Tinted cards with a dot are next to go home. Page Up, Page Down and
  the wheel scroll a column that is too long for the window.

Commands
"""


def keys_page() -> str:
    summaries = {
        "v": "switch the live verdict off or on",
        "n": "another deal; p asks which: 617, hard, daily, seahaven",
    }
    return _KEYS + "\n".join(
        f"  {each.key:<3}{each.name:<10}{summaries.get(each.key, each.summary)}"
        for each in COMMANDS
        if each.name != "board"
    )


class Keyboard:
    """A key is its character, or a name such as `Enter`, as the footer shows it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._line: str | None = None
        self._is_picking_deal = False
        self._source_key = ""  # the key just before, if it was the first of two
        self._card_keys: tuple[str, Position] | None = None  # two keys that also spell a card
        self._letters = Letters()
        self._waiting = ""  # a command's key, until it is known not to begin a word
        self._asker = ""  # the key just before, if it brought up a question

    @property
    def prompt(self) -> str | None:
        """The line being typed."""
        if self._line is None:
            return f"> {self._waiting}" if self._waiting else None
        return (_PICKING if self._is_picking_deal else "> ") + self._line

    @property
    def wait(self) -> float:
        """The seconds after which, if no other key comes, `time_up` is due."""
        return _QUIT_SECONDS if self._waiting == "q" else _WAIT_SECONDS * bool(self._waiting)

    def time_up(self) -> None:
        if key := self._waiting:
            self._waiting = ""
            self._letters.add(key, lambda: None)
            self._play.type_line(_COMMAND_KEYS[key])

    def press(self, key: str) -> None:
        play = self._play
        source_key, self._source_key = self._source_key, ""
        card_keys, self._card_keys = self._card_keys, None
        asker, self._asker = self._asker, ""
        if self._waiting:
            self._after_waiting(key)
        elif play.question:
            if not play.answer(key) and asker and _is_letter(key) and key not in (asker, "n"):
                self.open_line(asker + key)
        elif play.is_offering:
            self._answer_offer(key)
        elif play.session.is_paused:
            play.type_line("pause")
        elif play.is_setting:
            play.choose_setting(key)
        elif self._line is not None:
            self._edit(self._line, key)
        elif play.show:
            self._watch(play.show, key)
        elif card_keys and key == "Space":
            self._retype(*card_keys, " ")
        elif card_keys and card_keys[0] == "10" and key in _SUITS:
            self._retype(*card_keys, key)
        elif not (_is_letter(key) and self._is_word(key)):
            self._on_the_table(key, source_key)

    def _is_word(self, key: str) -> bool:
        cells = self._play.session.game.position.places
        is_key = key in (*_COMMAND_KEYS, *CELLS, "p")
        if word := self._letters.word_with(key, is_key=is_key, cells=cells):
            self.open_line(word)
        return bool(word)

    def _on_the_table(self, key: str, source_key: str) -> None:
        play, position = self._play, self._play.session.game.position
        place = "10" if key == "0" else key
        is_place = place in (*position.column_names, *CELLS)
        if (key in ("c", "d", "h") and source_key in _RANK_KEYS) or source_key + key == "10":
            self._card_keys = (source_key + key, position)
        if is_place:
            play.cursor = None
        if not _is_letter(key):
            self._letters.clear()

        if (source_key and key in _SUITS) or (source_key + key == "10" and not is_place):
            self.open_line(source_key + key)
        elif play.hand and not play.hand.hinted and (is_place or key == HOME):
            self._letters.clear()
            play.put_down(None if place == play.hand.source else place)
        elif source_key and (key == HOME or self._card_keys):
            pass  # the first key was refused, and its partner must not pass for a hint or a source
        elif is_place:
            self._source_key = key
            if _is_letter(key):
                self._letters.add(key, lambda: None)
            play.pick_up(place)
        else:
            self._other(key)

    def press_button(self, key: str) -> None:
        """A click on a listed key is that command, even where the key would now mean a place."""
        self._play.hand = None
        if len(key) == 1:
            self.close_line()
        self.press(key)
        self.time_up()
        self._letters.clear()

    def open_line(self, text: str = "", *, is_picking_deal: bool = False) -> None:
        self.close_line()
        self._play.let_go()
        self._line, self._is_picking_deal = text[:_LONGEST_LINE], is_picking_deal

    def close_line(self) -> None:
        self._line, self._source_key, self._card_keys, self._waiting = None, "", None, ""
        self._letters.clear()

    def paste(self, text: str) -> None:
        if self._play.takes_moves:
            line = (self._line or self._waiting) + " ".join(text.split())
            self.open_line(line, is_picking_deal=self._line is not None and self._is_picking_deal)

    def _retype(self, keys: str, before: Position, sequel: str) -> None:
        """`7h` and a space was the start of `7h 3`, so take back what the two keys did."""
        if self._play.session.game.position is not before:
            self._play.type_line("undo")
        self.open_line(keys + sequel)

    def _command(self, key: str) -> None:
        play, game = self._play, self._play.session.game
        name = _COMMAND_KEYS[key]
        if play.question_for(name):
            self._asker = key
            play.type_line(name)
        elif key in _ALWAYS_WAIT or (key in _ASSISTS and not (game.assisted or game.is_won)):
            self._waiting = key
        elif name == "find":
            self.open_line("find ")
        else:
            if _is_letter(key):
                turns = partial(play.go_to_turn, len(game.turns))
                undoings = {"u": turns, "r": turns, "o": turns, "v": partial(play.type_line, name)}
                self._letters.add(key, undoings.get(key, lambda: None))
            play.type_line(name)

    def _after_waiting(self, key: str) -> None:
        if key in (self._waiting, "Enter"):
            self.time_up()
        elif self._play.takes_moves and (len(key) == 1 or key == "Space"):
            self.open_line(self._waiting + key.replace("Space", " "))
        else:
            self.close_line()

    def _other(self, key: str) -> None:
        play = self._play
        if key in _COMMAND_KEYS:
            self._command(key)
        elif key in (":", "p"):
            self.open_line(is_picking_deal=key == "p")
        elif key in _STARTS_A_CARD or _is_letter(key):
            self.open_line(key)
        elif key in ("Esc", "Backspace"):
            play.cursor = play.cursor if play.hand else None
            play.let_go()
        elif key in ("Enter", "Space"):
            self._enter(key)
        elif key in ("Left", "Right", "Up", "Down"):
            self._arrow(key)
        elif key in ("PageUp", "PageDown"):
            play.scroll += 1 if key == "PageUp" else -1

    def _enter(self, key: str) -> None:
        play, at = self._play, self._play.cursor
        if not play.hand:
            if at and at != HOME:
                play.pick_up(at)
        elif key == "Space":
            play.put_down(ANY_CELL)
        else:
            play.put_down(None if play.hand.hinted or at == play.hand.source else at)

    def _arrow(self, key: str) -> None:
        play, hand, at = self._play, self._play.hand, self._play.cursor
        position, step = play.session.game.position, 1 if key in ("Up", "Right") else -1
        if key in ("Left", "Right"):
            if hand and hand.hinted:
                play.let_go()
            start = at or (play.hand.source if play.hand else None)
            first = position.column_names[0 if key == "Right" else -1]
            play.cursor = cursor.sideways(position, start, step) if start else first
        elif not at and not hand:
            play.scroll += step
        elif hand and (not at or at in position.column_names):
            play.hand = hand.with_more(step)
            if at and play.hand.cards == hand.cards:
                play.hand, play.cursor = hand, cursor.across(position, at, up=step > 0)
        elif at:
            play.cursor = cursor.across(position, at, up=step > 0)

    def _edit(self, line: str, key: str) -> None:
        if key == "Esc" or (key == "Backspace" and not line):
            self.close_line()
        elif key == "Enter":
            self.close_line()
            if line.strip():
                self._play.type_line(f"new {line}" if self._is_picking_deal else line)
        elif key == "Backspace":
            self._line = line[:-1]
        elif self._is_picking_deal and not line and begins_a_command(f"p{key}"):
            self.open_line(f"p{key}")
        elif key == "Space" or len(key) == 1:
            self._line = (line + key.replace("Space", " "))[:_LONGEST_LINE]

    def _answer_offer(self, key: str) -> None:
        if key in ("y", "Y", "r", "Enter"):
            self._play.answer_offer(accepted=True)
        elif key in ("n", "N", "Esc"):
            self._play.answer_offer(accepted=None)
        elif key == "g":
            self._play.ask_about_offer()
        elif key == "q":
            self._waiting = key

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
            self._command(key)


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
