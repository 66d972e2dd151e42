"""Version 2's actions that take a list: reports, exported hands and `evalcontract`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fiftytwo.bridge.conditions import double_dummy, functions
from fiftytwo.bridge.conditions.diagnostics import Place, ScriptError
from fiftytwo.bridge.conditions.tree import Node
from fiftytwo.bridge.contract import Strain
from fiftytwo.bridge.scoring import imps, score
from fiftytwo.bridge.script import vocabulary as words
from fiftytwo.bridge.script.actions import Action, Item, Mean, PrintDeal, PrintText
from fiftytwo.bridge.script.calls import Argument, Value, contract_of, expected, is_vulnerable
from fiftytwo.bridge.script.scanner import Token
from fiftytwo.bridge.seats import Seat

Entry = Argument | list[Node]  # a list is what `trix` gives

_HANDS = {**words.SEATS, **words.SIDES, "deal": tuple(Seat)}
_USAGES = {"printside": "side", "export": "side or seat"}
_USAGES["evalcontract"] = "side, contract, nv or vul"
_GAME_LEVELS = (5, 5, 4, 4, 3)


def trix(hands: Argument) -> list[Node]:
    return [double_dummy.tricks(seat, strain) for seat in _seats(hands) for strain in Strain]


def listing(name: str, entries: Sequence[Entry], place: Place) -> list[Action]:
    if name not in _USAGES:
        fields = [field for entry in entries for field in _fields(entry, name)]
        items = [item for field in fields for item in (",", *field)]
        return [PrintText((" ", *items[1:], "\n"), name)]
    given = [entry for entry in entries if isinstance(entry, Token)]
    if not len(given) == len(entries) == _USAGES[name].count(",") + 1:
        raise ScriptError(f"write this as {name}({_USAGES[name]})", place)
    seats = _seats(given[0])
    if name == "export":
        return [PrintText((*[item for seat in seats for item in (" ", seat)][1:], "\n"), name)]
    if len(seats) > 2 or (name == "printside" and len(seats) < 2):
        raise expected("a side (NS or EW)", given[0])
    if name == "printside":
        return [PrintDeal("print" + given[0].text)]
    return list(_evaluation(seats[-1], *given))


def _seats(hands: Argument) -> tuple[Seat, ...]:
    if isinstance(hands, Value) or hands.kind == "STRING" or hands.text not in _HANDS:
        raise expected("a seat, a side or the word 'deal'", hands)
    return _HANDS[hands.text]


def _fields(entry: Entry, action: str) -> list[Sequence[Item]]:
    if isinstance(entry, list):
        return [[tricks] for tricks in entry]
    if isinstance(entry, Value):
        return [[entry.tree]]
    if entry.kind == "STRING":
        # A comma starts a cell of its own, which a spreadsheet must not take for a formula.
        plain = re.sub(r"(?<=[,;\t\n])(?=[-=+@])", "'" * (action == "csvrpt"), entry.text)
        return [[f"'{plain}'"]]
    return [["\n"] if entry.kind == "NEWLINE" else _seats(entry)]


def _evaluation(declarer: Seat, side: Token, bid: Token, vulnerability: Token) -> Iterator[Mean]:
    """The averages that `evalcontract` stands for, each with its piece of Version 2's text."""
    contract, vulnerable = contract_of(bid), is_vulnerable(vulnerability)
    level, game = contract.level, _GAME_LEVELS[contract.strain]

    def missed(higher: int, tricks: int) -> int:
        bid, made = (replace(contract, level=each, doubled=0) for each in (higher, level))
        return imps(score(bid, tricks, vulnerable) - score(made, tricks, vulnerable))

    taken = range(14)
    games = [level < game <= n - 6 for n in taken]
    slams = [level < 6 <= n - 6 for n in taken]
    name, by = f"{level}{str(contract.strain)[0]}{'x' * contract.doubled}", side.text.upper()
    start = f"\nContract {name:>4} {'V' if vulnerable else ' '} by {by:>3} Average Result = "
    for label, before, after, values in (
        ("score", start, ", ", [score(contract, n, vulnerable) for n in taken]),
        ("made, %", "Made pct=", ", ", [100 * (n >= level + 6) for n in taken]),
        ("failed, %", "Fail pct=", "\n", [100 * (n < level + 6) for n in taken]),
        ("game missed, %", "Missed Game_pct=", ", ", [100 * each for each in games]),
        ("slam missed, %", "Missed Slam_pct=", ", ", [100 * each for each in slams]),
        ("game missed, IMPs", "Missed Game Imps/board=", ", ",
            [games[n] and missed(game, n) for n in taken]),
        ("slam missed, IMPs", "Missed Slam Imps/board=", "\n",
            [slams[n] and missed(n - 6, n) for n in taken]),
    ):  # fmt: skip
        value = functions.by_tricks(double_dummy.tricks(declarer, contract.strain), tuple(values))
        title = f"{name} by {by}{' vulnerable' * vulnerable}: {label}"
        yield Mean(title, title, (value,), before + "{:8.2f}" + after)
