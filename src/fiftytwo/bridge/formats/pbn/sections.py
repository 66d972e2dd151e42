"""The rows under PBN's Auction and Play tags.

The standard also covers insufficient bids, calls out of turn, unknown cards in the middle of
the play and notes on cards. A board's `auction` and `play` have no room for those, so such a
section is `inexact`: it stays among the tags, word for word.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fiftytwo.bridge.auction import Call, is_over
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.play import trick_winner
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import Card
from fiftytwo.errors import NotationError, quoted

_WORD = re.compile(r"=\w+=|\$\d+|[!?]+|\^[A-Za-z]|[*+]|-+|[^\s=$!?^*+-]+|\S")
_ANNOTATION = re.compile(r"=\w+=|\$\d+|[!?]+|\^[A-Za-z]")


class Bidding(NamedTuple):
    calls: tuple[Call, ...]
    dealer: Seat
    notes_used: set[str]
    inexact: bool


class Playing(NamedTuple):
    cards: tuple[Card, ...]
    inexact: bool


def count_entries(rows: Sequence[str]) -> int:
    """How many calls or cards the rows hold."""
    words = _WORD.findall(" ".join(rows))
    return sum(3 if word.upper() == "AP" else not _ANNOTATION.match(word) for word in words)


def read_auction(section: Tag, notes: Mapping[str, str]) -> Bidding:
    dealer = Seat.parse(section.value)
    calls: list[Call] = []
    used = set()
    inexact = False
    for word in _WORD.findall(" ".join(section.rows)):
        if word[0] == "-" and not calls:
            dealer = dealer.clockwise()
        elif word[0] in "-^":
            return Bidding((), dealer, set(), True)
        elif word in ("*", "+"):
            inexact |= word == "+"
        elif word.upper() == "AP":
            while not is_over(calls):
                calls.append(Call("Pass"))
        elif not _ANNOTATION.fullmatch(word):
            calls.append(Call(word))
        elif not calls:
            raise NotationError(f"the auction starts with {quoted(word)}, which must follow a call")
        elif word == "!":
            calls[-1] = replace(calls[-1], alerted=True)
        elif word[0] != "=":
            calls[-1] = replace(calls[-1], marks=(*calls[-1].marks, word))
        elif (key := word.strip("=")) in notes:
            used.add(key)
            calls[-1] = _explained(calls[-1], notes[key])
        else:
            inexact = True
    return Bidding(tuple(calls), dealer, set() if inexact else used, inexact)


def check_kept_sections(board: Board) -> None:
    """Refuse an Auction or Play among the tags that PBN could not be read back with."""
    for tag in board.tags:
        if tag.name == "Auction":
            read_auction(tag, {})
        elif tag.name == "Play":
            read_play(tag, board)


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
    inexact = False
    for word in _WORD.findall(" ".join(section.rows)):
        if word == "+" or _ANNOTATION.fullmatch(word):
            inexact = True
        if word[0] in "-+":
            cells.append(None)
        elif word != "*" and not _ANNOTATION.fullmatch(word):
            cells.append(Card.parse(word))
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
        if len(cards) < start + 4 or board.contract is None:
            break
        leader = trick_winner(cards[start:], leader, board.contract.strain)
    return Playing(tuple(cards), inexact or len(cards) < len(cells) - cells.count(None))
