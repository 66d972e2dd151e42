"""A strategy: a contract that depends on the hands."""

from collections.abc import Iterator
from dataclasses import dataclass

from fiftytwo.arguments import checked
from fiftytwo.bridge.contract import Contract
from fiftytwo.bridge.seats import Seat
from fiftytwo.errors import NotationError, quoted

_Rule = tuple[str, Contract]
_DEEPEST = 50


@checked
@dataclass(frozen=True, slots=True, repr=False)
class Strategy:
    """The contract of the first of the `rules` whose condition holds, or else `otherwise`.

    >>> invite = Strategy.parse("hcp(south) >= 16 ? 3NT : 2NT", Seat.SOUTH)
    >>> invite.contracts
    (Contract.parse('3NT-S'), Contract.parse('2NT-S'))
    """

    rules: tuple[tuple[str, Contract], ...]
    otherwise: Contract

    @classmethod
    @checked
    def parse(cls, text: str, declarer: Seat | None = None) -> "Strategy":
        """Read `condition ? contract : contract`, where either contract may be a strategy too.

        `declarer` serves for the contracts that name none.
        """
        if text.count("?") > _DEEPEST or text.count("(") != text.count(")"):
            raise NotationError(f"{quoted(text)} has unmatched brackets, or too many parts")
        *rules, (_, otherwise) = _rules(text, declarer)
        return cls(tuple(rules), otherwise)

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """Those that it may reach, each once."""
        return tuple(dict.fromkeys([*(contract for _, contract in self.rules), self.otherwise]))

    def __str__(self) -> str:
        tests = (f"{condition} ? {contract} : " for condition, contract in self.rules)
        return "".join(tests) + str(self.otherwise)

    def __repr__(self) -> str:
        return f"Strategy.parse({str(self)!r})"


def _rules(text: str, declarer: Seat | None) -> list[_Rule]:
    """The last rule has no condition."""
    text = " ".join(text.split())
    while text.startswith("(") and next(_outside_brackets(text), None) == len(text) - 1:
        text = text[1:-1].strip()
    signs = [at for at in _outside_brackets(text) if text[at] in "?:"]
    if not signs:
        return [("", Contract.parse(text, declarer))]
    waiting = 0
    for at in signs:
        waiting += 1 if text[at] == "?" else -1
        if waiting <= 0:
            break
    if waiting or not (test := text[: signs[0]].strip()):
        raise NotationError(
            f"{quoted(text)} is not a strategy: write one like hcp(south) >= 16 ? 3NT : 2NT"
        )
    chosen = _rules(text[signs[0] + 1 : at], declarer)
    return [
        *((f"({test}) and ({more})" if more else test, contract) for more, contract in chosen),
        *_rules(text[at + 1 :], declarer),
    ]


def _outside_brackets(text: str) -> Iterator[int]:
    """The places of the characters after which no bracket is open."""
    depth = 0
    for at, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if not depth:
            yield at
