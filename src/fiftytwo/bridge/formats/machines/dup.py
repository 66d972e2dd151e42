"""DUP, for Duplimate machines: 156 bytes a board, holding BRI's and DGE's forms of the deal."""

from typing import IO

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal import Deal
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.machines import records
from fiftytwo.bridge.formats.writer import Style, Writer
from fiftytwo.errors import FiftyTwoError


def read(source: InputFile) -> BoardsRead:
    first, declared = _field(source.head[148:151]) or 1, _field(source.head[153:156])

    def deal_of(place: int, record: bytes) -> Deal:
        # The digits decide: a file for blind dealing leaves the hands blank.
        deal = records.read_card_numbers(record)
        hands = record[78:146]
        if hands.strip(b" \0") and not _agrees(hands, deal):
            source.warn(None, f"record {place}: going by its card numbers, not its hands")
        return deal

    count = 0
    for found in records.read_records(source, 156, deal_of, first):
        count += 1
        yield found
    # Some programs declare the number of boards, and some the last board's number.
    if first + count - 1 < declared:
        yield source.bad(None, f"record {count + 1}: the file declares {declared} boards, but ends")


def _agrees(hands: bytes, deal: Deal) -> bool:
    try:
        return records.read_marked_hands(hands) == deal
    except FiftyTwoError:
        return False


def _field(digits: bytes) -> int:
    return int(digits) if digits.strip().isdigit() else 0


class DupWriter(Writer):
    """Every record gives the number of boards, so none is written until all are in."""

    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        self._deals: list[bytes] = []

    def write(self, board: Board) -> None:
        if self.count == records.MOST_BOARDS:
            raise FiftyTwoError(f"a DUP file holds at most {records.MOST_BOARDS} boards")
        deal = board.full_deal
        self._deals.append(records.card_numbers(deal) + records.marked_hands(deal))
        self.keep_only_cards(board, self.count + 1)

    def finish(self) -> None:
        # Random hands, not in reverse, from board 1, no copies, and the number of boards.
        settings = b"YN1  0 %02d " % self.count
        self.stream.write(b"".join(deal + settings for deal in self._deals))
