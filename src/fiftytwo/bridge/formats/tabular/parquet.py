"""Parquet for data analysis: a row a board, and a column for each number. See docs/jobs.md."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from fiftytwo.bridge.bare_boards import BareBoards
from fiftytwo.bridge.board import Board
from fiftytwo.bridge.double_dummy import STRAINS
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.tabular.json import checked_board
from fiftytwo.bridge.formats.writer import Style, Writer
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import UNKNOWN
from fiftytwo.errors import FiftyTwoError
from fiftytwo.jobs.parquet import TableWriter, arrow
from fiftytwo.system import open_to_read

_TRICKS = {
    f"tricks_{seat.letter}_{strain}".lower(): (seat, strain) for seat in Seat for strain in STRAINS
}
_HANDS = ("north", "east", "south", "west")
_AT_ONCE = 2048


class ParquetWriter(Writer):
    takes_bare = True

    def __init__(self, stream: IO[bytes], style: Style) -> None:
        super().__init__(stream, style)
        kinds = arrow()
        text, texts = kinds.string(), kinds.list_(kinds.string())
        fields = {
            "number": kinds.int64(),
            **dict.fromkeys(("dealer", "vulnerable", *_HANDS, "event", "case"), text),
            **dict.fromkeys(_TRICKS, kinds.int8()),
            "par_score": kinds.int16(),
            "par_contracts": texts,
            "auction": texts,
            "contract": text,
            "declarer": text,
            "play": texts,
            "result": kinds.int8(),
        }
        self._table = TableWriter(stream, "bridge", fields, unique=("number", *_HANDS))
        self._held: list[Board] = []

    def add_bare(self, boards: BareBoards) -> None:
        if self._held:
            self._pass_on()
        numbers, deals, event = boards.numbers, boards.deals.to_pbn(), boards.event or ""
        cycle = [boards.setting.of(number) for number in numbers[:16]]
        rounds = len(numbers) // 16 + 1
        columns: dict[str, Sequence[Any]] = {
            "number": numbers,
            "dealer": ([dealer.letter for dealer, _ in cycle] * rounds)[: len(deals)],
            "vulnerable": ([sides.value for _, sides in cycle] * rounds)[: len(deals)],
        }
        if event not in UNKNOWN:
            columns["event"] = [_text(event)] * len(deals)
        for name, start in zip(_HANDS, (2, 19, 36, 53), strict=True):
            columns[name] = [deal[start : start + 16] for deal in deals]
        self._table.add(columns)
        self.count += len(deals)

    def write(self, board: Board) -> None:
        if board.number >= 2**63 or (board.par and abs(board.par.score) >= 2**15):
            raise FiftyTwoError(f"Parquet cannot hold the number or par of board {board.number}")
        self._held.append(board)
        if len(self._held) == _AT_ONCE:
            self._pass_on()
        if any(call.explanation for call in board.auction):
            self.lose(board, "cannot hold the explanations of calls in {}")
        held = {"auction": board.auction, "play": board.play}
        self.lose_details(
            board, held=["contract", "double-dummy analysis", *filter(held.get, held)]
        )

    def finish(self) -> None:
        self._pass_on()
        self._table.finish()

    def _pass_on(self) -> None:
        boards, self._held = self._held, []
        columns: dict[str, Sequence[Any]] = {
            "number": [board.number for board in boards],
            "dealer": [board.dealer.letter for board in boards],
            "vulnerable": [board.vulnerability.value for board in boards],
            "event": [_text(board.tag("Event")) for board in boards],
            "case": [_text(board.case) for board in boards],
            "par_score": [board.par and board.par.score for board in boards],
            "par_contracts": [board.par and board.par.contracts for board in boards],
            "auction": [[call.name for call in board.auction] or None for board in boards],
            "contract": [board.contract and board.contract.name for board in boards],
            "declarer": [board.contract and board.contract.declarer.letter for board in boards],
            "play": [list(map(str, board.play)) or None for board in boards],
            "result": [board.result for board in boards],
        }
        for name, seat in zip(_HANDS, Seat, strict=True):
            columns[name] = [(hand := board.deal[seat]) and str(hand) for board in boards]
        for name, cell in _TRICKS.items():
            columns[name] = [board.tricks and board.tricks[cell] for board in boards]
        self._table.add(columns)


def _text(text: str) -> str | None:
    return text.encode(errors="replace").decode() or None


def read(source: InputFile) -> BoardsRead:
    number = 0
    for row in _rows(source):
        found = source.attempt(0, checked_board, source, 0, _fields(row), number + 1)
        number = found.number if isinstance(found, Board) else number + 1
        yield found


def _rows(source: InputFile) -> Iterator[dict[str, Any]]:
    pyarrow = arrow()
    # Parquet is read from its end, so only a file on disk can stream.
    path = Path(source.name)
    try:
        with (
            open_to_read(path)
            if path.is_file()
            else pyarrow.BufferReader(b"".join(source.blocks)) as data
        ):
            file = pyarrow.parquet.ParquetFile(data)
            if not {"north", "deal"}.intersection(file.schema_arrow.names):
                raise FiftyTwoError(f"{source.name} has no column north or deal, and so no boards")
            for batch in file.iter_batches(_AT_ONCE):
                yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
        raise FiftyTwoError(f"{source.name} is not sound Parquet: {error}") from None


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    """The row as JSON would have it. A value of a kind that JSON lacks is refused as text."""
    fields: dict[str, Any] = {
        name: value if isinstance(value, int | str | list | None) else str(value)
        for name, value in row.items()
    }
    if "deal" not in fields:
        fields["deal"] = "N:" + " ".join(str(fields.get(name) or "-") for name in _HANDS)
    if all(fields.get(name) is not None for name in _TRICKS):
        fields["tricks"] = {seat.letter: {} for seat in Seat}
        for name, (seat, strain) in _TRICKS.items():
            fields["tricks"][seat.letter][str(strain)] = fields[name]
    if fields.get("par_score") is not None:
        fields["par"] = {"score": fields["par_score"], "contracts": fields.get("par_contracts")}
    return fields
