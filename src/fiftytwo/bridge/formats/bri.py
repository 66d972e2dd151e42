"""BRI, for dealing machines: 128 bytes a board, with the cards as numbers."""

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.machine import card_numbers, read_card_numbers, read_records
from fiftytwo.bridge.formats.source import Found, Source
from fiftytwo.bridge.formats.writer import Writer


def read(source: Source) -> Found:
    return read_records(source, 128, lambda place, data: Board(place, read_card_numbers(data)))


class BriWriter(Writer):
    def write(self, board: Board) -> None:
        self.stream.write(card_numbers(board.full_deal) + b" " * 32 + bytes(18))
        self.keep_only_cards(board, self.count + 1)
