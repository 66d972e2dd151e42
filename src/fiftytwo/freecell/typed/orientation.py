"""Whether typed lines are the screen's rows or its columns, and the columns that they make."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from math import gcd

from fiftytwo.cards import Card
from fiftytwo.errors import NotationError
from fiftytwo.freecell.rules.moves import ALL_COLUMNS
from fiftytwo.freecell.rules.variants import VARIANTS, Variant, is_run
from fiftytwo.freecell.typed.lines import CardLine, Entry, TypedLines
from fiftytwo.freecell.typed.respelling import new_deal_columns, new_deal_rows

_CARD_WIDTH = 2


class Orientation(StrEnum):
    """What one typed line of cards stands for."""

    ROWS = "rows"  # across the screen, the buried row first
    COLUMNS = "columns"  # down one column, the buried card first


def could_be_reached(columns: Sequence[Sequence[Card]], variant: Variant) -> bool:
    """Whether each column is no more than was dealt to one, with a run built on the last card."""
    dealt = (
        next(at for at in range(len(pile) + 1) if is_run(tuple(pile[at:]), variant)) + 1
        for pile in columns
    )
    return all(map(int.__le__, sorted(dealt, reverse=True), new_deal_columns(variant)))


def in_dealing_order(typed: TypedLines) -> list[Card] | None:
    """The cards as they were dealt, if the text is just those: on one line, wrapped, or one to a
    line. Those that are dealt to the cells may come last, or stand on the cells' own line.
    """
    variant, width = typed.variant, typed.variant.columns
    lines = [line for line in typed.lines if not line.is_blank]
    cards = [card for line in lines for card in line.cards]
    held = sum(bool(entry.card) for entry in typed.cells or [])
    if len(cards) + held != 52 or held not in (0, len(variant.dealt_cells)):
        return None
    if typed.heading or any(line.word for line in lines):
        return None
    *full, last = (len(line.cards) for line in lines)
    is_wrapped = (
        not any(line.labelled for line in lines)
        and all(count > width and count + 3 >= max(*full, last) for count in full)
        and not could_be_reached([line.cards for line in lines], variant)
    )
    ends_in_cells = (full, last) == (new_deal_rows(variant), len(variant.dealt_cells)) and (
        not could_be_reached([cards[first::width] for first in range(width)], variant)
    )
    return cards if len(lines) in (1, len(cards)) or is_wrapped or ends_in_cells else None


def choose_orientation(typed: TypedLines) -> Orientation:
    """The only orientation that the text can have. Where it could have either, an error says so."""
    lines = [line for line in typed.lines if not line.is_blank]
    counts = [len(line.cards) for line in lines]
    words, width = {line.word for line in lines if line.word}, typed.variant.columns
    if typed.heading or words == {"r"}:
        return Orientation.ROWS
    if words or counts == new_deal_columns(typed.variant):
        return Orientation.COLUMNS
    if counts == new_deal_rows(typed.variant):
        return Orientation.ROWS
    for wider in (other for other in VARIANTS if other.columns > width):
        if counts in (new_deal_columns(wider), new_deal_rows(wider)):
            raise _too_wide(f"these lines are a deal of {wider.columns} columns", typed)
    # Down the screen no row is longer than the one above it, and none is empty.
    fits_rows = all(0 < count <= above for above, count in pairwise([width, *counts]))
    if len(lines) > width:
        return Orientation.ROWS if fits_rows or max(counts) == counts[0] else Orientation.COLUMNS
    if any(_has_inner_gap(line, _margin(lines)) for line in lines):
        return Orientation.ROWS
    if not fits_rows or typed.is_fc_solve or not lines:
        return Orientation.COLUMNS
    raise NotationError(
        f"lines {lines[0].number} to {lines[-1].number} could be the rows of the screen or its "
        "columns: label them 'Row 1:' or 'Column 1:', or say which",
        remedy="layout",
    )


def arrange(typed: TypedLines, orientation: Orientation) -> list[list[Card]]:
    """The columns, each with its buried card first."""
    for line in typed.lines:
        if line.word and (line.word == "r") != (orientation is Orientation.ROWS):
            other = "row" if line.word == "r" else "column"
            raise NotationError(
                f"line {line.number} is labelled as a {other}, but is read among {orientation}"
            )
    return _from_rows(typed) if orientation is Orientation.ROWS else _from_columns(typed)


def _margin(lines: list[CardLine]) -> int:
    """How many gaps stand before every line's first card."""
    firsts = (next(i for i, e in enumerate(line.entries) if e.card) for line in lines if line.cards)
    return min(firsts, default=0)


def _has_inner_gap(line: CardLine, margin: int) -> bool:
    return not all(entry.card for entry in line.entries[margin : margin + len(line.cards)])


def _too_wide(fault: str, typed: TypedLines) -> NotationError:
    width = typed.variant.columns
    remedy = "variant" if width < len(ALL_COLUMNS) else None
    return NotationError(f"{fault}, and there are only {width}", remedy=remedy)


def _from_columns(typed: TypedLines) -> list[list[Card]]:
    lines, width = typed.lines, typed.variant.columns
    written = [line for line in lines if not line.is_blank]
    if len(written) > width:
        raise _too_wide(f"line {written[width].number}: this would be column {width + 1}", typed)
    columns: list[list[Card]] = [[] for _ in range(width)]
    if written and all(line.ordinal is not None for line in written):
        unused = set(range(1, width + 1))
        from_zero = any(line.ordinal == 0 for line in written)
        for line in written:
            if (ordinal := (line.ordinal or 0) + from_zero) not in unused:
                fault = "is given twice" if ordinal <= width else "does not exist"
                raise NotationError(f"line {line.number}: column {line.ordinal} {fault}")
            unused.remove(ordinal)
            columns[ordinal - 1] = line.cards
        return columns
    # Blank lines are empty columns, as they are to fc-solve, if that leaves room for the others.
    if any(not line.is_blank for line in lines[width:]):
        lines = written
    for index, line in enumerate(lines[:width]):
        columns[index] = line.cards
    return columns


def _from_rows(typed: TypedLines) -> list[list[Card]]:
    rows, width = [line for line in typed.lines if line.cards], typed.variant.columns
    columns: list[list[Card]] = [[] for _ in range(width)]
    if not rows:
        return columns
    # A table may have been pasted into a spreadsheet some way from the left.
    margin = min(_margin(rows), max(len(rows[0].entries) - width, 0))
    ruler = typed.heading or [entry.indent for entry in rows[0].entries[margin:]]
    for depth, row in enumerate(rows):
        entries = row.entries[margin:]
        indexes = _indexes(entries, [] if row.in_fields else ruler, width)
        for index, entry in zip(indexes, entries, strict=True):
            if not entry.card:
                continue
            if index >= width:
                fault = f"line {row.number}: {entry.card} would be in column {index + 1}"
                raise _too_wide(fault, typed)
            if len(columns[index]) < depth:
                raise NotationError(
                    f"line {row.number}: {entry.card} is below a gap in column {index + 1}; "
                    "line the cards up, or write -- for each gap"
                )
            columns[index].append(entry.card)
    return columns


def _indexes(entries: list[Entry], ruler: list[int], width: int) -> list[int]:
    """The column of each entry in a row. Unless gaps are marked, its spacing shows them."""
    steps = [right - left for left, right in pairwise(ruler) if right > left]
    if len(entries) >= width or not steps or not all(entry.card for entry in entries):
        return list(range(len(entries)))
    pitch = sum(steps) / len(steps) if len(ruler) >= width else min(steps)
    # No two neighbouring columns need be filled, and then only the grid shows the pitch.
    if (grid := gcd(*steps)) > _CARD_WIDTH and sum(steps) // grid < width:
        pitch = grid
    # Step by step, so that a wide 10H does not push the rest of its row along.
    indexes = [max(round((entries[0].indent - ruler[0]) / pitch), 0)]
    for left, right in pairwise(entries):
        indexes.append(indexes[-1] + max(round((right.indent - left.indent) / pitch), 1))
    return indexes
