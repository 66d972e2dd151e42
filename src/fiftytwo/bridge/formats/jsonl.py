"""JSON Lines: the objects of the JSON format, one a line. The JSON reader takes them too."""

import json

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.formats.json import fields_of
from fiftytwo.bridge.formats.writer import Writer


class JsonlWriter(Writer):
    def write(self, board: Board) -> None:
        # Escaped, since some readers end a line at Unicode's own separators.
        self.put(json.dumps(fields_of(board)) + "\n")
