"""Deciding what each word of a script is."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.diagnostics import Remarks, ScriptError
from fiftytwo.bridge.script.scanner import Piece
from fiftytwo.errors import quoted, suggestion

_SIGNS = {
    **dict.fromkeys(["<", "<=", ">", ">="], "ORDER"),
    **dict.fromkeys(["==", "!="], "EQUALITY"),
    **dict.fromkeys("*/%", "TIMES"),
    **{"+": "PLUS", "-": "MINUS", "&&": "AND", "||": "OR", "!": "NOT", "\\n": "NEWLINE"},
    **{"?": "QUERY", ":": "COLON", "(": "OPEN", ")": "CLOSE", ",": "COMMA", "=": "IS"},
}
_OPERATORS = {"ORDER", "EQUALITY", "TIMES", "PLUS", "MINUS", "AND", "OR", "QUERY"}
_POINTS_CALL = (("FUNCTION", "points"), ("COMMA", ","))
_LOOSE_HOLDING = re.compile(r"[CDHS](?:10|[2-9TJQKA])*", re.IGNORECASE)


def tokens(pieces: Sequence[Piece], known: Collection[str], remarks: Remarks) -> Iterator[Piece]:
    """The grammar's tokens. `known` names variables that were defined before these pieces."""
    pieces = [*pieces, *[Piece("end", "", piece.place) for piece in pieces[-1:]] * 7]
    defined = set(known) | {
        piece.text
        for piece, following in pairwise(pieces)
        if piece.kind == "word" and following[:2] == ("sign", "=")
    }
    recent = deque(pieces[-4:], maxlen=4)
    in_predeal = False
    for at, piece in enumerate(pieces[:-7]):
        if piece.kind == "word":
            # As the second argument of points(), `total` is the count even if it is a variable too.
            names_count = (recent[0][:2], recent[3][:2]) == _POINTS_CALL
            piece = _word(piece, pieces[at + 1], set() if names_count else defined, remarks)
        elif piece.kind == "sign":
            piece = Piece(_SIGNS[piece.text], piece.text, piece.place)
        elif piece.kind == "card":
            piece = piece._replace(kind="WORD")
        if (
            piece.kind == "FUNCTION"
            and in_predeal
            and _is_length_predeal(pieces[at : at + 7], recent[-1].kind)
        ):
            piece = piece._replace(kind="LENGTH")
        elif piece.kind in ("FUNCTION", "NAME", "DEFINE") or piece.text in words.CLASSIC:
            in_predeal = piece.kind == "PREDEAL" or (in_predeal and piece.kind == "SEAT")
        recent.append(piece)
        yield piece


def _is_length_predeal(ahead: Sequence[Piece], last: str) -> bool:
    """Whether this is `spades(north) == 5` and no more; a longer expression is a condition."""
    suit, _, _, _, equals, length, following = ahead
    goes_on = _SIGNS.get(following.text, following.text.upper()) in _OPERATORS
    return (
        suit.text.lower().removesuffix("s") + "s" in words.SUITS
        and (equals.text, length.kind) == ("==", "NUMBER")
        and last in ("PREDEAL", "HOLDING", "NUMBER", "COMMA")
        and not goes_on
    )


def _word(piece: Piece, following: Piece, defined: set[str], remarks: Remarks) -> Piece:
    spelling, place = piece.text, piece.place
    word = words.classic_word(spelling)
    if following[:2] == ("sign", "="):
        if word:
            raise ScriptError(
                f"'{spelling}' is a word of the language, so it cannot be a name", place
            )
        look_alikes = (words.CARD, words.HOLDING, words.CONTRACT, words.PATTERN)
        if any(pattern.fullmatch(spelling) for pattern in look_alikes):
            remarks.addition(f"the name '{spelling}' would be read as cards or a shape", place)
        return piece._replace(kind="DEFINE")
    if not word:
        # `balanced = balanced(north)` is natural, and no working classic script says it.
        calls = following.text == "(" and words.ADDED.get(spelling) == "FUNCTION"
        if spelling in defined and not (calls and _adjacent(piece, following)):
            return piece._replace(kind="NAME")
        word = words.SYNONYMS.get(spelling.lower(), spelling.lower())
        if word in words.CLASSIC:
            remarks.addition(f"write '{spelling}' as '{spelling.lower()}'", place)
        elif word in words.ADDED:
            remarks.addition(f"'{spelling}' is not in the classic language", place)
        else:
            return piece._replace(kind=_notation(piece, defined))
    kind = words.CLASSIC.get(word) or words.ADDED[word]
    if word == "par" and not (following.text == "(" and _adjacent(piece, following)):
        kind = "PAR"
    return Piece("WORD" if kind == "FUNCTION" and following.text != "(" else kind, word, place)


def _adjacent(piece: Piece, following: Piece) -> bool:
    return piece.place.end == following.place.start


def _notation(piece: Piece, defined: set[str]) -> str:
    """The token for a word that spells cards, a contract or a shape."""
    text = piece.text
    if re.fullmatch("[xX][0-9xX]{2,}", text):
        return "PATTERN"
    if words.CARD.fullmatch(text.upper()) or re.fullmatch("[xX][1-7]([CDHSN]|NT)", text, re.I):
        return "WORD"
    if _LOOSE_HOLDING.fullmatch(text):
        return "HOLDING"
    raise undefined(piece, defined)


def undefined(piece: Piece, defined: Collection[str]) -> ScriptError:
    text = piece.text
    if re.fullmatch("[CDHS][2-9TJQKA]*[xX]+", text):
        hint = "; a predealt holding must name each card"
    elif re.fullmatch("any[0-9x]{4}", text):
        hint = f"; did you mean 'any {text[3:]}'?"
    elif seats := [seat for seat in words.SEATS if seat[0] == text.lower()]:
        hint = f"; did you mean '{seats[0]}'?"
    else:
        hint = suggestion(text, [*words.CLASSIC, *words.ADDED, *sorted(defined)])
    return ScriptError(f"{quoted(text)} is not defined{hint}", piece.place)
