"""Telling a session's pairs apart: by their numbers, or else by their names or their tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from fiftytwo.bridge.formats.results.gathering import SIDES, Entrant, Line
from fiftytwo.bridge.formats.results.session import Pair
from fiftytwo.bridge.formats.results.travellers import Sheet


@dataclass(eq=False)
class _Seen:
    names: tuple[str, ...]
    entrant: Entrant
    labels: set[str] = field(default_factory=set)
    sides: Counter[str] = field(default_factory=Counter)
    files: set[object] = field(default_factory=set)
    id: str = ""


def name_pairs(sheets: Sequence[Sheet], *, percentages: bool) -> dict[str, Pair]:
    """Put each pair's id and names in its lines. A line that seats a pair twice is refused."""
    seen = _Seating(sheets)
    seated = {}
    for sheet in sheets:
        played: dict[_Seen, Line] = {}
        for place, line in enumerate(sheet.lines, 1):
            pairs = [seen.pair(line, side, place) for side in SIDES]
            if pairs[0] and pairs[0] is pairs[1]:
                line.refuse(f"pair {line.result.ns} cannot play against itself")
            elif again := next((pair for pair in pairs if pair and pair in played), None):
                first = played[again]
                where = f" on line {first.line}" * bool(first.line)
                where += f" of {first.file.source.name}" * (first.file is not line.file)
                line.refuse(f"pair {min(again.labels)} has a result for it already{where}")
            else:
                played |= dict.fromkeys(filter(None, pairs), line)
                seated[line] = pairs
        sheet.lines = [line for line in sheet.lines if line in seated]
    everyone = list(dict.fromkeys(pair for pairs in seated.values() for pair in pairs if pair))
    _give_ids(everyone)
    for line, (ns, ew) in seated.items():
        if ns:
            line.result = replace(line.result, ns=ns.id, ns_names=line.result.ns_names or ns.names)
        if ew:
            line.result = replace(line.result, ew=ew.id, ew_names=line.result.ew_names or ew.names)
    return {pair.id: _pair(pair, percentages) for pair in everyone}


def _pair(pair: _Seen, percentages: bool) -> Pair:
    entrant, sides = pair.entrant, pair.sides
    published = entrant.percentage if percentages else entrant.imps
    return Pair(
        id=pair.id,
        names=pair.names,
        direction=entrant.direction or (next(iter(sides)) if len(sides) == 1 else ""),
        published=published if len(pair.files) == 1 else None,
    )


def _give_ids(everyone: list[_Seen]) -> None:
    """Named pairs go by their places if each keeps one of its own, and are otherwise counted."""
    uses = Counter(label for pair in everyone for label in pair.labels)
    move = any(len(pair.labels) > 1 or "" in pair.labels for pair in everyone)
    taken = Counter[str]()
    for count, pair in enumerate(everyone, 1):
        label = str(count) if move else min(pair.labels)
        taken[label] += 1
        pair.id = f"{label} ({taken[label]})" if uses[label] > 1 and not move else label


def _sides(line: Line) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    yield "NS", line.result.ns, line.result.ns_names
    yield "EW", line.result.ew, line.result.ew_names


class _Seating:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._pairs: dict[object, _Seen] = {}
        self._shared_names: set[frozenset[str]] = set()  # as robots and placeholders are
        self._named: dict[object, tuple[str, ...]] = {}
        lines = [line for sheet in sheets for line in sheet.lines]
        both_ways, sections = Counter[bool](), defaultdict(set)
        for sheet in sheets:
            east_west = {(line.file, line.section, line.result.ew) for line in sheet.lines}
            names = Counter(frozenset(each[2]) for line in sheet.lines for each in _sides(line))
            self._shared_names.update(each for each, count in names.items() if count > 1)
            for line in (line for line in sheet.lines if line.result.ns):
                both_ways[(line.file, line.section, line.result.ns) in east_west] += 1
                sections[line.result.ns].add(line.section)
        # In a Mitchell, each number may belong to two pairs.
        self._by_direction = both_ways[True] >= max(1, both_ways[False]) or any(
            way == "NS" and (section, number, "EW") in file.entrants
            for file in {line.file for line in lines}
            for section, number, way in file.entrants
        )
        self._by_section = any(len(each) > 1 for each in sections.values())
        self._has_tables = len({line.table for line in lines}) > 1
        self._is_one_table = all(len(sheet.lines) == 1 for sheet in sheets)
        for line in lines:
            for side, number, listed in _sides(line):
                if number and (listed := self._entrant(line, side, number).names or listed):
                    label = self._label(line, side, number)
                    self._named.setdefault((line.file, label), listed)
                    self._named.setdefault(label, listed)

    def pair(self, line: Line, side: str, place: int) -> _Seen | None:
        """None for a line of a traveller that does not say who played."""
        _, number, names = next(each for each in _sides(line) if each[0] == side)
        key: object
        if number:
            label = self._label(line, side, number)
            names = self._named.get((line.file, label)) or self._named.get(label, ())
            key = label, frozenset(names)
        else:
            label = self._place(line, side)
            is_named = bool(names) and frozenset(names) not in self._shared_names
            if not (is_named or label or line.of_table):
                return None
            if not is_named or self._is_one_table:
                label = label or (side if self._is_one_table else f"{place}{side}")
            team = line.teams and line.teams[side == "EW"]
            key = (frozenset(names), team) if is_named else (label, frozenset(names), team)
        if key not in self._pairs:
            self._pairs[key] = _Seen(names, self._entrant(line, side, number))
        pair = self._pairs[key]
        pair.labels.add(label)
        pair.sides[side] += 1
        pair.files.add(line.file)
        return pair

    def _label(self, line: Line, side: str, number: str) -> str:
        way = side * (self._by_direction and not re.search("(?i)^(NS|EW)|(NS|EW)$", number))
        label = f"{line.section}:" * (self._by_section and bool(line.section)) + number
        return label + " " * (bool(way) and not label[-1].isdigit()) + way

    def _place(self, line: Line, side: str) -> str:
        table = line.table if self._has_tables or not line.room else ""
        room = line.room
        if line.teams and not (table or room):
            return f"{line.teams[side == 'EW']} {side}"
        return " ".join(filter(None, [table, room, side])) if room else table and table + side

    @staticmethod
    def _entrant(line: Line, side: str, number: str) -> Entrant:
        """A pair that changes direction is listed under the one in which it began."""
        ways = (side, "", *SIDES)
        keys = ((section, number, way) for section in (line.section, "") for way in ways)
        entrants = line.file.entrants
        return next((entrants[key] for key in keys if number and key in entrants), Entrant())
