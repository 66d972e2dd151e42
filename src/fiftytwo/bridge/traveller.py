"""A board's results at every table. They are kept in its tag `ScoreTable`, as PBN has them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fiftytwo.bridge.contract import PASSED_OUT, Contract, read_result, split_result
from fiftytwo.bridge.seats import Seat
from fiftytwo.bridge.tags import Tag, cells_of, table_tag
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, NotationError, quoted

TAG = "ScoreTable"


@dataclass(frozen=True, kw_only=True)
class TableResult:
    """One line of a traveller. What it does not say is None or empty.

    `tricks` are declarer's, and `score` is North-South's. `awarded` has the percentages of an
    artificial score, for North-South and East-West. `tables` is how many had this very line.
    """

    ns: str = ""
    ew: str = ""
    ns_names: tuple[str, ...] = ()
    ew_names: tuple[str, ...] = ()
    contract: Contract | None = None
    passed_out: bool = False
    lead: Card | None = None
    tricks: int | None = None
    score: int | None = None
    awarded: tuple[float, float] | None = None
    tables: int = 1

    def to_json(self) -> dict[str, Any]:
        contract = self.contract
        fields = {
            **{"ns": self.ns, "ew": self.ew},
            **{"ns_names": list(self.ns_names), "ew_names": list(self.ew_names)},
            "contract": contract.name if contract else "Pass" * self.passed_out,
            "declarer": contract and contract.declarer.letter,
            "lead": self.lead and str(self.lead),
            **{"tricks": self.tricks, "score": self.score},
            "awarded": self.awarded and list(self.awarded),
            "tables": self.tables if self.tables != 1 else None,
        }
        return {name: value for name, value in fields.items() if value or value == 0}


def read_traveller(table: Tag, on_flaw: Callable[[str], object] = len) -> tuple[TableResult, ...]:
    """A cell that cannot be read is unknown, and `on_flaw` is told why."""
    return tuple(_Row(row, on_flaw).result() for row in cells_of(table))


def traveller_tag(results: Sequence[Mapping[str, Any]]) -> Tag:
    """From results as their JSON has them. `more` may give further columns."""

    def row(result: Mapping[str, Any]) -> dict[str, object]:
        awarded = [f"^{share:g}" for share in result.get("awarded") or ()] or [""]
        lead = str(result.get("lead") or "")
        return {
            **{"PairId_NS": result.get("ns"), "PairId_EW": result.get("ew")},
            **{"Contract": result.get("contract"), "Declarer": result.get("declarer")},
            "Result": result.get("tricks"),
            "Lead": re.sub(r"(?i)^(10|[2-9TJQKA])([SHDC])$", r"\2\1", lead),
            "Score_NS": result.get("score"),
            **{"Percentage_NS": awarded[0], "Percentage_EW": awarded[-1]},
            "Multiplicity": result.get("tables"),
            **result.get("more", {}),
            "Names_NS": ";".join(result.get("ns_names", ())),
            "Names_EW": ";".join(result.get("ew_names", ())),
        }

    return table_tag(TAG, list(map(row, results)))


class _Row:
    def __init__(self, cells: Mapping[str, str], on_flaw: Callable[[str], object]) -> None:
        self._cells = cells
        self._on_flaw = on_flaw

    def result(self) -> TableResult:
        name, made = split_result(self._cells.get("contract", ""))
        passed_out = name.upper() in PASSED_OUT
        contract = tricks = None
        if not passed_out:
            declarer = self._read("declarer", Seat.parse)
            contract = self._read("contract", lambda _: Contract.parse(name, declarer))
            tricks = self._read("result", lambda text: read_result(text, contract), made)
        score, theirs = (self._read(f"score_{side}", self._number) for side in ("ns", "ew"))
        score = score if score or theirs is None else -theirs
        shares = [self._cells.get(f"percentage_{side}", "") for side in ("ns", "ew")]
        awarded = None
        if (
            score is None
            and all(re.fullmatch(r"\^?[0-9]{1,3}(\.[0-9]+)?", each) for each in shares)
            and not name
        ):
            awarded = float(shares[0].lstrip("^")), float(shares[1].lstrip("^"))
        return TableResult(
            ns=self._cells.get("pairid_ns", ""),
            ew=self._cells.get("pairid_ew", ""),
            ns_names=self._names("names_ns"),
            ew_names=self._names("names_ew"),
            contract=contract,
            passed_out=passed_out,
            lead=self._read("lead", Card.parse),
            tricks=tricks,
            score=0 if passed_out and score is None else score,
            awarded=awarded,
            tables=self._read("multiplicity", self._number) or 1,
        )

    def _read(self, column: str, read: Callable[[str], Any], usual: str = "") -> Any:
        try:
            return read(text) if (text := self._cells.get(column, usual).lstrip("^")) else None
        except FiftyTwoError as error:
            self._on_flaw(str(error))
            return None

    def _names(self, column: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split(";| - ", self._cells.get(column, "")))))

    @staticmethod
    def _number(text: str) -> int:
        if not (found := re.fullmatch(r"([+-]?[0-9]{1,6})(\.0+)?", text.strip())):
            raise NotationError(f"{quoted(text)} is not a whole number")
        return int(found[1])
