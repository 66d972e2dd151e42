"""PBN's several spellings of the double-dummy table and par."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import product

from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.double_dummy import DECLARERS, STRAINS, Par, TrickTable
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import Tag, cells_of

TABLE_TAGS = ("OptimumResultTable", "DoubleDummyTricks", "Ability")
PAR_TAGS = ("OptimumScore", "ParContract", "Minimax")

_PAR = r"(NS|EW|)[ :]*([+-]?[0-9]{1,5})(?:[ ;,/]+(?:NS|EW)[ :]*([+-]?[0-9]{1,5}))?"
_CELLS = tuple(product(DECLARERS, STRAINS))


def table_tags(table: TrickTable | None) -> list[Tag]:
    if table is None:
        return []
    rows = (f"{seat.letter} {strain!s:>2} {table[seat, strain]:2}" for seat, strain in _CELLS)
    return [
        Tag("DoubleDummyTricks", "".join(f"{table[cell]:x}" for cell in _CELLS)),
        Tag("OptimumResultTable", r"Declarer;Denomination\2R;Result\2R", tuple(rows)),
    ]


def making_tag(table: TrickTable) -> list[Tag]:
    """Only the contracts that make, which is too few rows to pass for a whole table."""
    whole = table_tags(table)[1]
    rows = tuple(row for row, cell in zip(whole.rows, _CELLS, strict=True) if table[cell] > 6)
    return [Tag(whole.name, whole.value, rows)] if rows else []


def par_tags(par: Par | None) -> list[Tag]:
    """The score is the declaring side's, as BridgeComposer gives it."""
    if par is None:
        return []
    if not par.contracts:
        return [Tag("OptimumScore", f"NS {par.score}")]
    east_west = par.contracts[0].startswith(("E", "W"))
    score = f"EW {-par.score}" if east_west else f"NS {par.score}"
    return [Tag("OptimumScore", score), Tag("ParContract", "; ".join(par.contracts))]


def ability(table: TrickTable) -> str:
    """The table in the form `N:77667 E:66775 S:77557 W:66775`, from notrump down to clubs."""
    return " ".join(
        f"{seat.letter}:" + "".join(f"{table[seat, strain]:X}" for strain in STRAINS)
        for seat in Seat
    )


def read_table(tag: Tag) -> TrickTable | None:
    """The table, if the tag gives all of one. Some programs list only the contracts that make."""
    cells: dict[tuple[Seat, Strain], int] = {}
    if tag.name == "DoubleDummyTricks" and re.fullmatch("[0-9a-dA-D]{20}", tag.value):
        cells = {cell: int(digit, 16) for cell, digit in zip(_CELLS, tag.value, strict=True)}
    elif tag.name == "Ability":
        for letter, digits in re.findall(r"([NESW]):([0-9A-D]{5})\b", tag.value.upper()):
            for strain, digit in zip(STRAINS, digits, strict=True):
                cells[Seat.parse(letter), strain] = int(digit, 16)
    elif tag.name == "OptimumResultTable":
        for row in cells_of(tag):
            named = row.get("denomination") or row.get("suit", "")
            with suppress(ValueError):
                if 0 <= (tricks := int(row.get("result") or row.get("tricks", ""))) <= 13:
                    cells[Seat.parse(row.get("declarer", "")), Strain.parse(named)] = tricks
    return TrickTable.of(lambda *cell: cells[cell]) if len(cells) == 20 else None


def first_table(tags: Iterable[Tag]) -> TrickTable | None:
    """The table from the fullest tag: some programs write 1 in the digits for any failure."""
    given = {tag.name: tag for tag in tags}
    tables = (read_table(given[name]) for name in TABLE_TAGS if name in given)
    return next(filter(None, tables), None)


def read_par(tags: Iterable[Tag]) -> Par | None:
    given = {tag.name: tag.value.strip() for tag in tags}
    if found := re.fullmatch(_PAR, given.get("OptimumScore", "").upper()):
        if found[3] and int(found[3]) != -int(found[2]):
            return None  # whichever side bids first scores
        contracts = filter(None, map(str.strip, given.get("ParContract", "").split(";")))
        return Par(-int(found[2]) if found[1] == "EW" else int(found[2]), tuple(contracts))
    minimax = r"([1-7][NSHDC])T?([DRX]{0,2})([NESW])([+-]?[0-9]{1,5})"
    if found := re.fullmatch(minimax, given.get("Minimax", "")):
        doubled = found[2].replace("D", "X").replace("R", "XX")
        return Par(int(found[4]), (f"{found[3]} {found[1]}{doubled}",))
    return None
