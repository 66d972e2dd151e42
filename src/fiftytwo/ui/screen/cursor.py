"""Where the cursor keys lead."""

from fiftytwo.freecell import HOME, Position


def _rows(position: Position) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The cells and home, and then the columns."""
    return (*position.places[len(position.columns) :], HOME), position.column_names


def sideways(position: Position, place: str, by: int) -> str:
    row = next(row for row in _rows(position) if place in row)
    return row[(row.index(place) + by) % len(row)]


def across(position: Position, place: str, *, up: bool) -> str:
    """The place above a column, or the column below a cell or home."""
    top, columns = _rows(position)
    if up == (place in top):
        return place
    if up:
        return top[min(columns.index(place), len(top) - 1)]
    return columns[-1] if place == HOME else columns[min(top.index(place), len(columns) - 1)]
