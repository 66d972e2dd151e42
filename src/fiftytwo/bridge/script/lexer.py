"""Deciding what each word of a script is."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from fiftytwo.bridge.conditions.diagnostics import Remarks, ScriptError
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.scanner import Token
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


def classify(tokens: Sequence[Token], known: Collection[str], remarks: Remarks) -> Iterator[Token]:
    """Give each token its kind in the grammar. `known` names the variables defined before."""
    tokens = [*tokens, *[Token("end", "", token.place) for token in tokens[-1:]] * 7]
    defined = set(known) | {
        token.text
        for token, following in pairwise(tokens)
        if token.kind == "word" and following[:2] == ("sign", "=")
    }
    recent = deque(tokens[-4:], maxlen=4)
    in_predeal = False
    for at, token in enumerate(tokens[:-7]):
        if token.kind == "word":
            # As the second argument of points(), `total` is the count even if it is a variable too.
            names_count = (recent[0][:2], recent[3][:2]) == _POINTS_CALL
            token = _word(token, tokens[at + 1], set() if names_count else defined, remarks)
        elif token.kind == "sign":
            token = Token(_SIGNS[token.text], token.text, token.place)
        elif token.kind == "card":
            token = token._replace(kind="WORD")
        if (
            token.kind == "FUNCTION"
            and in_predeal
            and _is_length_predeal(tokens[at : at + 7], recent[-1].kind)
        ):
            token = token._replace(kind="LENGTH")
        elif token.kind in ("FUNCTION", "NAME", "DEFINE") or token.text in words.CLASSIC:
            in_predeal = token.kind == "PREDEAL" or (in_predeal and token.kind == "SEAT")
        recent.append(token)
        yield token


def _is_length_predeal(ahead: Sequence[Token], last: str) -> bool:
    """Whether this is `spades(north) == 5` and no more; a longer expression is a condition."""
    suit, _, _, _, equals, length, following = ahead
    goes_on = _SIGNS.get(following.text, following.text.upper()) in _OPERATORS
    return (
        suit.text.lower().removesuffix("s") + "s" in words.SUITS
        and (equals.text, length.kind) == ("==", "NUMBER")
        and last in ("PREDEAL", "HOLDING", "NUMBER", "COMMA")
        and not goes_on
    )


def _word(token: Token, following: Token, defined: set[str], remarks: Remarks) -> Token:
    spelling, place = token.text, token.place
    word = words.classic_word(spelling)
    if following[:2] == ("sign", "="):
        if word:
            raise ScriptError(
                f"'{spelling}' is a word of the language, so it cannot be a name", place
            )
        look_alikes = (words.CARD, words.HOLDING, words.CONTRACT, words.PATTERN)
        if any(pattern.fullmatch(spelling) for pattern in look_alikes):
            remarks.addition(f"the name '{spelling}' would be read as cards or a shape", place)
        return token._replace(kind="DEFINE")
    if not word:
        # `balanced = balanced(north)` is natural, and no working classic script says it.
        calls = following.text == "(" and words.ADDED.get(spelling) == "FUNCTION"
        if spelling in defined and not (calls and _adjacent(token, following)):
            return token._replace(kind="NAME")
        word = words.SYNONYMS.get(spelling.lower(), spelling.lower())
        if word in words.CLASSIC:
            remarks.addition(f"write '{spelling}' as '{spelling.lower()}'", place)
        elif word in words.ADDED:
            remarks.addition(f"'{spelling}' is not in the classic language", place)
        else:
            return token._replace(kind=_notation(token, defined))
    kind = words.CLASSIC.get(word) or words.ADDED[word]
    if word == "par" and not (following.text == "(" and _adjacent(token, following)):
        kind = "PAR"
    return Token("WORD" if kind == "FUNCTION" and following.text != "(" else kind, word, place)


def _adjacent(token: Token, following: Token) -> bool:
    return token.place.end == following.place.start


def _notation(token: Token, defined: set[str]) -> str:
    """The token for a word that spells cards, a contract or a shape."""
    text = token.text
    if re.fullmatch("[xX][0-9xX]{2,}", text):
        return "PATTERN"
    if words.CARD.fullmatch(text.upper()) or re.fullmatch("[xX][1-7]([CDHSN]|NT)", text, re.I):
        return "WORD"
    if _LOOSE_HOLDING.fullmatch(text):
        return "HOLDING"
    raise undefined(token, defined)


def undefined(token: Token, defined: Collection[str]) -> ScriptError:
    text = token.text
    if re.fullmatch("[CDHS][2-9TJQKA]*[xX]+", text):
        hint = "; a predealt holding must name each card"
    elif re.fullmatch("any[0-9x]{4}", text):
        hint = f"; did you mean 'any {text[3:]}'?"
    elif seats := [seat for seat in words.SEATS if seat[0] == text.lower()]:
        hint = f"; did you mean '{seats[0]}'?"
    else:
        hint = suggestion(text, [*words.CLASSIC, *words.ADDED, *sorted(defined)])
    return ScriptError(f"{quoted(text)} is not defined{hint}", token.place)
