"""A script that has been read and checked."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fiftytwo.arguments import checked
from fiftytwo.bridge.conditions.diagnostics import Remark, ScriptText
from fiftytwo.bridge.conditions.expression import Expression, tree_of
from fiftytwo.bridge.conditions.tree import TRUE, Node, all_of, describe
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.script.body import Body
from fiftytwo.bridge.script.statements import read_script
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, quoted, suggestion
from fiftytwo.files import StrPath, read_text

_EXAMPLES = Path(__file__).with_name("examples")
_EMPTY = Body()
_SETTINGS = ("generate", "produce", "seed", "dealer", "vulnerable")


@checked
@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Script:
    """Which deals are wanted, and what to do with them. `Script()` wants any deal.

    >>> script = Script.parse("strong = hcp(north) >= 20  condition strong  produce 8")
    >>> script.produce, script["strong"]
    (8, <expression hcp(north) >= 20>)
    """

    generate: int | None = None
    produce: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    title: str | None = None
    seed: int | None = None
    """It serves where a call is given no seed."""
    warnings: tuple[Remark, ...] = ()
    """The language's traps that the script seems to fall into."""
    not_on_bbo: tuple[Remark, ...] = ()
    """What the classic program, which Bridge Base Online runs, would refuse or misread."""

    _body: Body = _EMPTY

    @classmethod
    @checked
    def parse(
        cls,
        text: str,
        *,
        name: str = "script",
        classic: bool = False,
        includes: bool = True,
        parameters: Mapping[int, str] | None = None,
        version2: bool = False,
    ) -> "Script":
        """Read a script. `classic` keeps the classic program's errors in altcount and imps.

        Without `includes`, neither this text nor any that is added later can read a file.
        `parameters` gives the text of `$0` to `$9`. `version2` says that the script is for Dealer
        Version 2, even if it has none of that dialect's words.
        """
        return cls(_body=_start(classic, includes, parameters, version2))._extended(name, text)

    @classmethod
    @checked
    def load(
        cls,
        path: StrPath,
        *,
        classic: bool = False,
        includes: bool = True,
        parameters: Mapping[int, str] | None = None,
        version2: bool = False,
    ) -> "Script":
        """Read a script file, in any common encoding. `-` is standard input."""
        start = cls(_body=_start(classic, includes, parameters, version2))
        if os.fspath(path) == "-":
            return start._extended("standard input", read_text(path))
        return start._extended(os.fspath(path), read_text(path), Path(path))

    @classmethod
    def example(cls, name: str) -> "Script":
        """One of the scripts that come with the package."""
        return cls.parse(example_text(name), name=name)

    @checked
    def where(self, condition: str | Expression, *, name: str = "condition") -> "Script":
        """This script with one more requirement. Text may use the script's variables."""
        if isinstance(condition, str):
            return self._extended(name, condition)
        body, tree = self._body, tree_of(condition)
        part = next((name for name, value in body.variables.items() if value is tree), tree)
        return changed(self, condition=all_of([body.condition, tree]), parts=(*body.parts, part))

    @checked
    def predeal(self, seat: Seat | str, cards: Hand | str | Iterable[Card]) -> "Script":
        """This script with some or all of a seat's cards fixed: `AKQ.J2..` or `AS KS 2H`."""
        seat, body = Seat.parse(seat) if isinstance(seat, str) else seat, self._body
        elsewhere = body.predeal.elsewhere(seat)
        given = list(read_hand(cards, elsewhere) if isinstance(cards, str) else cards)
        part = " ".join(["predeal", seat.name.lower(), *sorted(map(str, given))])
        return changed(
            self, predeal=body.predeal.with_cards(seat, given), parts=(*body.parts, part)
        )

    @checked
    def with_hands(self, hands: Sequence[str], seat: Seat | None = None) -> "Script":
        """With cards predealt as in `north=AKx.Q2..`. Those that name no seat are `seat`'s."""
        script = self
        # An x takes a card that no hand has, so those with named cards go first.
        for text in sorted(hands, key=lambda text: text.lower().count("x")):
            name, _, cards = text.rpartition("=")
            if (holder := Seat.parse(name) if name else seat) is None:
                raise FiftyTwoError(f"say whose hand {quoted(text)} is, as in south={text}")
            elsewhere = script._body.predeal.elsewhere(holder)
            script &= Script().predeal(holder, read_hand(cards, elsewhere))
        return script

    @checked
    def predealt(self, seat: Seat) -> list[Card]:
        return [card for at, card in self._body.predeal.cards if at is seat]

    def with_settings(
        self,
        *,
        dealer: Seat | str | None = None,
        vulnerable: Vulnerability | str | None = None,
        produce: int | None = None,
        generate: int | None = None,
        title: str | None = None,
    ) -> "Script":
        """With whichever of these are given in place of its own. The hands do not move."""
        given = {
            "dealer": dealer,
            "vulnerable": vulnerable,
            "produce": produce,
            "generate": generate,
            "title": title,
        }
        settings: dict[str, Any] = {name: each for name, each in given.items() if each is not None}
        return replace(self, **settings)

    def without_condition(self) -> "Script":
        """Its variables and predeal stay."""
        return changed(self, condition=TRUE)

    @property
    def condition(self) -> Expression:
        return Expression(self._body.condition)

    @property
    def has_condition(self) -> bool:
        return self._body.condition is not TRUE

    @property
    def actions(self) -> tuple[str, ...] | None:
        """Their names, such as `printall` or `average`, or None if the script has no `action`."""
        actions = self._body.actions
        return None if actions is None else tuple(action.name for action in actions)

    @checked
    def __and__(self, other: "Script") -> "Script":
        """The deals that both want. This script's dealer and vulnerability come first."""
        script = replace(self, _body=self._body.joined(other._body))
        settings = other.with_settings(dealer=self.dealer, vulnerable=self.vulnerable)
        return script.with_settings(dealer=settings.dealer, vulnerable=settings.vulnerable)

    @checked
    def __getitem__(self, variable: str) -> Expression:
        if variable not in self:
            hint = suggestion(variable, self._body.variables)
            raise FiftyTwoError(f"the script does not define {quoted(variable)}{hint}")
        return Expression(self._body.variables[variable])

    def __contains__(self, variable: str) -> bool:
        return variable in self._body.variables

    def __repr__(self) -> str:
        return f"<script {describe(self._body.condition)}>"

    def _extended(self, name: str, text: str, path: Path | None = None) -> "Script":
        source = ScriptText(name, text.replace("\r\n", "\n").replace("\r", "\n"))
        settings = {name: getattr(self, name) for name in _SETTINGS}
        body, remarks = read_script(self._body, settings, source, path)
        additions = sorted(remarks.additions, key=lambda r: (r.place.source.name, r.place.start))
        return replace(
            self,
            **settings,
            warnings=(*self.warnings, *remarks.warnings),
            not_on_bbo=(*self.not_on_bbo, *additions),
            _body=body,
        )


def _start(
    classic: bool, includes: bool, parameters: Mapping[int, str] | None, version2: bool
) -> Body:
    if strays := set(parameters or ()).difference(range(10)):
        raise FiftyTwoError(f"the parameters are $0 to $9, so there is no ${min(strays)}")
    return Body(classic=classic, version2=version2, includes=includes, parameters=parameters or {})


Condition = Script | Expression | str | None


def as_script(condition: Condition) -> Script:
    if isinstance(condition, Script):
        return condition
    return Script() if condition is None else Script().where(condition)


def body_of(script: Script) -> Body:
    return script._body


def changed(script: Script, **changes: Any) -> Script:
    """The script with these fields of its body replaced."""
    return replace(script, _body=replace(script._body, **changes))


def value_of(script: Script, value: str | Expression) -> Node:
    """The tree of an expression. Text may use the script's variables."""
    return script.without_condition().where(value, name="expression")._body.condition


def example_names() -> list[str]:
    """The scripts that come with the package."""
    return sorted(file.name.removesuffix(".dlr") for file in _EXAMPLES.iterdir())


@checked
def example_text(name: str) -> str:
    """The text of one of them, to read or to edit."""
    if name not in (names := example_names()):
        hint = suggestion(name, names) or f"; the examples are {', '.join(names)}"
        raise FiftyTwoError(f"there is no example {quoted(name)}{hint}")
    return _EXAMPLES.joinpath(f"{name}.dlr").read_text(encoding="utf-8")
