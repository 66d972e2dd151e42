"""A short course to ask about."""

from dataclasses import replace

from fiftytwo.bridge import Board
from fiftytwo.bridge.editing import edited
from tests.bridge.formats.boards import DEAL

NASTY = '</script><img src=x onerror="alert(1)"><!-- & {{ 7 * 7 }}'
# West opens and declares, and North leads.
BOARD = edited(
    Board(4, DEAL, case="major_fit"),
    auction="1D {Longer minor} 1S {Five spades} X! {Negative: four hearts} 3S! {Weak raise} "
    "4H {Game with the fit} AP",
    lead="CT",
    text="Take the marked finesse.",
)


def course(count):
    return [replace(BOARD.rotated(number), number=number + 1) for number in range(count)]
