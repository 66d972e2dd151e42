"""Patterns of auctions, such as `1M (X)`, and of calls, such as `jump x`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from fiftytwo.bridge.bidding.calls import (
    DOUBLE,
    GAME_LEVELS,
    LOWEST_BID,
    NOTRUMP,
    PASS,
    REDOUBLE,
    cheapest_level,
)
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.errors import quoted

Suits = Mapping[str, int]  # the strain that each letter stands for

STRAINS = {
    name: strain
    for strain, names in enumerate(
        ["C ♣ clubs", "D ♦ diamonds", "H ♥ hearts", "S ♠ spades", "NT N notrump"]
    )
    for name in names.split()
}
# The suits that each letter may be, in the order in which they are tried.
LETTERS = {"M": (3, 2), "m": (1, 0), "u": (0, 1, 2, 3), **dict.fromkeys("xyz", (3, 2, 1, 0))}
_OTHERS = {"M": "OM", "m": "om"}
_WORDS = {
    **dict.fromkeys(["P", "Pass", "pass"], PASS),
    **dict.fromkeys(["X", "Dbl", "Double", "double"], DOUBLE),
    **dict.fromkeys(["XX", "Rdbl", "Redouble", "redouble"], REDOUBLE),
}
_JUMPS = {"bid": 0, "jump": 1, "leap": 2}
_STRAIN = "|".join(sorted([*STRAINS, *LETTERS, *_OTHERS.values()], key=len, reverse=True))
_BID = re.compile(rf"([1-7*]|(?:bid|jump|leap|game) +)({_STRAIN})")
_ITEM = re.compile(r"\([^()]*\)|[^\s(,–-]+|\(")


def with_others(suits: Suits) -> dict[str, int]:
    """`OM` is the other major, and `om` the other minor."""
    return {**suits, **{other: suits[x] ^ 1 for x, other in _OTHERS.items() if x in suits}}


class CallPattern(NamedTuple):
    """`level` is a digit, `*` for any, or a word such as `jump`. A pass or a double has none."""

    level: str
    strain: str

    @classmethod
    def parse(cls, place: Place) -> "CallPattern":
        if place.text in _WORDS:
            return cls("", str(_WORDS[place.text]))
        if not (bid := _BID.fullmatch(place.text)):
            raise ScriptError(
                f"{quoted(place.text)} is not a call: write it like 2C, 3NT, 1M, jump x, "
                "Pass or Dbl",
                place,
            )
        return cls(bid[1].strip(), str(STRAINS.get(bid[2], bid[2])))

    def bindings(self, suits: Suits) -> Iterator[Suits]:
        """A letter that the heading has not used stands for each other suit in turn."""
        if self.strain not in LETTERS or self.strain in suits:
            yield suits
            return
        taken = [strain for letter, strain in suits.items() if letter in LETTERS]
        for strain in LETTERS[self.strain]:
            if strain not in taken:
                yield with_others({**suits, self.strain: strain})

    def calls(self, suits: Suits, last_bid: int) -> Sequence[int]:
        strain = int(suits.get(self.strain, self.strain))
        if self.level == "*":
            return range(LOWEST_BID + strain, 40, 5)
        if self.level in _JUMPS:
            return (5 * (cheapest_level(strain, last_bid) + _JUMPS[self.level]) + strain,)
        level = GAME_LEVELS[strain] if self.level == "game" else int(self.level or 0)
        return (5 * level + strain,)


class AuctionPattern:
    """Our side's calls in order, with the opponents' in brackets. `...` is any calls at all."""

    def __init__(self, place: Place) -> None:
        self.letters: list[str] = []
        self.items: list[tuple[bool, CallPattern | str]] = []  # whether each is ours
        for found in _ITEM.finditer(place.source.text, place.start, place.end):
            ours = found[0][0] != "("
            at = Place(place.source, found.start() + (not ours), found.end() - (not ours))
            if found[0] == "(":
                raise ScriptError("this bracket is never closed", Place(at.source, *found.span()))
            item = at.text if at.text in ("...", "*", "bid") else CallPattern.parse(at)
            if isinstance(item, CallPattern) and item.level.isalpha():
                raise ScriptError("in a heading, a bid's level is a digit, or * for any", at)
            if isinstance(item, CallPattern):
                self._note_letter(item.strain, at)
            if item != CallPattern("", str(PASS)) or (ours and self.items):
                self.items.append((ours, item))
        self._is_open = any(item == "..." for _, item in self.items)
        self._turns = sum(ours for ours, item in self.items if item != "...")
        self._source = "".join(self._regex(ours, item) for ours, item in self.items)

    def takes(self, turns: int) -> bool:
        """Whether it can fit when our side has called so many times."""
        return turns == self._turns or (self._is_open and turns > self._turns)

    def _note_letter(self, letter: str, place: Place) -> None:
        if letter in _OTHERS.values() and letter not in with_others(dict.fromkeys(self.letters, 0)):
            raise ScriptError(f"{letter} needs {letter[1]} before it", place)
        if not letter.isdigit():
            self.letters.append(letter)

    @staticmethod
    def _regex(ours: bool, item: CallPattern | str) -> str:
        side = "tw"[ours]
        if isinstance(item, str):
            return {"...": "(?:...)*", "bid": f"{side}[1-7].", "*": "w.." if ours else "(?:t..)?"}[
                item
            ]
        level = "[1-7]" if item.level == "*" else item.level or "0"
        return side + level + (item.strain if item.strain.isdigit() else f"([^{NOTRUMP}])")

    def match(self, auction: str) -> tuple[tuple[str, int], ...] | None:
        """The suit of each letter, if the auction, as `State.written` has it, fits."""
        if not (found := self._compiled.fullmatch(auction)):
            return None
        suits: dict[str, int] = {}
        for letter, digit in zip(self.letters, found.groups(), strict=True):
            strain = int(digit)
            if letter in suits or letter not in LETTERS:
                if with_others(suits)[letter] != strain:
                    return None
            elif strain not in LETTERS[letter] or strain in suits.values():
                return None
            else:
                suits[letter] = strain
        return tuple(suits.items())

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source)
