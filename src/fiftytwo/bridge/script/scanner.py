"""Cutting a script's text into tokens, with included files in their place."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from fiftytwo.bridge.conditions.diagnostics import Place, Remarks, ScriptError, ScriptText
from fiftytwo.errors import FiftyTwoError
from fiftytwo.files import read_text

MAX_TOKENS = 100_000
MAX_BRACKETS = 500
MAX_INCLUDE_DEPTH = 30

_TOKEN = re.compile(
    r"""
    [ \t\n]*+ (?:
      (?P<blank>[\s\ufeff\u200b-\u200f\x1a]+|\Z)
    | (?P<comment>//[^\n]*|\#[^\n]*|/\*.*?\*/)
    | (?P<STRING>"[^"]*"|[“”„][^"“”\n]*["“”]|"[^"“”\n]*”)
    | (?P<unclosed>/\*|["“”„])
    | (?P<PATTERN>[0-9]+[xX][0-9xX]*(?!\w))
    | (?P<card>(?:10|[2-9])[CDHScdhs](?!\w))
    | (?P<DECIMAL>[0-9]+\.[0-9]*|\.[0-9]+)
    | (?P<NUMBER>[0-9]+)
    | (?P<word>[A-Za-z][A-Za-z0-9_]*)
    | (?P<sign>\\n|[<>=!]=|&&|\|\||[-+*/%<>!?:(),=‐‑‒–—−≤≥≠])
    | (?P<BRACES>\{[^{}]*\})
    | (?P<parameter>\$[0-9])
    | (?P<stray>.)
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_WITHIN_BRACES = re.compile(r"(\$[0-9])|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_PLAIN_KINDS = {"word", "NUMBER", "PATTERN", "card", "DECIMAL"}
_PLAIN_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", **dict.fromkeys("‐‑‒–—−", "-")}
_STRAY_HINTS = {
    ";": "statements need nothing between them",
    "&": "write 'and' or '&&'",
    "|": "write 'or' or '||'",
    "{": "it is never closed",
    "$": "the parameters are $0 to $9",
    "'": "a label goes in double quotes",
}


class Token(NamedTuple):
    kind: str
    text: str
    place: Place

    @property
    def type(self) -> str:
        """The kind, by the name that Lark asks for."""
        return self.kind


def scan(
    source: ScriptText,
    path: Path | None,
    remarks: Remarks,
    parameters: Mapping[int, str],
    *,
    includes: bool,
) -> list[Token]:
    """A script's tokens. A file that is included twice is read once."""
    tokens: list[Token] = []
    included: set[Path] = set()

    def read(source: ScriptText, folder: Path, chain: tuple[Path, ...]) -> None:
        for token in _tokens(Place(source, 0, len(source.text)), remarks, parameters):
            if token.kind != "STRING" or not tokens or tokens[-1][:2] not in _INCLUDE:
                tokens.append(token)
                if len(tokens) > MAX_TOKENS:
                    raise ScriptError(
                        f"the script is over the limit of {MAX_TOKENS:,} tokens",
                        token.place,
                    )
                continue
            place = tokens.pop().place.through(token.place)
            if not includes:
                raise ScriptError("no file can be included here; paste its text instead", place)
            remarks.addition("'include' is not in the classic language", place)
            target = folder / token.text
            text = _read_included(target, chain, place)
            if target.resolve() not in included:
                included.add(target.resolve())
                read(ScriptText(str(target), text), target.parent, (*chain, target.resolve()))

    read(source, path.parent if path else Path(), (path.resolve(),) if path else ())
    return tokens


def tokens_at(place: Place) -> list[Token]:
    """The tokens of an expression that stands within some other kind of file."""
    return list(_tokens(place, Remarks(), {}))


def bare_text(tokens: list[Token]) -> str:
    """The script on one line, with its includes and without its comments."""
    words, end = [], None
    for token in tokens:
        place = token.place
        gap = "" if end in (None, (place.source, place.start)) else " "
        written = place.source.text[place.start : place.end]
        words.append(gap + (token.text if token.kind == "BRACES" else written))
        end = (place.source, place.end)
    return "".join(words)


_INCLUDE = {("word", spelling) for spelling in ("include", "Include", "INCLUDE")}


def _read_included(target: Path, chain: tuple[Path, ...], place: Place) -> str:
    if "\0" in str(target) or len(str(target)) > 250 or not target.is_file():
        raise ScriptError(f"cannot include {str(target)[:250]!r}: there is no such file", place)
    if target.resolve() in chain:
        cycle = " includes ".join(path.name for path in (*chain, target))
        raise ScriptError(f"the includes form a cycle: {cycle}", place)
    if len(chain) > MAX_INCLUDE_DEPTH:
        raise ScriptError(f"includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}", place)
    try:
        return read_text(target.resolve())
    except FiftyTwoError as error:
        raise ScriptError(str(error), place) from None


def _tokens(within: Place, remarks: Remarks, parameters: Mapping[int, str]) -> Iterator[Token]:
    def given(name: str | None) -> str:
        if name:
            remarks.version2(name, place)
            if int(name[1]) not in parameters:
                remarks.unset.setdefault(name, place)
        return parameters.get(int(name[1]), "") if name else " "

    brackets, source = 0, within.source
    for match in _TOKEN.finditer(source.text, within.start, within.end):
        kind = match.lastgroup or ""
        text, place = match[kind], Place(source, *match.span(kind))
        if kind in _PLAIN_KINDS:
            yield Token(kind, text, place)
            continue
        if kind == "comment":
            if text[0] == "#" and place.column > 1:
                remarks.addition("a '#' comment must start its line; use '//'", place)
            continue
        if kind == "parameter":
            meant = ScriptText(text, given(text))
            yield from _tokens(Place(meant, 0, len(meant.text)), remarks, {})
            continue
        if kind == "BRACES":
            remarks.version2("shape{...}", place)
            inside = _WITHIN_BRACES.sub(lambda found: given(found[1]), text[1:-1])
            yield Token(kind, inside.translate(str.maketrans(_PLAIN_SIGNS)), place)
            continue
        if kind in ("unclosed", "stray"):
            raise ScriptError(_complaint(kind, text), place)
        if not (text[0] + text[-1] if kind == "STRING" else text).isascii():
            remarks.addition("this space, quote or sign is not plain ASCII", place)
        brackets += (text == "(") - (text == ")")
        if brackets > MAX_BRACKETS:
            raise ScriptError(f"brackets nest deeper than the limit of {MAX_BRACKETS}", place)
        if kind != "blank":
            plain = text[1:-1] if kind == "STRING" else _PLAIN_SIGNS.get(text, text)
            yield Token(kind, plain, place)


def _complaint(kind: str, text: str) -> str:
    if kind == "unclosed":
        return f"this {'comment' if text == '/*' else 'quotation'} is never closed"
    hint = _STRAY_HINTS.get(text)
    return f"{text!r} has no meaning in a script" + (f"; {hint}" if hint else "")
