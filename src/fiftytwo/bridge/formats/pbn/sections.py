"""The rows under PBN's Auction and Play tags.

The standard also covers insufficient bids, calls out of turn, unknown cards in the middle of
the play and notes on cards. A board's `auction` and `play` have no room for those, so such a
section is `inexact`: it stays among the tags, word for word.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fiftytwo.bridge.auction import Call, completed, read_calls
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.play import trick_winner
from fiftytwo.bridge.salvage import STRICT
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import Card
from fiftytwo.errors import NotationError

_WORD = re.compile(r"(?i)all[ -]pass|=\w+=|=\d+|\$\d+|[!?]+|\^[A-Z]|[*+]|-+|[^\s,=$!?^*+-]+|[^\s,]")
_ANNOTATION = re.compile(r"=\w+=|=\d+|\$\d+|[!?]+|\^[A-Za-z]")


class Bidding(NamedTuple):
    calls: Sequence[Call | str]
    dealer: Seat
    notes_used: set[str]
    inexact: bool


class Playing(NamedTuple):
    cards: tuple[Card, ...]
    inexact: bool
    flaw: NotationError | None = None


def count_entries(rows: Sequence[str]) -> int:
    """How many calls or cards the rows hold."""
    words = _WORD.findall(" ".join(rows))
    return sum(
        3 if word[:2].upper() in ("AP", "AL") else not _ANNOTATION.match(word) for word in words
    )


def read_auction(section: Tag, notes: Mapping[str, str]) -> Bidding:
    """A word that is no call stays as text, for the caller to cut the auction there."""
    dealer = Seat.parse(section.value)
    calls: list[Call | str] = []
    used = set()
    inexact = hyphens = False
    for word in _WORD.findall(" ".join(section.rows)):
        last = calls[-1] if calls else None
        if word[0] == "-":
            dealer, hyphens = dealer.clockwise(not calls), bool(calls)
        elif word[0] == "^":
            return Bidding((), dealer, set(), True)
        elif word in ("*", "+"):
            inexact |= word == "+"
        elif not _ANNOTATION.fullmatch(word):
            read = read_calls(word)
            calls += (
                read if len(read) == 1 or all(isinstance(each, Call) for each in read) else [word]
            )
        elif not isinstance(last, Call):
            calls += [] if calls else [word]
        elif word == "!":
            calls[-1] = replace(last, alerted=True)
        elif word[0] != "=":
            calls[-1] = replace(last, marks=(*last.marks, word))
        elif (key := word.strip("=")) in notes:
            used.add(key)
            calls[-1] = _explained(last, notes[key])
        else:
            inexact = True
    # With no pass among them, hyphens may stand for the other side's.
    if hyphens and all(isinstance(call, Call) and call.name != "Pass" for call in calls):
        return Bidding((), dealer, set(), True)
    return Bidding(completed(calls), dealer, set() if inexact else used, inexact)


def check_kept_sections(board: Board) -> None:
    """Refuse an Auction or Play among the tags that PBN could not be read back with."""
    for tag in board.tags:
        if tag.name == "Auction":
            STRICT.auction((bidding := read_auction(tag, {})).calls, bidding.dealer)
        elif tag.name == "Play" and (flaw := read_play(tag, board).flaw):
            raise flaw


def _explained(call: Call, note: str) -> Call:
    if note.partition(" ")[0] in ("", "!"):
        call, note = replace(call, alerted=True), note[2:]
    return replace(call, explanation="; ".join(filter(None, (call.explanation, note))))


def spell_call(call: Call) -> tuple[str, str]:
    """The call with its marks, and the text of its note.

    endplay stops at a mark that stands alone and at one joined to a double, so marks are joined
    to other calls, and the alert of a double opens its note.
    """
    if call.name in ("X", "XX"):
        note = f"! {call.explanation}".strip() if call.alerted else call.explanation
        return " ".join([call.name, *call.marks]), note
    joint = " " if call.alerted or len(call.marks) > 1 else ""
    return joint.join([str(call), *call.marks]), call.explanation


def read_play(section: Tag, board: Board) -> Playing:
    """The columns are seats, starting with the opening leader, so each trick must be turned."""
    leader = first = Seat.parse(section.value)
    cells: list[Card | None] = []
    inexact, flaw = False, None
    for word in _WORD.findall(" ".join(section.rows)):
        if word == "+" or _ANNOTATION.fullmatch(word):
            inexact = True
        if word[0] in "-+":
            cells.append(None)
        elif word != "*" and not _ANNOTATION.fullmatch(word):
            try:
                cells.append(Card.parse(word))
            except NotationError as error:
                cells.append(None)
                flaw = flaw or error
    cells += [None] * (-len(cells) % 4)

    cards: list[Card] = []
    for start in range(0, len(cells), 4):
        row = cells[start : start + 4]
        played = {first.clockwise(column): card for column, card in enumerate(row) if card}
        # A row may be in the order of play by mistake, which the cards' holders put right.
        held = {board.holder(card): card for card in played.values()}
        if held != played and len(held) == len(played) and None not in held:
            played, inexact = {seat: held[seat] for seat in Seat if seat in held}, True
        for turn in range(4):
            card = played.get(leader.clockwise(turn))
            if card is None:
                break
            cards.append(card)
        if len(cards) < start + 4 or board.strain is None:
            break
        leader = trick_winner(cards[start:], leader, board.strain)
    return Playing(tuple(cards), inexact or len(cards) < len(cells) - cells.count(None), flaw)
