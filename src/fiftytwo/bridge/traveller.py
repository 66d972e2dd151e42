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

_AVERAGE, _PERCENT = r"A(?:V|VE|VG|VERAGE)?[+=-]?", r"[0-9]{1,3}(?:\.[0-9]+)?"
_SIDE = rf"({_AVERAGE}|{_PERCENT}%?)"
_BOTH = re.compile(rf"A([0-9]{{2}})([0-9]{{2}})|{_SIDE}/{_SIDE}|({_AVERAGE})({_AVERAGE})")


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
    rows = cells_of(table)
    return tuple(read_line(row, lambda _, cause: on_flaw(cause)) for row in rows)


def read_line(cells: Mapping[str, str], on_flaw: Callable[[str, str], object]) -> TableResult:
    """From cells under PBN's names, in lower case. `on_flaw` is given the column and the cause."""
    return _Row(cells, on_flaw).result()


def read_names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(";| - ", text))))


def read_award(*texts: str) -> tuple[float, float] | None:
    """The percentages of an artificial score, written in one cell or in one for each side.

    >>> read_award("A6040"), read_award("Ave+/Ave"), read_award("", "40%"), read_award("420")
    ((60.0, 40.0), (60.0, 50.0), (60.0, 40.0), None)
    """
    sides = [re.sub(r"[\s^]", "", text).upper().replace("−", "-") for text in texts]
    if len(given := set(filter(None, sides))) == 1 and (both := _BOTH.fullmatch(given.pop())):
        sides = [each + "%" * each.isdigit() for each in both.groups() if each]
    shares = [_share(each) for each in sides]
    if any(text and share is None for text, share in zip(sides, shares, strict=True)):
        return None
    match shares:
        case [float(ns), float(ew)]:
            return ns, ew
        case [float(ns)] | [float(ns), None]:
            return ns, 100 - ns
        case [None, float(ew)]:
            return 100 - ew, ew
    return None


def _share(text: str) -> float | None:
    if re.fullmatch(_AVERAGE, text):
        return 60.0 if text[-1] == "+" else 40.0 if text[-1] == "-" else 50.0
    share = float(text[:-1]) if re.fullmatch(_PERCENT + "%", text) else None
    return None if share is None or share > 100 else share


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
    def __init__(self, cells: Mapping[str, str], on_flaw: Callable[[str, str], object]) -> None:
        self._cells = cells
        self._on_flaw = on_flaw

    def result(self) -> TableResult:
        cell = self._cells.get
        scores = cell("score_ns", ""), cell("score_ew", "")
        in_words = read_award(cell("contract", ""))
        awarded = read_award(*scores) if any(scores) else None
        if in_words and not awarded and not "".join(scores).strip("0"):
            awarded = in_words
        name, made = split_result("" if in_words else cell("contract", ""))
        passed_out = name.upper() in PASSED_OUT and not awarded
        contract = tricks = score = None
        if name.upper() not in PASSED_OUT and not in_words:
            declarer = self._read("declarer", Seat.parse)
            contract = self._read("contract", lambda _: Contract.parse(name, declarer))
            tricks = self._read("result", lambda text: read_result(text, contract), made)
        if not awarded:
            score, theirs = (self._read(f"score_{side}", self._number) for side in ("ns", "ew"))
            if score and theirs and score != -theirs:
                self._on_flaw("sides", f"North-South score {score}, but East-West {theirs}")
            score = score if score or theirs is None else -theirs
        shares = [cell(f"percentage_{side}", "") for side in ("ns", "ew")]
        if (
            score is None
            and all(re.fullmatch(rf"\^?{_PERCENT}", each) for each in shares)
            and (not name or shares[0][0] == "^")
        ):
            awarded = float(shares[0].lstrip("^")), float(shares[1].lstrip("^"))
        return TableResult(
            ns=self._cells.get("pairid_ns", ""),
            ew=self._cells.get("pairid_ew", ""),
            ns_names=read_names(cell("names_ns", "")),
            ew_names=read_names(cell("names_ew", "")),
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
            self._on_flaw(column, str(error))
            return None

    @staticmethod
    def _number(text: str) -> int:
        plain = re.sub(r"(?<=[0-9])[ ,.'\xa0\u202f](?=[0-9]{2}0\b)(?!000)", "", text.strip())
        plain = re.sub(r"^\((.*)\)$", r"-\1", re.sub("[–−]", "-", plain))  # as in accounts
        if not (found := re.fullmatch(r"([+-]?[0-9]{1,6})([.,]0+)?", plain)):
            raise NotationError(f"{quoted(text)} is not a whole number")
        return int(found[1])
