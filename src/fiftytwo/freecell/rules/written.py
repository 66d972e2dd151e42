"""Finding the moves in a written solution: in standard notation, in words or in JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fiftytwo.cards import Card
from fiftytwo.cards.card import CARD_PATTERN, strip_invisible
from fiftytwo.errors import FiftyTwoError, NotationError, quoted
from fiftytwo.freecell.rules.choosing import NUMBERS
from fiftytwo.freecell.rules.moves import ALL_COLUMNS, CELLS, HOME, Move

_MOVE = re.compile(r"([1-8a-ik])([0-8a-ik])(?:v([1-9a-d]))?")
# With ten columns, `10` is the last of them, and not a move home from the first.
_WIDE_MOVE = re.compile(r"(10|[1-9a-ik])(10|[1-9a-ik])(?:v([1-9a-d]))?")
_DIALECT = {"0": HOME, "k": CELLS[7]}  # k is fc-solve's eighth cell
_COMMENT = re.compile(r"(?:#|//).*")
_LABEL = re.compile(r"\d+[.):]|move:")

# Ours, as in `9H and two more to column 5`, and fc-solve's, which counts places from 0.
_NAMED = re.compile(
    rf"(?:move )?({CARD_PATTERN})(?: and ({NUMBERS.replace(' ', '|')}) more)? "
    r"(?:(?:to )?home|to column (10|[1-9])|to cell ([a-gi]))\.?",
    re.IGNORECASE,
)
_PLACE = "(stack [0-9]|freecell [0-7]|the foundations)"
_COUNTED = re.compile(rf"move (a|[1-9]|1[0-3]) cards? from {_PLACE} to {_PLACE}\.?")
_SENTENCE = re.compile(r"cards? from (?:stack|freecell)|to (?:column [0-9]|cell [a-z]\b)")

# The boards that may be drawn between moves. A row such as `4D 3C` looks just like two moves.
_BOARD_LINE = re.compile(r"(?::|foundations:|(?:free)?cells:).*|.*(?:[hcds]-\w+ ?){4}")
_BOARD_HEADING = re.compile(r"1 2 3 4 5 6 7 8(?: 9 10)?|(?:-- ){7,9}--")
_BOARD_ROW = re.compile(f"(?:{CARD_PATTERN} ?)+", re.IGNORECASE)


class Written(NamedTuple):
    """What a text says of a move. What it leaves unsaid is None."""

    text: str  # for messages
    source: str | None
    target: str
    size: int | None = None  # how many cards move
    card: Card | None = None
    auto: bool | None = None  # it is said only in a list of every move


def written_moves(text: str, columns: int = 8) -> list[Written]:
    text = strip_invisible(text)
    if start := re.search(r"^[ \t]*(?:\{|\[\s*\{)", text, re.MULTILINE):
        return _from_json(text, start.start())
    lines = list(_without_boards(text))
    in_words = any(_NAMED.fullmatch(line) or _COUNTED.fullmatch(line) for _, _, line in lines)
    moves = []
    for number, is_labelled, line in lines:
        if move := _in_words(line, number):
            moves.append(move)
        elif in_words and line and (is_labelled or _SENTENCE.search(line)):
            raise NotationError(
                f"line {number}: {quoted(line)} is not a move such as '7H to column 5', "
                "'7H to cell a', '7H home' or 'Move a card from stack 0 to freecell 1'"
            )
        else:
            moves += _in_notation(line, number, columns)
    return moves


def _without_boards(text: str) -> Iterator[tuple[int, bool, str]]:
    """Each other line's number, whether it had a label such as `3.`, and the rest of it."""
    lines = [" ".join(_COMMENT.sub("", line).split()) for line in text.lower().splitlines()]
    in_rows = False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        in_rows = bool(_BOARD_HEADING.fullmatch(line) or (in_rows and _BOARD_ROW.fullmatch(line)))
        in_cells = _BOARD_ROW.fullmatch(line) and re.fullmatch("---(?: ---)*", below)
        if not (in_rows or in_cells or _BOARD_LINE.fullmatch(line)):
            label = _LABEL.match(line)
            yield number, bool(label), line[label.end() if label else 0 :].strip()


def _in_words(line: str, number: int) -> Written | None:
    if found := _NAMED.fullmatch(line):
        card, count = (
            Card.parse(found[1]),
            NUMBERS.split().index(found[2]) + 2 if found[2] else None,
        )
        text = f"{card}{line[found.end(1) :]} on line {number}"
        return Written(text, None, found[3] or found[4] or HOME, count, card)
    if found := _COUNTED.fullmatch(line):
        source, target = (
            HOME if place[0] == "t" else (ALL_COLUMNS if place[0] == "s" else CELLS)[int(place[-1])]
            for place in found.group(2, 3)
        )
        count = 1 if found[1] == "a" else int(found[1])
        return Written(f"{source}{target} on line {number}", source, target, count, auto=False)
    return None


def _in_notation(line: str, number: int, columns: int) -> Iterator[Written]:
    one_move = _WIDE_MOVE if columns > 8 else _MOVE
    words = re.findall(r"[^\s,;.\"|=-]+", line)
    strays = [word for word in words if not re.fullmatch(f"(?:{one_move.pattern})+", word)]
    if 2 * len(strays) >= len(words) and any(re.match("[a-z]{4}", word) for word in strays):
        return  # a title or a remark, and not moves with a slip among them
    if strays:
        raise NotationError(
            f"line {number}: {quoted(strays[0])} is not a move: write where from and where "
            f"to, with 1 to {columns} for columns, a to d for cells and h for home, such as 3a"
        )
    for move in one_move.finditer("".join(words)):
        source, target = (_DIALECT.get(place, place) for place in move.group(1, 2))
        count = int(move[3], 16) if move[3] else None
        yield Written(f"{move[0]} on line {number}", source, target, count)


def _from_json(text: str, start: int) -> list[Written]:
    """From a solution's JSON, or its list of moves alone. Remarks may stand around it."""
    try:
        document, end = json.JSONDecoder().raw_decode(text, len(text) - len(text[start:].lstrip()))
    except (ValueError, RecursionError) as error:
        raise NotationError(f"this JSON cannot be read: {error}") from None
    if text[end:].lstrip().startswith(("{", "[", ",")):
        raise NotationError("there is more than one JSON document; give one solution")
    moves = document.get("moves") if isinstance(document, dict) else document
    if not isinstance(moves, list):
        raise NotationError("this JSON has no list of 'moves'")
    return [_json_move(fields, number) for number, fields in enumerate(moves, 1)]


def _json_move(fields: Any, number: int) -> Written:
    if not (isinstance(fields, dict) and {"card", "from", "to"} <= fields.keys()):
        raise NotationError(f"move {number} needs a 'card', a 'from' and a 'to'")
    try:
        move = Move(fields["card"], fields["from"], fields["to"], fields.get("auto", False))
    except FiftyTwoError as error:
        raise NotationError(f"move {number}: {error}") from None
    auto = move.auto if "auto" in fields else None
    return Written(str(move), move.source, move.target, None, move.card, auto)
