"""DGE, for dealing machines: 128 bytes a board, with the hands spelt out."""

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.machines.records import marked_hands, read_marked_hands, read_records
from fiftytwo.bridge.formats.writer import Writer


def read(source: InputFile) -> BoardsRead:
    return read_records(source, 128, lambda _, data: read_marked_hands(data))


class DgeWriter(Writer):
    def write(self, board: Board) -> None:
        self.stream.write(marked_hands(board.full_deal) + bytes(60))
        self.keep_only_cards(board, self.count + 1)
