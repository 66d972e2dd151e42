"""Written moves, made in a game: a few that are typed, or a whole game from a file."""

import re
from collections.abc import Iterable

from fiftytwo.arguments import checked
from fiftytwo.cards.card import strip_invisible
from fiftytwo.errors import FiftyTwoError
from fiftytwo.freecell.play.game import Game
from fiftytwo.freecell.play.rules import USUAL_RULES, Rules
from fiftytwo.freecell.rules.deals import deal
from fiftytwo.freecell.rules.moves import HOME, Move
from fiftytwo.freecell.rules.notation import read_notation
from fiftytwo.freecell.rules.position import Position
from fiftytwo.freecell.rules.variants import FREECELL, VARIANTS
from fiftytwo.freecell.typed.reader import parse_position

_NUMBER = re.compile(r"(?:\b(?:deal|game) *#? *|^\W*(?:freecell *)?#)(\d{1,10})\b(?!\.\w)", re.I)
_OUR_HEADING = re.compile(r"# FreeCell, (?:deal \d+|a typed position).*")
_BOARD_LINE = re.compile(r"\s*(?:Foundations|Freecells)?:.*")
_MOVES_AFTER = re.compile(r"\W*((?:[1-9a-i][0-9a-i](?:v\w)?\b\W*){2}.*)")
_TITLE_LINES = 5


@checked
def read_game(text: str, start: Game | None = None, rules: Rules = USUAL_RULES) -> Game:
    """The game that written moves make. It reads what `export_game` writes, and any solution.

    A text that names its deal, or lists its board as an export does, starts from that. Any other
    starts where the game `start` began, or else from where that now stands. Unless the text says
    otherwise, the rules are those of `start`, or without one `rules`.

    >>> read_game("Game #617: 1a 2b").move_count
    2
    """
    lines = [line.strip() for line in strip_invisible(text).splitlines() if line.strip()]
    heading = next(filter(_OUR_HEADING.fullmatch, lines), None)
    rules = _rules_in(heading) if heading else start.rules if start else rules
    titles = [heading] if heading else lines[:_TITLE_LINES]
    named = next(filter(None, map(_NUMBER.search, titles)), None)
    number = int(named[1]) if named else None
    if heading and (board := "\n".join(filter(_BOARD_LINE.fullmatch, lines))):
        listed = parse_position(
            board,
            cells=rules.cells,
            relaxed=rules.relaxed,
            variant=rules.variant,
            warn=lambda _: None,
        )
        return _played(text, listed, rules, None)
    if number is not None:
        dealt = deal(number, rules.cells, relaxed=rules.relaxed, variant=rules.variant)
        if named and not heading:  # moves may follow the number on its line
            moves = _MOVES_AFTER.fullmatch(named.string, named.end())
            text = strip_invisible(text).replace(named.string, moves[1] if moves else "", 1)
        return _played(text, dealt, rules, number)
    if not start:
        raise FiftyTwoError("these moves do not say which deal they are for")
    first = start.since_shuffle()[0]
    try:
        return _played(text, first.made, rules, start.number if first is start.opening else None)
    except FiftyTwoError as refusal:
        try:
            return _played(text, start.position, rules, None)
        except FiftyTwoError:
            raise refusal from None


def _rules_in(heading: str) -> Rules:
    facts = heading.split(", ")
    cells = re.search(r", (\d) cells?\b", heading)
    return Rules(
        int(cells[1]) if cells else None,
        "relaxed" in facts,
        "no auto-play" not in facts,
        next((variant for variant in VARIANTS[1:] if variant.title in facts), FREECELL),
    )


def _played(text: str, start: Position, rules: Rules, number: int | None) -> Game:
    game = Game(start, autoplay=rules.autoplay, number=number)
    _make(game, read_notation(start, text).moves)
    return game


def _make(game: Game, moves: Iterable[Move]) -> None:
    """A text that lists every move names cards that this game's auto-play has sent home."""
    for move in moves:
        if not game.is_won and (source := game.position.place_of(move.card)) != HOME:
            game.play(Move(move.card, source, move.target))
