"""LIN's text, with its codes for suits and layout, as commentary and back."""

import re
from collections import defaultdict

from fiftytwo.bridge.board import Board, Comment
from fiftytwo.bridge.deal_notation import SUIT_CODE

_LEAD_IN = re.compile(r"After (call|card) ([0-9]{1,3}): ")
_CODE = r"@[@^.-]|\^(?:\*[hg][^,]{0,500},|\*[biun]|\$[0-9]+|[a-z^-])"
_CODES = re.compile(_CODE, re.IGNORECASE)
# Elsewhere `@7` and braces are likelier to be meant as they are.
_LESSON_CODES = re.compile(rf"{_CODE}|@[0-9]|[{{}}]", re.IGNORECASE)
_MEANINGS = {"@@": "@", "@^": "^", "@.": "•", "@-": "—", "^^": "\n"}


def comment_of(remark: str, calls: int, cards: int, in_lesson: bool) -> Comment | None:
    """A remark made during a board says when in words, since few PBN readers take it in place."""
    plain, codes = (_LESSON_CODES if in_lesson else _CODES).subn(_meaning, remark)
    if codes:
        plain = re.sub(r"\n{3,}", "\n\n", re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]+", " ", plain)))
    plain = SUIT_CODE.sub(lambda code: f"\\{code[0][1].upper()}", plain).strip()
    moment = f"After card {cards}: " if cards else f"After call {calls}: " if calls else ""
    return Comment(moment + plain) if plain else None


def _meaning(code: re.Match[str]) -> str:
    is_tab = code[0][0] == "^" and code[0][1].isalpha()
    return " " if is_tab else _MEANINGS.get(code[0], "")


def placed(comment: Comment) -> Comment:
    """A remark that says when it was made goes back to that moment."""
    if not (lead_in := _LEAD_IN.match(comment.text)):
        return comment
    after = "Auction" if lead_in[1] == "call" else "Play"
    return Comment(comment.text[lead_in.end() :], after, int(lead_in[2]))


def remarks_of(board: Board, calls: int, cards: int) -> dict[int, list[str]]:
    """The commentary, by the number of calls and cards that come before each remark."""
    remarks: dict[int, list[str]] = defaultdict(list)
    for text, after, place in map(placed, board.commentary):
        moment = {"Auction": min(place, calls), "Play": calls + min(place, cards)}.get(after, 0)
        text = re.sub(r"\^(?=[A-Za-z^*$-])|@(?=[@^.-])", r"@\g<0>", text)
        paragraphs = re.split(r"\n\s*\n", re.sub(r"\\([SHDC])", r"!\1", text))
        remarks[moment] += filter(str.strip, paragraphs)
    return remarks
