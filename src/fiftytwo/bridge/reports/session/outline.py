"""What a report is made of, whatever it is drawn on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fiftytwo.bridge.board import Board
from fiftytwo.bridge.deal_notation import one_line
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.seats import Seat


class Cell(NamedTuple):
    """`link` is the anchor of a section that it leads to.

    `play` is a board's place, a line of its traveller, and the number of cards played there.
    """

    text: str
    link: str = ""
    play: tuple[int, int, int] | None = None


class Column(NamedTuple):
    """Words go to the left and figures to the right. One that `gives` is cut short for room."""

    heading: str
    is_figure: bool = True
    gives: bool = False


@dataclass
class Table:
    caption: str
    columns: list[Column]
    rows: list[list[Cell]]

    @classmethod
    def of(
        cls, caption: str, columns: Sequence[Column], rows: Sequence[Sequence[Cell | str]]
    ) -> "Table":
        """Without the columns that no row fills."""
        cells = [[each if isinstance(each, Cell) else Cell(each) for each in row] for row in rows]
        kept = [at for at in range(len(columns)) if any(row[at].text for row in cells)]
        return cls(
            one_line(caption),
            [columns[at] for at in kept],
            [[row[at]._replace(text=one_line(row[at].text)) for at in kept] for row in cells],
        )

    def to_json(self) -> dict[str, Any]:
        columns = [column._asdict() for column in self.columns]
        return {"caption": self.caption, "columns": columns, "rows": self.rows}

    def fitted(
        self, measure: Callable[[str], float], room: float, gap: float, least: float
    ) -> list[float]:
        """The columns' widths. The widest of those that give are narrowed first, to `least`."""
        widths = [
            max(map(measure, {column.heading, *(row[at].text for row in self.rows)}))
            for at, column in enumerate(self.columns)
        ]
        giving = sorted((widths[at], at) for at, each in enumerate(self.columns) if each.gives)
        room -= sum(widths) - sum(width for width, _ in giving) + gap * (len(widths) - 1)
        for done, (width, at) in enumerate(giving):
            widths[at] = min(width, max(least, room // (len(giving) - done)))
            room -= widths[at]
        return widths


@dataclass
class Section:
    """A `board` is drawn beside the tables, in place of the heading. `notes` come last."""

    heading: str
    anchor: str
    tables: list[Table]
    notes: list[str] = field(default_factory=list)
    board: Board | None = None
    new_page: bool = False

    @property
    def hands(self) -> dict[Seat, Hand]:
        return {seat: hand for seat in Seat if self.board and (hand := self.board.deal[seat])}


@dataclass
class Outline:
    title: str
    subtitle: str
    sections: list[Section]
