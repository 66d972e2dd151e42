"""Files of boards: PBN, LIN, dealing machines, JSON, CSV and printed hand records."""

from fiftytwo.bridge.formats.catalogue import Format
from fiftytwo.bridge.formats.reading import read_boards
from fiftytwo.bridge.formats.source import BadBoardError
from fiftytwo.bridge.formats.text import diagram
from fiftytwo.bridge.formats.writer import Layout, Paper, Style
from fiftytwo.bridge.formats.writing import write_boards

__all__ = [
    "BadBoardError",
    "Format",
    "Layout",
    "Paper",
    "Style",
    "diagram",
    "read_boards",
    "write_boards",
]
