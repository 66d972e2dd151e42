"""Finding where each board of a LIN file starts and ends, which nothing need mark."""

from collections.abc import Generator, Iterable, Iterator

from fiftytwo.bridge.formats.lin.hands import (
    Layout,
    whole,
)
from fiftytwo.bridge.formats.lin.pairs import LESSON, STEPS, STRAY, TEXT, Pair
from fiftytwo.bridge.formats.lin.table import Table

_RECORD = {"qx", "md", *STEPS, *TEXT}
_HEADER = {"vg", "rs", "pn", "mn"}

Page = list[Pair]


class Pages:
    """Folds the pages that go on with a deal into the one that laid it out."""

    def __init__(self) -> None:
        self._is_match = self.is_lesson = False
        self.is_taught = False  # a lesson, or what may be one, having text

    def tables(self, stream: Iterable[Pair]) -> Iterator[Table]:
        table: Table | None = None
        waiting: Page = []  # text alone, which goes with what follows it
        for page in _pages(stream):
            named = {pair.key: pair.value for pair in page}
            self.is_lesson |= not LESSON.isdisjoint(named)
            self._is_match |= bool(named.get("rs", "").strip(","))
            self.is_taught |= self.is_lesson or ("nt" in named and not self._is_match)
            layout = Layout.parse(named.get("md", ""))
            if table and self._goes_on(table, named, layout):
                table = yield from self._amend(table, named, layout, page[0].line)
            elif (
                "md" in named
                or not (self.is_taught and STEPS.isdisjoint(named))
                or _is_other_room(table, named)
            ):
                yield from filter(None, [table])
                if table and self.is_lesson and layout.digit == "0":
                    layout = layout._replace(digit=table.layout.digit)
                table = _laid_out(layout, table if _is_other_room(table, named) else None)
            else:
                waiting += (pair for pair in page if pair.key in (*TEXT, *_HEADER, STRAY))
                continue
            table.take(waiting + page)
            waiting = []
        if table:
            table.take([pair for pair in waiting if pair.key not in _HEADER])
            yield table

    def _goes_on(self, table: Table, named: dict[str, str], layout: Layout) -> bool:
        if "md" not in named:
            is_room = _is_other_room(table, named)
            return self.is_taught and not STEPS.isdisjoint(named) and not is_room
        if layout.digit == "0" and not (table.layout.fault and not table.layout.is_vague):
            return layout.amends(table.held)
        return "qx" not in named and "ah" not in named and layout.reveals(table.held)

    def _amend(
        self, table: Table, named: dict[str, str], layout: Layout, line: int
    ) -> Generator[Table, None, Table]:
        """Where a lesson turns one whole deal into another, each is a board."""
        before = whole(table.held) or table.was_whole
        after = whole(layout.laid_over(whole(table.held) or table.held))
        if before and after and before != after:
            yield table
            table = table.forked()
        if layout.fault:
            table.strays.append(Pair(STRAY, layout.fault, line))
        if layout.dealer is not None and "mb" in named:
            table.calls, table.cards = [], []
        table.amend(layout)
        return table


def _pages(stream: Iterable[Pair]) -> Iterator[Page]:
    """The pairs that go with each `qx` or `md`, the first with the match's header."""
    page: Page = []
    keys: set[str] = set()
    for pair in stream:
        if (pair.key == "md" and "md" in keys) or (pair.key == "qx" and keys & {"md", "qx"}):
            end = _end_of_page(page, is_lesson=pair.key == "md" and bool(keys & LESSON))
            yield page[:end]
            page = page[end:]
            keys = {each.key for each in page}
        page.append(pair)
        keys.add(pair.key)
    if keys & {"md", "qx", "mb", "pc"}:
        yield page


def _end_of_page(page: Page, is_lesson: bool) -> int:
    """Names, captions and headers after a board's last call or card may open the next board.

    So does a lesson's text after its last pause.
    """
    keys = [pair.key for pair in page]
    last = {"pg", *_RECORD} - TEXT if is_lesson and "pg" in keys else _RECORD
    start = next(end for end in range(len(keys), 0, -1) if keys[end - 1] in last)
    seen = set(keys[:start])
    for place, key in enumerate(keys[start:], start):
        opens = key == "vg" or (key in ("pn", "mn") and page[place].starts_line)
        if (
            opens
            or (key in TEXT and keys[start - 1] == "pg")
            or (key in seen and key in (*_HEADER, "ah", "sv"))
        ):
            return place
        seen.add(key)
    return len(page)


def _is_other_room(table: Table | None, named: dict[str, str]) -> bool:
    """The closed room of a match may leave out the deal that it shares with the open."""
    room = named.get("qx", "").lower()
    if not table or named.get("md") or not room.startswith("c"):
        return False
    return room[1:].partition(",")[0] == table.value("qx")[1:].partition(",")[0]


def _laid_out(layout: Layout, other_room: Table | None) -> Table:
    if other_room:
        shared = {key: pair for key, pair in other_room.named.items() if key in ("md", "sv")}
        return Table(other_room.layout, other_room.held, shared)
    return Table(layout, layout.held)
