"""Putting other ways of writing a position into the usual one, line for line."""

import re
from itertools import pairwise

from fiftytwo.cards.card import CARD_PATTERN
from fiftytwo.freecell.rules.choosing import NUMBERS
from fiftytwo.freecell.rules.moves import ALL_COLUMNS
from fiftytwo.freecell.rules.variants import Variant

_NUMBERS = NUMBERS.split()[:10]
RANK_WORDS = dict(zip([*_NUMBERS, "jack", "queen", "king"], "A23456789TJQK", strict=True))
RANK_WORDS |= {"ace": "A", "deuce": "2", "knave": "J"}
_RANK = f"({'|'.join(RANK_WORDS)}|10|[2-9TJQKA])"
_SUIT = "((?:spade|heart|diamond|club)s?|[♠♥♦♣♤♡♢♧])"
_IN_WORDS = re.compile(
    rf"(?<![\w♠-♧])(?:(?:the )?{_RANK}[ _-]?(?:of[ _-]?)?{_SUIT}|{_SUIT}[:=]?[ _-]?{_RANK})"
    r"(?![\w♠-♧])(?: and\b)?",
    re.IGNORECASE,
)
_LABEL_IN_WORDS = re.compile(rf"\b(column|row|cell) ({'|'.join(_NUMBERS)})(?= ?:)", re.IGNORECASE)

_DRAWN_HOME = re.compile(r"(?:[HCDS]-(?:10|\w) *){4}$")
_DRAWN_CELLS = re.compile(r"\s*(?:--- ?)+\s*")
_DRAWN_RULER = re.compile(r"\s*(?:--\s+){7,9}--\s*")


def new_deal_columns(variant: Variant) -> list[int]:
    """How many cards are dealt to each column."""
    cards = 4 * variant.ranks - len(variant.dealt_cells)
    return [len(range(first, cards, variant.columns)) for first in range(variant.columns)]


def new_deal_rows(variant: Variant) -> list[int]:
    heights = new_deal_columns(variant)
    return [sum(height > depth for height in heights) for depth in range(heights[0])]


def abbreviated(line: str) -> str:
    """With `King of Spades` as KS. If the cards were lined up, they stay so."""
    is_lined_up = "  " in line.strip()

    def card(found: re.Match[str]) -> str:
        rank, suit = found[1] or found[4], found[2] or found[3]
        if len(suit) == 1 and found[0] in (rank + suit, suit + rank) and len(rank) < 3:
            return found[0]
        return (RANK_WORDS.get(rank.lower(), rank) + suit[0]).ljust(len(found[0]) * is_lined_up)

    line = _LABEL_IN_WORDS.sub(lambda at: f"{at[1]} {_NUMBERS.index(at[2].lower()) + 1}", line)
    return _IN_WORDS.sub(card, line)


def piles_of(line: str, variant: Variant) -> list[str]:
    """A new deal on one line, cut where it marks the ends of its columns or rows. Else the line."""
    shapes = (new_deal_columns(variant), new_deal_rows(variant))
    for mark in ("/", "|", ";", ",", ":", "]", "\t", "  ", " "):
        parts = [part.strip(" ,:[]") for part in line.split(mark)]
        counts = {
            part: len(re.findall(CARD_PATTERN, part, re.IGNORECASE)) for part in parts if part
        }
        if list(counts.values()) in shapes:
            return list(counts)
    return [line]


def undrawn(lines: list[str]) -> list[str]:
    """With labels on the board that fc-solve draws. Of a whole solution, only the first board."""
    if any(line.startswith("-=-=-=") for line in lines) and "=" * 20 in lines:
        lines = lines[: lines.index("=" * 20)]
    top = next((at for at, line in enumerate(lines) if _DRAWN_HOME.search(line)), len(lines))
    ruler = next((at for at in range(top, len(lines)) if _DRAWN_RULER.fullmatch(lines[at])), None)
    if ruler is None or ":" in lines[top]:
        return lines
    held, home = _DRAWN_HOME.sub("", lines[top]), _DRAWN_HOME.findall(lines[top])[0]
    above, cells = [held, *lines[top + 1 : ruler], ""], []
    for line, below in pairwise(above):
        if not _DRAWN_CELLS.fullmatch(line):
            marks = re.finditer("---", below)
            slots = [line[mark.start() : mark.end() + 1].strip() for mark in marks]
            # If pasting has closed up the blanks, the cards are kept though their places are not.
            if list(filter(None, slots)) != (cards := line.split()):
                slots = cards + [""] * (len(slots) - len(cards))
            cells += [f"[{slot or '--'}]" if "---" in below else slot for slot in slots]
    numbers = iter(ALL_COLUMNS)
    heading = re.sub("--", lambda _: next(numbers).ljust(2), lines[ruler])
    labelled = f"Cells: {' '.join(cells)}  Foundations: {home}"
    return [*lines[:top], labelled, *[""] * (ruler - top - 1), heading, *lines[ruler + 1 :]]
