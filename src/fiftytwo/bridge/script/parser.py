"""Tokens to a syntax tree, and syntax errors in plain words."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Protocol, cast

from platformdirs import user_cache_path

from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.bridge.script.lexer import undefined
from fiftytwo.bridge.script.scanner import Token

# The tokens that are worth naming as expected, the most telling first.
_EXPECTED = {
    "COLON": "':'",
    "PATTERN": "a shape such as 4432 or 5xxx",
    "CLOSE": "')'",
    "NAME": "a value",
    "SEAT": "a seat (north, east, south or west)",
    "LAYOUT": "an action",
    "HOLDING": "a holding such as SAQ5",
    "NUMBER": "a number",
    "WORD": "none, ns, ew or all",
    "OPEN": "'('",
    "COMMA": "','",
}
_ACTIONS = {"LAYOUT", "LINE_LAYOUT", "PRINT", "PRINTES", "AVERAGE", "FREQUENCY"}
_ACTIONS |= {"LISTING", "BKTFREQ"}


class Syntax(Protocol):
    """A rule of the grammar, with its tokens and the rules within it."""

    data: str
    children: list[Any]


class _NoLexer:
    """Tokens are fed to the parser by hand."""

    def __init__(self, settings: object) -> None:
        pass


@cache
def _parser() -> Any:
    from lark import Lark
    from lark.lexer import Lexer

    Lexer.register(_NoLexer)
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer=cast(Any, _NoLexer), cache=_tables_file())


def _tables_file() -> str | bool:
    """Where Lark keeps its tables, which take longer to make than most scripts take to run.

    Lark makes them again if they are damaged, or are for another grammar or version.
    """
    try:
        folder = user_cache_path("fiftytwo", appauthor=False, ensure_exists=True)
    except (OSError, RuntimeError):
        return False
    return str(folder / "grammar")


def parse(tokens: Iterable[Token]) -> list[Syntax]:
    """The statements, whose leaves are the tokens."""
    from lark import UnexpectedToken

    parser: Any = _parser().parse_interactive("")
    last = None
    unclosed: list[Place] = []
    try:
        for last in tokens:
            parser.feed_token(last)
            if last.kind == "OPEN":
                unclosed.append(last.place)
            elif last.kind == "CLOSE":
                unclosed.pop()
        statements: list[Syntax] = parser.feed_eof().children
    except UnexpectedToken as error:
        assert last is not None
        raise _explain(last, error.token.type == "$END", parser.accepts(), unclosed) from None
    return statements


def _explain(found: Token, ended: bool, expected: set[str], unclosed: list[Place]) -> ScriptError:
    if "CLOSE" in expected and (ended or found.kind in ("DEFINE", "ACTION", "CONDITION")):
        return ScriptError("this bracket is never closed", unclosed[-1])
    wanted = next((words for token, words in _EXPECTED.items() if token in expected), "more")
    if ended:
        return ScriptError(f"the script ends here, but {wanted} must follow", found.place)
    text = f"'{found.place.text}'"
    if found.kind == "HOLDING" and "NAME" in expected:
        return undefined(found, ())
    if found.kind == "IS":
        message = "write '==' to compare; '=' defines a name, which starts with a letter"
    elif found.kind == "DEFINE":
        message = f"expected {wanted} before {text} is defined; to compare, write '=='"
    elif found.kind in _ACTIONS:
        message = f"{text} must follow the word 'action', or a comma after another action"
    elif found.kind == "TRIX":
        message = "trix() is a list for printrpt and csvrpt; for one value, use dds(seat, strain)"
    elif found.text == "deal" and "NAME" in expected:
        message = "'deal' is not defined, and stands for the four hands only in a report"
    elif found.kind == "CLOSE" and not unclosed:
        message = "this bracket closes nothing"
    elif found.kind == "WORD" and "NAME" in expected:
        message = f"{text} is not a value by itself; a function needs a seat, as in hcp(north)"
    elif "$END" in expected:
        message = f"{text} cannot come here"
    else:
        either = "an operator, ',' or " if {"CLOSE", "AND"} <= expected else ""
        message = f"expected {either}{wanted}, not {text}"
    return ScriptError(message, found.place)
