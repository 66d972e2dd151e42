"""Whether typed lines are the screen's rows or its columns, and the columns that they make."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from fiftytwo.cards import Card
from fiftytwo.errors import NotationError
from fiftytwo.freecell.rules.moves import COLUMNS
from fiftytwo.freecell.rules.variants import is_run
from fiftytwo.freecell.typed.lines import CardLine, Entry, TypedLines
from fiftytwo.freecell.typed.respelling import NEW_DEAL_COLUMNS, NEW_DEAL_ROWS

_WIDTH = len(COLUMNS)


class Orientation(StrEnum):
    """What one typed line of cards stands for."""

    ROWS = "rows"  # across the screen, the buried row first
    COLUMNS = "columns"  # down one column, the buried card first


def could_be_reached(columns: Sequence[Sequence[Card]]) -> bool:
    """Whether each column is no more than was dealt to one, with a run built on the last card."""
    dealt = (
        next(at for at in range(len(pile) + 1) if is_run(tuple(pile[at:]))) + 1 for pile in columns
    )
    return all(map(int.__le__, sorted(dealt, reverse=True), NEW_DEAL_COLUMNS))


def in_dealing_order(typed: TypedLines) -> list[list[Card]] | None:
    """The columns, if the text is just the 52 cards: on one line, wrapped, or one to a line."""
    lines = [line for line in typed.lines if not line.is_blank]
    cards = [card for line in lines for card in line.cards]
    if len(cards) != 52 or typed.heading or any(line.word for line in lines):
        return None
    *full, last = (len(line.cards) for line in lines)
    is_wrapped = (
        not any(line.labelled for line in lines)
        and all(count > _WIDTH and count + 3 >= max(*full, last) for count in full)
        and not could_be_reached([line.cards for line in lines])
    )
    if len(lines) in (1, 52) or is_wrapped:
        return [cards[first::_WIDTH] for first in range(_WIDTH)]
    return None


def choose_orientation(typed: TypedLines) -> Orientation:
    """The only orientation that the text can have. Where it could have either, an error says so."""
    lines = [line for line in typed.lines if not line.is_blank]
    counts = [len(line.cards) for line in lines]
    words = {line.word for line in lines if line.word}
    if typed.heading or words == {"r"}:
        return Orientation.ROWS
    if words or counts == NEW_DEAL_COLUMNS:
        return Orientation.COLUMNS
    if counts == NEW_DEAL_ROWS:
        return Orientation.ROWS
    # Down the screen no row is longer than the one above it, and none is empty.
    fits_rows = all(0 < count <= above for above, count in pairwise([_WIDTH, *counts]))
    if len(lines) > _WIDTH:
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
    """The eight columns, each with its buried card first."""
    for line in typed.lines:
        if line.word and (line.word == "r") != (orientation is Orientation.ROWS):
            other = "row" if line.word == "r" else "column"
            raise NotationError(
                f"line {line.number} is labelled as a {other}, but is read among {orientation}"
            )
    return _from_rows(typed) if orientation is Orientation.ROWS else _from_columns(typed.lines)


def _margin(lines: list[CardLine]) -> int:
    """How many gaps stand before every line's first card."""
    firsts = (next(i for i, e in enumerate(line.entries) if e.card) for line in lines if line.cards)
    return min(firsts, default=0)


def _has_inner_gap(line: CardLine, margin: int) -> bool:
    return not all(entry.card for entry in line.entries[margin : margin + len(line.cards)])


def _from_columns(lines: list[CardLine]) -> list[list[Card]]:
    written = [line for line in lines if not line.is_blank]
    if len(written) > _WIDTH:
        raise NotationError(
            f"line {written[_WIDTH].number}: this would be column {_WIDTH + 1}, "
            f"and there are only {_WIDTH}"
        )
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    if written and all(line.ordinal is not None for line in written):
        unused = set(range(1, _WIDTH + 1))
        from_zero = any(line.ordinal == 0 for line in written)
        for line in written:
            if (ordinal := (line.ordinal or 0) + from_zero) not in unused:
                fault = "is given twice" if ordinal <= _WIDTH else "does not exist"
                raise NotationError(f"line {line.number}: column {line.ordinal} {fault}")
            unused.remove(ordinal)
            columns[ordinal - 1] = line.cards
        return columns
    # Blank lines are empty columns, as they are to fc-solve, if that leaves room for the others.
    if any(not line.is_blank for line in lines[_WIDTH:]):
        lines = written
    for index, line in enumerate(lines[:_WIDTH]):
        columns[index] = line.cards
    return columns


def _from_rows(typed: TypedLines) -> list[list[Card]]:
    rows = [line for line in typed.lines if line.cards]
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    if not rows:
        return columns
    # A table may have been pasted into a spreadsheet some way from the left.
    margin = min(_margin(rows), max(len(rows[0].entries) - _WIDTH, 0))
    ruler = typed.heading or [entry.indent for entry in rows[0].entries[margin:]]
    for depth, row in enumerate(rows):
        entries = row.entries[margin:]
        indexes = _indexes(entries, [] if row.in_fields else ruler)
        for index, entry in zip(indexes, entries, strict=True):
            if not entry.card:
                continue
            if index >= _WIDTH:
                raise NotationError(
                    f"line {row.number}: {entry.card} would be in column {index + 1}, "
                    f"and there are only {_WIDTH}"
                )
            if len(columns[index]) < depth:
                raise NotationError(
                    f"line {row.number}: {entry.card} is below a gap in column {index + 1}; "
                    "line the cards up, or write -- for each gap"
                )
            columns[index].append(entry.card)
    return columns


def _indexes(entries: list[Entry], ruler: list[int]) -> list[int]:
    """The column of each entry in a row. Unless gaps are marked, its spacing shows them."""
    steps = [right - left for left, right in pairwise(ruler) if right > left]
    if len(entries) >= _WIDTH or not steps or not all(entry.card for entry in entries):
        return list(range(len(entries)))
    pitch = sum(steps) / len(steps) if len(ruler) >= _WIDTH else min(steps)
    # Step by step, so that a wide 10H does not push the rest of its row along.
    indexes = [max(round((entries[0].indent - ruler[0]) / pitch), 0)]
    for left, right in pairwise(entries):
        indexes.append(indexes[-1] + max(round((right.indent - left.indent) / pitch), 1))
    return indexes
