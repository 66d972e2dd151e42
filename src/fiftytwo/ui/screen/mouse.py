"""What clicks and drags do."""

from dataclasses import dataclass

from textual.geometry import Offset

from fiftytwo.freecell import ANY_CELL, CELLS, HOME
from fiftytwo.ui.screen.canvas import Spot
from fiftytwo.ui.screen.play import Play


@dataclass
class _Press:
    spot: Spot
    at: Offset
    grip: Offset  # from the pointer to the corner of the card
    was_held: bool  # then this click puts the cards back, or is the second of a double click


class Mouse:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._press: _Press | None = None

    def down(self, spot: Spot | None, at: Offset, corner: Offset) -> None:
        play, hand = self._play, self._play.hand
        self._press = None
        if hand and hand.hinted and not (spot and spot.place == hand.hinted.target):
            hand = None  # a hint only shows cards; the player is free to take others
        if not spot or (spot.place == HOME and not hand):
            play.let_go()
        elif hand and spot.place != hand.source:
            play.put_down(spot.place)
        else:
            play.pick_up(*spot)
            if play.hand:
                was_held = hand is not None and hand == play.hand
                self._press = _Press(spot, at, corner - at, was_held)

    def drag(self, at: Offset) -> bool:
        """Whether cards are following the pointer."""
        play, press = self._play, self._press
        if not (press and play.hand):
            return False
        # A hand that shakes by a character during a click has not begun a drag.
        if play.dragged_to is None and abs(at.x - press.at.x) < 2 and at.y == press.at.y:
            return False
        play.dragged_to = at + press.grip
        return True

    def up(self, spot: Spot | None) -> None:
        play, press = self._play, self._press
        if not (press and play.hand):
            return
        play.dragged_to = None
        if spot and spot.place != press.spot.place:
            self._press = None
            play.put_down(ANY_CELL if spot.place in CELLS and spot.card else spot.place)
        elif press.was_held or not spot:
            play.let_go()

    def click(self, times: int) -> None:
        """Follows `up`. `times` counts the clicks in quick succession on one spot."""
        press, self._press = self._press, None
        if press and press.was_held and times > 1:
            self.send(press.spot)

    def send(self, spot: Spot) -> None:
        """Make the obvious move with the card at a spot."""
        if spot.place != HOME:
            self._play.pick_up(*spot)
            self._play.put_down()
