"""Dealer's `printoneline` and `printcompact` output, and lists of deals in PBN's form."""

import re

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import read_deal, read_hands
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError

# Loose enough to catch a damaged hand, which must be reported, but not Dealer's statistics.
_HAND = re.compile(
    r"(?:\b|(?=n))([nesw])[ \t]+(?=[^\s.]{0,20}\.[^\s.]{0,20}\.[^\s.]{0,20}\.|\S{14}|-(?!\S))"
    r"([^\s.]{0,20}\.\S*|-)",
    re.IGNORECASE,
)
# A number or a title may stand before it.
_PBN_DEAL = re.compile(
    r'\b(?:[NESW]|north|east|south|west): *[^\s.]{0,20}\.[^\s.]{0,20}\.[^"]*', re.I
)
_LOOSE_HAND = re.compile(r"(?<!\S)(?=\S*[TJQKA])(?:[\dTJQKA-]{0,14}\.){3}[\dTJQKA-]*(?!\S)|\bmd\|")


def read(source: InputFile) -> BoardsRead:
    hands: dict[str, str] = {}
    number = start = 0
    for line, text in source.lines():
        if listed := _PBN_DEAL.search(text):
            number += 1
            deal = listed[0][0] + listed[0][listed[0].index(":") :]
            yield source.attempt(line, lambda n, deal: Board(n, read_deal(deal)), number, deal)
            continue
        found = _HAND.findall(text)
        if not found and _LOOSE_HAND.search(text):
            number += 1
            yield source.bad(line, "these cards have no seat: write a deal as N: and four hands")
        for seat, hand in found:
            if hands and seat.upper() in ("N", *hands):
                yield source.attempt(start, _board, number, hands)
                hands = {}
            if not hands:
                number, start = number + 1, line
            hands[seat.upper()] = hand
            if len(hands) == 4:
                yield source.attempt(start, _board, number, hands)
                hands = {}
    if hands:
        yield source.attempt(start, _board, number, hands)


def _board(number: int, hands: dict[str, str]) -> Board:
    for seat in Seat:
        if seat.letter not in hands:
            raise NotationError(f"the deal has no hand for {seat}")
    return Board(number, read_hands(hands[seat.letter] for seat in Seat))


class OnelineWriter(Writer):
    def write(self, board: Board) -> None:
        self.put(" ".join(f"{seat.letter.lower()} {board.deal[seat] or '-'}" for seat in Seat))
        self.put("\n")
        self.keep_only_cards(board, self.count + 1)
