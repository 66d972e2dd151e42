"""A script that has been read and checked."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from fiftytwo.bridge.conditions.expression import Expression, tree_of
from fiftytwo.bridge.conditions.predeal import Predeal
from fiftytwo.bridge.conditions.tree import TRUE, Node, all_of, describe
from fiftytwo.bridge.hand import Hand
from fiftytwo.bridge.hand_notation import read_hand
from fiftytwo.bridge.script.actions import Action, Printing, Statistic
from fiftytwo.bridge.script.diagnostics import Place, Remark, Source
from fiftytwo.bridge.seats import Seat, Vulnerability
from fiftytwo.cards import Card
from fiftytwo.errors import FiftyTwoError, quoted, suggestion
from fiftytwo.files import StrPath, read_text

_EXAMPLES = Path(__file__).with_name("examples")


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
    warnings: tuple[Remark, ...] = ()
    """The language's traps that the script seems to fall into."""
    not_on_bbo: tuple[Remark, ...] = ()
    """What the classic program, which Bridge Base Online runs, would refuse or misread."""

    # The rest is shared within the package only.
    _condition: Node = TRUE
    _predeal: Predeal = field(default_factory=Predeal)
    _actions: tuple[Action, ...] | None = None
    _variables: Mapping[str, Node] = field(default_factory=dict)
    _places: Mapping[Node, Place] = field(default_factory=dict)
    _scales: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    _classic: bool = False
    _parts: tuple[str | Node, ...] = ()  # the texts and expressions that it was made of

    @classmethod
    def parse(cls, text: str, *, name: str = "script", classic: bool = False) -> "Script":
        """Read a script. `classic` keeps the classic program's errors in altcount and imps."""
        return cls(_classic=classic)._extended(Source(name, text))

    @classmethod
    def load(cls, path: StrPath, *, classic: bool = False) -> "Script":
        """Read a script file, in any common encoding. `-` is standard input."""
        piped = os.fspath(path) == "-"
        source = Source("standard input" if piped else os.fspath(path), read_text(path))
        return cls(_classic=classic)._extended(source, None if piped else Path(path))

    @classmethod
    def example(cls, name: str) -> "Script":
        """One of the scripts that come with the package."""
        return cls.parse(example_text(name), name=name)

    def where(self, condition: "str | Expression", *, name: str = "condition") -> "Script":
        """This script with one more requirement. Text may use the script's variables."""
        if isinstance(condition, str):
            return self._extended(Source(name, condition))
        tree = tree_of(condition)
        part = next((name for name, value in self._variables.items() if value is tree), tree)
        return replace(
            self, _condition=all_of([self._condition, tree]), _parts=(*self._parts, part)
        )

    def predeal(self, seat: Seat | str, cards: Hand | Iterable[Card] | str) -> "Script":
        """This script with some or all of a seat's cards fixed: `AKQ.J2..` or `AS KS 2H`."""
        seat = Seat.parse(seat) if isinstance(seat, str) else seat
        elsewhere = self._predeal.elsewhere(seat)
        given = list(read_hand(cards, elsewhere) if isinstance(cards, str) else cards)
        part = " ".join(["predeal", seat.name.lower(), *sorted(map(str, given))])
        return replace(
            self, _predeal=self._predeal.with_cards(seat, given), _parts=(*self._parts, part)
        )

    @property
    def condition(self) -> Expression:
        return Expression(self._condition)

    def __getitem__(self, variable: str) -> Expression:
        if variable not in self._variables:
            hint = suggestion(variable, self._variables)
            raise FiftyTwoError(f"the script does not define {quoted(variable)}{hint}")
        return Expression(self._variables[variable])

    def __contains__(self, variable: str) -> bool:
        return variable in self._variables

    def __repr__(self) -> str:
        return f"<script {describe(self._condition)}>"

    @property
    def _statistics(self) -> list[Statistic]:
        return [action for action in self._actions or () if isinstance(action, Statistic)]

    @property
    def _printing(self) -> list[Printing]:
        return [action for action in self._actions or () if isinstance(action, Printing)]

    def _and(self, other: "Script") -> "Script":
        """The deals that both want. This script's dealer and vulnerability come first."""
        predeal = self._predeal
        for seat, card in other._predeal.cards:
            predeal = predeal if (seat, card) in predeal.cards else predeal.with_cards(seat, [card])
        for length in other._predeal.lengths:
            predeal = predeal.with_length(*length)
        return replace(
            self._set_like(other._set_like(self)),
            _condition=all_of([self._condition, other._condition]),
            _predeal=predeal,
            _places={**other._places, **self._places},
            _parts=(*self._parts, "and the script", *other._parts),
        )

    def _set_like(self, other: "Script") -> "Script":
        """With the other's dealer and vulnerability, where it has them."""
        dealer = self.dealer if other.dealer is None else other.dealer
        return replace(self, dealer=dealer, vulnerable=other.vulnerable or self.vulnerable)

    def _without_condition(self) -> "Script":
        return replace(self, _condition=TRUE)

    def _value(self, value: "str | Expression") -> Node:
        """The tree of an expression. Text may use the script's variables."""
        return self._without_condition().where(value, name="expression")._condition

    def _recipe(self) -> list[str]:
        """What it was made of, by which a job knows it again in any later release."""
        from fiftytwo.bridge.conditions.recipe import recipe

        texts = [part if isinstance(part, str) else recipe(part) for part in self._parts]
        return ["classic"] * self._classic + texts

    def _quote(self, clause: Node) -> str:
        """A part of the condition as the user wrote it."""
        place = self._places.get(clause)
        return f"{place.text} ({place})" if place else describe(clause)

    def _extended(self, source: Source, path: Path | None = None) -> "Script":
        from fiftytwo.bridge.script.statements import read_script

        text = source.text.replace("\r\n", "\n").replace("\r", "\n")
        return read_script(self, Source(source.name, text), path)


Condition = Script | Expression | str | None


def as_script(condition: Condition) -> Script:
    if isinstance(condition, Script):
        return condition
    if not isinstance(condition, str | Expression | None):
        raise TypeError(
            f"a condition is a Script, an Expression or text, not {condition!r}; "
            "a number of deals is n="
        )
    return Script() if condition is None else Script().where(condition)


def example_names() -> list[str]:
    return sorted(file.name.removesuffix(".dlr") for file in _EXAMPLES.iterdir())


def example_text(name: str) -> str:
    if name not in (names := example_names()):
        hint = suggestion(name, names) or f"; the examples are {', '.join(names)}"
        raise FiftyTwoError(f"there is no example {quoted(name)}{hint}")
    return _EXAMPLES.joinpath(f"{name}.dlr").read_text(encoding="utf-8")
