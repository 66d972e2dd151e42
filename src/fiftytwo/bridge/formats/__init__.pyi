from .commentary import commentary_by_card as commentary_by_card, readable as readable
from .format import Format as Format
from .input_file import BadBoardError as BadBoardError
from .printed.text import diagram as diagram
from .reading import read_boards as read_boards
from .results.reading import read_results as read_results
from .writer import Layout as Layout, Paper as Paper, Style as Style
from .writing import (
    NoBoardsError as NoBoardsError,
    output_formats as output_formats,
    write_boards as write_boards,
)
