"""Which team sat which way at each table."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from fiftytwo.bridge.formats.results.gathering import Line
from fiftytwo.bridge.formats.results.travellers import Sheet
from fiftytwo.bridge.scoring import imps

_MOST_UNMATCHED = 100


def seat_teams(sheets: Sequence[Sheet]) -> bool:
    """Give lines their `teams`, by the best evidence that there is. False if there is none."""
    for way in (_by_name, _by_published_imps, _by_number):
        if not any(line.teams for sheet in sheets for line in sheet.lines):
            way(sheets)
    return any(line.teams for sheet in sheets for line in sheet.lines)


def seat_two_tables(sheets: Sequence[Sheet]) -> None:
    """Any two tables can be scored as a match, once their pairs are known."""
    if all(len(sheet.lines) <= 2 for sheet in sheets):
        for first, second in (sheet.lines for sheet in sheets if sheet.lines[1:]):
            sides = (first.result.ns, second.result.ew), (first.result.ew, second.result.ns)
            ours, theirs = ("+".join(sorted(pairs)) for pairs in sides)
            if ours != theirs:
                first.teams, second.teams = (ours, theirs), (theirs, ours)


def _by_name(sheets: Sequence[Sheet]) -> None:
    """The home team sits North-South in the open room, which is the first if none is named."""
    matches: defaultdict[object, list[Line]] = defaultdict(list)
    for place, sheet in enumerate(sheets):
        for line in sheet.lines:
            if line.home_and_visitors or line.room in ("Open", "Closed"):
                matches[place, frozenset(line.home_and_visitors or [line.table])].append(line)
    if not any(lines[1:] for lines in matches.values()):
        return
    if 2 * sum(len(lines) for lines in matches.values() if lines[2:]) > sum(
        map(len, matches.values())
    ):
        return  # the names are placeholders
    team_of: dict[object, str] = {}
    for lines in (lines for lines in matches.values() if len(lines) <= 2):
        first, last = lines[0], lines[-1]
        home, visitors = first.home_and_visitors or ("", "")
        table = f" {first.table}" * bool(first.table)
        home, visitors = home or f"Home{table}", visitors or f"Visitors{table}"
        visitors += " (visitors)" * (home == visitors)
        # Files list the tables as they finish, so the same one is not always first.
        keys = [(home, visitors, line.table or line.result.ns_names) for line in (first, last)]
        if first.home_and_visitors != last.home_and_visitors:  # each names North-South first
            is_open = True
        elif first.room or last.room:
            is_open = first.room == "Open" or (not first.room and last.room == "Closed")
        else:
            is_open = team_of.get(keys[0], home) == home and team_of.get(keys[1]) != home
            is_open |= keys[0] == keys[1] and team_of.get(keys[0], home) == home
        ours, theirs = (home, visitors) if is_open else (visitors, home)
        last.teams, first.teams = (theirs, ours), (ours, theirs)
        if keys[0] != keys[1]:
            team_of |= {keys[0]: ours, keys[1]: theirs}
            team_of |= {(visitors, home, key[2]): team_of[key] for key in keys}


def _by_published_imps(sheets: Sequence[Sheet]) -> None:
    """The two tables of a match have opposite IMPs on every board, and scores to fit them."""
    tables: defaultdict[str, dict[int, Line]] = defaultdict(dict)
    for place, sheet in enumerate(sheets):
        for line in sheet.lines:
            if line.table and line.published is not None:
                tables[line.table][place] = line
    by_swings = defaultdict(list)
    for table, lines in tables.items():
        by_swings[_swings(lines, 1)].append(table)
    others: dict[str, str] = {}
    for table, lines in tables.items():
        opposite = by_swings.get(_swings(lines, -1), [])
        is_only = len(opposite) == len(by_swings[_swings(lines, 1)]) == 1
        if is_only and _are_a_match(lines, tables[opposite[0]]):
            others[table] = opposite[0]
    # A record that is missing hides a match from that search, and only a few are.
    rest = [table for table in tables if table not in others][:_MOST_UNMATCHED]
    fits = {one: [two for two in rest if _are_a_match(tables[one], tables[two])] for one in rest}
    others |= {one: two[0] for one, two in fits.items() if len(two) == 1 and fits[two[0]] == [one]}
    if 2 * len(others) > len(tables):
        for table, other in others.items():
            for line in tables[table].values():
                line.teams = f"{table}NS+{other}EW", f"{other}NS+{table}EW"


def _swings(lines: Mapping[int, Line], sign: int) -> tuple[tuple[int, float], ...]:
    return tuple((place, sign * line.published) for place, line in lines.items() if line.published)


def _are_a_match(here: Mapping[int, Line], there: Mapping[int, Line]) -> bool:
    """A director may have changed a few boards' IMPs, but then at both tables."""
    both = [(line, there[place]) for place, line in here.items() if place in there]
    swings = [(ours, theirs) for ours, theirs in both if ours.published or theirs.published]
    fits = sum(
        imps((ours.result.score or 0) - (theirs.result.score or 0)) == ours.published
        for ours, theirs in swings
    )
    are_opposite = all(ours.published == -(theirs.published or 0) for ours, theirs in swings)
    return are_opposite and 2 * fits > len(swings)


def _by_number(sheets: Sequence[Sheet]) -> None:
    """Where 1 v 2 on a board nearly always has 2 v 1 beside it, the numbers are teams'."""
    returned = Counter[bool]()
    for sheet in sheets:
        met = {(line.result.ns, line.result.ew) for line in sheet.lines}
        if any(ns == ew for ns, ew in met):
            return
        returned.update((ew, ns) in met for ns, ew in met)
    if returned[True] >= 4 * returned[False]:
        for line in (line for sheet in sheets for line in sheet.lines):
            line.teams = line.result.ns, line.result.ew
