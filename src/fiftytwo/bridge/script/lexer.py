"""Deciding what each word of a script is."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from fiftytwo.bridge.conditions.diagnostics import Remarks, ScriptError
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.scanner import Token
from fiftytwo.errors import quoted, suggestion

SIGNS = {
    **dict.fromkeys(["<", "<=", ">", ">="], "ORDER"),
    **dict.fromkeys(["==", "!="], "EQUALITY"),
    **dict.fromkeys("*/%", "TIMES"),
    **{"+": "PLUS", "-": "MINUS", "&&": "AND", "||": "OR", "!": "NOT", "\\n": "NEWLINE"},
    **{"?": "QUERY", ":": "COLON", "(": "OPEN", ")": "CLOSE", ",": "COMMA", "=": "IS"},
}
_OPERATORS = {"ORDER", "EQUALITY", "TIMES", "PLUS", "MINUS", "AND", "OR", "QUERY"}
_IN_PREDEAL = {"PREDEAL", "SEAT", "HOLDING", "COMMA", "OPEN", "CLOSE", "EQUALITY", "NUMBER"}
_POINTS_CALL = ("FUNCTION", "COMMA")
_STATEMENTS = {"title": 'title "Slams"', "seed": "seed 5", "opener": "opener west"}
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
            names_count = (
                recent[0].text == "points" and (recent[0].kind, recent[3].kind) == _POINTS_CALL
            )
            is_ours = names_count or (token.text in defined and _wants_word(token, recent))
            token = _word(token, tokens[at + 1], set() if is_ours else defined, remarks)
        elif token.kind == "sign":
            token = Token(SIGNS[token.text], token.text, token.place)
        elif token.kind == "card":
            token = token._replace(kind="WORD")
        elif token.kind == "DECIMAL":
            remarks.version2("a decimal", token.place)
        if in_predeal and token.kind == "FUNCTION" and token.text in words.SUITS:
            in_predeal = _is_length_predeal(tokens[at : at + 7], recent[-1], remarks)
            token = token._replace(kind="LENGTH") if in_predeal else token
        elif in_predeal or token.kind == "PREDEAL":
            in_predeal = token.kind in _IN_PREDEAL
        recent.append(token)
        yield token


def _wants_word(token: Token, recent: Sequence[Token]) -> bool:
    """Whether a variable cannot stand here, as in `vulnerable all` or `hcp(ns)`."""
    if recent[3].kind == "VULNERABLE":
        return True
    return (
        token.text in words.SIDES
        and (recent[2].kind, recent[3].kind) == ("FUNCTION", "OPEN")
        and recent[2].text not in ("imps", "rnd")
    )


def _is_length_predeal(ahead: Sequence[Token], last: Token, remarks: Remarks) -> bool:
    """Whether this is `spades(north) == 5` and no more; a longer expression is a condition."""
    suit, _, _, _, equals, length, following = ahead
    if last.kind not in ("PREDEAL", "HOLDING", "NUMBER", "COMMA"):
        return False
    goes_on = SIGNS.get(following.text, following.text.upper()) in _OPERATORS
    if goes_on or (equals.text, length.kind) != ("==", "NUMBER"):
        remarks.addition(
            "the classic predeal would run on into this; write 'condition'", suit.place
        )
        return False
    if last.kind in ("HOLDING", "NUMBER") and last.place.line != suit.place.line:
        remarks.warn(
            "this line is read as part of the predeal above it, so it is given and not tested. "
            "Start it with 'condition' to test it, or with 'predeal' to keep it so",
            suit.place.through(length.place),
        )
    return True


def _word(token: Token, following: Token, defined: set[str], remarks: Remarks) -> Token:
    spelling, place = token.text, token.place
    word = words.classic_word(spelling)
    if following.text == "=" and following.kind == "sign":
        if spelling in words.FREED:
            remarks.version2(f"the name '{spelling}'", place)
        elif word:
            raise ScriptError(
                f"'{spelling}' is a word of the language, so it cannot be a name", place
            )
        look_alikes = (words.CARD, words.HOLDING, words.CONTRACT, words.PATTERN)
        if any(pattern.fullmatch(spelling) for pattern in look_alikes):
            remarks.addition(f"the name '{spelling}' would be read as cards or a shape", place)
        return Token("DEFINE", spelling, place)
    if not word or spelling in defined:
        # `balanced = balanced(north)` is natural, and no working classic script says it.
        calls = following.text == "(" and words.ADDED.get(spelling) == "FUNCTION"
        opens = spelling == "opener" and following.text in words.SEATS
        if spelling in defined and not (opens or (calls and _adjacent(token, following))):
            return Token("NAME", spelling, place)
        word = words.SYNONYMS.get(spelling.lower(), spelling.lower())
        if word in words.REFUSED and following.text == "(":
            raise ScriptError(f"{word}() cannot be used here: {words.REFUSED[word]}", place)
        if word in words.CLASSIC:
            remarks.addition(f"write '{spelling}' as '{spelling.lower()}'", place)
        elif word in words.VERSION_2:
            if word in _STATEMENTS and not _is_statement(word, following):
                raise undefined(token, defined)
            remarks.version2(f"'{spelling}'", place)
        elif word in words.ADDED:
            remarks.addition(f"'{spelling}' is not in the classic language", place)
        else:
            return token._replace(kind=_notation(token, defined, remarks))
    kind = words.CLASSIC.get(word) or words.ADDED[word]
    if word == "par" and not (following.text == "(" and _adjacent(token, following)):
        kind = "PAR"
    elif word == "evalcontract" and following.text == "(":
        remarks.version2("evalcontract(...)", place)
        kind = "LISTING"
    return Token("WORD" if kind == "FUNCTION" and following.text != "(" else kind, word, place)


def _is_statement(word: str, following: Token) -> bool:
    if word == "opener":
        return following.text.lower() in words.SEATS
    return following.kind == ("STRING" if word == "title" else "NUMBER")


def _adjacent(token: Token, following: Token) -> bool:
    return token.place.end == following.place.start


def _notation(token: Token, defined: set[str], remarks: Remarks) -> str:
    """The token for a word that spells cards, a contract or a shape."""
    text = token.text
    if re.fullmatch("[xX][0-9xX]{2,}", text):
        return "PATTERN"
    contract = words.ANY_CONTRACT.fullmatch(text)
    if contract and (contract[3] or text[0] in "zZ"):
        remarks.version2(f"the contract {text}", token.place)
    if contract or words.CARD.fullmatch(text.upper()):
        return "WORD"
    if _LOOSE_HOLDING.fullmatch(text):
        return "HOLDING"
    raise undefined(token, defined)


def undefined(token: Token, defined: Collection[str]) -> ScriptError:
    text = token.text
    if re.fullmatch("[CDHS][2-9TJQKA]*[xX]+", text):
        hint = "; a predealt holding must name each card"
    elif text.lower() in _STATEMENTS:
        hint = f"; as a statement, it is written like {_STATEMENTS[text.lower()]}"
    elif re.fullmatch("any[0-9x]{4}", text):
        hint = f"; did you mean 'any {text[3:]}'?"
    elif seats := [seat for seat in words.SEATS if seat[0] == text.lower()]:
        hint = f"; did you mean '{seats[0]}'?"
    else:
        hint = suggestion(text, [*words.CLASSIC, *words.ADDED, *sorted(defined)])
    return ScriptError(f"{quoted(text)} is not defined{hint}", token.place)
