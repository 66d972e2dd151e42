"""BRI, for dealing machines: 128 bytes a board, with the cards as numbers."""

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.machines.records import card_numbers, read_card_numbers, read_records
from fiftytwo.bridge.formats.writer import Writer


def read(source: InputFile) -> BoardsRead:
    return read_records(source, 128, lambda _, data: read_card_numbers(data))


class BriWriter(Writer):
    def write(self, board: Board) -> None:
        self.stream.write(card_numbers(board.full_deal) + b" " * 32 + bytes(18))
        self.keep_only_cards(board, self.count + 1)
