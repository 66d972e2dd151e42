"""BigDeal's other files: BER, BHG, and a CSV with no header. The first two number no boards."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import deal_with, read_hands, read_number
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.machines.records import CARDS
from fiftytwo.bridge.hand import card_bit
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.errors import NotationError, quoted

CSV_ROW = r'^(?:[^,;\t\n]{0,60}[,;\t]){16}[ "]*[\d.]+[ "]*[,;\t][ "]*[NESW]/'

_BITS = [card_bit(card) for card in CARDS]
_LETTERS = dict(zip(ascii_uppercase + ascii_lowercase, _BITS, strict=True))


def read_ber(source: InputFile) -> BoardsRead:
    """A digit for each card's owner, with nothing between boards."""

    def board(number: int, digits: str) -> Board:
        if not re.fullmatch("[1-4]{52}", digits):
            raise NotationError(f"record {number}: {quoted(digits)} is not 52 digits from 1 to 4")
        held = [
            sum(bit for bit, digit in zip(_BITS, digits, strict=True) if digit == seat)
            for seat in "1234"
        ]
        return Board(number, deal_with(held), numbered_by_place=True)

    for number, digits in enumerate(_fifty_twos(source), 1):
        yield source.attempt(0, board, number, digits)


def _fifty_twos(source: InputFile) -> Iterator[str]:
    rest = ""
    for chunk in source.chunks():
        text = rest + re.sub(r"[\s\x1a]", "", chunk)
        end = len(text) - len(text) % 52
        yield from (text[start : start + 52] for start in range(0, end, 52))
        rest = text[end:]
    yield from filter(None, [rest])


def read_bhg(source: InputFile) -> BoardsRead:
    """A letter for each card, and a line for each board, with the dealer's hand first."""

    def board(number: int, letters: str) -> Board:
        if sorted(letters) != sorted(_LETTERS):
            raise NotationError(f"{quoted(letters)} is not each of the 52 letters once")
        hands = [sum(map(_LETTERS.__getitem__, letters[at : at + 13])) for at in (0, 13, 26, 39)]
        dealer = Seat.dealer_of_board(number)
        return Board(
            number, deal_with([hands[seat - dealer] for seat in Seat]), numbered_by_place=True
        )

    lines = ((line, text.strip(" \t\x1a")) for line, text in source.lines())
    for number, (line, text) in enumerate((each for each in lines if each[1]), 1):
        yield source.attempt(line, board, number, text)


def read_csv(source: InputFile) -> BoardsRead:
    """Sixteen holdings, the board's number, and its dealer and vulnerability as `E/NS`."""

    def board(line: int, cells: list[str]) -> Board:
        if len(cells) != 18:
            raise NotationError(f"a row has 18 cells, not {len(cells)}")
        holdings = [cell.removesuffix(".0") for cell in cells[:16]]  # as a spreadsheet may save 87
        deal = read_hands(".".join(holdings[at : at + 4]) for at in (0, 4, 8, 12))
        salvage, (dealer, _, sides) = source.salvage(lambda _: line), cells[17].partition("/")
        return salvage.board(
            read_number(cells[16], "a board's number"),
            deal,
            dealer=salvage.read("dealer", Seat.parse, dealer),
            vulnerability=salvage.read("vulnerability", Vulnerability.parse, sides),
        )

    for line, text in source.lines():
        cells = [cell.strip(' "') for cell in re.split("[,;\t]", text.rstrip(' ",;\t\x1a'))]
        if sum(bool(re.fullmatch(r"[\dTJQKA.-]+", cell, re.I)) for cell in cells) > 3:
            yield source.attempt(line, board, line, cells)
