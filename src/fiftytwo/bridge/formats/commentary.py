"""A board's words as people read them, without the codes that files use."""

from collections import defaultdict

from fiftytwo.arguments import checked
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.lin.text import placed
from fiftytwo.bridge.formats.printed import wording


@checked
def readable(text: str) -> str:
    """Words from a file on one line, with symbols for the suits' codes.

    >>> readable("5+ !S, <b>forcing</b>")
    '5+ ♠, forcing'
    """
    return wording.prose(text)


@checked
def commentary_by_card(board: Board) -> dict[int, list[str]]:
    """The readable paragraphs, under the number of cards that are played before each."""
    found: dict[int, list[str]] = defaultdict(list)
    for comment in board.commentary:
        moved = placed(comment)
        cards = min(moved.place, len(board.play)) if moved.after == "Play" else 0
        found[cards] += wording.paragraphs_of([moved if cards else comment])
    return {cards: found[cards] for cards in sorted(found) if found[cards]}
