"""Version 1 of the scheme in docs/fair-boards.md. What it computes must never change."""

import datetime
import hashlib
import hmac
import re
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from fiftytwo.arguments import checked
from fiftytwo.bridge.arranging import read_ranges
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.numbering import DEAL_COUNT, deal_from_number
from fiftytwo.bridge.tags import Tag
from fiftytwo.errors import FiftyTwoError, NotationError, quoted, suggestion

SCHEME = "fiftytwo fair boards"
VERSION = 1
KEY_BYTES = 32
LAST_BOARD = 9999


@checked
@dataclass(frozen=True)
class BoardSet:
    """The boards of one session."""

    name: str
    first: int
    last: int

    def __post_init__(self) -> None:
        _check_text(self.name, "a set's name")
        if not 1 <= self.first <= self.last <= LAST_BOARD:
            raise FiftyTwoError(f"set {quoted(self.name)} needs boards within 1 to {LAST_BOARD}")

    @classmethod
    @checked
    def parse(cls, text: str) -> "BoardSet":
        """Read a name and a range.

        >>> BoardSet.parse("Round 2: 17-32")
        BoardSet(name='Round 2', first=17, last=32)
        """
        found = re.fullmatch(r"(.*)[:=]([^,:=]*[-–][^,:=]*)", text)
        if not found:
            raise NotationError(f"{quoted(text)} is not a set: write one like 'Round 1:1-16'")
        [numbers] = read_ranges(found[2])
        return cls(tidy(found[1]), numbers[0], numbers[-1])

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)


@checked
@dataclass(frozen=True)
class Terms:
    """All that is settled in advance: the sets, and where and when the public value appears."""

    sets: tuple[BoardSet, ...]
    source: str
    date: datetime.date
    event: str = ""

    def __post_init__(self) -> None:
        _check_text(self.source, "the source of the public value")
        if self.event:
            _check_text(self.event, "the event's name")
        if not self.sets:
            raise FiftyTwoError("a commitment needs at least one set of boards")
        # Two sets that could pass for each other would leave a choice.
        names = [each.name.casefold() for each in self.sets]
        if len(set(names)) < len(names):
            raise FiftyTwoError(f"two sets are named {quoted(max(names, key=names.count))}")

    @classmethod
    @checked
    def of(
        cls,
        sets: Sequence[str],
        source: str,
        date: str,
        event: str = "",
        boards: range | None = None,
    ) -> "Terms":
        """From text as it was typed. Given `boards`, a set needs only a name for those."""
        listed = (
            BoardSet(tidy(text), boards.start, boards.stop - 1)
            if boards and not re.search(r"[:=]\s*\d+\s*[-–]\s*\d+\s*$", text)
            else BoardSet.parse(text)
            for text in sets or ["Boards"] * bool(boards)
        )
        return cls(tuple(listed), tidy(source), read_date(date), tidy(event))

    @checked
    def set_named(self, name: str | None) -> BoardSet:
        """The name may be left out if there is only one set."""
        sets = {each.name: each for each in self.sets}
        listed = ", ".join(map(quoted, sets))
        if name is None:
            if len(sets) > 1:
                raise FiftyTwoError(f"name one of the sets: {listed}", remedy="set_name")
            return self.sets[0]
        if tidy(name) not in sets:
            hint = suggestion(name, sets) or f"; the sets are {listed}"
            raise FiftyTwoError(f"the set {quoted(name)} was not committed{hint}")
        return sets[tidy(name)]


@checked
@dataclass(frozen=True)
class Commitment:
    """What is published beforehand: the terms, and a digest that binds them to a secret key."""

    terms: Terms
    digest: str


@checked
@dataclass(frozen=True)
class Key:
    """The secret from which, with the public value, the boards follow."""

    terms: Terms
    secret: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.secret) != KEY_BYTES:
            raise FiftyTwoError(f"a key has {KEY_BYTES} bytes, not {len(self.secret)}")

    @classmethod
    @checked
    def create(cls, terms: Terms) -> "Key":
        if terms.date < datetime.date.today():
            raise FiftyTwoError(f"{terms.date} has passed, so its value is known; name a later day")
        return cls(terms, secrets.token_bytes(KEY_BYTES))

    @property
    def commitment(self) -> Commitment:
        terms = self.terms
        sets = [part for each in terms.sets for part in (each.name, each.first, each.last)]
        message = _message(
            "commitment",
            self.secret.hex(),
            terms.event,
            terms.source,
            terms.date.isoformat(),
            *sets,
        )
        return Commitment(terms, hashlib.sha256(message).hexdigest())

    @checked
    def boards(self, value: str, set_name: str | None = None) -> Iterator[Board]:
        """The boards of a committed set, given the public value."""
        chosen = self.terms.set_named(set_name)
        start = (self.commitment.digest, standard_value(value), chosen.name)
        tags = (Tag("Event", ", ".join(filter(None, (self.terms.event, chosen.name)))),)
        return (Board(number, self._deal(*start, number), tags=tags) for number in chosen.numbers)

    def _deal(self, *board: str | int) -> Deal:
        """A number too large is drawn again: reducing it would favour the low deals."""
        digests = (
            hmac.digest(self.secret, _message("board", *board, n), "sha256") for n in count()
        )
        numbers = (int.from_bytes(digest[:12], "big") for digest in digests)
        return deal_from_number(next(number for number in numbers if number < DEAL_COUNT))


@checked
def standard_value(text: str) -> str:
    """The one spelling of a public value. Each other spelling would be another set to pick from.

    >>> standard_value("41234.50"), standard_value("23, 07, 41")
    ('41234.5', '7 23 41')
    """
    words = re.split(r",?\s+", text.strip().lower())
    for word in words:
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?|[0-9a-f]{32,}", word):
            raise NotationError(
                f"{quoted(word)} cannot be part of the public value: give only numbers, with "
                "blanks between them and no separators within, as in '41234.56' or '7 23 41', "
                "or a hexadecimal hash"
            )
    parts = (word.partition(".") for word in words)
    numbers = (f"{whole.lstrip('0') or 0}.{rest.rstrip('0')}" for whole, _, rest in parts)
    spelt = (number.removesuffix(".") for number in numbers)
    return " ".join(sorted(spelt, key=lambda number: (len(number), number)))


def read_date(text: str) -> datetime.date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return datetime.date.fromisoformat(text)
    raise NotationError(
        f"{quoted(text)} is not a date: write year, month and day, as in 2031-03-14"
    )


def tidy(text: str) -> str:
    """Text as the terms hold it, whichever way its accents and blanks were typed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _check_text(text: str, what: str) -> None:
    if not text:
        raise FiftyTwoError(f"{what} is empty")
    hidden = any(unicodedata.category(each) in ("Cc", "Cf", "Cs") for each in text)
    if hidden or text != tidy(text):
        raise FiftyTwoError(f"{what}, {quoted(text)}, has invisible characters or stray blanks")


def _message(*fields: str | int) -> bytes:
    """Netstrings: each field has its length before it, so no two lists give the same bytes."""
    encoded = (str(each).encode() for each in (SCHEME, VERSION, *fields))
    return b"".join(b"%d:%s," % (len(each), each) for each in encoded)
