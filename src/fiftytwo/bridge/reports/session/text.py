"""A report as plain text."""

import textwrap
from collections.abc import Iterator
from itertools import islice, zip_longest

from rich.cells import cell_len, set_cell_size

from fiftytwo.bridge.formats.printed.text import diagram
from fiftytwo.bridge.reports.session.outline import Outline, Section, Table

_WIDTH, _WIDEST = 100, 140
_NARROWEST = 12  # of a column that gives way
_PLAIN = str.maketrans("♠♥♦♣·…", "SHDC-.")


def as_text(outline: Outline, symbols: bool) -> str:
    lines = [" · ".join(filter(None, [outline.title, outline.subtitle]))]
    for place, section in enumerate(outline.sections):
        lines += [""] * bool(place) + [section.heading] * (not section.board)
        lines += islice(_body(section), bool(section.board), None)
    text = "\n".join(line.rstrip() for line in lines)
    return text if symbols else text.translate(_PLAIN)


def _body(section: Section) -> Iterator[str]:
    blocks = [list(_table(table)) for table in section.tables]
    if section.board:
        cards = diagram(section.board).split("\n")
        width = max(map(len, cards)) + 3
        beside = [line for block in blocks for line in ("", *block)][1:]
        if width + max(map(cell_len, beside)) <= _WIDEST:
            rows = zip_longest(cards, beside, fillvalue="")
            blocks = [[left.ljust(width) + right for left, right in rows]]
        else:
            blocks.insert(0, cards)
    notes = [line for note in section.notes for line in textwrap.wrap(note, _WIDTH)]
    for block in filter(None, [*blocks, notes]):
        yield ""
        yield from block


def _table(table: Table) -> Iterator[str]:
    rows = [[column.heading for column in table.columns]]
    rows += ([cell.text for cell in row] for row in table.rows)
    widths = table.fitted(cell_len, _WIDTH, 2, _NARROWEST)
    if table.caption:
        yield table.caption
    for row in rows:
        cells = []
        for text, column, room in zip(row, table.columns, map(int, widths), strict=True):
            shown = set_cell_size(text, room - 1) + "…" if cell_len(text) > room else text
            gap = " " * (room - cell_len(shown))
            cells.append(gap + shown if column.is_figure else shown + gap)
        yield "  ".join(cells)
