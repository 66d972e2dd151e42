"""CSV for spreadsheets: a row a board, and a column for each hand."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.board_json import field_name, tricks_fields
from fiftytwo.bridge.deal_notation import read_number
from fiftytwo.bridge.formats.input_file import BoardsRead, InputFile
from fiftytwo.bridge.formats.machines import bigdeal
from fiftytwo.bridge.formats.pbn.analysis import ability, read_table
from fiftytwo.bridge.formats.tabular.json import checked_board
from fiftytwo.bridge.formats.writer import Writer
from fiftytwo.bridge.tags import Tag
from fiftytwo.cards import spell_cards
from fiftytwo.errors import NotationError, quoted

_HANDS = ("north", "east", "south", "west")
_COLUMNS = (
    *("number", "dealer", "vulnerable", *_HANDS, "event", "case", "auction", "contract"),
    *("declarer", "play", "result", "tricks", "par", "par_contracts", "commentary"),
)
# A spreadsheet would run text that starts like this. An apostrophe before it keeps it text.
_FORMULA = re.compile(r"'*(?:\s*[=+@-]|[\t\r])")


def guarded(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell.strip()


class CsvWriter(Writer):
    def write(self, board: Board) -> None:
        contract, par = board.contract, board.par
        cells = [
            *(board.number, board.dealer.letter, board.vulnerability),
            *(hand and str(hand) for hand in board.deal),
            *(board.tag("Event"), board.case, " ".join(map(str, board.auction))),
            contract.name if contract else "Pass" * board.passed_out,
            *(contract and contract.declarer.letter, spell_cards(board.play), board.result),
            board.tricks and ability(board.tricks),
            *(par and par.score, par and "; ".join(par.contracts)),
            "\n\n".join(comment.text for comment in board.commentary),
        ]
        text = io.StringIO()
        rows = csv.writer(text)
        if not self.count:
            rows.writerow(_COLUMNS)
        rows.writerow(map(guarded, cells))
        # Excel reads accents only after this mark, which other programs are better off without.
        self.put("\ufeff" * (not self.count and not text.getvalue().isascii()) + text.getvalue())
        if any(call.explanation for call in board.auction):
            self.lose(board, "cannot hold the explanations of calls in {}")
        held = {"auction": board.auction, "play": board.play}
        parts = ["contract", "commentary", "double-dummy analysis", *filter(held.get, held)]
        self.lose_details(board, held=parts)


def read(source: InputFile) -> BoardsRead:
    lines = source.lines()
    if re.search(bigdeal.CSV_ROW, source.head_text, re.MULTILINE):
        yield from bigdeal.read_csv(source)
        return
    if not (found_header := _find_header(lines)):
        return
    above, delimiter, header = found_header
    columns = list(map(field_name, header))
    if twice := [name for name in (*_COLUMNS, "deal") if columns.count(name) > 1]:
        raise source.bad(above, f"there are two columns for {quoted(twice[0])}")

    number = 0
    for line, row in read_rows(source, (text for _, text in lines), delimiter, above + 1):
        if any(map(str.strip, row)) and [field_name(cell) for cell in row[:3]] != columns[:3]:
            found = source.attempt(line, _board, source, line, header, row, number + 1)
            number = found.number if isinstance(found, Board) else number + 1
            yield found


def _find_header(lines: Iterator[tuple[int, str]]) -> tuple[int, str, list[str]] | None:
    """The header's line, delimiter and cells. Any lines above it are titles."""
    for line, text in lines:
        for delimiter in ",;\t|":
            header = next(csv.reader([text[:10_000]], delimiter=delimiter, skipinitialspace=True))
            columns = set(map(field_name, header))
            one_column = len(header) == 1 and delimiter != "|"  # the wrong delimiter, perhaps
            if not one_column and ("deal" in columns or len(columns.intersection(_HANDS)) > 1):
                return line, delimiter, header
    return None


def read_rows(
    source: InputFile, lines: Iterator[str], delimiter: str, first: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line on which it starts."""
    rows = csv.reader(
        (text + "\n" for text in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = first
    try:
        for row in rows:
            yield line, row
            line = first + rows.line_num
    except csv.Error as error:
        raise source.bad(line, f"this is not CSV: {error}; is a quotation mark astray?") from None


def _board(source: InputFile, line: int, header: list[str], row: list[str], number: int) -> Board:
    columns, salvage = list(map(field_name, header)), source.salvage(lambda _: line)
    if any(map(str.strip, row[len(columns) :])):
        raise NotationError(f"the row has {len(row)} cells, but the header has {len(columns)}")
    cells = list(map(unguarded, row))
    given = {name: cell for name, cell in zip(columns, cells, strict=False) if cell}
    fields: dict[str, Any] = {name: cell for name, cell in given.items() if name not in _HANDS}
    if "deal" not in given:
        if len(row) <= max(
            place for place, name in enumerate(columns) if name in (*_HANDS, "deal")
        ):
            raise NotationError("the row ends before its hands do")
        hands = ("".join(given.get(name, "-").split()) for name in _HANDS)
        fields["deal"] = "N:" + " ".join(hands)

    # Other columns are kept as tags. Beside a whole deal, the seats' columns name the players.
    known = {*_COLUMNS, "deal"}.difference(_HANDS if "deal" in given else ())
    fields["tags"] = [
        {"name": name, "value": cell}
        for heading, column, cell in zip(header, columns, cells, strict=False)
        if cell and column not in known and (name := _tag_name(heading))
    ]
    fields["commentary"] = list(filter(None, [given.get("commentary")]))
    fields["tricks"] = salvage.read("table", _tricks, given.get("tricks"))
    fields["par"] = salvage.read("par", _par, given.get("par"), given.get("par_contracts", ""))
    fields["results"] = None
    return checked_board(source, line, fields, number)


def _par(text: str, contracts: str) -> dict[str, Any]:
    score = read_number(text.lstrip("+-−"), "a par score") * (-1 if text[0] in "-−" else 1)
    return {"score": score, "contracts": list(filter(None, map(str.strip, contracts.split(";"))))}


def _tag_name(heading: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", heading))


def _tricks(text: str) -> dict[str, dict[str, int]]:
    table = read_table(Tag("Ability", text))
    if table is None:
        raise NotationError(f"{quoted(text)} is not a table such as N:77667 E:66775 S:... W:...")
    return tricks_fields(table)
