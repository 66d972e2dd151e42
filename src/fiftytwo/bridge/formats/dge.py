"""DGE, for dealing machines: 128 bytes a board, with the hands spelt out."""

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.machine import marked_hands, read_marked_hands, read_records
from fiftytwo.bridge.formats.source import Found, Source
from fiftytwo.bridge.formats.writer import Writer


def read(source: Source) -> Found:
    return read_records(source, 128, lambda place, data: Board(place, read_marked_hands(data)))


class DgeWriter(Writer):
    def write(self, board: Board) -> None:
        self.stream.write(marked_hands(board.full_deal) + bytes(60))
        self.keep_only_cards(board, self.count + 1)
