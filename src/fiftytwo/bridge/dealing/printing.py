"""The output of the classic program and of Version 2, so that what reads it keeps working."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from math import isnan, sqrt
from typing import IO

from fiftytwo.bridge.bare_boards import Setting
from fiftytwo.bridge.deal_notation import escaped
from fiftytwo.bridge.dealing.request import Matches
from fiftytwo.bridge.dealing.statistics import Average, Frequency, Totals
from fiftytwo.bridge.script.actions import (
    Action,
    Mean,
    PrintDeal,
    Printing,
    PrintPages,
    PrintText,
    Statistic,
)
from fiftytwo.bridge.script.model import Script, body_of
from fiftytwo.bridge.seats import Seat

_COLUMNS = {"printall": (0, 1, 2, 3), "printew": (3, 1), "printns": (0, 2)}
_AT_ONCE = 2048


class Printer:
    """Carries out printing actions, on matches whose outputs are these actions' values.

    `files` takes the text of some actions, by name, out of the rest.
    """

    def __init__(
        self,
        script: Script,
        actions: Sequence[Printing],
        event: str,
        files: Mapping[str, IO[bytes] | None],
    ) -> None:
        self._actions = actions
        self._files = files
        self._version2 = body_of(script).version2
        self._title = title = " ".join((script.title or "").split())
        self._description = f'[Description "{escaped(title)}"]\n' if title else ""
        setting = Setting(script.dealer, script.vulnerable)
        self._kept: list[str] = []
        self._pbn_start = (
            f'[Event "{escaped(event)}"]\n[Site "-"]\n[Date "{date.today():%Y.%m.%d}"]\n'
        )
        self._pbn_settings = [
            f'[Dealer "{dealer.letter}"]\n[Vulnerable "{vulnerability}"]\n'
            for dealer, vulnerability in map(setting.of, range(16))
        ]

    def deals(self, matches: Matches) -> Iterator[str]:
        """Their text, a piece at a time."""
        for start in range(0, len(matches.batch) if self._actions else 0, _AT_ONCE):
            some, first = slice(start, start + _AT_ONCE), matches.first + start
            deals, rows = (
                matches.batch[some].to_pbn(),
                iter(matches.result.values[:, some].tolist()),
            )
            numbers = range(first, first + len(deals))
            if any(isinstance(action, PrintPages) for action in self._actions):
                self._kept += deals
            texts = []
            for action in self._actions:
                if not isinstance(action, PrintPages):
                    texts += [
                        self._texts(action, numbers, deals, [next(rows) for _ in action.values])
                    ]
                    if file := self._files.get(action.name):
                        file.write("".join(texts.pop()).encode())
            yield "".join(texts[0] if len(texts) == 1 else map("".join, zip(*texts, strict=True)))

    def _texts(
        self,
        action: PrintDeal | PrintText,
        numbers: range,
        deals: list[str],
        values: list[list[int]],
    ) -> list[str]:
        if isinstance(action, PrintText):
            rows, spell = iter(values), _exported if action.name == "export" else _reported
            items = [
                [each] * len(deals)
                if isinstance(each, str)
                else [spell(deal, each) for deal in deals]
                if isinstance(each, Seat)
                else map(str, next(rows))
                for each in action.items
            ]
            return list(map("".join, zip(*items, strict=True)))
        if action.name == "printpbn":
            return [
                f'{self._pbn_start}[Board "{number}"]\n[West "-"]\n[North "-"]\n[East "-"]\n'
                f'[South "-"]\n{self._pbn_settings[number % 16]}[Deal "{deal}"]\n'
                f'[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n{self._description}\n'
                for number, deal in zip(numbers, deals, strict=True)
            ]
        if action.name in _COLUMNS and self._version2:
            seats = (2, 0) if action.name == "printns" else _COLUMNS[action.name]
            names = "".join(str(Seat(seat)).ljust(20) for seat in seats).rstrip()
            return [
                f"[{self._title}]\n" * (bool(self._title) and number % 10 == 1)
                + f"{number:4}. {names}\n"
                + _side_by_side([_hand(deal, seat) for seat in seats], indent=5)
                for number, deal in zip(numbers, deals, strict=True)
            ]
        if action.name in _COLUMNS:
            return [
                f"{number:4}.\n" * (action.name == "printall")
                + _side_by_side([_hand(deal, seat) for seat in _COLUMNS[action.name]])
                for number, deal in zip(numbers, deals, strict=True)
            ]
        gap = " " if action.name == "printoneline" else "\n"
        ends = (
            [f"{value}\n" for value in values[0]] if values else ["\n" * (gap == " ")] * len(deals)
        )
        return [
            f"n {d[2:18]}{gap}e {d[19:35]}{gap}s {d[36:52]}{gap}w {d[53:]}{gap}{end}"
            for d, end in zip(deals, ends, strict=True)
        ]

    def pages(self, action: PrintPages) -> Iterator[str]:
        for seat in action.seats:
            yield f"\n\n{Seat(seat)} hands:\n\n\n\n"
            for start in range(0, len(self._kept), 4):
                hands = [_hand(deal, seat) for deal in self._kept[start : start + 4]]
                heading = "".join(f"{start + place + 1:4}.{'':15}" for place in range(len(hands)))
                yield f"{heading}\n{_side_by_side(hands)}"
            yield "\f"

    def ending(self, actions: Sequence[Action], totals: Totals) -> Iterator[str]:
        """What these actions print when the dealing is over."""
        results = iter(totals.results())
        for action in actions:
            if isinstance(action, PrintPages):
                yield from self.pages(action)
            elif isinstance(action, Statistic):
                result = next(results)
                if isinstance(result, Frequency):
                    yield f"Frequency {action.label or ''}:\n"
                    yield from (_one_way if len(result.ranges) == 1 else _two_way)(result)
                elif isinstance(action, Mean):
                    yield self._average(action, result, totals.deals)

    def _average(self, action: Mean, result: Average, deals: int) -> str:
        if action.template:
            return action.template.format(result.mean)
        label = "" if action.label is None else f"{action.label}: "
        if not self._version2:
            return label + ("-nan\n" if isnan(result.mean) else f"{result.mean:g}\n")
        variance = result.error**2 * deals
        return (
            f"{label}Mean={result.mean:10.4f}, Std Dev={sqrt(variance):10.4f}, "
            f"Var={variance:10.4f}, Sample Size={deals}\n"
        )


def _hand(deal: str, seat: int) -> list[str]:
    return deal[2 + 17 * seat : 18 + 17 * seat].split(".")


def _reported(deal: str, seat: Seat) -> str:
    return f"{seat.letter.lower()} {'.'.join(_hand(deal, seat))} "


def _exported(deal: str, seat: Seat) -> str:
    holdings = (
        suit + cards for suit, cards in zip("SHDC", _hand(deal, seat), strict=True) if cards
    )
    return f"-{seat.letter} {','.join(holdings)} "


def _side_by_side(hands: list[list[str]], indent: int = 0) -> str:
    lines = []
    for holdings in zip(*hands, strict=True):
        *earlier, last = (" ".join(holding or "-") + " " for holding in holdings)
        lines.append(" " * indent + "".join(cards.ljust(20) for cards in earlier) + last + "\n")
    return "".join(lines) + "\n"


def _one_way(table: Frequency) -> Iterator[str]:
    low, *counts, high = table.counts.tolist()
    if low:
        yield f"Low\t{low:8}\n"
    for value, count in zip(table.values[0], counts, strict=True):
        yield f"{value:5}\t{count:8}\n"
    if high:
        yield f"High\t{high:8}\n"


def _two_way(table: Frequency) -> Iterator[str]:
    down, across = table.values
    yield "    " + "".join(f" {name:>6}" for name in ["Low", *across, "High", "Sum"]) + "\n"
    rows = [*table.counts.tolist(), table.counts.sum(axis=0).tolist()]
    for name, row in zip(["Low", *down, "High", "Sum"], rows, strict=True):
        yield f"{name:4}" + "".join(f" {count:6}" for count in [*row, sum(row)]) + "\n"
    yield "\n"
